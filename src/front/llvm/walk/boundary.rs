//! Where a function meets the outside: its own parameters and result, external calls, and payloads.

use super::Walk;
use super::variable::Variable;
use crate::diagnostic::Result;
use crate::diagnostic::table::{EntrySignature, NoShaderForm, UndefinedFunction, UnknownPayload};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::front::common::resource::{Binding, only_handle};
use crate::front::llvm::exposed::{self, Parameter, Pointee};
use crate::front::llvm::lower::{one, resource};
use crate::llvm::{Call, Function, FunctionId, Symbol, Type, TypeId, Value as Operand, excerpt};
use crate::shader::{Home, SlotId, Ty, Value, Values};
use crate::target::Stage;

/// A pointer to a slot that keeps its type.
pub(super) struct Exposed {
    pub pointer: Value,
    /// The memory that the slot is a copy of, and the slot.
    original: Option<(Value, SlotId)>,
}

impl Walk<'_, '_> {
    /// Defines the root's parameters. Those of a compute shader are its buffers.
    pub(super) fn receive_arguments(&mut self, function: &Function, parameters: &[Parameter]) -> Result<()> {
        if self.cx.b.function().header.stage == Stage::Compute {
            return self.receive_buffers(function);
        }
        let mut types = Vec::new();
        for parameter in parameters {
            if let &Parameter::Value(ty) = parameter {
                types.extend(std::iter::repeat_n(self.outer_type(ty)?, self.cx.leaves(ty)?.len()));
            }
        }
        let mut scalars = self.cx.b.arguments(&types).into_iter();
        for ((number, param), &parameter) in (0..).zip(function.params.iter()).zip(parameters) {
            let mut values = match parameter {
                Parameter::Value(ty) => self.inward(ty, |_, _, _| scalars.next())?,
                Parameter::Pointer(pointee) => {
                    let slot = self.declared_slot(Home::Argument(number), pointee)?;
                    one(self.cx.b.address(slot))
                }
                Parameter::Resource => {
                    let resource =
                        Binding::passed(number, ResourceType::default()).declare(&mut self.cx.b, String::new());
                    one(only_handle(&mut self.cx.b, resource))
                }
            };
            // The system reads a ray payload back, whatever attribute names its type.
            if self.cx.b.function().header.stage == Stage::Library {
                self.pass_by_value(&mut values, [function.attributes, None], number as usize)?;
            }
            self.state.params[param] = self.keep(&values);
        }
        Ok(())
    }

    fn receive_buffers(&mut self, function: &Function) -> Result<()> {
        let ty = ResourceType { class: ResourceClass::Uav, kind: ResourceKind::RawBuffer, ..ResourceType::default() };
        for (lower_bound, param) in (0..).zip(function.params.iter()) {
            if !matches!(self.module[self.module[param].ty], Type::Pointer { .. }) {
                let name = excerpt(&self.module[function.header.name]);
                return Err(EntrySignature { name, stage: "compute", wanted: "takes only pointers to buffers" }.into());
            }
            let index = self.cx.b.i32(0);
            let handle = resource::new_handle(&mut self.cx, Binding::at(0, lower_bound, ty), Symbol::default(), index);
            self.state.params[param] = self.keep(&[handle]);
        }
        Ok(())
    }

    /// The type that the lanes of a number, a vector or a matrix have in the output.
    fn outer_type(&mut self, ty: TypeId) -> Result<Ty> {
        let outer = exposed::scalar(self.module, exposed::lane(self.module, ty))?;
        if outer.bits() == 16 {
            self.cx.use_16_bit_types();
        }
        Ok(outer)
    }

    /// A value of type `ty` from the lanes that `lane` gives in their outer type.
    fn inward(&mut self, ty: TypeId, mut lane: impl FnMut(&mut Self, u32, Ty) -> Option<Value>) -> Result<Values> {
        let leaves = self.cx.leaves(ty)?;
        let mut values = Values::new();
        for at in 0..leaves.len() {
            let outer = self.outer_type(ty)?;
            let inner = self.cx.shared.types[leaves][at].ty;
            values.extend(lane(self, at as u32, outer).map(|value| self.cx.b.reinterpret(value, inner)));
        }
        Ok(values)
    }

    fn outward(&mut self, ty: TypeId, mut values: Values) -> Result<Values> {
        for value in &mut values {
            let outer = self.outer_type(ty)?;
            *value = self.cx.b.reinterpret(*value, outer);
        }
        Ok(values)
    }

    pub(super) fn return_from_root(&mut self, value: Option<Operand>, results: Values) -> Result<()> {
        let results = self.outward(value.map_or(TypeId::VOID, |value| self.module.type_of(value)), results)?;
        self.cx.b.ret(&results);
        Ok(())
    }

    pub(super) fn end_thread(&mut self) -> Result<()> {
        if self.cx.b.function().header.stage == Stage::Library {
            return Err(NoShaderForm { what: "a trap in an exported function, which cannot end its thread" }.into());
        }
        self.cx.b.ret(&[]);
        Ok(())
    }

    /// A new slot that keeps its type.
    pub(super) fn declared_slot(&mut self, home: Home, pointee: Pointee) -> Result<SlotId> {
        let slot = match pointee {
            Pointee::Type(ty) => self.add_slot(home, ty, 1)?,
            Pointee::Words(words) => self.cx.b.shader.add_slot(home, 4 * words)?,
        };
        self.declare_slot(slot, pointee).map(|()| slot)
    }

