//! The memory of the objects that this library makes, and `IUnknown` for all of them.
//!
//! The pointer that a caller holds is the address of a `Face`: a table of functions, then the way to the Rust value. An
//! object has one face for each interface that does not extend another of its own.

use std::ffi::{c_ulong, c_void};
use std::ptr::{self, NonNull};
use std::sync::atomic::{AtomicU32, Ordering};

use super::method::guarded;
use super::{Error, Guid, Object, OutObject, Slot, required};

const IUNKNOWN: Guid = Guid::new(0x00000000_0000_0000_c000_000000000046);
const MOST_FACES: usize = 4;

/// A type whose values callers hold by counted references, on any thread.
pub trait Class: Send + Sync + Sized + 'static {
    /// The first is the object's identity, and what [`Object::new`] points to.
    const INTERFACES: &'static [Interface<Self>];

    /// Whether this value has one of the class's interfaces.
    fn offers(&self, _id: &Guid) -> bool {
        true
    }
}

/// A table of functions, and the interfaces that it serves: one, and those that it extends. [`interface!`] makes it.
pub struct Interface<T: 'static> {
    pub ids: &'static [Guid],
    pub slots: &'static [Slot<T>],
}

/// `interface!([ID, ...], METHOD, ...)`: the methods after those of `IUnknown`, in the order of the C++ declaration.
macro_rules! interface {
    ([$($id:expr),*], $($method:expr),* $(,)?) => {
        $crate::com::Interface {
            ids: &[$($id),*],
            slots: &[
                $crate::com::Slot::QUERY_INTERFACE,
                $crate::com::Slot::ADD_REF,
                $crate::com::Slot::RELEASE,
                $($crate::com::Slot::of($method)),*
            ],
        }
    };
}

/// `slots![METHOD, ...]`: the table of a [`Member`], as the value of a `const`.
macro_rules! slots {
    ($($method:expr),* $(,)?) => { &[$($crate::com::Slot::of($method)),*] };
}

pub(crate) use {interface, slots};

#[repr(C)]
pub(super) struct Face<T> {
    slots: *const Slot<T>,
    value: *const T,
}

impl<T> Face<T> {
    pub(super) fn value(&self) -> &T {
        // SAFETY: a face and its value are freed together, and the value is never borrowed mutably.
        unsafe { &*self.value }
    }
}

/// The value comes first, so that its address is that of the whole.
#[repr(C)]
struct Counted<T> {
    value: T,
    references: AtomicU32,
    faces: [Face<T>; MOST_FACES],
}

impl Object {
    /// The first reference to a new object.
    pub fn new<T: Class>(value: T) -> Self {
        const { assert!(!T::INTERFACES.is_empty() && T::INTERFACES.len() <= MOST_FACES) };
        let faces = std::array::from_fn(|index| Face {
            slots: T::INTERFACES.get(index).map_or(ptr::null(), |interface| interface.slots.as_ptr()),
            value: ptr::null(),
        });
        let counted = Box::into_raw(Box::new(Counted { value, references: AtomicU32::new(1), faces }));
        // SAFETY: `counted` has just been allocated, no one else knows it, and its count is this reference.
        unsafe {
            (*counted).faces.iter_mut().for_each(|face| face.value = counted.cast());
            reference_to(counted, 0)
        }
    }
}

/// # Safety
///
/// `counted` is alive, and its count includes the reference that this returns.
unsafe fn reference_to<T>(counted: *mut Counted<T>, face: usize) -> Object {
    // SAFETY: a field of a live object is not null, and a face starts with a table that starts with `IUnknown`.
    unsafe { Object::from_raw(NonNull::new_unchecked(&raw mut (*counted).faces[face]).cast()) }
}

impl<T: Class> Slot<T> {
    pub const QUERY_INTERFACE: Self = Self::from_address(query_interface::<T> as *const c_void);
    pub const ADD_REF: Self = Self::from_address(add_ref::<T> as *const c_void);
    pub const RELEASE: Self = Self::from_address(release::<T> as *const c_void);
}

extern "system" fn query_interface<T: Class>(this: &Face<T>, id: Option<&Guid>, out: OutObject) -> i32 {
    let find = || {
        let id = required(id)?;
        let serves =
            |interface: &Interface<T>| *id == IUNKNOWN || interface.ids.contains(id) && this.value().offers(id);
        let face = T::INTERFACES.iter().position(serves).ok_or(Error::NO_INTERFACE)?;
        add_ref(this);
        // SAFETY: the caller's reference keeps the object alive, and the new one has just been counted.
        Ok(unsafe { reference_to(this.value.cast::<Counted<T>>().cast_mut(), face) })
    };
    guarded(|| out.fill(find))
}

extern "system" fn add_ref<T>(this: &Face<T>) -> c_ulong {
    // SAFETY: only the faces of a `Counted` have this function, and the caller's reference keeps it alive.
    let references = unsafe { &(*this.value.cast::<Counted<T>>()).references };
    c_ulong::from(references.fetch_add(1, Ordering::Relaxed) + 1)
}

/// `this` is no reference, since it may be freed before the function returns.
unsafe extern "system" fn release<T>(this: *const Face<T>) -> c_ulong {
    // SAFETY: only the faces of a `Counted` have this function, and the caller still holds the reference that it gives up.
    let counted = unsafe { (*this).value.cast::<Counted<T>>().cast_mut() };
    // SAFETY: as above.
    let left = unsafe { (*counted).references.fetch_sub(1, Ordering::AcqRel) } - 1;
    if left == 0 {
        // SAFETY: it came from `Box::into_raw`, and that was the last reference.
        let last = unsafe { Box::from_raw(counted) };
        guarded(|| {
            drop(last);
            Ok(())
        });
    }
    c_ulong::from(left)
}

/// An object without `IUnknown`, which lives as long as the object that holds it. It has the layout of a `Face`.
#[repr(C)]
pub struct Member<T: 'static> {
    slots: &'static Slot<T>,
    value: Box<T>,
}

// SAFETY: the table is constant, so only the value is shared.
unsafe impl<T: Send> Send for Member<T> {}
// SAFETY: as above.
unsafe impl<T: Sync> Sync for Member<T> {}

impl<T> Member<T> {
    /// `slots` comes from [`slots!`].
    pub fn new(slots: &'static [Slot<T>], value: T) -> Self {
        Self { slots: &slots[0], value: Box::new(value) }
    }

    /// What a method returns. The member must not move afterwards.
    pub fn pointer(&self) -> *const c_void {
        ptr::from_ref(self).cast()
    }
}

impl<T> std::ops::Deref for Member<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}
