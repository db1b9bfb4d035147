//! The types that a library shows: those of its exports, of the functions that it imports, and of ray payloads.
//!
//! They keep their form, but for arrays of bytes. Clang pads structs with those, and DXIL has no bytes, so they become words.

use hashbrown::HashMap;

use super::metadata::Operands;
use super::operator;
use crate::diagnostic::table::{ExposedType, PassedResource, UnknownPointee};
use crate::diagnostic::{Diagnostic, Limits, Result};
use crate::link::readable;
use crate::llvm::{
    Attribute, AttributeKind, DataLayout, Function, InstKind, Module, ParamId, StructBody, Type, TypeId, Value, excerpt,
};
use crate::shader::{Declared, Leaf, OuterParameter, OuterType, OuterTypeId, Prototype, PrototypeId, Shader, Ty};
use crate::target::ShaderModel;

const POINTEES: &str = "dx.pointees";

/// A parameter of a function that a library shows.
#[derive(Clone, Copy)]
pub(super) enum Parameter {
    /// A number, a vector or a matrix.
    Value(TypeId),
    Pointer(Pointee),
    /// A pointer to a handle, in DXIL for `lib_6_x`.
    Resource,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pointee {
    Type(TypeId),
    /// This many words, of which nothing more is known.
    Words(u64),
}

pub(super) struct Exposer<'a> {
    module: &'a Module,
    layout: &'a DataLayout,
    limits: Limits,
    types: HashMap<TypeId, OuterTypeId>,
}

fn refusal(module: &Module, ty: TypeId) -> Diagnostic {
    ExposedType { ty: module.type_name(ty) }.into()
}

/// The scalar type that DXIL has for `ty`.
pub(super) fn scalar(module: &Module, ty: TypeId) -> Result<Ty> {
    operator::scalar(ty).ok_or_else(|| refusal(module, ty))
}

/// The type of the lanes of a vector, or of a matrix as DXC passes one: a named struct of an array of vectors.
pub(super) fn lane(module: &Module, ty: TypeId) -> TypeId {
    if let (Type::Named(_), Some(&[rows])) = (module[ty], module.types.fields(ty))
        && let Type::Array { element: row, .. } = module[rows]
        && let Type::Vector { element, .. } = module[row]
    {
        return element;
    }
    module.types.scalar(ty)
}

pub(super) fn is_handle(module: &Module, ty: TypeId) -> bool {
    matches!(module[ty], Type::Named(id) if module[module[id].name] == *b"dx.types.Handle")
}

pub(super) fn result(module: &Module, function: &Function) -> TypeId {
    if let Type::Function { result, .. } = module[function.header.ty] { result } else { TypeId::VOID }
}

impl<'a> Exposer<'a> {
    pub(super) fn new(module: &'a Module, layout: &'a DataLayout, limits: Limits) -> Self {
        Self { module, layout, limits, types: HashMap::new() }
    }

    /// The parameters of a function. `passed` may know the variable that a call passes at a position.
    pub(super) fn parameters(
        &self,
        function: &Function,
        passed: impl Fn(usize) -> Option<TypeId>,
    ) -> Result<Vec<Parameter>> {
        let module = self.module;
        let Type::Function { params, variadic: false, .. } = module[function.header.ty] else {
            return Err(refusal(module, function.header.ty));
        };
        let listed = module.attachment(function.header.attachments, POINTEES);
        let mut listed = listed.map(|node| Operands::new(module, POINTEES, node)).transpose()?;
        let mut used = None;
        let parameter = |(position, &ty): (usize, &TypeId)| {
            let named = listed.as_mut().and_then(|list| (!list.null()).then(|| list.ty())).transpose()?;
            match module[ty] {
                Type::Pointer { pointee: Some(ty), .. } if is_handle(module, ty) => return Ok(Parameter::Resource),
                Type::Pointer { space: 0, pointee: Some(ty) } => return Ok(Parameter::Pointer(Pointee::Type(ty))),
                Type::Pointer { space: 0, .. } => {}
                _ => return scalar(module, lane(module, ty)).map(|_| Parameter::Value(ty)),
            }
            let (typed, bytes) = self.promised(function, position);
            let used = used.get_or_insert_with(|| self.used_types(function));
            let seen = function.params.get(position).and_then(|param| used.get(&param).copied());
            let fills = |&ty: &TypeId| bytes.is_none_or(|bytes| self.fills(ty, bytes));
            let ty = named.or(typed).or(seen).or_else(|| passed(position).filter(fills));
            let words = bytes.filter(|bytes| bytes % 4 == 0).map(|bytes| Pointee::Words(bytes / 4));
            let unknown = || UnknownPointee { function: excerpt(&module[function.header.name]), number: position + 1 };
            Ok(Parameter::Pointer(ty.map(Pointee::Type).or(words).ok_or_else(unknown)?))
        };
        module[params].iter().enumerate().map(parameter).collect()
    }

