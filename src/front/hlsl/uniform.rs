//! The globals that an application supplies: members of constant buffers, resources, and structs that mix both.

use hashbrown::HashMap;

use super::layout::{Layout, Layouts, ROW};
use super::library::global_symbol;
use super::place::{Memory, Owner, Place};
use super::resource::{Declared, Order, class_of};
use super::{Checked, Walk, malformed};
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadBinding, Raise};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::front::common::layout::Packer;
use crate::front::common::resource::only_handle;
use crate::hlsl::tree::{Modifiers, Storage, Type, TypeId, UniformBlockId, Variable, VariableId};
use crate::shader::ResourceId;
use crate::target::Stage;

/// A `cbuffer` or `tbuffer`, or with `None` the buffer `$Globals`.
type Block = Option<UniformBlockId>;

#[derive(Default)]
pub(super) struct Uniforms {
    /// Each block's members, once any global is used.
    members: HashMap<Block, Vec<VariableId>>,
    buffers: HashMap<Block, ResourceId>,
    offsets: HashMap<VariableId, u32>,
    resources: HashMap<VariableId, ResourceId>,
    /// The resources inside structs, by their names.
    parts: HashMap<String, ResourceId>,
}

/// Each resource inside a global struct or a `cbuffer` is one of its own, named as in `lights.1.shadow`.
#[derive(Clone, Debug)]
pub(super) struct Mixed {
    variable: VariableId,
    name: String,
    /// Where its numbers lie.
    memory: Memory,
    /// How many registers of each class the variable takes before this part.
    before: [u32; 4],
    coherence: Modifiers,
}

/// Refuses a `packoffset` that does not fit, even in a buffer that nothing uses.
pub(super) fn check_offsets(Checked { tree, symbols, options, .. }: Checked) -> Result<()> {
    let mut placed = Vec::new();
    for &id in &tree.globals {
        if let Variable { storage: Storage::Uniform(block), offset: Some(offset), ty, .. } = tree[id]
            && tree.types.contents(ty).has_numbers
        {
            placed.push((block, offset, id));
        }
    }
    if placed.is_empty() {
        return Ok(());
    }
    placed.sort_unstable();
    let mut layouts = Layouts::new(&tree.types, options.limits);
    let mut last_end = (None, 0);
    for (block, offset, id) in placed {
        let Variable { name, at, ty, modifiers, .. } = tree[id];
        let laid = layouts.of(ty, Layout::Rows, modifiers.contains(Modifiers::ROW_MAJOR));
        let within = offset % ROW;
        let cause = if (block, offset) < last_end {
            "overlaps another member"
        } else if within > 0 && (within + laid.size > ROW || !within.is_multiple_of(laid.align)) {
            "would cross a row of 16 bytes"
        } else {
            last_end = (block, offset.saturating_add(laid.size));
            continue;
        };
        return Err(BadBinding { cause: format!("`{}` {cause}", symbols.text(name)) }.at(at));
    }
    Ok(())
}

impl Walk<'_, '_> {
    pub(super) fn uniform(&mut self, id: VariableId, block: Block) -> Result<Place> {
        let variable = &self.tree[id];
        let is_part_of_block = block.is_some() && self.leaves(variable.ty).is_ok();
        if self.types.object(self.types.innermost(variable.ty)).is_some() && !is_part_of_block {
            let resource = match self.uniforms.resources.get(&id) {
                Some(&resource) => resource,
                None => self.global_resource(id)?,
            };
            self.uniforms.resources.insert(id, resource);
            return Ok(Place::Resources(resource, self.b.i32(0)));
        }
        let buffer = match self.uniforms.buffers.get(&block) {
            Some(&buffer) => buffer,
            None => self.constant_buffer(block)?,
        };
        let position = self.uniforms.members.get(&block).and_then(|members| members.binary_search(&id).ok());
        if let Some((content, position)) = self.b.shader.resources[buffer].content.zip(position) {
            self.b.shader.data_types.members_mut(content)[position].may_be_read = true;
        }
        let handle = only_handle(&mut self.b, buffer);
        // Only a resource has no offset.
        let pointer = self.b.offset_by(handle, self.uniforms.offsets.get(&id).copied().unwrap_or(0));
        let owner = if block.is_some_and(|block| self.tree[block].is_texture_buffer) {
            Owner::TextureBuffer
        } else {
            Owner::Nobody
        };
        let memory =
            self.memory(pointer, variable.ty, Layout::Rows, variable.modifiers.contains(Modifiers::ROW_MAJOR), owner);
        if !self.types.contents(variable.ty).has_objects {
            return Ok(Place::Memory(memory));
        }
        self.leaves(variable.ty)?;
        let whole = Mixed {
            variable: id,
            name: self.text(variable.name).to_owned(),
            memory,
            before: [0; 4],
            coherence: Modifiers::empty(),
        };
        self.mixed_part(whole, Place::Memory(memory), variable.ty, variable.modifiers)
    }

