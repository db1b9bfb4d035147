//! Where a function meets the outside: its own parameters and result, external calls, and payloads.

use super::Walk;
use super::memory::Manner;
use super::resource::ResourceKey;
use crate::diagnostic::Result;
use crate::diagnostic::table::{EntrySignature, NoShaderForm, UndefinedFunction, UnknownPayload};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::front::llvm::exposed::{self, Parameter};
use crate::llvm::{Call, Function, FunctionId, Type, TypeId, Value as Operand, excerpt};
use crate::shader::{Declared, Home, Placement, SlotId, Ty, Value, Values};
use crate::target::Stage;

/// A pointer to a slot that keeps its type.
pub(super) struct Exposed {
    pub pointer: Value,
    /// The memory that the slot is a copy of.
    original: Option<(Value, TypeId)>,
}

impl Walk<'_, '_> {
    /// Defines the root's parameters. Those of a compute shader are its buffers.
    pub(super) fn receive_arguments(&mut self, function: &Function, parameters: &[Parameter]) -> Result<()> {
        if self.b.function().header.stage == Stage::Compute {
            return self.receive_buffers(function);
        }
        let mut types = Vec::new();
        for parameter in parameters {
            if let &Parameter::Value(ty) = parameter {
                types.extend(std::iter::repeat_n(self.outer_type(ty)?, self.shape(ty)?.len()));
            }
        }
        let mut scalars = self.b.arguments(&types).into_iter();
        for ((number, param), &parameter) in (0..).zip(function.params.iter()).zip(parameters) {
            let values = match parameter {
                Parameter::Value(ty) => self.inward(ty, |_, _, _| scalars.next())?,
                Parameter::Pointer(ty) => {
                    let slot = self.add_slot(Home::Argument(number), ty, 1)?;
                    self.declare_slot(slot, ty)?;
                    super::one(self.b.address(slot))
                }
            };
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
            let name = Default::default();
            let key = ResourceKey { placement: Placement::Fixed, space: 0, lower_bound, range_size: 1, ty, name };
            let (resource, index) = (self.resource(key)?, self.b.i32(0));
            self.b.shader.resources[resource].binding.name = format!("u{lower_bound}");
            let handle = self.b.handle(resource, index);
            self.state.params[param] = self.keep(&[handle]);
        }
        Ok(())
    }

    /// The type that the lanes of a number or vector have in the output.
    fn outer_type(&mut self, ty: TypeId) -> Result<Ty> {
        let outer = exposed::scalar(self.module, self.module.types.scalar(ty))?;
        if outer.bits() == 16 {
            self.use_16_bit_types();
        }
        Ok(outer)
    }

    /// A value of type `ty` from the lanes that `lane` gives in their outer type.
    fn inward(&mut self, ty: TypeId, mut lane: impl FnMut(&mut Self, u32, Ty) -> Option<Value>) -> Result<Values> {
        let (shape, mut values) = (self.shape(ty)?, Values::new());
        for at in 0..shape.len() {
            let (outer, inner) = (self.outer_type(ty)?, self.part(shape, at).ty);
            values.extend(lane(self, at as u32, outer).map(|value| self.b.reinterpret(value, inner)));
        }
        Ok(values)
    }

    fn outward(&mut self, ty: TypeId, mut values: Values) -> Result<Values> {
        for value in &mut values {
            let outer = self.outer_type(ty)?;
            *value = self.b.reinterpret(*value, outer);
        }
        Ok(values)
    }

    pub(super) fn return_from_root(&mut self, value: Option<Operand>, results: Values) -> Result<()> {
        let results = self.outward(value.map_or(TypeId::VOID, |value| self.module.type_of(value)), results)?;
        self.b.ret(&results);
        Ok(())
    }

