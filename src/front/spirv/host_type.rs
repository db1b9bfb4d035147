//! Describes the content of a buffer for the application, with the offsets and strides of its decorations.

use hashbrown::HashMap;

use super::types::{Numeric, Types};
use crate::shader::{HostMember, HostScalar, HostTypeId, HostTypes, NumberKind, Ty};
use crate::spirv::{Decorations, Flags, Module, Type, TypeId};

/// The structs that have been described.
pub(super) type Known = HashMap<TypeId, HostTypeId>;

pub(super) struct HostDescriber<'a> {
    pub module: &'a Module,
    pub types: &'a Types,
    pub table: &'a mut HostTypes,
    pub known: &'a mut Known,
}

impl HostDescriber<'_> {
    /// For a type whose layout has been checked. `member` are the decorations of the member that holds it.
    pub(super) fn describe(&mut self, ty: TypeId, member: &Decorations) -> HostTypeId {
        let module = self.module;
        if let Some(numeric) = self.types[ty].numeric {
            return self.numbers(numeric, member);
        }
        if let Type::Array { element, .. } = module[ty] {
            let element = self.describe(element, member);
            return self.table.array(element, self.types[ty].len, module.type_decorations(ty).stride.unwrap_or(0));
        }
        if let Some(&known) = self.known.get(&ty) {
            return known;
        }
        let mut members = Vec::new();
        for (position, &field) in (0..).zip(module.fields(ty)) {
            let decorations = module.member_decorations(ty, position);
            let offset = decorations.offset.unwrap_or(0);
            let name = module.member_name(ty, position);
            members.push(HostMember { name, offset, ty: self.describe(field, decorations) });
        }
        let described = self.table.add_struct(&module.type_name(ty), members, 0);
        *self.known.entry(ty).or_insert(described)
    }

    fn numbers(&mut self, numeric: Numeric, member: &Decorations) -> HostTypeId {
        let kind = match numeric.ty {
            ty if ty.is_float() => NumberKind::Float,
            _ if numeric.is_signed => NumberKind::Signed,
            _ => NumberKind::Unsigned,
        };
        let scalar = HostScalar { kind, bytes: if numeric.ty == Ty::I1 { 4 } else { u32::from(numeric.bits) / 8 } };
        let is_row_major = numeric.columns > 1 && member.flags.contains(Flags::ROW_MAJOR);
        let (lines, len) = if is_row_major { (numeric.rows, numeric.columns) } else { (numeric.columns, numeric.rows) };
        let line = self.table.vector(scalar, len.into());
        self.table.matrix(line, lines.into(), member.stride.unwrap_or(0), is_row_major)
    }
}
