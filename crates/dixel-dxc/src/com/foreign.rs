//! References to objects of anyone's making, and the calls that this library makes on them.

use std::ffi::{c_ulong, c_void};
use std::ptr::{self, NonNull};

use super::blob::IBLOB_ENCODING;
use super::parameter::slice_at;
use super::{Bool, Error, Guid, Result, Wide};
use crate::text;

type This = NonNull<c_void>;

/// One counted reference to an interface.
#[repr(transparent)]
pub struct Object(This);

// SAFETY: this library's objects are `Send` and `Sync`. A caller's object is used only in calls that the caller makes,
// so on the threads on which DXC would use it.
unsafe impl Send for Object {}
// SAFETY: as above.
unsafe impl Sync for Object {}

impl Object {
    /// # Safety
    ///
    /// `pointer` is a counted reference to an `IUnknown`, which the result takes over.
    pub(super) unsafe fn from_raw(pointer: This) -> Self {
        Self(pointer)
    }

    /// # Safety
    ///
    /// The interface has a method at `index`, and `F` is its type.
    unsafe fn method<F: Copy>(&self, index: usize) -> F {
        // SAFETY: an object starts with the address of its table, and the reference keeps it alive.
        unsafe { *(*self.0.cast::<*const F>().as_ptr()).add(index) }
    }

    /// Another interface of the same object.
    pub fn query(&self, id: &Guid) -> Result<Self> {
        type QueryInterface = extern "system" fn(This, &Guid, &mut Option<Object>) -> i32;
        let mut found = None;
        // SAFETY: it is the first method of every interface.
        let status = unsafe { self.method::<QueryInterface>(0) }(self.0, id, &mut found);
        taken(status, found)?.ok_or(Error::NO_INTERFACE)
    }
}

/// What a call has written. After a failure it is no reference, even if a careless callee has left something there.
fn taken<T>(status: i32, written: Option<T>) -> Result<Option<T>> {
    let written = std::mem::ManuallyDrop::new(written);
    Error::check(status).map(|()| std::mem::ManuallyDrop::into_inner(written))
}

impl Clone for Object {
    fn clone(&self) -> Self {
        // SAFETY: `AddRef` is the second method of every interface.
        let add_ref = unsafe { self.method::<extern "system" fn(This) -> c_ulong>(1) };
        add_ref(self.0);
        Self(self.0)
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: `Release` is the third method of every interface.
        let release = unsafe { self.method::<extern "system" fn(This) -> c_ulong>(2) };
        release(self.0);
    }
}

/// An `IDxcBlob`.
#[derive(Clone)]
#[repr(transparent)]
pub struct AnyBlob(pub(super) Object);

impl From<AnyBlob> for Object {
    fn from(blob: AnyBlob) -> Self {
        blob.0
    }
}

impl AnyBlob {
    pub fn query(&self, id: &Guid) -> Result<Object> {
        self.0.query(id)
    }

    pub(super) fn memory(&self) -> (*mut u8, usize) {
        // SAFETY: `GetBufferPointer` is the first method of `IDxcBlob`.
        let start = unsafe { self.0.method::<extern "system" fn(This) -> *mut u8>(3) };
        // SAFETY: `GetBufferSize` is the second.
        let size = unsafe { self.0.method::<extern "system" fn(This) -> usize>(4) };
        (start(self.0.0), size(self.0.0))
    }

    pub fn bytes(&self) -> Result<&[u8]> {
        let (start, size) = self.memory();
        // SAFETY: a blob's memory lives as long as the blob does.
        unsafe { slice_at(start, size) }
    }

    /// `None` unless it is an `IDxcBlobEncoding` that knows.
    pub fn code_page(&self) -> Option<u32> {
        type GetEncoding = extern "system" fn(This, &mut Bool, &mut u32) -> i32;
        let blob = self.0.query(&IBLOB_ENCODING).ok()?;
        let mut is_known = 0;
        let mut code_page = 0;
        // SAFETY: it is the method that `IDxcBlobEncoding` adds.
        let status = unsafe { blob.method::<GetEncoding>(5) }(blob.0, &mut is_known, &mut code_page);
        (status >= 0 && is_known != 0).then_some(code_page)
    }

    /// Makes the start of the blob's memory equal to `bytes`.
    ///
    /// Only for a caller that has asked for an edit in place, and so vouches that the memory can be written.
    pub fn overwrite(&mut self, bytes: &[u8]) -> Result {
        if self.bytes()?.get(..bytes.len()).ok_or(Error::INVALID_ARGUMENT)? != bytes {
            // SAFETY: the memory is long enough, and a slice of it that came through `self` has ended.
            unsafe { ptr::copy(bytes.as_ptr(), self.memory().0, bytes.len()) };
        }
        Ok(())
    }
}

/// An `IDxcIncludeHandler`.
#[repr(transparent)]
pub struct IncludeHandler(Object);

impl IncludeHandler {
    /// `None` if there is no such file, which a handler says by failing or by giving no blob.
    pub fn load(&self, path: &str) -> Option<AnyBlob> {
        type LoadSource = extern "system" fn(This, *const Wide, &mut Option<AnyBlob>) -> i32;
        let path = text::wide_with_zero(path);
        let mut blob = None;
        // SAFETY: it is the only method of the interface.
        let status = unsafe { self.0.method::<LoadSource>(3) }(self.0.0, path.as_ptr(), &mut blob);
        taken(status, blob).ok()?
    }
}

/// An `IMalloc`.
#[derive(Clone)]
#[repr(transparent)]
pub struct Allocator(Object);

impl Allocator {
    /// # Safety
    ///
    /// `memory` came from this allocator, and is not used again.
    pub(super) unsafe fn free(&self, memory: *mut u8) {
        // SAFETY: `Free` follows `Alloc` and `Realloc`.
        let free = unsafe { self.0.method::<extern "system" fn(This, *mut u8)>(5) };
        free(self.0.0, memory);
    }
}
