//! Merges the resources that the linked code uses. Those of one name in one namespace are one.

use hashbrown::HashMap;

use super::{Order, UnitId, Units, conflict};
use crate::container::names;
use crate::diagnostic::Result;
use crate::dxil::{
    Content, DataTypeId, DataTypes, Resource, ResourceClass, ResourceKind, ResourceType, SamplerKind, demangle,
};
use crate::llvm::{GlobalId, InstId};

const OPEN: u32 = Resource::UNBOUND;

#[derive(Default)]
pub(crate) struct Resources {
    pub merged: Vec<Merged>,
    /// Positions in `merged`, in the output's order.
    pub order: Vec<usize>,
    /// The position of the resource of each variable of a library.
    pub variables: HashMap<GlobalId, usize>,
    /// The same for each call in a shader that makes a handle of a bound resource.
    pub handles: HashMap<InstId, usize>,
    /// The types of their contents.
    pub data_types: DataTypes,
    by_name: HashMap<Vec<u8>, usize>,
    by_declaration: HashMap<Declaration, usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Declaration {
    unit: usize,
    class: ResourceClass,
    position: usize,
}

pub(crate) struct Merged {
    /// Without a symbol. Its space may be open, as well as its register.
    pub binding: Resource,
    /// The name of its variable, if it comes from a library.
    pub symbol: Option<String>,
    pub content: Content,
    first: Declaration,
}

impl Merged {
    pub(crate) fn register(&self) -> Option<u32> {
        Some(self.binding.lower_bound).filter(|&register| register != OPEN)
    }

    pub(crate) fn space(&self) -> Option<u32> {
        Some(self.binding.space).filter(|&space| space != OPEN)
    }
}

impl Resources {
    /// The position in `merged` of an input's resource, which is given by its class and its position there.
    pub(super) fn merge(
        &mut self,
        units: &Units,
        unit: UnitId,
        (class, position): (ResourceClass, usize),
    ) -> Result<usize> {
        let declaration = Declaration { unit: unit.index(), class, position };
        if let Some(&known) = self.by_declaration.get(&declaration) {
            return Ok(known);
        }
        let module = &units[unit].module;
        let resource = &units[unit].program.resources[class][position];
        let symbol = resource.variable(module).map(|variable| &module[module[variable].header.name]);
        let name = qualified_name(resource, symbol);
        let index = match self.by_name.get(&name).copied() {
            // One input may give two resources one name, as the members of structs have.
            Some(index) if self.merged[index].first.unit != declaration.unit => {
                let Merged { binding, first, .. } = &mut self.merged[index];
                let first = &units[UnitId::new(first.unit)];
                join(binding, resource).map_err(|what| conflict(&name, first, &units[unit], what))?;
                index
            }
            _ => {
                let binding = Resource { symbol: None, has_atomic64_use: false, ..resource.clone() };
                self.merged.push(Merged {
                    binding,
                    symbol: symbol.map(|symbol| String::from_utf8_lossy(symbol).into()),
                    content: Content::default(),
                    first: declaration,
                });
                self.by_name.entry(name).or_insert(self.merged.len() - 1);
                self.merged.len() - 1
            }
        };
        self.by_declaration.insert(declaration, index);
        Ok(index)
    }

    /// Gives each resource the content that its first input with one describes. A variable may be read if any says so.
    pub(super) fn describe(&mut self, units: &Units) -> Result<()> {
        let table = &mut self.data_types;
        let mut has_minimum_precision = true;
        for (unit, input) in units.items().iter().enumerate() {
            let program = &input.program;
            let contents = names::contents(input.described.as_ref(), &input.module, program, table);
            has_minimum_precision &= table.has_minimum_precision;
            for (resource, content) in program.resources.iter().zip(contents) {
                let declaration = Declaration { unit, class: resource.ty.class, position: resource.id as usize };
                let Some(&index) = self.by_declaration.get(&declaration) else { continue };
                match (self.merged[index].content.ty, content.ty) {
                    (None, _) => self.merged[index].content = content,
                    (Some(first), Some(other))
                        if resource.ty.kind == ResourceKind::CBuffer && !have_same_members(table, first, other) =>
                    {
                        let [first, second] = [self.merged[index].first.unit, unit].map(|unit| &units.items()[unit]);
                        return Err(conflict(resource.name.as_bytes(), first, second, "their members").into());
                    }
                    (Some(first), other) => {
                        for position in 0..table.members(first).len() {
                            let other = other.and_then(|other| table.members(other).get(position));
                            let may_be_read = other.is_none_or(|variable| variable.may_be_read);
                            table.members_mut(first)[position].may_be_read |= may_be_read;
                        }
                    }
                }
            }
        }
        table.has_minimum_precision = has_minimum_precision;
        Ok(())
    }

    pub(super) fn sort(&mut self, order: Order) {
        self.order = (0..self.merged.len()).collect();
        self.order.sort_by_key(|&index| {
            let Merged { binding, first, .. } = &self.merged[index];
            ((order == Order::ByName).then_some(&binding.name), *first)
        });
    }
}

/// Two constant buffers of one size may still hold other variables, as two libraries' `$Globals` do.
fn have_same_members(table: &DataTypes, first: DataTypeId, second: DataTypeId) -> bool {
    let members = |ty| table.members(ty).iter().map(|member| (&table[member.name], member.offset));
    members(first).eq(members(second))
}

/// The metadata's name, after the namespaces that only the variable's shows. Without a name, the register stands for it.
fn qualified_name(resource: &Resource, symbol: Option<&[u8]>) -> Vec<u8> {
    let own = match (resource.name.as_bytes(), symbol) {
        ([], Some(symbol)) => return symbol.to_vec(),
        ([], None) => {
            return format!("{}{}, space{}", resource.ty.class.letter(), resource.lower_bound, resource.space).into();
        }
        (name, _) => name,
    };
    let demangled = symbol.map(|symbol| demangle(&String::from_utf8_lossy(symbol)).name).unwrap_or_default();
    let scopes = demangled.rfind("::").map_or("", |at| &demangled[..at + "::".len()]);
    [scopes.as_bytes(), own].concat()
}

/// Adds what a second declaration says, or gives what the two differ in.
fn join(known: &mut Resource, other: &Resource) -> Result<(), &'static str> {
    // These follow from how a library uses the resource.
    let declared = |ty: ResourceType| ResourceType { has_counter: false, sampler: SamplerKind::Default, ..ty };
    if known.ty.kind == ResourceKind::CBuffer && other.ty.kind == ResourceKind::CBuffer && known.ty != other.ty {
        return Err("their members");
    }
    if declared(known.ty) != declared(other.ty) {
        return Err("their types");
    }
    if known.range_size != other.range_size {
        return Err("their lengths");
    }
    for (known, other) in [(&mut known.lower_bound, other.lower_bound), (&mut known.space, other.space)] {
        if *known == OPEN {
            *known = other;
        } else if other != OPEN && other != *known {
            return Err("their registers");
        }
    }
    known.ty.has_counter |= other.ty.has_counter;
    Ok(())
}
