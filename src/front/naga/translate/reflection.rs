//! Describes uniform buffers and immediates for reflection. Storage buffers are raw, and have no types there.

use hashbrown::HashMap;
use naga::proc::Alignment;
use naga::{GlobalVariable, Handle, Module, Scalar, ScalarKind, Type, TypeInner};
use smallvec::SmallVec;

use super::{malformed, shape};
use crate::diagnostic::Result;
use crate::dxil::{ComponentType, DataMember, DataTypeId, Dimensions};
use crate::shader::{ResourceId, Shader};

pub(super) struct Describer<'a> {
    module: &'a Module,
    /// The structs and arrays that have been described.
    known: HashMap<Handle<Type>, DataTypeId>,
}

impl<'a> Describer<'a> {
    pub(super) fn new(module: &'a Module) -> Self {
        Self { module, known: HashMap::new() }
    }

    /// The variables of the buffer are the members of a struct, and else the global itself.
    pub(super) fn buffer(
        &mut self,
        shader: &mut Shader,
        resource: ResourceId,
        variable: &GlobalVariable,
    ) -> Result<()> {
        let ty = match self.module.types[variable.ty].inner {
            TypeInner::BindingArray { base, .. } => base,
            _ => variable.ty,
        };
        let described = self.ty(shader, ty, 0)?;
        let name = variable.name.as_deref().unwrap_or("_0");
        // Direct3D's reflection expects one variable in an array of buffers.
        let has_members = matches!(self.module.types[variable.ty].inner, TypeInner::Struct { .. });
        let content = if has_members { described } else { shader.data_types.only_variable(name, described) };
        shader.resources[resource].content = Some(content);
        Ok(())
    }

    /// The code takes the address of a member or an element of what a pointer of this type points to.
    pub(super) fn note_access(&self, shader: &mut Shader, pointer: &TypeInner, index: u32) {
        if let TypeInner::Pointer { base, .. } = pointer
            && let Some(&whole) = self.known.get(base)
            && let Some(member) = shader.data_types.members_mut(whole).get_mut(index as usize)
        {
            member.may_be_read = true;
        }
    }

    fn ty(&mut self, shader: &mut Shader, ty: Handle<Type>, depth: u64) -> Result<DataTypeId> {
        shader.limits.check_nesting(depth)?;
        let Type { name, inner } = &self.module.types[ty];
        let table = &mut shader.data_types;
        let described = match *inner {
            TypeInner::Scalar(scalar) => return Ok(table.numbers(component(scalar), Dimensions::Scalar)),
            TypeInner::Vector { size, scalar } => {
                return Ok(table.numbers(component(scalar), Dimensions::Vector(size as u32)));
            }
            TypeInner::Matrix { columns, rows, scalar } => {
                let stride = Alignment::from(rows) * u32::from(scalar.width);
                return Ok(table.strided_matrix(component(scalar), rows as u32, columns as u32, false, stride));
            }
            _ if self.known.contains_key(&ty) => return Ok(self.known[&ty]),
            TypeInner::Array { base, size, stride } => {
                let element = self.ty(shader, base, depth + 1)?;
                shader.data_types.strided_array(element, shape::length(self.module, size)?.unwrap_or(0), stride)
            }
            TypeInner::Struct { ref members, .. } => {
                let mut described = SmallVec::<[_; 16]>::new();
                for (position, member) in members.iter().enumerate() {
                    let part = self.ty(shader, member.ty, depth + 1)?;
                    let member = match &member.name {
                        Some(name) => shader.data_types.member(name, part, member.offset),
                        None => shader.data_types.numbered_member(position, part, member.offset),
                    };
                    described.push(DataMember { may_be_read: false, ..member });
                }
                shader.data_types.add_struct(name.as_deref().unwrap_or("Unnamed"), &described)
            }
            _ => return Err(malformed()),
        };
        self.known.insert(ty, described);
        Ok(described)
    }
}

fn component(Scalar { kind, width }: Scalar) -> ComponentType {
    match (kind, width) {
        (ScalarKind::Float, 2) => ComponentType::F16,
        (ScalarKind::Float, 8) => ComponentType::F64,
        (ScalarKind::Float, _) => ComponentType::F32,
        (ScalarKind::Sint, 2) => ComponentType::I16,
        (ScalarKind::Sint, 8) => ComponentType::I64,
        (ScalarKind::Sint, _) => ComponentType::I32,
        (_, 2) => ComponentType::U16,
        (_, 8) => ComponentType::U64,
        _ => ComponentType::U32,
    }
}
