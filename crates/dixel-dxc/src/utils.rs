//! `IDxcUtils`, and the older `IDxcLibrary`, which has most of the same methods in another order.

use std::ffi::c_void;

use dixel::PartCode;

use crate::arguments::{CompilerArguments, Pieces};
use crate::com::{Allocator, AnyBlob, Array, Blob, Buffer, Bytes, Class, Define, Error, Guid, Interface, Lent, Object};
use crate::com::{Out, OutObject, Result, WideText, interface, not_implemented, required};
use crate::files::{self, DefaultIncludeHandler};
use crate::text;

const IUTILS: Guid = Guid::new(0x4605c4cb_2019_492a_ada4_65f20bb7d67f);
const ILIBRARY: Guid = Guid::new(0xe5204dc7_d18c_4c3c_bdfb_851673980fe7);

pub struct Utils;

impl Class for Utils {
    const INTERFACES: &[Interface<Self>] = &[
        interface!(
            [IUTILS],
            Self::create_blob_from_blob,
            Self::create_blob_from_pinned,
            Self::move_to_blob,
            Self::create_blob,
            Self::load_file,
            not_implemented, // CreateReadOnlyStreamFromBlob
            Self::create_default_include_handler,
            Self::get_blob_as_utf8,
            Self::get_blob_as_wide,
            Self::get_container_part,
            Self::create_reflection,
            Self::build_arguments,
            Self::get_pdb_contents,
        ),
        interface!(
            [ILIBRARY],
            Self::set_allocator,
            Self::create_blob_from_blob,
            Self::load_file,
            Self::create_blob_from_pinned,
            Self::create_blob,
            Self::move_to_blob,
            Self::create_default_include_handler,
            not_implemented, // CreateStreamFromBlobReadOnly
            Self::get_blob_as_utf8,
            Self::get_blob_as_wide,
        ),
    ];
}

impl Utils {
    fn set_allocator(&self, _allocator: *const c_void) -> Result {
        Err(Error::NOT_IMPLEMENTED)
    }

    fn create_blob_from_blob(&self, whole: Lent<AnyBlob>, offset: u32, size: u32, out: OutObject) -> Result {
        out.fill(|| Blob::within(whole.get()?, offset as usize, size as usize))
    }

    fn create_blob_from_pinned(&self, start: Bytes, size: u32, code_page: u32, out: OutObject) -> Result {
        out.fill(|| Blob::pinned(&start, size, code_page, None))
    }

    fn move_to_blob(&self, start: Bytes, owner: Lent<Allocator>, size: u32, code_page: u32, out: OutObject) -> Result {
        out.fill(|| Blob::pinned(&start, size, code_page, Some(owner.get()?.clone())))
    }

    fn create_blob(&self, start: Bytes, size: u32, code_page: u32, out: OutObject) -> Result {
        out.fill(|| Ok(Blob::encoded(start.get(size)?.to_vec(), code_page)))
    }

    fn load_file(&self, path: WideText, code_page: Option<&u32>, out: OutObject) -> Result {
        out.fill(|| files::load(&path.get()?, code_page.copied().unwrap_or(0)))
    }

    fn create_default_include_handler(&self, out: OutObject) -> Result {
        out.fill(|| Ok(Object::new(DefaultIncludeHandler)))
    }

    fn get_blob_as_utf8(&self, blob: Lent<AnyBlob>, out: OutObject) -> Result {
        out.fill(|| Ok(Blob::utf8(text::of_blob(blob.get()?)?)))
    }

    fn get_blob_as_wide(&self, blob: Lent<AnyBlob>, out: OutObject) -> Result {
        out.fill(|| Ok(Blob::wide(&String::from_utf8_lossy(&text::of_blob(blob.get()?)?))))
    }

    fn get_container_part(
        &self,
        container: Option<&Buffer>,
        code: u32,
        start: Out<*const u8>,
        size: Out<u32>,
    ) -> Result {
        start.set(std::ptr::null())?;
        size.set(0)?;
        let parts = dixel::parts(required(container)?.bytes()?).map_err(|_| Error::CONTAINER_INVALID)?;
        let part = parts.iter().find(|part| part.code == PartCode(code.to_le_bytes())).ok_or(Error::MISSING_PART)?;
        start.set(part.data.as_ptr())?;
        size.set(part.data.len() as u32)
    }

    fn create_reflection(&self, data: Option<&Buffer>, id: Option<&Guid>, out: OutObject) -> Result {
        out.fill(|| crate::reflection::create(required(data)?.bytes()?, required(id)?))
    }

    fn build_arguments(
        &self,
        source_name: WideText,
        entry: WideText,
        profile: WideText,
        arguments: Array<WideText>,
        argument_count: u32,
        defines: Array<Define>,
        define_count: u32,
        out: OutObject,
    ) -> Result {
        out.fill(|| {
            let pieces = Pieces::new(&source_name, &entry, &profile);
            let built = CompilerArguments::default();
            built.add(pieces.join(arguments.strings(argument_count)?, defines.get(define_count)?)?);
            Ok(Object::new(built))
        })
    }

    fn get_pdb_contents(&self, pdb: Lent<AnyBlob>, hash: OutObject, container: OutObject) -> Result {
        hash.set_if_wanted(None);
        container.fill(|| {
            let file = dixel::read_debug_file(pdb.get()?.bytes()?).map_err(|_| Error::FAIL)?;
            hash.set_if_wanted(Some(Blob::binary(file.id.ok_or(Error::FAIL)?.into()).into()));
            Ok(Blob::binary(file.container))
        })
    }
}