    /// The type that a pointer's attributes name, and the bytes that they promise.
    fn promised(&self, function: &Function, position: usize) -> (Option<TypeId>, Option<u64>) {
        let attributes = self.module.attributes.of_param(function.attributes, position);
        self.module[attributes].iter().fold((None, None), |(ty, bytes), attribute| match *attribute {
            Attribute::Typed(_, ty) => (Some(ty), bytes),
            Attribute::Number(AttributeKind::Dereferenceable, bytes) => (ty, Some(bytes)),
            _ => (ty, bytes),
        })
    }

    fn fills(&self, ty: TypeId, bytes: u64) -> bool {
        [self.layout.size(ty), self.layout.store_size(ty)].contains(&Some(bytes))
    }

    /// For each pointer parameter, the first type that the code uses it with and that fills its promised bytes.
    fn used_types(&self, function: &Function) -> HashMap<ParamId, TypeId> {
        let module = self.module;
        let mut used = HashMap::new();
        // Unoptimised code keeps each parameter in a variable.
        let mut variables = HashMap::new();
        let mut loaded = HashMap::new();
        for inst in function.insts.iter() {
            let (pointer, ty) = match module[inst].kind {
                InstKind::Load { pointer, .. } => {
                    loaded.extend(variables.get(&pointer).map(|&param| (Value::Inst(inst), param)));
                    (pointer, module[inst].ty)
                }
                InstKind::Store { pointer, value: Value::Param(param), .. } if module[param].ty == TypeId::PTR => {
                    variables.insert(pointer, param);
                    continue;
                }
                InstKind::Store { pointer, value, .. } => (pointer, module.type_of(value)),
                InstKind::Gep { source, base, .. } => (base, source),
                _ => continue,
            };
            let param = if let Value::Param(param) = pointer { Some(param) } else { loaded.get(&pointer).copied() };
            let bytes = param.and_then(|param| self.promised(function, function.params.position(param)?).1);
            if let Some((param, _)) = param.zip(bytes).filter(|&(_, bytes)| self.fills(ty, bytes)) {
                used.entry(param).or_insert(ty);
            }
        }
        used
    }

    /// Adds a function's prototype to the shader.
    pub(super) fn declare(
        &mut self,
        shader: &mut Shader,
        function: &Function,
        parameters: &[Parameter],
    ) -> Result<PrototypeId> {
        let module = self.module;
        let mut prototype =
            Prototype { name: module[function.header.name].into(), says_no_unwind: true, ..Prototype::default() };
        let result = result(module, function);
        if result != TypeId::VOID {
            scalar(module, lane(module, result))?;
            prototype.result = Some(self.ty(shader, Pointee::Type(result))?);
        }
        for &parameter in parameters {
            prototype.parameters.push(match parameter {
                Parameter::Value(ty) => OuterParameter::Value(self.ty(shader, Pointee::Type(ty))?),
                Parameter::Pointer(pointee) => OuterParameter::Pointer(self.ty(shader, pointee)?),
                Parameter::Resource if shader.target.model == ShaderModel::OFFLINE => OuterParameter::Resource,
                Parameter::Resource => return Err(PassedResource { function: readable(&prototype.name) }.into()),
            });
        }
        Ok(shader.prototypes.push(prototype))
    }

