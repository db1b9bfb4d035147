//! The comment after an instruction: its place in the source, and the names of an operation and its operands.

use std::io::Write;

use crate::dxil::{Op, OpCall, ResourceKind, ResourceType, SamplerKind, constant_words};
use crate::llvm::{DebugKind, Field, Inst, InstKind, MetadataId, Module, Value, excerpt};

#[inline]
pub(super) fn instruction(out: &mut Vec<u8>, module: &Module, inst: &Inst) {
    if let Some(location) = inst.location {
        source(out, module, inst, location);
    }
    if let Some(call) = OpCall::of(module, &inst.kind) {
        operation(out, module, call);
    }
}

fn source(out: &mut Vec<u8>, module: &Module, inst: &Inst, location: MetadataId) {
    let [line, column] = [Field::Line, Field::Column].map(|field| module.debug_int(location, field));
    _ = match variable_name(module, inst) {
        Some(name) => write!(out, " ; var:\"{}\"", excerpt(name)),
        None => write!(out, " ; line:{line} col:{column}"),
    };
}

/// The source variable that a call of `llvm.dbg.*` describes.
fn variable_name<'m>(module: &'m Module, inst: &Inst) -> Option<&'m [u8]> {
    let InstKind::Call(call) = &inst.kind else { return None };
    module[call.arguments].iter().find_map(|&argument| match argument {
        Value::Metadata(node) if module.debug_kind(node) == Some(DebugKind::LocalVariable) => {
            Some(module.debug_string(node, Field::Name))
        }
        _ => None,
    })
}

fn operation(out: &mut Vec<u8>, module: &Module, call: OpCall) {
    out.extend_from_slice(b"  ; ");
    out.extend_from_slice(call.op.name().as_bytes());
    out.push(b'(');
    for (position, param) in call.op.params().iter().enumerate() {
        if position > 0 {
            out.push(b',');
        }
        out.extend_from_slice(param.name.as_bytes());
    }
    out.push(b')');
    if call.op == Op::AnnotateHandle
        && let Some(words) = call.arguments.last().and_then(|&properties| constant_words(module, properties))
    {
        resource(out, ResourceType::from_words(words));
    }
}

fn resource(out: &mut Vec<u8>, ty: ResourceType) {
    let coherence = if ty.globally_coherent { "globallycoherent " } else { "" };
    let prefix = if ty.sampler == SamplerKind::Comparison { "Comparison" } else { ty.access_prefix() };
    _ = write!(out, "  resource: {coherence}{prefix}{}", ty.kind);
    if ty.kind == ResourceKind::StructuredBuffer {
        _ = write!(out, "<stride={}{}>", ty.stride, if ty.has_counter { ", counter" } else { "" });
    } else if ty.kind.is_typed() {
        _ = write!(out, "<{}x{}>", ty.components, ty.element);
    }
}
