//! `IDxcLinker`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io;
use std::sync::Mutex;

use dixel::PartCode;
use dixel::dxc::Request;

use crate::arguments::Pieces;
use crate::com::{AnyBlob, Array, Class, Error, Guid, Interface, Lent, OutObject, Result, WideText, interface};
use crate::locked;
use crate::outcome::{Kind, Outcome};
use crate::version::Versioned;
use crate::workers::Workers;

const ILINKER: Guid = Guid::new(0xf1b5be2a_62dd_4327_a1c2_42ac1e1e78e6);

#[derive(Default)]
pub struct Linker {
    /// Copies, so that the caller may free its own.
    libraries: Mutex<HashMap<String, Vec<u8>>>,
    workers: Workers,
}

impl Versioned for Linker {}

impl Class for Linker {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([ILINKER], Self::register_library, Self::link), Self::VERSION_INFO, Self::VERSION_INFO_3];
}

impl Linker {
    fn register_library(&self, name: WideText, library: Lent<AnyBlob>) -> Result {
        let bytes = library.get()?.bytes()?;
        dixel::extract_part(bytes, PartCode::DXIL).map_err(|_| Error::CONTAINER_INVALID)?;
        match locked(&self.libraries).entry(name.get()?) {
            Entry::Occupied(_) => return Err(Error::INVALID_ARGUMENT),
            Entry::Vacant(place) => place.insert(bytes.to_vec()),
        };
        Ok(())
    }

    fn link(
        &self,
        entry: WideText,
        profile: WideText,
        names: Array<WideText>,
        name_count: u32,
        arguments: Array<WideText>,
        argument_count: u32,
        out: OutObject,
    ) -> Result {
        let read = |name: &str, _| {
            locked(&self.libraries).get(name).cloned().ok_or_else(|| io::Error::other("no such library is registered"))
        };
        out.fill(|| {
            let pieces = Pieces { source_name: None, entry: entry.optional(), profile: profile.optional() };
            let words = pieces.join(arguments.strings(argument_count)?, &[])?;
            Ok(match Request::to_link(names.strings(name_count)?, &words) {
                Ok(request) => self.workers.run(&request, &[], read),
                Err(error) => Outcome::of(Kind::OBJECT, Err(error)),
            })
        })
    }
}
