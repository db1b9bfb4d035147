//! Turns a Rust method into an entry of a C++ table of virtual functions, and keeps panics on this side of it.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::{mem, ptr};

use super::object::Face;
use super::{Error, Result};

/// One entry of a table, whose `this` must be a `Face<T>`.
#[repr(transparent)]
pub struct Slot<T>(*const c_void, PhantomData<fn(&T)>);

impl<T> Slot<T> {
    /// `method` is a function whose first parameter is `&T`.
    pub const fn of<F: Method<T, Parameters>, Parameters>(_method: F) -> Self {
        const { assert!(size_of::<F>() == 0, "a method is a function's name, and no pointer or closure") };
        Self::from_address(F::ADDRESS)
    }

    pub(super) const fn from_address(function: *const c_void) -> Self {
        Self(function, PhantomData)
    }
}

/// What a method can return.
pub trait Answer {
    type Raw;
    const AFTER_A_PANIC: Self::Raw;
    fn into_raw(self) -> Self::Raw;
}

impl Answer for Result {
    type Raw = i32;
    const AFTER_A_PANIC: i32 = 0x8000_4005_u32.cast_signed();
    fn into_raw(self) -> i32 {
        Error::code(self)
    }
}

impl<T> Answer for *const T {
    type Raw = Self;
    const AFTER_A_PANIC: Self = ptr::null();
    fn into_raw(self) -> Self {
        self
    }
}

macro_rules! numbers {
    ($($number:ty => $raw:ty),*) => {$(
        impl Answer for $number {
            type Raw = $raw;
            const AFTER_A_PANIC: $raw = 0;
            fn into_raw(self) -> $raw {
                self.into()
            }
        }
    )*};
}

numbers!(bool => i32, u32 => u32, u64 => u64, usize => usize);

/// Runs the Rust side of a call.
pub(super) fn guarded<R: Answer>(call: impl FnOnce() -> R) -> R::Raw {
    catch_unwind(AssertUnwindSafe(call)).map_or(R::AFTER_A_PANIC, R::into_raw)
}

/// A function of `&T` and of the tuple `Parameters`.
pub trait Method<T, Parameters>: Copy {
    const ADDRESS: *const c_void;
}

/// Implements [`Method`] for this many parameters, and for every smaller number.
macro_rules! methods {
    () => { methods!(@one); };
    ($first:ident $First:ident $($name:ident $Type:ident)*) => {
        methods!(@one $first $First $($name $Type)*);
        methods!($($name $Type)*);
    };
    (@one $($name:ident $Type:ident)*) => {
        impl<F: Fn(&T, $($Type),*) -> R + Copy, T, R: Answer, $($Type),*> Method<T, ($($Type,)*)> for F {
            const ADDRESS: *const c_void = {
                extern "system" fn entry<F: Fn(&T, $($Type),*) -> R, T, R: Answer, $($Type),*>(
                    this: &Face<T>,
                    $($name: $Type),*
                ) -> R::Raw {
                    // SAFETY: `Slot::of` was given a value of `F`, which is `Copy` and has no bytes.
                    let method: F = unsafe { mem::zeroed() };
                    guarded(|| method(this.value(), $($name),*))
                }
                entry::<F, T, R, $($Type),*> as *const c_void
            };
        }
    };
}

methods!(a P1 b P2 c P3 d P4 e P5 f P6 g P7 h P8 i P9 j P10 k P11 l P12);

/// For a method that is left out, and that takes an object and gives one. On 32-bit Windows the callee pops its
/// parameters, so their number matters.
pub fn not_implemented<T>(_this: &T, _object: *const c_void, out: super::OutObject) -> Result {
    out.fill(|| Err::<super::Object, _>(Error::NOT_IMPLEMENTED))
}
