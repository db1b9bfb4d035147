//! Checks that each type is made of fitting parts, and sorts types into the classes that the other checks ask about.

use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::diagnostic::table::BadPart;
use crate::llvm::{Module, Type, TypeId};

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq, Eq)]
    pub(super) struct Class: u16 {
        /// The next three hold for a scalar and for a vector of it.
        const INTEGERS = 1 << 0;
        const FLOATS = 1 << 1;
        const POINTERS = 1 << 2;
        const INTEGER = 1 << 3;
        const FLOAT = 1 << 4;
        const POINTER = 1 << 5;
        const VECTOR = 1 << 6;
        const SIZED = 1 << 7;
        /// An instruction can have it as its result.
        const VALUE = 1 << 8;
        /// The type has been looked at.
        const KNOWN = 1 << 9;
    }
}

pub(super) fn classify(module: &Module) -> Result<Arena<TypeId, Class>> {
    let types = module.types.interned.arena();
    let mut classes = Arena::filled(types.len(), Class::empty());
    for ty in types.ids() {
        class_of(module, ty, &mut classes)?;
    }
    Ok(classes)
}

#[inline(always)]
fn class_of(module: &Module, ty: TypeId, classes: &mut Arena<TypeId, Class>) -> Result<Class> {
    if classes[ty].contains(Class::KNOWN) { Ok(classes[ty]) } else { class_by_parts(module, ty, classes) }
}

fn class_by_parts(module: &Module, ty: TypeId, classes: &mut Arena<TypeId, Class>) -> Result<Class> {
    let mut part = |part, allowed: Class, role| match class_of(module, part, classes)? {
        class if class.intersects(allowed) => Result::<_>::Ok(class),
        _ => Err(BadPart { found: module.type_name(part), role }.into()),
    };
    let data = Class::SIZED | Class::VALUE;
    let class = match module[ty] {
        Type::Void | Type::Label | Type::Metadata => Class::empty(),
        Type::Token => Class::VALUE,
        Type::Int(_) => data | Class::INTEGERS | Class::INTEGER,
        Type::Float(_) => data | Class::FLOATS | Class::FLOAT,
        Type::Pointer { .. } => data | Class::POINTERS | Class::POINTER,
        Type::Target { .. } => data,
        Type::Vector { element, .. } => {
            let scalars = Class::INTEGER | Class::FLOAT | Class::POINTER;
            (part(element, scalars, "the element of a vector")? - scalars) | Class::VECTOR
        }
        Type::Array { element, .. } => part(element, Class::VALUE, "the element of an array")? & data,
        Type::Struct(_) | Type::Named(_) => match module.types.fields(ty) {
            Some(fields) => fields.iter().try_fold(data, |all, &field| {
                part(field, Class::VALUE, "the field of a struct").map(|class| all & class)
            })?,
            None => Class::VALUE,
        },
        Type::Function { result, params, .. } => {
            if result != TypeId::VOID {
                part(result, Class::VALUE, "the result of a function")?;
            }
            for &param in module[params].iter().filter(|&&param| param != TypeId::METADATA) {
                part(param, Class::VALUE, "the type of a parameter")?;
            }
            Class::empty()
        }
    };
    classes[ty] = class | Class::KNOWN;
    Ok(classes[ty])
}
