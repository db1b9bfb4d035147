//! The types of subobjects, with their fields.

use crate::hlsl::tree::SubobjectType;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SubobjectField {
    Number,
    String,
    /// A string that is not empty.
    Required,
}

pub(crate) struct SubobjectRow {
    pub name: &'static str,
    pub ty: SubobjectType,
    pub fields: &'static [SubobjectField],
}

const fn row(name: &'static str, ty: SubobjectType, fields: &'static [SubobjectField]) -> SubobjectRow {
    SubobjectRow { name, ty, fields }
}

pub(crate) static SUBOBJECTS: &[SubobjectRow] = {
    use {SubobjectField::*, SubobjectType::*};
    &[
        row("StateObjectConfig", StateObjectConfig, &[Number]),
        row("GlobalRootSignature", GlobalRootSignature, &[Required]),
        row("LocalRootSignature", LocalRootSignature, &[Required]),
        row("SubobjectToExportsAssociation", Association, &[Required, String]),
        row("RaytracingShaderConfig", ShaderConfig, &[Number, Number]),
        row("RaytracingPipelineConfig", PipelineConfig, &[Number]),
        row("RaytracingPipelineConfig1", PipelineConfig1, &[Number, Number]),
        row("TriangleHitGroup", TriangleHitGroup, &[String, String]),
        row("ProceduralPrimitiveHitGroup", ProceduralHitGroup, &[String, String, Required]),
    ]
};
