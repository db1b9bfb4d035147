//! Spells the slots that stayed in memory as allocas and globals, and their cells as addresses into those.

use smallvec::SmallVec;

use super::body::Body;
use super::emitter::Emitter;
use super::spelling;
use super::vector::Around;
use crate::diagnostic::Result;
use crate::dxil::{GROUP_SHARED_SPACE, Op};
use crate::llvm::{self, ConstId, ConstKind, Flags, Inst, InstKind, Linkage, Module, Type, TypeId};
use crate::shader::{self, Home, Initial, Kind, Slot, SlotId, Value};
use crate::target::Stage;

impl Body<'_, '_> {
    /// Gives each slot that the function uses its address, but for those of arguments.
    pub(super) fn declare_variables(&mut self) {
        let function = self.function;
        let shader = self.emitter.shader;
        for &(value, id) in function.addresses() {
            let slot = &shader.slots[id];
            self.values[value] = match slot.home {
                Home::Argument(_) | Home::Record(_) => None,
                Home::Local if slot.initial == Initial::Undefined => {
                    let allocated = self.emitter.type_of(slot);
                    let count = self.i32(1);
                    let pointer = self.emitter.module.types.pointer_to(allocated, 0);
                    Some(self.add(InstKind::Alloca { allocated, count, align: alignment(slot) }, pointer))
                }
                Home::MeshPayload => {
                    let payload = self.emitter.type_of(slot);
                    let pointer = self.emitter.module.types.pointer_to(payload, 0);
                    Some(self.call(Op::GetMeshPayload, pointer, &[]))
                }
                _ => Some(self.emitter.global(id).into()),
            };
        }
    }

    pub(super) fn cell(&mut self, address: Value, index: Value, computed: &[Value]) -> Result<llvm::Value> {
        let path = self.path(address, index, computed)?;
        let base = self.value(address)?;
        self.member(base, &path)
    }

    /// A cell as an atomic operation takes it: as an integer, even where its variable declares a float.
    pub(super) fn integer_cell(&mut self, cell: Value, ty: shader::Ty) -> Result<llvm::Value> {
        let value = self.value(cell)?;
        self.pointing_to(value, spelling::ty(ty))
    }

    fn pointing_to(&mut self, value: llvm::Value, ty: TypeId) -> Result<llvm::Value> {
        let module = &mut *self.emitter.module;
        let Type::Pointer { space, .. } = module[module.type_of(value)] else {
            return Err(self.broken("a cell is no pointer"));
        };
        let wanted = module.types.pointer_to(ty, space);
        Ok(if module.type_of(value) == wanted {
            value
        } else {
            self.add(InstKind::Cast { op: llvm::CastOp::Bitcast, value }, wanted)
        })
    }

    /// The address of the vector of which a cell is a lane, and which has the type `ty`.
    pub(super) fn vector_around(&mut self, cell: Value, ty: TypeId) -> Result<llvm::Value> {
        let around = Around::of(self.emitter.shader, self.function, cell);
        let around = around.ok_or_else(|| self.broken("a cell is no lane"))?;
        let operands = self.function.operands(cell);
        let path = self.path(operands[0], operands[1], &operands[2..])?;
        let base = self.value(operands[0])?;
        let whole = self.member(base, &path[..around.depth])?;
        self.pointing_to(whole, ty)
    }

    fn path(&mut self, address: Value, index: Value, computed: &[Value]) -> Result<SmallVec<[llvm::Value; 4]>> {
        let slot = self.function.slot_of(address).ok_or_else(|| self.broken("a cell lies in no variable"))?;
        let slot = &self.emitter.shader.slots[slot];
        let mut path = SmallVec::<[llvm::Value; 4]>::new();
        if let Some(declared) = &slot.declared {
            let leaf = self.function.constant(index).and_then(|position| declared.leaves.get(position as usize));
            let leaf = leaf.ok_or_else(|| self.broken("a cell is no member of its variable"))?;
            path.extend(leaf.path.iter().map(|&index| self.i32(index)));
            for &[step, index] in computed.as_chunks().0 {
                let step = self.function.constant(step).map(|step| step as usize).filter(|&step| step < path.len());
                let step = step.ok_or_else(|| self.broken("a computed index is no step of its path"))?;
                match self.function[index].kind {
                    Kind::Unused => path.truncate(step),
                    _ => path[step] = self.value(index)?,
                }
            }
        } else {
            path.extend(is_payload(slot).then(|| self.i32(0)));
            path.push(self.value(index)?);
        }
        Ok(path)
    }

