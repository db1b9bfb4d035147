//! Files on disk, for `LoadFile` and the default include handler. Nothing else in the library reads one.

use std::{fs, io};

use dixel::Limits;

use crate::com::{AnyBlob, Blob, Class, Guid, Interface, OutObject, Result, WideText, interface};

const IINCLUDE_HANDLER: Guid = Guid::new(0x7f61fc7d_950d_467f_b3e3_3c02fb49187c);

/// Only an ordinary file within the limit on inputs: a source names the path, and a device or a pipe might never end.
pub fn load(path: &str, code_page: u32) -> Result<AnyBlob> {
    let found = fs::metadata(path)?;
    if !found.is_file() || found.len() > Limits::default().input_bytes.into() {
        return Err(io::Error::from(io::ErrorKind::InvalidInput).into());
    }
    Ok(Blob::encoded(fs::read(path)?, code_page))
}

pub struct DefaultIncludeHandler;

impl Class for DefaultIncludeHandler {
    const INTERFACES: &[Interface<Self>] = &[interface!([IINCLUDE_HANDLER], Self::load_source)];
}

impl DefaultIncludeHandler {
    fn load_source(&self, path: WideText, out: OutObject) -> Result {
        out.fill(|| load(&path.get()?, 0))
    }
}
