//! What stands for a type, variable, buffer, function or parameter that is not there, so that a chain of calls such as
//! `GetVariableByName("x")->GetType()->GetDesc(&desc)` fails at its end and does not crash.
//!
//! Each entry of a table has as many parameters as the real method, since on 32-bit Windows the callee pops them.

use std::ffi::c_char;
use std::sync::LazyLock;

use super::Pointer;
use crate::com::{Error, Member, Result, Slot, slots};

struct Invalid;

macro_rules! invalid {
    ($($name:ident [$($method:expr),* $(,)?])*) => {$(
        pub(super) fn $name() -> Pointer {
            const SLOTS: &[Slot<Invalid>] = slots![$($method),*];
            static ONLY: LazyLock<Member<Invalid>> = LazyLock::new(|| Member::new(SLOTS, Invalid));
            ONLY.pointer()
        }
    )*};
}

invalid! {
    ty [
        Invalid::fail,         // GetDesc
        Invalid::member_type,  // GetMemberTypeByIndex
        Invalid::member_type,  // GetMemberTypeByName
        Invalid::member_name,  // GetMemberTypeName
        Invalid::fail,         // IsEqual
        Invalid::own_type,     // GetSubType
        Invalid::own_type,     // GetBaseClass
        Invalid::none,         // GetNumInterfaces
        Invalid::member_type,  // GetInterfaceByIndex
        Invalid::fail,         // IsOfType
        Invalid::fail,         // ImplementsInterface
    ]
    variable [Invalid::fail, Invalid::own_type, Invalid::own_buffer, Invalid::interface_slot]
    buffer [Invalid::fail, Invalid::find_variable, Invalid::find_variable]
    function [
        Invalid::fail,           // GetDesc
        Invalid::find_buffer,    // GetConstantBufferByIndex
        Invalid::find_buffer,    // GetConstantBufferByName
        Invalid::find_binding,   // GetResourceBindingDesc
        Invalid::find_variable,  // GetVariableByName
        Invalid::find_binding,   // GetResourceBindingDescByName
        Invalid::find_parameter, // GetFunctionParameter
    ]
    parameter [Invalid::fail]
}

/// An index, a name or an object.
type Ignored = usize;

impl Invalid {
    fn fail(&self, _: Ignored) -> Result {
        Err(Error::FAIL)
    }

    fn find_binding(&self, _: Ignored, _: Ignored) -> Result {
        Err(Error::FAIL)
    }

    fn none(&self) -> u32 {
        0
    }

    fn interface_slot(&self, _: Ignored) -> u32 {
        u32::MAX
    }

    fn member_name(&self, _: Ignored) -> *const c_char {
        c"$Invalid".as_ptr()
    }

    fn own_type(&self) -> Pointer {
        ty()
    }

    fn member_type(&self, _: Ignored) -> Pointer {
        ty()
    }

    fn find_variable(&self, _: Ignored) -> Pointer {
        variable()
    }

    fn own_buffer(&self) -> Pointer {
        buffer()
    }

    fn find_buffer(&self, _: Ignored) -> Pointer {
        buffer()
    }

    fn find_parameter(&self, _: Ignored) -> Pointer {
        parameter()
    }
}
