//! Groups of attributes and lists of groups. What LLVM 3.7 lacks is translated or dropped.

use smallvec::SmallVec;

use super::super::records::{FUNCTION_SLOT, attribute, attribute_form, block};
use super::fields::decode;
use super::{Fields, Reader};
use crate::diagnostic::table::BadRecordField;
use crate::diagnostic::{Fixed, Result};
use crate::llvm::{Attribute, AttributeKind, AttributeSet, Symbol};

const MEMORY: u64 = 86;
const CAPTURES: u64 = 102;

type Set = SmallVec<[Attribute; 8]>;

/// `memory(...)` has two bits for each kind of memory, reading and writing, with the arguments' first.
/// Its highest byte is a version.
fn memory(effects: u64, set: &mut Set) {
    const READS: u64 = 0x5555_5555_5555_5555;
    let effects = effects << 8 >> 8;
    let reads = effects & READS != 0;
    let writes = effects & READS << 1 != 0;
    set.extend(Attribute::for_memory(reads, writes, effects >> 2 == 0));
}

impl Reader<'_> {
    pub(super) fn attribute_groups(&mut self) -> Result<()> {
        self.records(block::ATTRIBUTE_GROUPS, |this, code, mut fields| {
            if code == attribute::GROUP {
                let [number, slot] = fields.take()?;
                let mut set = Set::new();
                while !fields.is_empty() {
                    this.attribute(&mut fields, &mut set)?;
                }
                Fixed::ATTRIBUTES.check(set.len())?;
                this.attribute_groups.insert(number, (slot as u32, this.module.attributes.sets.intern(&set)));
            }
            Ok(())
        })
    }

    fn attribute(&mut self, fields: &mut Fields, set: &mut Set) -> Result<()> {
        let form = fields.next()?;
        match u32::try_from(form).unwrap_or(u32::MAX) {
            attribute_form::FLAG | attribute_form::NO_TYPE => {
                set.extend(self.attribute_kind(fields.next()?)?.map(Attribute::Flag));
            }
            attribute_form::NUMBER => match fields.take()? {
                [MEMORY, effects] if self.is_modern() => memory(effects, set),
                [CAPTURES, 0] if self.is_modern() => set.push(Attribute::Flag(AttributeKind::NoCapture)),
                [code, value] => set.extend(self.attribute_kind(code)?.map(|kind| Attribute::Number(kind, value))),
            },
            attribute_form::KEY => set.push(Attribute::Text(self.terminated(fields), Symbol::EMPTY)),
            attribute_form::KEY_AND_VALUE => {
                set.push(Attribute::Text(self.terminated(fields), self.terminated(fields)))
            }
            attribute_form::TYPE if self.is_modern() => {
                let [code, ty] = fields.take()?;
                if let Some(kind) = AttributeKind::from_code(code) {
                    set.push(Attribute::Typed(kind, self.ty(ty)?));
                }
            }
            attribute_form::RANGE if self.is_modern() => {
                let [_, bits] = fields.take()?;
                fields.skip_range(bits)?;
            }
            attribute_form::RANGES if self.is_modern() => {
                let [_, count, bits] = fields.take()?;
                (0..count).try_for_each(|_| fields.skip_range(bits))?;
            }
            _ => return Err(BadRecordField { what: "form of attribute", number: form }.into()),
        }
        Ok(())
    }

    /// `None` for an attribute that came after LLVM 3.7.
    fn attribute_kind(&self, code: u64) -> Result<Option<AttributeKind>> {
        let kind = AttributeKind::from_code(code);
        decode("attribute", code, |_| (kind.is_some() || self.is_modern()).then_some(kind))
    }

    fn terminated(&mut self, fields: &mut Fields) -> Symbol {
        let mut pieces = fields.0.splitn(2, |&character| character == 0);
        let text = pieces.next().unwrap_or_default();
        fields.0 = pieces.next().unwrap_or_default();
        self.symbol(text)
    }

    pub(super) fn attribute_lists(&mut self) -> Result<()> {
        self.records(block::ATTRIBUTES, |this, code, fields| match code {
            attribute::LIST => this.attribute_list(fields),
            _ => Ok(()),
        })
    }

    fn attribute_list(&mut self, groups: Fields) -> Result<()> {
        // The function's set, the result's, then those of the parameters.
        let mut slots = SmallVec::<[AttributeSet; 8]>::from_elem(AttributeSet::EMPTY, 2);
        for number in groups.0 {
            // LLVM takes a group that does not exist as empty.
            let Some(&(slot, set)) = self.attribute_groups.get(number) else { continue };
            let position = if slot == FUNCTION_SLOT { 0 } else { slot as usize + 1 };
            if position >= slots.len() {
                self.spend((position - slots.len()) as u64)?;
                slots.resize(position + 1, AttributeSet::EMPTY);
            }
            slots[position] = self.merged(slots[position], set)?;
        }
        self.attribute_lists.push(self.module.attributes.intern(slots[0], slots[1], &slots[2..]));
        Ok(())
    }

    fn merged(&mut self, first: AttributeSet, second: AttributeSet) -> Result<AttributeSet> {
        if first.is_empty() || first == second {
            return Ok(second);
        }
        Fixed::ATTRIBUTES.check(first.len() + second.len())?;
        self.spend((first.len() + second.len()) as u64)?;
        let both = [&self.module[first], &self.module[second]].concat();
        Ok(self.module.attributes.sets.intern(&both))
    }

    /// The list that a function or a call names. LLVM takes one that does not exist as empty.
    #[inline]
    pub(super) fn attributes(&self, number: u64) -> Option<crate::llvm::AttributesId> {
        *self.attribute_lists.get(usize::try_from(number).ok()?.checked_sub(1)?)?
    }
}
