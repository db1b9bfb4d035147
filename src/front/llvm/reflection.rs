//! Describes the contents of constant and structured buffers for reflection.
//!
//! LLVM's types say less than a source's: integers count as signed, a matrix is an array, and members are numbered, but
//! for the variables that `!hlsl.cbs` names. What HLSL has no type for, such as an `i8`, is left out.

use hashbrown::HashMap;

use super::Survey;
use super::metadata::Operands;
use super::row_layout;
use crate::diagnostic::Result;
use crate::dxil::{ComponentType, DataMember, DataTypeId, DataTypes, Dimensions, ResourceKind};
use crate::llvm::{DataLayout, Module, Symbol, Type, TypeId};
use crate::shader::{ResourceId, Shader};

/// Deeper types are left out. Only one that holds itself through `dx.Layout` gets past the reader's own limit.
const MAX_DEPTH: u32 = 128;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Rules {
    /// A structured buffer's.
    Packed,
    /// A constant buffer whose types spell their padding out.
    Padded,
    /// Clang 21's constant buffer, in which each element of an array starts a row though its type does not say so.
    Rows,
}

pub(super) struct Describer<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    /// The names of a constant buffer's variables, by the type of its handle.
    variables: &'a HashMap<TypeId, Vec<Symbol>>,
    known: HashMap<(TypeId, Rules), Option<DataTypeId>>,
    depth: u32,
}

fn variable_names(module: &Module) -> Result<HashMap<TypeId, Vec<Symbol>>> {
    let mut variables = HashMap::new();
    for node in Operands::of_named(module, "hlsl.cbs") {
        let mut node = node?;
        let names: &mut Vec<_> = variables.entry(module[node.global()?].header.ty).or_default();
        names.clear();
        while !node.is_empty() {
            names.push(if node.null() { Symbol::default() } else { module[node.global()?].header.name });
        }
    }
    Ok(variables)
}

impl<'a> Describer<'a> {
    pub(super) fn new(module: &'a Module, layout: &'a DataLayout, survey: &'a Survey) -> Result<Self> {
        let variables = survey.buffer_variables.get(|| variable_names(module))?;
        Ok(Self { module, layout, variables, known: HashMap::new(), depth: 0 })
    }

    /// `handle` is the `target` type of the resource's handles.
    pub(super) fn resource(&mut self, shader: &mut Shader, resource: ResourceId, handle: TypeId) {
        let module = self.module;
        let Type::Target { types, .. } = module[handle] else { return };
        let &[content] = &module[types] else { return };
        let table = &mut shader.data_types;
        let resource = &mut shader.resources[resource];
        resource.content = match resource.binding.ty.kind {
            ResourceKind::StructuredBuffer => self.element(table, content),
            ResourceKind::CBuffer => {
                let names = self.variables.get(&handle).cloned().unwrap_or_default();
                let members = self.members(table, content, Rules::Padded, &names);
                match members {
                    Some(members) if resource.binding.range_size == 1 => Some(table.add_struct("", &members)),
                    _ => {
                        self.ty(table, content, Rules::Padded).map(|ty| table.only_variable(&resource.binding.name, ty))
                    }
                }
            }
            _ => None,
        };
    }

    fn ty(&mut self, table: &mut DataTypes, ty: TypeId, rules: Rules) -> Option<DataTypeId> {
        let lanes =
            if let Type::Vector { len, .. } = self.module[ty] { Dimensions::Vector(len) } else { Dimensions::Scalar };
        if let Some(component) = component(self.module.types.scalar(ty)) {
            return Some(table.numbers(component, lanes));
        }
        if let Some(&known) = self.known.get(&(ty, rules)) {
            return known;
        }
        self.depth += 1;
        let described = if self.depth > MAX_DEPTH { None } else { self.aggregate(table, ty, rules) };
        self.depth -= 1;
        self.known.insert((ty, rules), described);
        described
    }