    pub(super) fn declare_slot(&mut self, slot: SlotId, pointee: Pointee) -> Result<()> {
        let declared = self.state.exposer.slot(self.cx.b.shader, pointee)?;
        if declared.leaves.iter().any(|leaf| leaf.ty.bits() == 16) {
            self.cx.use_16_bit_types();
        }
        self.cx.shared.work += 64 * declared.leaves.len() as u64;
        self.cx.b.shader.slots[slot].declared = Some(Box::new(declared));
        self.cx.b.shader.slots[slot].only_keeps_vectors = false;
        self.cx.check_size()
    }

    /// Gives what lies at `pointer`, or the whole variable there, a slot that keeps its type.
    pub(super) fn expose(&mut self, pointer: Value, pointee: Option<Pointee>) -> Result<Exposed> {
        let variable = self.variable_at(pointer);
        let pointee = pointee.or(variable.map(|variable| Pointee::Type(variable.ty))).ok_or(UnknownPayload {})?;
        if let Some(Variable { slot, ty, global: None }) = variable
            && pointee == Pointee::Type(ty)
            && Some(self.cx.b.shader.slots[slot].bytes.into()) == self.cx.input.layout.size(ty)
        {
            if !self.cx.b.shader.slots[slot].is_exposed() {
                self.declare_slot(slot, pointee)?;
            }
            return Ok(Exposed { pointer, original: None });
        }
        let slot = self.declared_slot(Home::Local, pointee)?;
        let copy = self.cx.b.address(slot);
        self.copy_leaves(slot, copy, pointer);
        let is_constant = variable.is_some_and(|variable| self.cx.b.shader.slots[variable.slot].home == Home::Constant);
        Ok(Exposed { pointer: copy, original: (!is_constant).then_some((pointer, slot)) })
    }

    pub(super) fn copy_back(&mut self, exposed: Exposed) {
        if let Some((original, slot)) = exposed.original {
            self.copy_leaves(slot, original, exposed.pointer);
        }
    }

    /// Copies the scalars that `slot` declares.
    fn copy_leaves(&mut self, slot: SlotId, to: Value, from: Value) {
        let leaves = self.cx.b.shader.slots[slot].declared.iter().flat_map(|declared| &declared.leaves);
        for (offset, ty) in leaves.map(|leaf| (leaf.offset, leaf.ty)).collect::<Vec<_>>() {
            let [to, from] = [to, from].map(|pointer| self.cx.b.offset_by(pointer, offset));
            let value = self.cx.b.load(ty, from);
            self.cx.b.store(to, value);
        }
    }

    pub(super) fn struct_named(&mut self, name: &[u8]) -> Option<TypeId> {
        let module = self.module;
        let named =
            |(ty, &found)| if let Type::Named(id) = found { Some((&module[module[id].name], ty)) } else { None };
        let structs =
            self.state.structs.get_or_insert_with(|| module.types.interned.arena().iter().filter_map(named).collect());
        structs.get(name).copied().filter(|_| !name.is_empty())
    }

    pub(super) fn call_external(&mut self, callee: FunctionId, ty: TypeId, call: &Call) -> Result<Values> {
        let module = self.module;
        let function = &self.module[callee];
        if self.cx.b.shader.target.stage != Stage::Library {
            return Err(UndefinedFunction { name: excerpt(&module[function.header.name]) }.into());
        }
        let arguments =
            module[call.arguments].iter().map(|&argument| self.values(argument)).collect::<Result<Vec<_>>>()?;
        let (declaration, parameters) = match self.state.externals.get(&callee) {
            Some(known) => known.clone(),
            None => {
                let guess = |position: usize| Some(self.variable_at(*arguments.get(position)?.first()?)?.ty);
                let parameters = self.state.exposer.parameters(function, guess)?;
                let declaration = self.state.exposer.declare(self.cx.b.shader, function, &parameters)?;
                self.state.externals.entry(callee).or_insert((declaration, parameters)).clone()
            }
        };
        let mut scalars = Values::new();
        let mut pointers = Vec::new();
        for (position, (mut values, parameter)) in arguments.into_iter().zip(parameters).enumerate() {
            self.pass_by_value(&mut values, [call.attributes, function.attributes], position)?;
            match parameter {
                Parameter::Value(ty) => scalars.extend(self.outward(ty, values)?),
                Parameter::Pointer(pointee) => {
                    let exposed = self.expose(values[0], Some(pointee))?;
                    scalars.push(exposed.pointer);
                    pointers.push(exposed);
                }
                // The callee may write to a local variable, which could not be read back.
                Parameter::Resource if self.cx.b.function().handle_of(values[0]).is_none() => {
                    return Err(
                        NoShaderForm { what: "a local variable with a resource that is passed to an import" }.into()
                    );
                }
                Parameter::Resource => scalars.push(values[0]),
            }
        }
        let results = self.cx.b.call(declaration, &scalars);
        pointers.into_iter().for_each(|exposed| self.copy_back(exposed));
        self.inward(ty, |walk, at, outer| Some(walk.cx.b.extract_as(results, at, outer)))
    }
}
