//! Guesses what the pointers of a function point to, from their first use. A wrong guess only costs a `bitcast`.

use hashbrown::HashMap;

use crate::llvm::*;

/// The source's type that each parameter or result is first accessed as.
pub(super) fn first_accesses(source: &Module) -> HashMap<Value, TypeId> {
    let mut found = HashMap::new();
    for inst in source.insts.items() {
        let (pointer, accessed) = match inst.kind {
            InstKind::Load { pointer, .. } => (pointer, inst.ty),
            InstKind::Gep { source, base, .. } => (base, source),
            InstKind::Store { pointer, value, .. }
            | InstKind::AtomicRmw { pointer, value, .. }
            | InstKind::CmpXchg { pointer, expected: value, .. } => (pointer, source.type_of(value)),
            _ => continue,
        };
        found.entry(pointer).or_insert(accessed);
    }
    found
}

/// The type that `byval`, `sret` or `inalloca` gives a parameter. In LLVM 3.7 the pointer's type says it.
pub(super) fn stated_pointee(source: &Module, attributes: Option<AttributesId>, param: usize) -> Option<TypeId> {
    source[source.attributes.of_param(attributes, param)].iter().find_map(|attribute| match *attribute {
        Attribute::Typed(_, ty) => Some(ty),
        _ => None,
    })
}
