//! `IDxcContainerBuilder`: adds and removes the parts that the code does not depend on.

use std::sync::Mutex;

use dixel::{Diagnostic, PartCode};

use crate::com::{AnyBlob, Class, Error, Guid, Interface, Lent, OutObject, Result, interface, required};
use crate::locked;
use crate::outcome::{Kind, Outcome};
use crate::validator::unsign;

const ICONTAINER_BUILDER: Guid = Guid::new(0x334b1f50_2292_4b35_99a1_25588d8c17fe);
const OPTIONAL_PARTS: [PartCode; 5] = [PartCode::ILDB, PartCode::ILDN, PartCode::RTS0, PartCode::STAT, PartCode::PRIV];

#[derive(Default)]
pub struct ContainerBuilder(Mutex<Option<Draft>>);

struct Draft {
    /// What was loaded, less the parts that have been removed.
    container: Vec<u8>,
    /// They are checked only at the end, where there is a place for a message.
    added: Vec<(PartCode, Vec<u8>)>,
    /// Only a signed container stays signed, since nothing here validates the code.
    was_signed: bool,
}

impl Class for ContainerBuilder {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([ICONTAINER_BUILDER], Self::load, Self::add_part, Self::remove_part, Self::serialize)];
}

impl ContainerBuilder {
    fn load(&self, container: Lent<AnyBlob>) -> Result {
        let original = container.get()?.bytes()?;
        let mut container = original.to_vec();
        dixel::sign(&mut container).map_err(|_| Error::INVALID_ARGUMENT)?;
        let mut draft = locked(&self.0);
        if draft.is_some() {
            return Err(Error::INVALID_ARGUMENT);
        }
        *draft = Some(Draft { was_signed: container == original, container, added: Vec::new() });
        Ok(())
    }

    fn add_part(&self, code: u32, data: Lent<AnyBlob>) -> Result {
        let code = optional_part(code)?;
        let data = data.get()?.bytes()?.to_vec();
        self.with_draft(|draft| {
            if dixel::extract_part(&draft.container, code).is_ok() || draft.added.iter().any(|part| part.0 == code) {
                return Err(Error::DUPLICATE_PART);
            }
            draft.added.push((code, data));
            Ok(())
        })
    }

    fn remove_part(&self, code: u32) -> Result {
        let code = optional_part(code)?;
        self.with_draft(|draft| {
            match draft.added.iter().position(|part| part.0 == code) {
                Some(index) => drop(draft.added.remove(index)),
                None => {
                    dixel::extract_part(&draft.container, code).map_err(|_| Error::MISSING_PART)?;
                    draft.container = dixel::remove_part(&draft.container, code).map_err(|_| Error::MISSING_PART)?
                }
            }
            Ok(())
        })
    }

    fn serialize(&self, out: OutObject) -> Result {
        out.fill(|| self.with_draft(|draft| Ok(Outcome::of(Kind::OBJECT, draft.finish()))))
    }

    fn with_draft<T>(&self, work: impl FnOnce(&mut Draft) -> Result<T>) -> Result<T> {
        work(locked(&self.0).as_mut().ok_or(Error::NOT_VALID_STATE)?)
    }
}

impl Draft {
    fn finish(&self) -> std::result::Result<Vec<u8>, Diagnostic> {
        let mut container = self.container.clone();
        for (code, data) in &self.added {
            container = dixel::add_part(&container, *code, data)?;
        }
        Ok(if self.was_signed { container } else { unsign(container) })
    }
}

fn optional_part(code: u32) -> Result<PartCode> {
    required(OPTIONAL_PARTS.into_iter().find(|known| known.0 == code.to_le_bytes()))
}
