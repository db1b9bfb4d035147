//! Describes uniform buffers and push constants for reflection. Storage buffers are raw, and have no types there.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::types::{Numeric, Types};
use crate::dxil::{ComponentType, DataMember, DataTypeId, DataTypes, Dimensions};
use crate::shader::Ty;
use crate::spirv::{Decorations, Flags, Module, Type, TypeId};

#[derive(Default)]
pub(super) struct Describer {
    /// The structs that have been described.
    known: HashMap<TypeId, DataTypeId>,
}

impl Describer {
    /// The code takes the address of the member at `offset` of a struct, which may be a constant buffer's.
    pub(super) fn note_access(&self, table: &mut DataTypes, ty: TypeId, offset: u32) {
        let members = self.known.get(&ty).map_or(&mut [][..], |&whole| table.members_mut(whole));
        if let Ok(position) = members.binary_search_by_key(&offset, |member| member.offset) {
            members[position].may_be_read = true;
        }
    }

    /// For a type whose layout has been checked. `member` are the decorations of the member that holds it.
    pub(super) fn describe(
        &mut self,
        module: &Module,
        types: &Types,
        table: &mut DataTypes,
        ty: TypeId,
        member: &Decorations,
    ) -> DataTypeId {
        if let Some(numeric) = types[ty].numeric {
            return numbers(table, numeric, member);
        }
        if let Type::Array { element, .. } = module[ty] {
            let element = self.describe(module, types, table, element, member);
            return table.strided_array(
                element,
                types[ty].len.unwrap_or(1),
                module.type_decorations(ty).stride.unwrap_or(0),
            );
        }
        if let Some(&known) = self.known.get(&ty) {
            return known;
        }
        let mut members = SmallVec::<[_; 16]>::new();
        for (position, &field) in (0..).zip(module.fields(ty)) {
            let decorations = module.member_decorations(ty, position);
            // Reflection has no type for a single byte.
            if types[module.innermost(field)].numeric.is_some_and(|numeric| numeric.bits == 8) {
                continue;
            }
            let part = self.describe(module, types, table, field, decorations);
            let offset = decorations.offset.unwrap_or(0);
            let member = match module.member_name(ty, position).as_str() {
                "" => table.numbered_member(position as usize, part, offset),
                name => table.member(name, part, offset),
            };
            members.push(DataMember { may_be_read: false, ..member });
        }
        members.sort_by_key(|member| member.offset);
        let name = module.type_name(ty);
        *self.known.entry(ty).or_insert(table.add_struct(if name.is_empty() { "Unnamed" } else { &name }, &members))
    }
}

fn numbers(table: &mut DataTypes, numeric: Numeric, member: &Decorations) -> DataTypeId {
    let component = component(numeric);
    match [numeric.rows, numeric.columns].map(u32::from) {
        [1, _] => table.numbers(component, Dimensions::Scalar),
        [len, 1] => table.numbers(component, Dimensions::Vector(len)),
        [rows, columns] => table.strided_matrix(
            component,
            rows,
            columns,
            member.flags.contains(Flags::ROW_MAJOR),
            member.stride.unwrap_or(0),
        ),
    }
}

pub(super) fn component(Numeric { ty, is_signed, .. }: Numeric) -> ComponentType {
    match (ty, is_signed) {
        (Ty::F16, _) => ComponentType::F16,
        (Ty::F32, _) => ComponentType::F32,
        (Ty::F64, _) => ComponentType::F64,
        (Ty::I16, true) => ComponentType::I16,
        (Ty::I16, false) => ComponentType::U16,
        (Ty::I64, true) => ComponentType::I64,
        (Ty::I64, false) => ComponentType::U64,
        (_, true) => ComponentType::I32,
        (_, false) => ComponentType::U32,
    }
}
