//! The table of subobjects. A finished module does not have them.

use super::sections::{Sections, records};
use super::tables::{Section, Tables};
use crate::container::Part;
use crate::container::bytes::Reader;
use crate::diagnostic::Result;
use crate::dxil::{Subobject, SubobjectKind};

/// The kind, the name, and four words whose meaning depends on the kind.
const RECORD_WORDS: usize = 6;

impl Tables {
    pub(super) fn subobject(&mut self, subobject: &Subobject) {
        let mut record = vec![subobject.kind.code(), self.string(&subobject.name)];
        record.extend(&subobject.words);
        record.extend(subobject.names.iter().map(|name| self.string(name)));
        if subobject.kind == SubobjectKind::Association {
            let exports: Vec<u32> = subobject.exports.iter().map(|name| self.string(name)).collect();
            record.push(self.list(&exports));
        } else if subobject.kind.is_root_signature() {
            record.extend([self.bytes(&subobject.root_signature), subobject.root_signature.len() as u32]);
        }
        record.resize(RECORD_WORDS, 0);
        self.record(Section::Subobjects, &record);
    }
}

pub(crate) fn read_subobjects(part: Part) -> Result<Vec<Subobject>> {
    let mut sections = Sections::read(part)?;
    let table = records(sections.subobjects, RECORD_WORDS as u32, "the table of subobjects")?;
    table.into_iter().map(|record| read_subobject(record, &mut sections)).collect()
}

fn read_subobject(mut record: Reader, sections: &mut Sections) -> Result<Subobject> {
    let kind = record.code("the kind of a subobject", SubobjectKind::from_code)?;
    let mut word = || record.word("a subobject");
    let mut subobject = Subobject::new(sections.string(word()?)?, kind);
    let (words, names) = kind.shape();
    subobject.words = (0..words).map(|_| word()).collect::<Result<_>>()?;
    subobject.names = (0..names).map(|_| sections.string(word()?)).collect::<Result<_>>()?;
    if kind == SubobjectKind::Association {
        subobject.exports = sections.strings_of_list(word()?)?;
    } else if kind.is_root_signature() {
        subobject.root_signature = sections.bytes(word()?, word()?, "a root signature")?;
    }
    Ok(subobject)
}
