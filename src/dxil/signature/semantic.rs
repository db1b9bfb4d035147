//! Semantics, and what each means at each point where a stage has a signature.

use crate::codes::codes;

codes! {
    #[derive(Default)]
    pub(crate) enum SemanticKind {
        #[default]
        Arbitrary = 0, "Arbitrary";
        VertexId = 1, "SV_VertexID";
        InstanceId = 2, "SV_InstanceID";
        Position = 3, "SV_Position";
        RenderTargetArrayIndex = 4, "SV_RenderTargetArrayIndex";
        ViewportArrayIndex = 5, "SV_ViewportArrayIndex";
        ClipDistance = 6, "SV_ClipDistance";
        CullDistance = 7, "SV_CullDistance";
        OutputControlPointId = 8, "SV_OutputControlPointID";
        DomainLocation = 9, "SV_DomainLocation";
        PrimitiveId = 10, "SV_PrimitiveID";
        GsInstanceId = 11, "SV_GSInstanceID";
        SampleIndex = 12, "SV_SampleIndex";
        IsFrontFace = 13, "SV_IsFrontFace";
        Coverage = 14, "SV_Coverage";
        InnerCoverage = 15, "SV_InnerCoverage";
        Target = 16, "SV_Target";
        Depth = 17, "SV_Depth";
        DepthLessEqual = 18, "SV_DepthLessEqual";
        DepthGreaterEqual = 19, "SV_DepthGreaterEqual";
        StencilRef = 20, "SV_StencilRef";
        DispatchThreadId = 21, "SV_DispatchThreadID";
        GroupId = 22, "SV_GroupID";
        GroupIndex = 23, "SV_GroupIndex";
        GroupThreadId = 24, "SV_GroupThreadID";
        TessFactor = 25, "SV_TessFactor";
        InsideTessFactor = 26, "SV_InsideTessFactor";
        ViewId = 27, "SV_ViewID";
        Barycentrics = 28, "SV_Barycentrics";
        ShadingRate = 29, "SV_ShadingRate";
        CullPrimitive = 30, "SV_CullPrimitive";
        StartVertexLocation = 31, "SV_StartVertexLocation";
        StartInstanceLocation = 32, "SV_StartInstanceLocation";
        Invalid = 33, "Invalid";
    }
}

impl SemanticKind {
    /// The kind that a name without its index asks for, in any case of letters.
    pub(crate) fn of_name(name: &str) -> Self {
        if !name.as_bytes().get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case(b"SV_")) {
            return Self::Arbitrary;
        }
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name)).unwrap_or(Self::Invalid)
    }
}
