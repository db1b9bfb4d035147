//! `IDxcBlob` and its kin: bytes, which may be text in a known encoding.

use super::{Allocator, AnyBlob, Bool, Bytes, Class, Error, Guid, Interface, Object, Out, Result, Wide, interface};
use crate::text;

const IBLOB: Guid = Guid::new(0x8ba5fb08_5195_40e2_ac58_0d989c3a0102);
pub(super) const IBLOB_ENCODING: Guid = Guid::new(0x7241d424_2646_4191_97c0_98e96e42fc68);
const IBLOB_UTF8: Guid = Guid::new(0x3da636c9_ba71_4024_a301_30cbf125305b);
const IBLOB_WIDE: Guid = Guid::new(0xa3f84eab_0faa_497e_a39c_ee6ed60b2d84);

/// Where an empty blob points, since callers take it for an empty string.
static NOTHING: Wide = 0;

/// The memory is reached through a pointer alone, since callers may write to it.
pub struct Blob {
    start: *mut u8,
    size: usize,
    /// 0 if it is not known.
    code_page: u32,
    /// Whether it is empty or ends in a zero, in an encoding that has a string interface.
    is_string: bool,
    owner: Owner,
}

/// What keeps the memory alive.
#[expect(dead_code, reason = "most of these are held only to be dropped")]
enum Owner {
    Caller,
    Bytes(Vec<u8>),
    Wide(Vec<Wide>),
    Whole(AnyBlob),
    Allocator(Allocator),
}

// SAFETY: no field changes, and the blob itself never touches the memory after it is made.
unsafe impl Send for Blob {}
// SAFETY: as above.
unsafe impl Sync for Blob {}

impl Class for Blob {
    const INTERFACES: &[Interface<Self>] = &[interface!(
        [IBLOB, IBLOB_ENCODING, IBLOB_UTF8, IBLOB_WIDE],
        Self::get_pointer,
        Self::get_size,
        Self::get_encoding,
        Self::get_pointer,
        Self::get_string_length,
    )];

    fn offers(&self, id: &Guid) -> bool {
        match *id {
            IBLOB_UTF8 => self.is_string && self.code_page == text::UTF8,
            IBLOB_WIDE => self.is_string && self.code_page == text::WIDE,
            _ => true,
        }
    }
}

impl Blob {
    pub fn binary(bytes: Vec<u8>) -> AnyBlob {
        Self::encoded(bytes, 0)
    }

    pub fn encoded(mut bytes: Vec<u8>, code_page: u32) -> AnyBlob {
        let is_string = is_string(&bytes, code_page);
        Self { start: bytes.as_mut_ptr(), size: bytes.len(), code_page, is_string, owner: Owner::Bytes(bytes) }.finish()
    }

    /// An `IDxcBlobUtf8`. Its size counts a closing zero, unless there is no text.
    pub fn utf8(text: impl Into<Vec<u8>>) -> AnyBlob {
        let mut bytes = text.into();
        bytes.extend((!bytes.is_empty()).then_some(0));
        Self::encoded(bytes, text::UTF8)
    }

    /// An `IDxcBlobWide`.
    pub fn wide(text: &str) -> AnyBlob {
        let mut units = text::wide_with_zero(text);
        let size = size_of_val(&units[..]);
        Self {
            start: units.as_mut_ptr().cast(),
            size,
            code_page: text::WIDE,
            is_string: true,
            owner: Owner::Wide(units),
        }
        .finish()
    }

    /// The caller's memory, which it keeps alive, or hands over together with its `allocator`.
    pub fn pinned(start: &Bytes, size: u32, code_page: u32, allocator: Option<Allocator>) -> Result<AnyBlob> {
        let is_string = is_string(start.get(size)?, code_page);
        let owner = allocator.map_or(Owner::Caller, Owner::Allocator);
        Ok(Self { start: start.0.cast_mut(), size: size as usize, code_page, is_string, owner }.finish())
    }

    /// Some bytes of another blob, without a copy.
    pub fn within(whole: &AnyBlob, offset: usize, size: usize) -> Result<AnyBlob> {
        let bytes = whole.bytes()?.get(offset..).and_then(|rest| rest.get(..size)).ok_or(Error::INVALID_ARGUMENT)?;
        let code_page = whole.code_page().unwrap_or(0);
        let is_string = is_string(bytes, code_page);
        let start = whole.memory().0.wrapping_add(offset);
        Ok(Self { start, size, code_page, is_string, owner: Owner::Whole(whole.clone()) }.finish())
    }

    fn finish(self) -> AnyBlob {
        AnyBlob(Object::new(self))
    }

    fn get_pointer(&self) -> *const u8 {
        if self.size == 0 { (&raw const NOTHING).cast() } else { self.start }
    }

    fn get_size(&self) -> usize {
        self.size
    }

    fn get_encoding(&self, is_known: Out<Bool>, code_page: Out<u32>) -> Result {
        is_known.set((self.code_page != 0).into())?;
        code_page.set(self.code_page)
    }

    fn get_string_length(&self) -> usize {
        (self.size / unit_size(self.code_page)).saturating_sub(1)
    }
}

impl Drop for Blob {
    fn drop(&mut self) {
        if let Owner::Allocator(allocator) = &self.owner {
            // SAFETY: the caller of `pinned` has handed over memory of this allocator, and the blob ends here.
            unsafe { allocator.free(self.start) };
        }
    }
}

fn unit_size(code_page: u32) -> usize {
    if code_page == text::WIDE { size_of::<Wide>() } else { 1 }
}

fn is_string(bytes: &[u8], code_page: u32) -> bool {
    let unit = unit_size(code_page);
    bytes.len().is_multiple_of(unit) && bytes.iter().rev().take(unit).all(|&byte| byte == 0)
}
