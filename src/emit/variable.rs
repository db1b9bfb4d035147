//! Spells the slots that stayed in memory as allocas and globals, and their cells as addresses into those.

use smallvec::SmallVec;

use super::Emitter;
use super::body::{Body, number};
use crate::dxil::{GROUP_SHARED_SPACE, Op};
use crate::llvm::{self, ConstId, ConstKind, Flags, Inst, InstKind, Linkage, Module, Type, TypeId};
use crate::shader::{Home, Initial, Slot, SlotId, Value};
use crate::target::Stage;

/// The address of a global.
pub(super) type Variable = ConstId;

/// What a pointer points to, and the pointer to its member at `path`.
fn types_along(module: &mut Module, pointer: TypeId, path: impl Iterator<Item = u32>) -> (TypeId, TypeId) {
    let Type::Pointer { pointee: Some(source), space } = module[pointer] else { return (TypeId::VOID, pointer) };
    let member = path.fold(source, |ty, index| module.types.member(ty, index.into()).unwrap_or(ty));
    (source, module.types.pointer_to(member, space))
}

/// The address of a global's member.
pub(super) fn constant_member(module: &mut Module, base: ConstId, path: &[u32]) -> ConstId {
    let (source, ty) = types_along(module, module[base].ty, path.iter().copied());
    let indices = [0].iter().chain(path).map(|&index| module.constants.i32(index));
    let operands: SmallVec<[_; 4]> = std::iter::once(base).chain(indices).collect();
    let operands = module.constants.lists.intern(&operands);
    module.constants.intern(ty, ConstKind::Gep { source, operands, flags: Flags::INBOUNDS })
}

impl Body<'_, '_> {
    /// Gives each slot that the function uses its address, but for those of arguments.
    pub(super) fn declare_variables(&mut self) {
        let function = self.function;
        let shader = self.emitter.shader;
        for &(value, id) in function.addresses() {
            let slot = &shader.slots[id];
            self.values[value] = match slot.home {
                Home::Argument(_) => None,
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

    pub(super) fn cell(&mut self, address: Value, index: Value) -> Option<llvm::Value> {
        let slot = &self.emitter.shader.slots[self.function.slot_of(address)?];
        let mut path = SmallVec::<[llvm::Value; 4]>::new();
        if let Some(declared) = &slot.declared {
            let leaf = declared.leaves.get(self.function.constant(index)? as usize)?;
            path.extend(leaf.path.iter().map(|&index| self.i32(index)));
        } else {
            path.extend(is_payload(slot).then(|| self.i32(0)));
            path.push(self.value(index));
        }
        let base = self.value(address);
        Some(self.member(base, &path))
    }

    /// The address of a member. Only an index into an array may vary.
    pub(super) fn member(&mut self, base: llvm::Value, path: &[llvm::Value]) -> llvm::Value {
        let zero = self.i32(0);
        let module = &mut *self.emitter.module;
        let numbers: SmallVec<[_; 4]> =
            path.iter().map(|&index| module.constant_int(index).map(|index| index as u32)).collect();
        match (base, numbers.iter().copied().collect::<Option<SmallVec<[_; 4]>>>()) {
            _ if path.is_empty() => base,
            (llvm::Value::Const(base), Some(path)) => constant_member(module, base, &path).into(),
            _ => {
                let (source, ty) =
                    types_along(module, module.type_of(base), numbers.iter().map(|number| number.unwrap_or(0)));
                let indices = module.values.add(std::iter::once(zero).chain(path.iter().copied()));
                llvm::Value::Inst(
                    self.push(Inst {
                        flags: Flags::INBOUNDS,
                        ..Inst::new(InstKind::Gep { source, base, indices }, ty)
                    }),
                )
            }
        }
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
            return declared.ty;
        }
        let array = self.module.types.intern(Type::Array { element: slot.element.llvm(), len: slot.elements().into() });
        if !is_payload(slot) {
            return array;
        }
        let name = self.unique_name("struct.Payload");
        self.module.types.named_struct(name, &[array])
    }

    fn global(&mut self, id: SlotId) -> Variable {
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
            Initial::Bytes(bytes) if space == 0 => content(self.module, slot, ty, bytes.is_empty()),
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

fn content(module: &mut Module, slot: &Slot, ty: TypeId, is_zero: bool) -> ConstId {
    if is_zero {
        return module.constants.intern(ty, ConstKind::Zero);
    }
    let element = slot.element;
    let bytes = slot.element.bytes();
    let read = |index| {
        module.constants.intern(element.llvm(), number(element, slot.initial.read(index * bytes, bytes).unwrap_or(0)))
    };
    let elements: Vec<_> = (0..slot.elements()).map(read).collect();
    module.aggregate(ty, &elements)
}