    pub(super) fn end_thread(&mut self) -> Result<()> {
        if self.b.function().header.stage == Stage::Library {
            return Err(NoShaderForm { what: "a trap in an exported function, which cannot end its thread" }.into());
        }
        self.b.ret(&[]);
        Ok(())
    }

    fn declare_slot(&mut self, slot: SlotId, ty: TypeId) -> Result<()> {
        let mut leaves = Vec::new();
        self.state.work += 64 * self.shape(ty)?.len() as u64;
        self.check_size()?;
        exposed::leaves(self.module, self.input.layout, ty, 0, &mut Vec::new(), &mut leaves)?;
        if leaves.iter().any(|leaf| leaf.ty.bits() == 16) {
            self.use_16_bit_types();
        }
        let ty = self.state.importer.ty(self.output, ty)?;
        self.b.shader.slots[slot].declared = Some(Box::new(Declared { ty, leaves }));
        Ok(())
    }

    /// Gives the `ty` at `pointer`, or the whole variable there, a slot that keeps its type.
    pub(super) fn expose(&mut self, pointer: Value, ty: Option<TypeId>) -> Result<Exposed> {
        let variable = self.variable_at(pointer);
        let ty = ty.or(variable.map(|variable| variable.ty)).ok_or(UnknownPayload {})?;
        if let Some(slot) = variable.filter(|variable| variable.ty == ty && variable.global.is_none()).map(|v| v.slot)
            && Some(self.b.shader.slots[slot].bytes.into()) == self.input.layout.size(ty)
        {
            if self.b.shader.slots[slot].declared.is_none() {
                self.declare_slot(slot, ty)?;
            }
            return Ok(Exposed { pointer, original: None });
        }
        let (slot, values) = (self.add_slot(Home::Local, ty, 1)?, self.load(ty, pointer, Manner::ALIGNED)?);
        self.declare_slot(slot, ty)?;
        let copy = self.b.address(slot);
        self.store(ty, copy, &values, Manner::ALIGNED)?;
        let is_constant = variable.is_some_and(|variable| self.b.shader.slots[variable.slot].home == Home::Constant);
        Ok(Exposed { pointer: copy, original: (!is_constant).then_some((pointer, ty)) })
    }

    pub(super) fn copy_back(&mut self, exposed: Exposed) -> Result<()> {
        let Some((original, ty)) = exposed.original else { return Ok(()) };
        let values = self.load(ty, exposed.pointer, Manner::ALIGNED)?;
        self.store(ty, original, &values, Manner::ALIGNED)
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
        let (module, function) = (self.module, &self.module[callee]);
        if self.b.shader.target.stage != Stage::Library {
            return Err(UndefinedFunction { name: excerpt(&module[function.header.name]) }.into());
        }
        let arguments = self.operands(&module[call.arguments])?;
        let (declaration, parameters) = match self.state.externals.get(&callee) {
            Some(known) => known.clone(),
            None => {
                let guess = |position: usize| Some(self.variable_at(*arguments.get(position)?.first()?)?.ty);
                let parameters = exposed::parameters(module, self.input.layout, function, guess)?;
                let declaration =
                    exposed::declare(module, &mut self.state.importer, self.output, function, &parameters)?;
                self.state.externals.entry(callee).or_insert((declaration, parameters)).clone()
            }
        };
        let (mut scalars, mut pointers) = (Values::new(), Vec::new());
        for (values, parameter) in arguments.into_iter().zip(parameters) {
            match parameter {
                Parameter::Value(ty) => scalars.extend(self.outward(ty, values)?),
                Parameter::Pointer(ty) => {
                    let exposed = self.expose(values[0], Some(ty))?;
                    scalars.push(exposed.pointer);
                    pointers.push(exposed);
                }
            }
        }
        let results = self.b.call(declaration, &scalars);
        pointers.into_iter().try_for_each(|exposed| self.copy_back(exposed))?;
        self.inward(ty, |walk, at, outer| Some(walk.b.extract_as(results, at, outer)))
    }
}
