//! COM, as much of it as DXC's interfaces use. All `unsafe` of the product is in this folder, so that a class is plain Rust:
//!
//! ```ignore
//! impl Class for Counter {
//!     const INTERFACES: &[Interface<Self>] = &[interface!([ICOUNTER], Self::get_count)];
//! }
//!
//! impl Counter {
//!     fn get_count(&self, count: Out<u32>) -> Result {
//!         count.set(self.count)
//!     }
//! }
//! ```
//!
//! A method's parameters are those of the C++ declaration, in their order. Each pointer is a type of `parameter`. Only
//! a foreign caller can make a value of such a type, and by calling it promises what the header says: that the pointer is
//! null or valid until the call returns. Every `unsafe` block rests on that promise, or on something in its own file.

#![expect(unsafe_code, reason = "the boundary to C++")]

mod blob;
mod entry;
mod floats;
mod foreign;
mod heap;
mod method;
mod object;
mod parameter;
mod status;

pub use blob::Blob;
pub use floats::with_default_floats;
pub use foreign::{Allocator, AnyBlob, IncludeHandler, Object};
pub use heap::{BasicString, TaskString};
pub use method::{Slot, not_implemented};
pub use object::{Class, Interface, Member};
pub(crate) use object::{interface, slots};
pub use parameter::{Array, Buffer, Bytes, Define, Lent, NarrowText, Out, OutObject, WideText, required};
pub use status::{Error, Guid, Result};

/// `wchar_t`.
#[cfg(windows)]
pub type Wide = u16;
#[cfg(not(windows))]
pub type Wide = u32;

/// `BOOL` behind a pointer. As a method's result it is a `bool`.
#[cfg(windows)]
pub type Bool = i32;
#[cfg(not(windows))]
pub type Bool = u8;