    fn aggregate(&mut self, table: &mut DataTypes, ty: TypeId, rules: Rules) -> Option<DataTypeId> {
        let Some((element, len)) = self.as_array(ty, rules) else {
            let members = self.members(table, ty, rules, &[])?;
            let name = self.name(ty);
            return match rules {
                Rules::Packed => table.padded_struct(&name, &members, self.size(ty)?),
                _ => Some(table.add_struct(&name, &members)),
            };
        };
        let described = match rules {
            Rules::Packed => self.element(table, element)?,
            _ => self.ty(table, self.unpadded(element), rules)?,
        };
        Some(match rules {
            Rules::Padded => table.strided_array(described, len, self.size(element)?),
            _ => table.array(described, len),
        })
    }

    /// The element of a structured buffer or of an array in one. A vector may need padding to its stride.
    fn element(&mut self, table: &mut DataTypes, ty: TypeId) -> Option<DataTypeId> {
        let described = self.ty(table, ty, Rules::Packed)?;
        let size = self.size(ty)?;
        if table.extent(described).packed == size {
            return Some(described);
        }
        let member = table.numbered_member(0, described, 0);
        table.padded_struct("Padded", &[member], size)
    }

    /// `None` for all but a struct or a `dx.Layout`.
    fn members(
        &mut self,
        table: &mut DataTypes,
        ty: TypeId,
        rules: Rules,
        names: &[Symbol],
    ) -> Option<Vec<DataMember>> {
        let module = self.module;
        let (fields, offsets, rules) = match row_layout::described(module, ty) {
            Some((fields, _, offsets)) => (fields, offsets.to_vec(), Rules::Rows),
            None => {
                let offsets = self.layout.offsets(ty).iter().map(|&offset| offset.try_into().ok());
                (module.types.fields(ty)?, offsets.collect::<Option<_>>()?, rules)
            }
        };
        let mut members = Vec::with_capacity(fields.len());
        let data = fields.iter().zip(offsets).filter(|&(&field, _)| !row_layout::is_padding(module, field));
        for (position, (&field, offset)) in data.enumerate() {
            let Some(described) = self.ty(table, field, rules) else { continue };
            members.push(match names.get(position) {
                // Clang has removed the variable, which nothing read.
                Some(name) if name.is_empty() => {
                    DataMember { may_be_read: false, ..table.numbered_member(position, described, offset) }
                }
                Some(&name) => table.member(&module.text(name), described, offset),
                None => table.numbered_member(position, described, offset),
            });
        }
        Some(members)
    }

    /// The element and the length. Clang pads all elements but the last: `<{ [3 x <{ T, padding }>], T }>`.
    fn as_array(&self, ty: TypeId, rules: Rules) -> Option<(TypeId, u32)> {
        let module = self.module;
        match (module[ty], module.types.fields(ty)) {
            (Type::Array { element, len }, _) => Some((element, len.try_into().ok()?)),
            (Type::Struct(_), Some(&[others, last])) if rules == Rules::Padded => {
                let Type::Array { element, len } = module[others] else { return None };
                let len = u32::try_from(len).ok()?.checked_add(1)?;
                (element != last && self.unpadded(element) == last).then_some((element, len))
            }
            _ => None,
        }
    }

    fn unpadded(&self, ty: TypeId) -> TypeId {
        match (self.module[ty], self.module.types.fields(ty)) {
            (Type::Struct(_), Some(&[data, after])) if row_layout::is_padding(self.module, after) => data,
            _ => ty,
        }
    }

    fn size(&self, ty: TypeId) -> Option<u32> {
        self.layout.size(ty)?.try_into().ok()
    }

    fn name(&self, ty: TypeId) -> String {
        let module = self.module;
        let ty =
            if let Type::Target { types, .. } = module[ty] { module[types].first().copied().unwrap_or(ty) } else { ty };
        match module[ty] {
            Type::Named(id) if !module[id].name.is_empty() => {
                crate::dxil::struct_name(&module.text(module[id].name)).to_owned()
            }
            _ => "Unnamed".to_owned(),
        }
    }
}

fn component(ty: TypeId) -> Option<ComponentType> {
    use ComponentType::{F16, F32, F64, I16, I32, I64};
    [F32, I32, F16, F64, I16, I64].into_iter().find(|component| component.llvm() == ty)
}