    /// Declares every resource that names a register, used or not.
    pub(super) fn declare_bound_globals(&mut self) -> Result<()> {
        for (id, _) in self.tree.blocks.iter().filter(|(_, block)| !block.registers.is_empty()) {
            if !self.uniforms.buffers.contains_key(&Some(id)) {
                self.constant_buffer(Some(id))?;
            }
        }
        for &id in &self.tree.globals {
            let Variable { ty, registers, .. } = self.tree[id];
            if !registers.is_empty() && self.types.contents(ty).has_objects {
                // The resources of a struct are declared as they are read.
                if let mixed @ Place::Mixed(_) = self.variable(id)? {
                    self.load(&mixed, ty)?;
                }
            }
        }
        Ok(())
    }

    fn global_resource(&mut self, id: VariableId) -> Result<ResourceId> {
        let Variable { name, at, ty, modifiers, registers, .. } = self.tree[id];
        let order =
            Order::Global(self.tree.globals.binary_search(&id).map_err(|_| malformed("a local resource's register"))?);
        // A resource's name lacks its namespaces, as in DXC.
        let name = self.text(name).rsplit("::").take(1).collect();
        let declared = Declared { name, at, registers: &self.tree[registers], skipped: 0, order };
        let resource_type = self.resource_type(self.object(self.types.innermost(ty))?, modifiers)?;
        let resource = self.declare_resource(declared, resource_type, self.types.contents(ty).leaves);
        if self.b.shader.target.stage == Stage::Library && resource_type.class != ResourceClass::CBuffer {
            self.b.shader.resources[resource].symbol = Some(global_symbol(self.border.checked, id)?);
        } else if self.b.shader.is_in_pipeline {
            self.b.shader.resources[resource].symbol = Some(self.text(self.tree[id].name).to_owned());
        }
        self.describe_object(resource, ty).map(|()| resource)
    }

    fn constant_buffer(&mut self, block: Block) -> Result<ResourceId> {
        let size = self.lay_out(block)?;
        let declared = match block.map(|block| &self.tree[block]) {
            Some(block) => Declared {
                name: self.text(block.name).to_owned(),
                at: block.at,
                registers: &self.tree[block.registers],
                skipped: 0,
                order: Order::Before(block.globals_before),
            },
            None => {
                let at = self.tree[self.source.entry].at;
                Declared { name: "$Globals".to_owned(), at, registers: &[], skipped: 0, order: Order::First }
            }
        };
        let ty = match block.is_some_and(|block| self.tree[block].is_texture_buffer) {
            true => super::resource::texture_buffer(size),
            false => ResourceType {
                class: ResourceClass::CBuffer,
                kind: ResourceKind::CBuffer,
                size,
                ..ResourceType::default()
            },
        };
        let buffer = self.declare_resource(declared, ty, 1);
        self.uniforms.buffers.insert(block, buffer);
        let members = self.uniforms.members.get(&block).into_iter().flatten();
        let variables: Vec<_> = members.map(|id| (*id, self.uniforms.offsets[id])).collect();
        self.describe_block(buffer, &variables).map(|()| buffer)
    }

