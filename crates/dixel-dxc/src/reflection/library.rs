//! `ID3D12LibraryReflection` and `ID3D12FunctionReflection`.

use std::collections::HashSet;
use std::ffi::{CString, c_char};
use std::ptr;

use dixel::ShaderInfo;

use super::resources::{Listed, Resources};
use super::{Pointer, binding, c_string, invalid, required_flags, version};
use crate::com::{Class, Guid, Interface, Member, NarrowText, Out, Result, Slot, interface, slots};

const ILIBRARY_REFLECTION: Guid = Guid::new(0x8e349d19_54db_4a56_9dc9_119d87bdb804);

/// Among a function's features, but no requirement of a device.
const USES_DERIVATIVES: u64 = 1 << 40;

/// `D3D12_LIBRARY_DESC`.
#[repr(C)]
struct LibraryDescription {
    creator: *const c_char,
    flags: u32,
    functions: u32,
}

/// `D3D12_FUNCTION_DESC`.
#[repr(C)]
struct FunctionDescription {
    version: u32,
    creator: *const c_char,
    flags: u32,
    buffers: u32,
    bindings: u32,
    /// Counts of instructions, and a feature level. Only FXC knows them.
    statistics: [u32; 22],
    required_flags: u64,
    name: *const c_char,
    /// The number of parameters and three booleans, of which the same holds.
    linking: [u32; 4],
}

pub(super) struct Library {
    /// Sorted by symbol.
    functions: Vec<Member<Function>>,
}

struct Function {
    version: u32,
    symbol: CString,
    required_flags: u64,
    resources: Listed,
}

impl Class for Library {
    const INTERFACES: &[Interface<Self>] =
        &[interface!([ILIBRARY_REFLECTION], Self::get_desc, Self::get_function_by_index)];
}

impl Library {
    pub(super) fn new(info: &ShaderInfo) -> Self {
        let resources = Resources::new(&info.bindings);
        let early: HashSet<_> =
            info.entry_points.iter().filter(|entry| entry.early_depth_stencil).map(|entry| &entry.name).collect();
        let function = |export: &dixel::ExportInfo| Function {
            version: version(export.stage, info.model),
            symbol: c_string(&export.symbol),
            required_flags: required_flags(export.features & !USES_DERIVATIVES, early.contains(&export.symbol)),
            resources: Listed::of_function(resources.clone(), &export.bindings),
        };
        let mut functions: Vec<_> =
            info.exports.iter().map(|export| Member::new(Function::SLOTS, function(export))).collect();
        functions.sort_by(|left, right| left.symbol.cmp(&right.symbol));
        Self { functions }
    }

    fn get_desc(&self, out: Out<LibraryDescription>) -> Result {
        out.set(LibraryDescription { creator: ptr::null(), flags: 0, functions: self.functions.len() as u32 })
    }

    fn get_function_by_index(&self, index: u32) -> Pointer {
        self.functions.get(index as usize).map_or_else(invalid::function, Member::pointer)
    }
}

impl Function {
    const SLOTS: &[Slot<Self>] = slots![
        Self::get_desc,
        Self::get_constant_buffer_by_index,
        Self::get_constant_buffer_by_name,
        Self::get_resource_binding_desc,
        Self::get_variable_by_name,
        Self::get_resource_binding_desc_by_name,
        Self::get_function_parameter,
    ];

    fn get_desc(&self, out: Out<FunctionDescription>) -> Result {
        out.set(FunctionDescription {
            version: self.version,
            creator: ptr::null(),
            flags: 0,
            buffers: self.resources.buffers.len() as u32,
            bindings: self.resources.bindings.len() as u32,
            statistics: [0; _],
            required_flags: self.required_flags,
            name: self.symbol.as_ptr(),
            linking: [0; _],
        })
    }

    fn get_constant_buffer_by_index(&self, index: u32) -> Pointer {
        self.resources.buffer_by_index(index)
    }

    fn get_constant_buffer_by_name(&self, name: NarrowText) -> Pointer {
        self.resources.buffer_by_name(&name)
    }

    fn get_resource_binding_desc(&self, index: u32, out: Out<binding::Description>) -> Result {
        self.resources.binding_by_index(index, &out)
    }

    fn get_variable_by_name(&self, name: NarrowText) -> Pointer {
        self.resources.variable_by_name(&name)
    }

    fn get_resource_binding_desc_by_name(&self, name: NarrowText, out: Out<binding::Description>) -> Result {
        self.resources.binding_by_name(&name, &out)
    }

    /// DXIL records no parameters.
    fn get_function_parameter(&self, _index: u32) -> Pointer {
        invalid::parameter()
    }
}
