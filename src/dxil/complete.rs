//! The last step of producing a module: works out what follows from its code, and writes the program into it.

use super::{
    Analysis, ComponentType, Declarations, Program, ResourceClass, ResourceKind, ShaderFlags, SignatureKind,
    mark_usage, metadata, view_id_state,
};
use crate::llvm::{Module, NamedMetadata};

/// Needs every function's body, and signatures that are packed. Fills in flags, masks, 64-bit atomic use, the ViewID
/// state and the symbols that resources lack. Counters are the producer's to declare, since annotations show them.
pub(crate) fn complete(module: &mut Module, program: &mut Program, declarations: &mut Declarations) -> Analysis {
    for resource in program.resources.iter_mut() {
        if resource.ty.kind == ResourceKind::RTAccelerationStructure {
            // It has no elements, but the validator wants a type for them.
            resource.ty.element = ComponentType::I32;
        }
        if resource.symbol.is_none() {
            resource.symbol = Some(declarations.undefined_symbol(module, resource));
        }
    }
    let analysis = Analysis::new(module, program);
    settle_flags(&analysis, program);
    settle_signatures(module, program);
    metadata::write(module, program);
    analysis
}

/// The named metadata of a complete module, with the masks that validators before 1.5 refuse but reflection needs.
pub(crate) fn reflected_metadata(module: &mut Module, program: &Program) -> Vec<NamedMetadata> {
    let own = module.metadata.named.clone();
    if program.target.has_validator(5) || program.is_library() {
        return own;
    }
    let mut program = program.clone();
    program.entries.iter_mut().for_each(|entry| mark_usage(module, &mut entry.signatures));
    module.metadata.named.retain(|named| !module.symbols[named.name].starts_with(b"dx."));
    metadata::write(module, &program);
    std::mem::replace(&mut module.metadata.named, own)
}

fn settle_flags(analysis: &Analysis, program: &mut Program) {
    program.flags = analysis.flags;
    let is_early = program.shader().is_some_and(|shader| shader.early_depth_stencil);
    program.flags.set(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL, is_early);
    if program.flags.is_empty() && program.resources_may_alias && program.target.has_dxil(7) {
        // Without any flag the validator assumes no aliasing, and demands the flag for that. This one promises nothing.
        program.flags = ShaderFlags::DISABLE_MATH_REFACTORING;
    }
    if program.target.has_validator(6) {
        for &position in &analysis.atomic64_uavs {
            program.resources[ResourceClass::Uav][position].has_atomic64_use = true;
        }
    }
}

fn settle_signatures(module: &Module, program: &mut Program) {
    let target = program.target;
    let is_library = program.is_library();
    let Some(shader) = program.entries.first_mut().filter(|entry| !is_library && !entry.signatures.is_empty()) else {
        return;
    };
    mark_usage(module, &mut shader.signatures);
    if target.has_validator(1) {
        program.view_id_state = view_id_state(module, shader, program.flags.contains(ShaderFlags::VIEW_ID));
    }
    if !target.has_validator(5) {
        for &kind in SignatureKind::ALL {
            shader.signatures[kind].iter_mut().for_each(|element| element.usage_mask = 0);
        }
    }
}
