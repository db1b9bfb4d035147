//! The host types of the buffers that only reflection describes: those of HLSL, LLVM IR and DXIL.

use hashbrown::HashMap;

use crate::dxil::{
    ComponentType, DataMember, DataType, DataTypeId, DataTypes, Dimensions, HOST_LAYOUT, ResourceKind, in_whole_rows,
};
use crate::shader::{HostMember, HostScalar, HostTypeId, HostTypes, NumberKind, Resource};
use crate::target::Stage;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rules {
    /// A constant buffer's rows of 16 bytes.
    Rows,
    /// C's, in a structured buffer.
    Packed,
}

pub(in crate::pipeline) struct Converter<'a> {
    reflected: &'a DataTypes,
    types: &'a mut HostTypes,
    known: HashMap<(DataTypeId, Rules), HostTypeId>,
}

impl<'a> Converter<'a> {
    pub(in crate::pipeline) fn new(reflected: &'a DataTypes, types: &'a mut HostTypes) -> Self {
        Self { reflected, types, known: HashMap::new() }
    }

    /// The variables of a constant buffer, or an array of a structured buffer's elements.
    pub(in crate::pipeline) fn content(&mut self, resource: &Resource) -> Option<HostTypeId> {
        let content = resource.content?;
        let binding = &resource.binding;
        if binding.ty.kind == ResourceKind::StructuredBuffer {
            let element = self.convert(content, Rules::Packed);
            return Some(self.types.array(element, None, binding.ty.stride));
        }
        match self.reflected.members(content) {
            _ if !binding.ty.kind.has_variables() => None,
            // That is how reflection has a `ConstantBuffer<T>`.
            [only] if self.text(only) == binding.name && !self.reflected.members(only.ty).is_empty() => {
                Some(self.convert(only.ty, Rules::Rows))
            }
            _ => Some(self.structure(content, &binding.name, Rules::Rows)),
        }
    }

    /// The words of the runtime data that lie within `bytes`.
    pub(in crate::pipeline) fn runtime_data(&mut self, stage: Stage, bytes: u32) -> HostTypeId {
        let words: &[_] = match stage {
            Stage::Compute | Stage::Amplification | Stage::Mesh => {
                &[("group_count", 0, 3), ("flip_mask", 3, 1), ("base_group", 4, 3)]
            }
            _ => &[("first_vertex", 0, 1), ("first_instance", 1, 1), ("flip_mask", 3, 1), ("draw_index", 4, 1)],
        };
        let word = HostScalar { kind: NumberKind::Unsigned, bytes: 4 };
        let member = |&(name, first, count): &(&str, u32, u32)| HostMember {
            name: name.to_owned(),
            offset: 4 * first,
            ty: self.types.vector(word, count),
        };
        let members = words.iter().filter(|&&(_, first, _)| 4 * first < bytes).map(member).collect();
        self.types.add_struct("RuntimeData", members, bytes)
    }

    fn convert(&mut self, ty: DataTypeId, rules: Rules) -> HostTypeId {
        if let Some(&known) = self.known.get(&(ty, rules)) {
            return known;
        }
        let converted = match self.reflected[ty] {
            DataType::Numbers { component, dimensions } => {
                let scalar = self.scalar(component);
                let lines = dimensions.lines();
                let line = self.types.vector(scalar, lines.len);
                let bytes = lines.len.saturating_mul(scalar.bytes);
                let stride = if rules == Rules::Rows { in_whole_rows(bytes) } else { bytes };
                let is_row_major = matches!(dimensions, Dimensions::Matrix { is_row_major: true, .. });
                self.types.matrix(line, lines.count, stride, is_row_major)
            }
            DataType::Array { element, len } => {
                let converted = self.convert(element, rules);
                self.types.array(converted, Some(len), self.size(element, rules))
            }
            DataType::Struct { name, .. } => {
                let name = String::from_utf8_lossy(&self.reflected[name]).into_owned();
                let name = name.strip_prefix(HOST_LAYOUT).unwrap_or(&name);
                let name = name.strip_prefix("struct.").or(name.strip_prefix("class.")).unwrap_or(name);
                self.structure(ty, name, rules)
            }
        };
        *self.known.entry((ty, rules)).or_insert(converted)
    }

    fn size(&self, ty: DataTypeId, rules: Rules) -> u32 {
        let extent = self.reflected.extent(ty);
        if rules == Rules::Rows { in_whole_rows(extent.in_rows) } else { extent.packed }
    }

    fn structure(&mut self, ty: DataTypeId, name: &str, rules: Rules) -> HostTypeId {
        let reflected = self.reflected;
        let mut members = Vec::new();
        for (member, packed) in reflected.members(ty).iter().zip(reflected.packed_offsets(ty)) {
            let offset = if rules == Rules::Rows { member.offset } else { packed };
            members.push(HostMember { name: self.text(member), offset, ty: self.convert(member.ty, rules) });
        }
        self.types.add_struct(name, members, self.size(ty, rules))
    }

    /// A word of bit-fields is named after them all.
    fn text(&self, member: &DataMember) -> String {
        let parts = self.reflected[member.bit_fields].iter().map(|part| part.name);
        let names = [member.name].into_iter().chain(parts).filter(|name| !name.is_empty());
        names.map(|name| String::from_utf8_lossy(&self.reflected[name])).collect::<Vec<_>>().join("_")
    }

    fn scalar(&self, component: ComponentType) -> HostScalar {
        let kind = match component {
            _ if component.is_float() => NumberKind::Float,
            ComponentType::I16 | ComponentType::I32 | ComponentType::I64 => NumberKind::Signed,
            _ => NumberKind::Unsigned,
        };
        HostScalar { kind, bytes: self.reflected.component_bytes(component) }
    }
}