    /// What a slot with this content declares.
    pub(super) fn slot(&mut self, shader: &mut Shader, pointee: Pointee) -> Result<Declared> {
        let bytes = match pointee {
            Pointee::Type(ty) => self.layout.size(ty).ok_or_else(|| refusal(self.module, ty))?,
            Pointee::Words(words) => 4 * words,
        };
        self.limits.check_scalars(bytes / 4)?;
        let mut declared = Declared { ty: self.ty(shader, pointee)?, leaves: Vec::new() };
        self.add_leaves(pointee, 0, &mut Vec::new(), &mut declared.leaves)?;
        Ok(declared)
    }

    fn as_words(&self, pointee: Pointee) -> Pointee {
        match pointee {
            Pointee::Type(ty) => match self.module[ty] {
                Type::Array { element: TypeId::I8, len } if len % 4 == 0 => Pointee::Words(len / 4),
                _ => pointee,
            },
            words => words,
        }
    }

    pub(super) fn ty(&mut self, shader: &mut Shader, pointee: Pointee) -> Result<OuterTypeId> {
        let ty = match self.as_words(pointee) {
            Pointee::Words(len) => {
                let element = self.ty(shader, Pointee::Type(TypeId::I32))?;
                return Ok(shader.outer_types.push(OuterType::Array { element, len }));
            }
            Pointee::Type(ty) => ty,
        };
        if let Some(&known) = self.types.get(&ty) {
            return Ok(known);
        }
        let module = self.module;
        let shown = match (module[ty], module.types.body(ty)) {
            (Type::Vector { element, len }, _) => OuterType::Vector { element: scalar(module, element)?, len },
            (Type::Array { element, len }, _) => {
                OuterType::Array { element: self.ty(shader, Pointee::Type(element))?, len }
            }
            (original, Some(StructBody { fields, packed })) => {
                let name = if let Type::Named(id) = original { Some(module[module[id].name].into()) } else { None };
                let fields = module[fields].iter().map(|&field| self.ty(shader, Pointee::Type(field)));
                OuterType::Struct { name, fields: fields.collect::<Result<_>>()?, is_packed: packed }
            }
            _ => OuterType::Scalar(scalar(module, ty)?),
        };
        Ok(*self.types.entry(ty).or_insert(shader.outer_types.push(shown)))
    }

    /// Appends the scalars of what lies at `offset`, which `path` leads to.
    fn add_leaves(&self, pointee: Pointee, offset: u64, path: &mut Vec<u32>, found: &mut Vec<Leaf>) -> Result<()> {
        let module = self.module;
        let layout = self.layout;
        let (whole, count) = match self.as_words(pointee) {
            Pointee::Words(words) => (None, words),
            Pointee::Type(ty) if layout.size(ty) == Some(0) => return Ok(()),
            Pointee::Type(ty) => match module[ty] {
                Type::Array { len, .. } => (Some(ty), len),
                Type::Vector { len, .. } => (Some(ty), len.into()),
                Type::Struct(_) | Type::Named(_) => (Some(ty), layout.offsets(ty).len() as u64),
                _ if ty == TypeId::I1 => return Err(refusal(module, ty)),
                _ => {
                    found.push(Leaf { offset: offset as u32, ty: scalar(module, ty)?, path: path.clone() });
                    return Ok(());
                }
            },
        };
        for index in 0..count {
            let member = whole.and_then(|whole| module.types.member(whole, index)).unwrap_or(TypeId::I32);
            let field = whole.and_then(|whole| layout.offsets(whole).get(index as usize).copied());
            path.push(index as u32);
            let start = field.unwrap_or_else(|| index * layout.size(member).unwrap_or(0));
            self.add_leaves(Pointee::Type(member), offset + start, path, found)?;
            path.pop();
        }
        Ok(())
    }
}
