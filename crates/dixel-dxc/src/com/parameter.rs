//! The pointers that callers pass, each as a type that checks for null.
//!
//! None has a constructor, and none is `Send`, so a method can neither invent one nor keep one in its object.

use std::ffi::{CStr, c_char};
use std::marker::PhantomData;
use std::mem::ManuallyDrop;

use super::{Error, Object, Result, Wide};
use crate::text;

/// For a pointer to one value, which a method takes as an `Option<&T>`.
pub fn required<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or(Error::INVALID_ARGUMENT)
}

/// Refuses what cannot be an array. An empty one may be anywhere.
///
/// # Safety
///
/// If `start` is not null, `length` values lie there for as long as `'a`.
pub(super) unsafe fn slice_at<'a, T>(start: *const T, length: usize) -> Result<&'a [T]> {
    let fits = length.checked_mul(size_of::<T>()).is_some_and(|size| isize::try_from(size).is_ok());
    if length == 0 {
        Ok(&[])
    } else if start.is_null() || !start.is_aligned() || !fits {
        Err(Error::INVALID_ARGUMENT)
    } else {
        // SAFETY: the caller promises what has not been checked.
        Ok(unsafe { std::slice::from_raw_parts(start, length) })
    }
}

/// Where a result goes. What is there before is neither read nor dropped.
#[repr(transparent)]
pub struct Out<T>(*mut T);

/// Where a reference to an object goes.
pub type OutObject = Out<Option<Object>>;

impl<T> Out<T> {
    pub fn is_null(&self) -> bool {
        self.0.is_null()
    }

    pub fn set(&self, value: T) -> Result {
        if self.is_null() {
            return Err(Error::POINTER);
        }
        // SAFETY: the caller has promised room for a `T`.
        unsafe { self.0.write_unaligned(value) };
        Ok(())
    }

    /// For a result that the caller need not ask for.
    pub fn set_if_wanted(&self, value: T) {
        let _ = self.set(value);
    }
}

impl<T> Out<Option<T>> {
    /// Writes what `make` gives, or a null pointer if that fails, as COM demands.
    pub fn fill<V: Into<T>>(&self, make: impl FnOnce() -> Result<V>) -> Result {
        self.set(None)?;
        self.set(Some(make()?.into()))
    }
}

/// An object that the caller keeps alive during the call. A clone of it is a reference of one's own.
#[repr(transparent)]
pub struct Lent<T>(Option<ManuallyDrop<T>>, PhantomData<*const ()>);

impl<T> Lent<T> {
    pub fn optional(&self) -> Option<&T> {
        self.0.as_deref()
    }

    pub fn get(&self) -> Result<&T> {
        required(self.optional())
    }
}

/// The start of an array, whose length is another parameter.
#[repr(transparent)]
pub struct Array<T>(pub(super) *const T);

pub type Bytes = Array<u8>;

impl<T> Array<T> {
    /// `length` is the parameter that the header pairs with this one.
    pub fn get(&self, length: u32) -> Result<&[T]> {
        // SAFETY: the caller has promised that many.
        unsafe { slice_at(self.0, length as usize) }
    }
}

/// `LPCWSTR`.
#[repr(transparent)]
pub struct WideText(*const Wide);

impl WideText {
    pub fn optional(&self) -> Option<String> {
        // SAFETY: the caller has promised a string that ends in a zero, and nothing after the zero is read.
        let units = (0..).map(|index| unsafe { self.0.add(index).read_unaligned() }).take_while(|&unit| unit != 0);
        (!self.0.is_null()).then(|| text::from_wide(units))
    }

    pub fn get(&self) -> Result<String> {
        required(self.optional())
    }
}

impl Array<WideText> {
    pub fn strings(&self, length: u32) -> Result<Vec<String>> {
        self.get(length)?.iter().map(WideText::get).collect()
    }
}

/// `LPCSTR`.
#[repr(transparent)]
pub struct NarrowText(*const c_char);

impl NarrowText {
    pub fn get(&self) -> Result<&CStr> {
        // SAFETY: the caller has promised a string that ends in a zero.
        required((!self.0.is_null()).then(|| unsafe { CStr::from_ptr(self.0) }))
    }
}

/// `DxcBuffer`.
#[repr(C)]
pub struct Buffer {
    start: *const u8,
    size: usize,
    /// 0 if it is not known.
    pub code_page: u32,
}

impl Buffer {
    pub fn bytes(&self) -> Result<&[u8]> {
        // SAFETY: the caller has promised that the buffer describes its memory.
        unsafe { slice_at(self.start, self.size) }
    }
}

/// `DxcDefine`.
#[repr(C)]
pub struct Define {
    pub name: WideText,
    pub value: WideText,
}
