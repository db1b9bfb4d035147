//! The comment after an instruction: its place in the source, and the names of an operation and its operands.

use std::fmt::Write;

use crate::dxil::{Op, OpCall, ResourceClass, ResourceKind, ResourceType, SamplerKind};
use crate::llvm::{ConstKind, DebugKind, Field, Inst, InstKind, Module, Value, excerpt};

pub(super) fn instruction(out: &mut String, module: &Module, inst: &Inst) {
    if let Some(name) = variable_name(module, inst) {
        _ = write!(out, " ; var:\"{}\"", excerpt(name));
    } else if let Some(location) = inst.location {
        let [line, column] = [Field::Line, Field::Column].map(|field| module.debug_int(location, field));
        _ = write!(out, " ; line:{line} col:{column}");
    }
    let Some(call) = OpCall::of(module, &inst.kind) else { return };
    out.extend(["  ; ", call.op.name(), "("]);
    for (position, param) in call.op.params().iter().enumerate() {
        out.extend([if position == 0 { "" } else { "," }, param.name]);
    }
    out.push(')');
    if call.op == Op::AnnotateHandle
        && let Some(ty) = call.arguments.last().and_then(|&properties| annotated_type(module, properties))
    {
        resource(out, ty);
    }
}

/// The source variable that a call of `llvm.dbg.*` describes.
fn variable_name<'m>(module: &'m Module, inst: &Inst) -> Option<&'m [u8]> {
    let (InstKind::Call(call), Some(_)) = (&inst.kind, inst.location) else { return None };
    module[call.arguments].iter().find_map(|&argument| match argument {
        Value::Metadata(node) if module.debug_kind(node) == Some(DebugKind::LocalVariable) => {
            Some(module.debug_string(node, Field::Name))
        }
        _ => None,
    })
}

fn annotated_type(module: &Module, properties: Value) -> Option<ResourceType> {
    let Value::Const(properties) = properties else { return None };
    let ConstKind::Aggregate(words) = module[properties].kind else { return None };
    let word = |position: usize| module.constant_int((*module[words].get(position)?).into()).map(|word| word as u32);
    Some(ResourceType::from_words([word(0)?, word(1)?]))
}

fn resource(out: &mut String, ty: ResourceType) {
    let access = match ty.class {
        ResourceClass::Uav if ty.rasterizer_ordered => "RasterizerOrdered",
        ResourceClass::Uav if !ty.kind.is_feedback() => "RW",
        _ if ty.sampler == SamplerKind::Comparison => "Comparison",
        _ => "",
    };
    out.extend(["  resource: ", if ty.globally_coherent { "globallycoherent " } else { "" }, access, ty.kind.name()]);
    if ty.kind == ResourceKind::StructuredBuffer {
        _ = write!(out, "<stride={}{}>", ty.stride, if ty.has_counter { ", counter" } else { "" });
    } else if ty.kind.is_typed() {
        _ = write!(out, "<{}x{}>", ty.components, ty.element);
    }
}
