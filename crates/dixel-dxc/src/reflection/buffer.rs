//! `ID3D12ShaderReflectionConstantBuffer` and `ID3D12ShaderReflectionVariable`.

use std::ffi::{CStr, CString, c_char};
use std::ptr;
use std::sync::{Arc, Weak};

use dixel::{BindingInfo, MemberInfo, ResourceKind};

use super::types::Type;
use super::{Pointer, c_string, invalid};
use crate::com::{Member, NarrowText, Out, Result, Slot, slots};

/// `D3D_CBUFFER_TYPE`.
const CONSTANT_BUFFER: u32 = 0;
const TEXTURE_BUFFER: u32 = 1;
const STRUCTURED_BUFFER: u32 = 3;

/// `D3D_SVF_USED`.
const USED: u32 = 2;
const ROW_BYTES: u32 = 16;

/// `D3D12_SHADER_BUFFER_DESC`.
#[repr(C)]
struct BufferDescription {
    name: *const c_char,
    kind: u32,
    variables: u32,
    size: u32,
    flags: u32,
}

/// `D3D12_SHADER_VARIABLE_DESC`.
#[repr(C)]
struct VariableDescription {
    name: *const c_char,
    offset: u32,
    size: u32,
    flags: u32,
    default_value: Pointer,
    first_texture: u32,
    textures: u32,
    first_sampler: u32,
    samplers: u32,
}

/// A constant, texture or structured buffer.
pub(super) struct Buffer {
    pub name: CString,
    kind: u32,
    size: u32,
    variables: Vec<Member<Variable>>,
}

struct Variable {
    name: CString,
    offset: u32,
    size: u32,
    is_used: bool,
    ty: Member<Type>,
    buffer: Weak<Member<Buffer>>,
}

impl Buffer {
    const SLOTS: &[Slot<Self>] = slots![Self::get_desc, Self::get_variable_by_index, Self::get_variable_by_name];

    /// `None` for other resources.
    pub(super) fn new(binding: &BindingInfo) -> Option<Arc<Member<Self>>> {
        let kind = match binding.kind {
            ResourceKind::CBuffer => CONSTANT_BUFFER,
            ResourceKind::TBuffer => TEXTURE_BUFFER,
            ResourceKind::StructuredBuffer => STRUCTURED_BUFFER,
            _ => return None,
        };
        let size = binding.size.unwrap_or(0);
        Some(Arc::new_cyclic(|this| {
            let buffer = if kind == STRUCTURED_BUFFER {
                let name = binding.name.clone() + &"[0]".repeat(binding.array_dimensions as usize);
                Self { name: c_string(&name), kind, size, variables: vec![Variable::element(binding, this)] }
            } else {
                let variables = binding.members().iter().map(|member| Variable::new(member, binding, this)).collect();
                let size = size.checked_next_multiple_of(ROW_BYTES).unwrap_or(size);
                Self { name: c_string(&binding.name), kind, size, variables }
            };
            Member::new(Self::SLOTS, buffer)
        }))
    }

    pub(super) fn is_structured(&self) -> bool {
        self.kind == STRUCTURED_BUFFER
    }

    pub(super) fn variable(&self, name: &CStr) -> Option<Pointer> {
        self.variables.iter().find(|variable| *variable.name == *name).map(Member::pointer)
    }

    fn get_desc(&self, out: Out<BufferDescription>) -> Result {
        let variables = self.variables.len() as u32;
        out.set(BufferDescription { name: self.name.as_ptr(), kind: self.kind, variables, size: self.size, flags: 0 })
    }

    fn get_variable_by_index(&self, index: u32) -> Pointer {
        self.variables.get(index as usize).map_or_else(invalid::variable, Member::pointer)
    }

    fn get_variable_by_name(&self, name: NarrowText) -> Pointer {
        name.get().ok().and_then(|name| self.variable(name)).unwrap_or_else(invalid::variable)
    }
}

impl Variable {
    const SLOTS: &[Slot<Self>] = slots![Self::get_desc, Self::get_type, Self::get_buffer, Self::get_interface_slot];

    fn new(member: &MemberInfo, binding: &BindingInfo, buffer: &Weak<Member<Buffer>>) -> Member<Self> {
        let mut ty = Type::new(&member.ty, 0);
        // The variable of an array of constant buffers is an array of one.
        if binding.kind == ResourceKind::CBuffer && binding.array_dimensions > 0 {
            ty.shape.elements = 1;
        }
        let variable = Self {
            name: c_string(&member.name),
            offset: member.offset,
            size: member.size,
            is_used: member.is_used == Some(true),
            ty: ty.into_member(),
            buffer: buffer.clone(),
        };
        Member::new(Self::SLOTS, variable)
    }

    /// A structured buffer's only variable.
    fn element(binding: &BindingInfo, buffer: &Weak<Member<Buffer>>) -> Member<Self> {
        let variable = Self {
            name: c"$Element".to_owned(),
            offset: 0,
            size: binding.size.unwrap_or(0),
            is_used: true,
            ty: binding.content.as_ref().map(|element| Type::new(element, 0)).unwrap_or_default().into_member(),
            buffer: buffer.clone(),
        };
        Member::new(Self::SLOTS, variable)
    }

    fn get_desc(&self, out: Out<VariableDescription>) -> Result {
        // No variable holds resources. Only in a constant buffer does the first of them count as 0.
        let is_constant = self.buffer.upgrade().is_some_and(|buffer| buffer.kind == CONSTANT_BUFFER);
        let first = if is_constant { 0 } else { u32::MAX };
        out.set(VariableDescription {
            name: self.name.as_ptr(),
            offset: self.offset,
            size: self.size,
            flags: if self.is_used { USED } else { 0 },
            default_value: ptr::null(),
            first_texture: first,
            textures: 0,
            first_sampler: first,
            samplers: 0,
        })
    }

    fn get_type(&self) -> Pointer {
        self.ty.pointer()
    }

    fn get_buffer(&self) -> Pointer {
        self.buffer.upgrade().map_or_else(invalid::buffer, |buffer| buffer.pointer())
    }

    fn get_interface_slot(&self, _index: u32) -> u32 {
        u32::MAX
    }
}
