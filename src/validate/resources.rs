//! The declarations of resources: ids, ranges, kinds and element types.

use std::collections::BTreeMap;

use super::context::Context;
use super::findings::{Findings, describe};
use super::table::*;
use crate::dxil::limits::{CONSTANT_BUFFER_BYTES, STRIDE_BYTES};
use crate::dxil::{ComponentType, FeedbackKind, Resource, ResourceClass, ResourceKind, SamplerKind};
use crate::target::Stage;

pub(super) fn check(cx: &Context, findings: &mut Findings) {
    for &class in ResourceClass::ALL {
        let resources = &cx.program.resources[class];
        for (wanted, resource) in resources.iter().enumerate() {
            if resource.id as usize != wanted {
                findings.add(MetaDenseResIDs { found: resource.id, wanted }, resource);
            }
            match class {
                ResourceClass::Srv => view(cx, resource, findings),
                ResourceClass::Uav => unordered_view(cx, resource, findings),
                ResourceClass::CBuffer => constant_buffer(cx, resource, findings),
                ResourceClass::Sampler if resource.ty.sampler == SamplerKind::Invalid => {
                    findings.add(MetaValidSamplerMode {}, resource);
                }
                ResourceClass::Sampler => {}
            }
        }
        overlaps(cx, resources, findings);
    }
}

fn overlaps(cx: &Context, resources: &[Resource], findings: &mut Findings) {
    // By space and first register. The ranges in it do not overlap.
    let mut taken = BTreeMap::<(u32, u32), (u32, &Resource)>::new();
    for resource in resources.iter().filter(|resource| !(cx.is_library() && resource.lower_bound == u32::MAX)) {
        let space = resource.space;
        let first = resource.lower_bound;
        // Where the range wraps around, as an unbounded or an empty one does, Microsoft's validator ends it at its size.
        let last = first.checked_add(resource.range_size.wrapping_sub(1)).unwrap_or(resource.range_size);
        match taken.range((space, 0)..=(space, last)).next_back() {
            Some((_, &(end, other))) if end >= first => {
                findings.add(SmResourceRangeOverlap { other: describe(other) }, resource);
            }
            _ if last < first => {}
            _ => drop(taken.insert((space, first), (last, resource))),
        }
    }
}

fn view(cx: &Context, resource: &Resource, findings: &mut Findings) {
    let ty = resource.ty;
    match ty.kind {
        ResourceKind::Invalid | ResourceKind::CBuffer | ResourceKind::Sampler => {
            findings.add(SmInvalidResourceKind {}, resource);
        }
        kind if kind.is_feedback() && ty.feedback == FeedbackKind::Invalid => {
            findings.add(SmInvalidSamplerFeedbackType {}, resource);
        }
        kind if kind.is_feedback() || kind.is_multisampled() || kind == ResourceKind::RTAccelerationStructure => {}
        _ if ty.sample_count > 0 => findings.add(SmSampleCountOnlyOn2DMS {}, resource),
        _ => {}
    }
    if !ty.kind.is_raw_or_structured() && !ty.kind.is_feedback() && !is_element(ty.element) {
        findings.add(SmInvalidResourceCompType {}, resource);
    }
    if ty.kind == ResourceKind::StructuredBuffer {
        stride(cx, resource, findings);
    }
    let size = resource.element_type(cx.module).filter(|_| ty.kind.is_typed()).map_or(0, |texel| cx.size(texel));
    if size > 16 {
        findings.add(MetaTextureType { size }, resource);
    }
}

fn is_element(component: ComponentType) -> bool {
    use ComponentType::*;
    matches!(component, I16 | U16 | I32 | U32 | I64 | U64 | F16 | F32 | F64 | SNormF32 | UNormF32)
}

fn stride(cx: &Context, resource: &Resource, findings: &mut Findings) {
    let stride = resource.ty.stride;
    if !stride.is_multiple_of(4) && cx.has_minimum_precision() {
        findings.add(MetaStructBufAlignment { stride }, resource);
    }
    if stride > STRIDE_BYTES {
        findings.add(MetaStructBufAlignmentOutOfBound { stride }, resource);
    }
}

fn unordered_view(cx: &Context, resource: &Resource, findings: &mut Findings) {
    let ty = resource.ty;
    view(cx, resource, findings);
    if ty.rasterizer_ordered && !matches!(cx.target.stage, Stage::Pixel | Stage::Library) {
        findings.add(SmROVOnlyInPS {}, resource);
    }
    if ty.kind.is_cube() {
        findings.add(SmInvalidTextureKindOnUAV {}, resource);
    }
    if ty.has_counter && ty.kind != ResourceKind::StructuredBuffer {
        findings.add(SmCounterOnlyOnStructBuf {}, resource);
    }
    if ty.has_counter && ty.globally_coherent {
        findings.add(MetaGlcNotOnAppendConsume {}, resource);
    }
}

fn constant_buffer(cx: &Context, resource: &Resource, findings: &mut Findings) {
    if super::buffer_layout::buffer_struct(cx, resource).is_none() {
        findings.add(SmCBufferTemplateTypeMustBeStruct {}, resource);
    } else if resource.ty.size > CONSTANT_BUFFER_BYTES {
        findings.add(SmCBufferSize { size: resource.ty.size }, resource);
    }
}
