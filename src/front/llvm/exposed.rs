//! The types that a library shows: those of its exports, of the functions that it imports, and of ray payloads.

use super::metadata::Operands;
use crate::diagnostic::Result;
use crate::diagnostic::table::{ExposedType, UnknownPointee};
use crate::llvm::downgrade::Importer;
use crate::llvm::{
    Attribute, AttributeKind, Function, FunctionId, InstKind, Layout, Module, Type, TypeId, Value, excerpt,
};
use crate::shader::{Leaf, Ty};

const POINTEES: &str = "dx.pointees";

/// A parameter of a function that a library shows.
#[derive(Clone, Copy)]
pub(super) enum Parameter {
    /// A number or a vector.
    Value(TypeId),
    Pointer(TypeId),
}

/// The scalar type that DXIL has for `ty`.
pub(super) fn scalar(module: &Module, ty: TypeId) -> Result<Ty> {
    let scalar = Ty::from_llvm(ty).filter(|&scalar| scalar != Ty::I8);
    scalar.ok_or_else(|| ExposedType { ty: module.type_name(ty) }.into())
}

/// The parameters of a function. `guess` may know what the one at a position points to.
pub(super) fn parameters(
    module: &Module,
    layout: &Layout,
    function: &Function,
    guess: impl Fn(usize) -> Option<TypeId>,
) -> Result<Vec<Parameter>> {
    let Type::Function { params, variadic: false, .. } = module[function.header.ty] else {
        return Err(ExposedType { ty: module.type_name(function.header.ty) }.into());
    };
    let listed = module.attachment(function.header.attachments, POINTEES);
    let mut listed = listed.map(|node| Operands::new(module, POINTEES, node)).transpose()?;
    let parameter = |(position, &ty): (usize, &TypeId)| {
        let named = listed.as_mut().and_then(|list| (!list.null()).then(|| list.ty())).transpose()?;
        if !matches!(module[ty], Type::Pointer { space: 0, .. }) {
            return scalar(module, module.types.scalar(ty)).map(|_| Parameter::Value(ty));
        }
        let pointee = named.or_else(|| pointee(module, layout, function, position)).or_else(|| guess(position));
        let unknown = || UnknownPointee { function: excerpt(&module[function.header.name]), number: position + 1 };
        Ok(Parameter::Pointer(pointee.ok_or_else(unknown)?))
    };
    module[params].iter().enumerate().map(parameter).collect()
}

/// What an attribute names, or else a type that the code uses and that fills all the bytes that are promised.
fn pointee(module: &Module, layout: &Layout, function: &Function, position: usize) -> Option<TypeId> {
    let attributes = module.attributes.of_param(function.attributes, position);
    if let Some(&Attribute::Typed(_, ty)) =
        module[attributes].iter().find(|found| matches!(found, Attribute::Typed(..)))
    {
        return Some(ty);
    }
    let Attribute::Number(_, bytes) = module.attributes.find(attributes, AttributeKind::Dereferenceable)? else {
        return None;
    };
    let param = Value::Param(function.params.get(position)?);
    let used = function.insts.iter().filter_map(|inst| match module[inst].kind {
        InstKind::Load { pointer, .. } if pointer == param => Some(module[inst].ty),
        InstKind::Store { pointer, value, .. } if pointer == param => Some(module.type_of(value)),
        InstKind::Gep { source, base, .. } if base == param => Some(source),
        _ => None,
    });
    used.into_iter().find(|&ty| [layout.size(ty), layout.store_size(ty)].contains(&Some(bytes)))
}

/// Declares a function in the output.
pub(super) fn declare(
    module: &Module,
    importer: &mut Importer,
    output: &mut Module,
    function: &Function,
    parameters: &[Parameter],
) -> Result<FunctionId> {
    let result = result(module, function);
    if result != TypeId::VOID {
        scalar(module, module.types.scalar(result))?;
    }
    let mut import = |parameter: &Parameter| match *parameter {
        Parameter::Value(ty) => importer.ty(output, ty),
        Parameter::Pointer(ty) => importer.ty(output, ty).map(|pointee| output.types.pointer_to(pointee, 0)),
    };
    let (result, params) =
        (import(&Parameter::Value(result))?, parameters.iter().map(import).collect::<Result<Vec<_>>>()?);
    let (name, ty) = (output.symbol(&module[function.header.name]), output.types.function(result, &params));
    let no_unwind = output.attributes.sets.intern(&[Attribute::Flag(AttributeKind::NoUnwind)]);
    let attributes = output.attributes.intern(no_unwind, Default::default(), &[]);
    Ok(output.add_function(name, ty, attributes))
}

pub(super) fn result(module: &Module, function: &Function) -> TypeId {
    if let Type::Function { result, .. } = module[function.header.ty] { result } else { TypeId::VOID }
}

/// Appends the scalars of a `ty` at `offset`, which `path` leads to. The type is within the limit on scalars.
pub(super) fn leaves(
    module: &Module,
    layout: &Layout,
    ty: TypeId,
    offset: u64,
    path: &mut Vec<u32>,
    found: &mut Vec<Leaf>,
) -> Result<()> {
    let count = match module[ty] {
        Type::Array { len, .. } => len,
        Type::Vector { len, .. } => len.into(),
        Type::Struct(_) | Type::Named(_) => layout.offsets(ty).len() as u64,
        _ if ty == TypeId::I1 => return Err(ExposedType { ty: module.type_name(ty) }.into()),
        _ => {
            found.push(Leaf { offset: offset as u32, ty: scalar(module, ty)?, path: path.clone() });
            return Ok(());
        }
    };
    for index in (0..count).take_while(|_| layout.size(ty) != Some(0)) {
        let member = module.types.member(ty, index).unwrap_or(TypeId::VOID);
        let in_array = || index * layout.size(member).unwrap_or(0);
        let start = layout.offsets(ty).get(index as usize).copied().unwrap_or_else(in_array);
        path.push(index as u32);
        leaves(module, layout, member, offset + start, path, found)?;
        path.pop();
    }
    Ok(())
}
