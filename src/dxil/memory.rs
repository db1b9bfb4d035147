//! DXIL's address spaces, and the variables that pointers lead to.

use crate::llvm::{ConstId, ConstKind, DataLayout, GlobalId, Module, Type};

/// The address space of group-shared memory.
pub(crate) const GROUP_SHARED_SPACE: u32 = 3;
/// The address space that any other may be cast to and from.
pub(crate) const GENERIC_SPACE: u32 = 4;
/// The address space of a work graph's records.
pub(crate) const NODE_RECORD_SPACE: u32 = 6;

pub(crate) fn is_group_shared(module: &Module, variable: GlobalId) -> bool {
    matches!(module[module[module[variable].header.address].ty], Type::Pointer { space: GROUP_SHARED_SPACE, .. })
}

/// The size of those of `variables` that are group-shared. What has no size counts as nothing.
pub(crate) fn group_shared_bytes(
    module: &Module,
    layout: &DataLayout,
    variables: impl Iterator<Item = GlobalId>,
) -> u64 {
    let shared = variables.filter(|&variable| is_group_shared(module, variable));
    shared.filter_map(|variable| layout.size(module[variable].header.ty)).fold(0, u64::saturating_add)
}

/// The constant under all casts and `getelementptr`s, and whether a cast lies on the way.
pub(crate) fn constant_root(module: &Module, mut constant: ConstId) -> (ConstKind, bool) {
    let mut is_cast = false;
    loop {
        (constant, is_cast) = match module[constant].kind {
            ConstKind::Cast { value, .. } => (value, true),
            ConstKind::Gep { operands, .. } if !operands.is_empty() => (module[operands][0], is_cast),
            root => return (root, is_cast),
        };
    }
}
