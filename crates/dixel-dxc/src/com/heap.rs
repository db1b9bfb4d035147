//! Strings that the caller frees, so they come from the system's allocator and not from Rust's.

use std::ffi::c_void;
use std::ptr::{self, NonNull};

use super::{Error, Result, Wide};
use crate::text;

#[cfg(windows)]
#[link(name = "ole32")]
unsafe extern "system" {
    #[link_name = "CoTaskMemAlloc"]
    safe fn allocate(size: usize) -> Option<NonNull<c_void>>;
}

#[cfg(windows)]
#[link(name = "oleaut32")]
unsafe extern "system" {
    fn SysAllocStringLen(text: *const Wide, length: u32) -> Option<NonNull<c_void>>;
}

#[cfg(not(windows))]
unsafe extern "C" {
    #[link_name = "malloc"]
    safe fn allocate(size: usize) -> Option<NonNull<c_void>>;
}

fn copied<T: Copy>(items: &[T]) -> Result<NonNull<T>> {
    let memory = allocate(size_of_val(items)).ok_or(Error::OUT_OF_MEMORY)?.cast::<T>();
    // SAFETY: the memory is new, large enough, and aligned for any number.
    unsafe { ptr::copy_nonoverlapping(items.as_ptr(), memory.as_ptr(), items.len()) };
    Ok(memory)
}

/// A string that ends in a zero, for `CoTaskMemFree` or `free`. It must reach the caller, or it leaks.
#[repr(transparent)]
pub struct TaskString(NonNull<c_void>);

impl TaskString {
    pub fn narrow(text: &str) -> Result<Self> {
        copied(&[text.as_bytes(), &[0]].concat()).map(|memory| Self(memory.cast()))
    }

    pub fn wide(text: &str) -> Result<Self> {
        copied(&text::wide_with_zero(text)).map(|memory| Self(memory.cast()))
    }
}

/// A `BSTR`, for `SysFreeString`: wide text, with its size in bytes before it. It must reach the caller, or it leaks.
#[repr(transparent)]
pub struct BasicString(NonNull<c_void>);

impl BasicString {
    #[cfg(windows)]
    pub fn new(text: &str) -> Result<Self> {
        let units = text::wide_with_zero(text);
        let length = u32::try_from(units.len() - 1).map_err(|_| Error::OUT_OF_MEMORY)?;
        // SAFETY: `units` has that many.
        unsafe { SysAllocStringLen(units.as_ptr(), length) }.map(Self).ok_or(Error::OUT_OF_MEMORY)
    }

    #[cfg(not(windows))]
    pub fn new(text: &str) -> Result<Self> {
        let mut units = text::wide_with_zero(text);
        let size = u32::try_from((units.len() - 1) * size_of::<Wide>()).map_err(|_| Error::OUT_OF_MEMORY)?;
        units.insert(0, size);
        let memory = copied(&units)?;
        // SAFETY: at least the closing zero follows the size.
        Ok(Self(unsafe { memory.add(1) }.cast()))
    }
}