    /// Gives each member of a block its offset, and the block its size. Those that the source does not place follow the
    /// highest that it does.
    fn lay_out(&mut self, block: Block) -> Result<u32> {
        if self.uniforms.members.is_empty() {
            let is_data =
                |ty| self.types.contents(ty).has_numbers || self.types.as_struct(self.types.innermost(ty)).is_some();
            for &id in self.tree.globals.iter().filter(|&&id| is_data(self.tree[id].ty)) {
                if let Storage::Uniform(block) = self.tree[id].storage {
                    self.uniforms.members.entry(block).or_default().push(id);
                }
            }
        }
        let mut end = 0;
        let mut others = Vec::new();
        for id in self.uniforms.members.get(&block).cloned().unwrap_or_default() {
            let variable = &self.tree[id];
            let laid = self.layouts.of(variable.ty, Layout::Rows, variable.modifiers.contains(Modifiers::ROW_MAJOR));
            let row = self.tree[variable.registers]
                .iter()
                .rev()
                .find_map(|register| register.slot)
                .filter(|_| block.is_none());
            match variable.offset.or(row.map(|(_, row)| row.saturating_mul(ROW))).filter(|_| laid.size > 0) {
                Some(offset) => {
                    self.uniforms.offsets.insert(id, offset);
                    end = offset.saturating_add(laid.size).max(end);
                }
                None => others.push((id, laid)),
            }
        }
        // Outside structs, a row holds either numbers of minimum precision or others.
        let mut packer = Packer::of_size(end);
        let mut holds_minimum = false;
        for (id, mut laid) in others {
            if laid.size == 0 {
                // A struct without numbers takes no room, but reflection lists it.
                self.uniforms.offsets.insert(id, packer.place(0, 1));
                continue;
            }
            let is_minimum = self.tree[id]
                .ty
                .numeric()
                .is_some_and(|numeric| self.types.exact(numeric.scalar).is_minimum_precision());
            if std::mem::replace(&mut holds_minimum, is_minimum) != is_minimum {
                laid.align = ROW;
            }
            self.uniforms.offsets.insert(id, Layout::Rows.place(&mut packer, laid));
        }
        Ok(packer.place(0, 1))
    }

    pub(super) fn mixed_field(&mut self, mut whole: Mixed, ty: TypeId, index: usize) -> Result<Place> {
        let fields = self.types.fields(ty);
        fields[..index].iter().for_each(|field| self.count_registers(field.ty, 1, &mut whole.before));
        let field = &fields[index];
        if let Some(name) = field.name {
            whole.name = format!("{}.{}", whole.name, self.text(name));
        }
        let part = self.field(Place::Memory(whole.memory), ty, index)?;
        self.mixed_part(whole, part, field.ty, field.modifiers)
    }

    pub(super) fn mixed_element(&mut self, mut whole: Mixed, ty: TypeId, index: u32, element: TypeId) -> Result<Place> {
        self.count_registers(element, index, &mut whole.before);
        whole.name = format!("{}.{index}", whole.name);
        let index = self.b.i32(index);
        let part = self.index(Place::Memory(whole.memory), ty, index, element)?;
        self.mixed_part(whole, part, element, Modifiers::empty())
    }

    /// Adds the registers of `count` values of a type.
    fn count_registers(&self, ty: TypeId, count: u32, registers: &mut [u32; 4]) {
        match self.types.get(ty) {
            _ if !self.types.contents(ty).has_objects => {}
            Type::Object(object) => registers[class_of(object) as usize] += count,
            Type::Array { element, len } => self.count_registers(element, count * len.unwrap_or(0), registers),
            Type::Struct(id) => {
                self.types[id].fields.iter().for_each(|field| self.count_registers(field.ty, count, registers))
            }
            _ => {}
        }
    }

    /// `numbers` is where the part would lie if it had no resources.
    fn mixed_part(&mut self, mut part: Mixed, numbers: Place, ty: TypeId, modifiers: Modifiers) -> Result<Place> {
        part.coherence |= modifiers & Modifiers::COHERENCE;
        let Some(object) = self.types.object(ty) else {
            return Ok(match numbers {
                Place::Memory(memory) if self.types.contents(ty).has_objects => {
                    Place::Mixed(Box::new(Mixed { memory, ..part }))
                }
                _ => numbers,
            });
        };
        let resource = match self.uniforms.parts.get(&part.name) {
            Some(&resource) => resource,
            None => {
                let Variable { at, registers, .. } = self.tree[part.variable];
                let class = class_of(object);
                let registers = &self.tree[registers];
                let own =
                    registers.iter().rposition(|register| register.slot.is_none_or(|slot| slot.0 == class.letter()));
                let declared = Declared {
                    name: part.name.clone(),
                    at,
                    registers: own.map_or(&[], |own| &registers[own..=own]),
                    skipped: part.before[class as usize],
                    order: Order::InStruct(self.uniforms.parts.len()),
                };
                let resource_type = self.resource_type(object, part.coherence)?;
                let resource = self.declare_resource(declared, resource_type, 1);
                self.describe_object(resource, ty)?;
                self.uniforms.parts.insert(part.name, resource);
                resource
            }
        };
        Ok(Place::Resources(resource, self.b.i32(0)))
    }
}