    /// The address of a member, as a constant if it can be. Only an index into an array or a vector may vary.
    pub(super) fn member(&mut self, base: llvm::Value, path: &[llvm::Value]) -> Result<llvm::Value> {
        if path.is_empty() {
            return Ok(base);
        }
        let (source, ty) = self.types_along(base, path).ok_or_else(|| self.broken("a path leads to no member"))?;
        let zero = self.i32(0);
        let module = &mut *self.emitter.module;
        let indices = || std::iter::once(zero).chain(path.iter().copied());
        let as_constant = |operand| if let llvm::Value::Const(constant) = operand { Some(constant) } else { None };
        if let Some(operands) =
            std::iter::once(base).chain(indices()).map(as_constant).collect::<Option<SmallVec<[_; 4]>>>()
        {
            let operands = module.constants.lists.intern(&operands);
            return Ok(self.constant(ty, ConstKind::Gep { source, operands, flags: Flags::INBOUNDS }));
        }
        let gep = InstKind::Gep { source, base, indices: module.values.add(indices()) };
        Ok(llvm::Value::Inst(self.push(Inst { flags: Flags::INBOUNDS, ..Inst::new(gep, ty) })))
    }

    /// What `base` points to, and the type of a pointer to its member at `path`.
    fn types_along(&mut self, base: llvm::Value, path: &[llvm::Value]) -> Option<(TypeId, TypeId)> {
        let module = &mut *self.emitter.module;
        let Type::Pointer { pointee: Some(source), space } = module[module.type_of(base)] else { return None };
        let step = |ty, &index: &llvm::Value| match module[ty] {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            _ => module.types.member(ty, module.constant_int(index)?),
        };
        let member = path.iter().try_fold(source, step)?;
        Some((source, module.types.pointer_to(member, space)))
    }
}

fn is_payload(slot: &Slot) -> bool {
    matches!(slot.home, Home::TaskPayload | Home::MeshPayload)
}

fn alignment(slot: &Slot) -> u32 {
    if slot.declared.is_some() { 8 } else { slot.element.bytes().max(4) }
}

impl Emitter<'_> {
    fn type_of(&mut self, slot: &Slot) -> TypeId {
        if let Some(declared) = &slot.declared {
            return self.border.types[declared.ty];
        }
        let array =
            self.module.types.intern(Type::Array { element: spelling::ty(slot.element), len: slot.elements().into() });
        if !is_payload(slot) {
            return array;
        }
        let name = self.unique_name("struct.Payload");
        self.module.types.named_struct(name, &[array])
    }

    fn global(&mut self, id: SlotId) -> ConstId {
        if let Some(&known) = self.variables.get(&id) {
            return known;
        }
        let slot = &self.shader.slots[id];
        let ty = self.type_of(slot);
        let (name, space) = match slot.home {
            Home::Shared | Home::TaskPayload => ("shared", GROUP_SHARED_SPACE),
            Home::Constant => ("table", 0),
            _ => ("private", 0),
        };
        let content = match &slot.initial {
            Initial::Bytes(bytes) if !slot.is_shared() => content(self.module, slot, ty, bytes),
            _ => self.module.constants.intern(ty, ConstKind::Undef),
        };
        let is_constant = slot.home == Home::Constant;
        let address = self.tables.get(&content).copied().filter(|_| is_constant).unwrap_or_else(|| {
            let is_library = self.shader.target.stage == Stage::Library;
            let exported = slot.exported_as.as_ref().filter(|_| is_library);
            let name = match exported {
                Some(name) => self.module.symbol(name),
                None => self.unique_name(name),
            };
            let global = self.module.add_global(name, ty, space);
            // A shader's group-shared memory is external and has no content, as DXC declares it.
            let is_external = exported.is_some() || slot.is_shared() && !is_library;
            let linkage = if is_external { Linkage::External } else { Linkage::Internal };
            let initializer = (!is_external).then_some(content);
            let header = llvm::Header { linkage, align: alignment(slot), ..self.module[global].header };
            self.module.globals[global] = llvm::Global { header, is_constant, initializer };
            header.address
        });
        self.tables.extend(is_constant.then_some((content, address)));
        self.variables.insert(id, address);
        address
    }
}

/// The array of type `ty` that starts with `bytes`, and has zeros after them.
fn content(module: &mut Module, slot: &Slot, ty: TypeId, bytes: &[u8]) -> ConstId {
    if bytes.is_empty() {
        return module.constants.intern(ty, ConstKind::Zero);
    }
    let element = slot.element;
    let read = |index| {
        let bits = shader::read_number(bytes, index * element.bytes(), element.bytes());
        module.constants.intern(spelling::ty(element), spelling::number(element, bits))
    };
    let elements: Vec<_> = (0..slot.elements()).map(read).collect();
    module.aggregate(ty, &elements)
}
