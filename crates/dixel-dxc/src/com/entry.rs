//! The two functions that the library exports.

use std::ffi::c_void;

use super::method::guarded;
use super::{Guid, OutObject, required};

// SAFETY: the library stands in for the one other that defines this name.
#[unsafe(export_name = "DxcCreateInstance")]
extern "system" fn create_instance(class: Option<&Guid>, interface: Option<&Guid>, out: OutObject) -> i32 {
    guarded(|| out.fill(|| crate::create(required(class)?)?.query(required(interface)?)))
}

/// The allocator goes unused: what a caller frees comes from the system's, as in DXC.
// SAFETY: as above.
#[unsafe(export_name = "DxcCreateInstance2")]
extern "system" fn create_instance_2(
    _allocator: *const c_void,
    class: Option<&Guid>,
    interface: Option<&Guid>,
    out: OutObject,
) -> i32 {
    create_instance(class, interface, out)
}
