//! Semantics, and what each means at each point where a stage has a signature.

use super::{SignatureElement, SignatureKind};
use crate::codes::codes;
use crate::dxil::ComponentType;
use crate::target::{ShaderModel, Stage};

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

    /// The first model that has it.
    pub(crate) fn since(self) -> ShaderModel {
        match self {
            Self::ViewId | Self::Barycentrics => ShaderModel::new(6, 1),
            Self::ShadingRate => ShaderModel::new(6, 4),
            Self::StartVertexLocation | Self::StartInstanceLocation => ShaderModel::new(6, 8),
            _ => ShaderModel::FIRST,
        }
    }

    /// What it means at a point in the latest model; `None` if that point lacks it.
    pub(crate) fn interpretation(self, point: SigPoint) -> Option<Interpretation> {
        use Interpretation as Is;
        use SigPoint::*;
        let is_varying = point.is_varying();
        Some(match (self, point) {
            (Self::Arbitrary, PixelOut | GroupIn | MeshIn | HullSystem | PatchSystem | GeometrySystem) => return None,
            (Self::Arbitrary, _) => Is::Arbitrary,
            (Self::VertexId | Self::InstanceId, VertexIn) => Is::System,
            (Self::InstanceId, _) if is_varying => Is::Arbitrary,
            (Self::Position, _) if is_varying || point == MeshVertex => Is::System,
            (Self::ClipDistance | Self::CullDistance, _) if is_varying || point == MeshVertex => Is::ClipCull,
            (Self::RenderTargetArrayIndex | Self::ViewportArrayIndex | Self::ShadingRate, _)
                if is_varying || point == MeshPrimitive =>
            {
                Is::System
            }
            (_, VertexIn | PatchOut | PatchIn) if (Self::Position..=Self::CullDistance).contains(&self) => {
                Is::Arbitrary
            }
            (Self::PrimitiveId, MeshPrimitive) => Is::System,
            (Self::PrimitiveId | Self::IsFrontFace, GeometryOut | PixelIn) => Is::Generated,
            (Self::PrimitiveId, GeometryIn | GeometrySystem) | (Self::SampleIndex, PixelIn) => Is::Shadow,
            (Self::Target, PixelOut) => Is::Target,
            (Self::TessFactor | Self::InsideTessFactor, PatchOut | PatchIn) => Is::TessFactor,
            (Self::Coverage | Self::StencilRef, PixelOut) => Is::NotPacked,
            (_, PixelOut) if self.is_depth() => Is::NotPacked,
            (Self::Barycentrics, PixelIn) | (Self::CullPrimitive, MeshPrimitive) => Is::NotPacked,
            (Self::DomainLocation | Self::PrimitiveId, PatchIn)
            | (Self::PrimitiveId | Self::ViewId, HullSystem | PatchSystem)
            | (Self::OutputControlPointId, HullSystem)
            | (Self::GsInstanceId | Self::ViewId, GeometrySystem)
            | (Self::Coverage | Self::InnerCoverage | Self::CullPrimitive, PixelIn)
            | (Self::DispatchThreadId | Self::GroupId | Self::GroupIndex | Self::GroupThreadId, GroupIn | MeshIn)
            | (Self::ViewId, VertexIn | PatchIn | PixelIn | MeshIn)
            | (Self::StartVertexLocation | Self::StartInstanceLocation, VertexIn) => Is::NotInSignature,
            _ => return None,
        })
    }

    /// The kind that an element of this name has at a point: a system value may be plain data there, or `Invalid`.
    pub(crate) fn at(self, point: SigPoint) -> Self {
        match self.interpretation(point) {
            None => Self::Invalid,
            Some(Interpretation::Arbitrary) => Self::Arbitrary,
            Some(_) => self,
        }
    }

    pub(crate) fn is_system_value(self) -> bool {
        !matches!(self, Self::Arbitrary | Self::Invalid)
    }

    pub(crate) fn is_depth(self) -> bool {
        (Self::Depth..=Self::DepthGreaterEqual).contains(&self)
    }

    /// The type that its elements must have, if it demands one.
    pub(crate) fn value_type(self) -> Option<SemanticType> {
        use ComponentType::*;
        const FLOATS: &[ComponentType] = &[F32, F16, SNormF16, UNormF16, SNormF32, UNormF32];
        const NARROW: &[ComponentType] = &[F32, F16, SNormF16, UNormF16, SNormF32, UNormF32, I1, I16, U16, I32, U32];
        let (name, components, columns): (_, &[_], _) = match self {
            _ if self.is_depth() => ("float", FLOATS, Some(1)),
            Self::Position => ("float4", FLOATS, Some(4)),
            Self::Barycentrics => ("float3", FLOATS, Some(3)),
            Self::ClipDistance | Self::CullDistance | Self::TessFactor | Self::InsideTessFactor => {
                ("floats", FLOATS, None)
            }
            Self::Target => ("numbers of at most 32 bits", NARROW, None),
            Self::Coverage | Self::InnerCoverage | Self::OutputControlPointId => ("uint", &[U32], Some(1)),
            Self::IsFrontFace => ("uint", &[U32, I32], Some(1)),
            Self::CullPrimitive => ("bool", &[I1], Some(1)),
            Self::RenderTargetArrayIndex
            | Self::ViewportArrayIndex
            | Self::VertexId
            | Self::PrimitiveId
            | Self::InstanceId
            | Self::GsInstanceId
            | Self::SampleIndex
            | Self::StencilRef
            | Self::ShadingRate => ("uint", &[U32, U16], Some(1)),
            _ => return None,
        };
        Some(SemanticType { name, components, columns })
    }

    /// The highest index that an element's first row may have.
    pub(crate) fn max_index(self) -> u32 {
        match self {
            Self::Arbitrary | Self::ClipDistance | Self::CullDistance => u32::MAX,
            Self::Target => 7,
            Self::Barycentrics => 1,
            _ => 0,
        }
    }

    /// Whether an element may have more than one row.
    pub(crate) fn allows_rows(self) -> bool {
        self.max_index() == u32::MAX || matches!(self, Self::TessFactor | Self::InsideTessFactor)
    }
}

/// What a system value demands of its element.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SemanticType {
    /// For messages.
    pub name: &'static str,
    pub components: &'static [ComponentType],
    pub columns: Option<u8>,
}

impl SemanticType {
    pub(crate) fn accepts(self, element: &SignatureElement) -> bool {
        self.components.contains(&element.component) && self.columns.is_none_or(|columns| columns == element.columns)
    }
}

/// How a semantic is passed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Interpretation {
    /// Plain data.
    Arbitrary,
    /// A value that the hardware reads or gives.
    System,
    /// A value that the hardware makes up if the stage before doesn't write it.
    Generated,
    ClipCull,
    TessFactor,
    /// A render target, whose row is its index.
    Target,
    /// It stands in the signature, without a register.
    NotPacked,
    /// It stands in the signature without a register, and an operation of its own reads it.
    Shadow,
    /// Only an operation of its own reads it.
    NotInSignature,
}

impl Interpretation {
    pub(crate) fn takes_register(self) -> bool {
        !matches!(self, Self::NotPacked | Self::Shadow | Self::NotInSignature)
    }
}

codes! {
    /// A signature of a stage, or the inputs that it has outside those. The numbers only order the rows.
    pub(crate) enum SigPoint {
        VertexIn = 0, "a vertex shader's input";
        VertexOut = 1, "a vertex shader's output";
        HullIn = 2, "a hull shader's input";
        HullOut = 3, "a hull shader's output";
        DomainIn = 4, "a domain shader's input";
        DomainOut = 5, "a domain shader's output";
        GeometryIn = 6, "a geometry shader's input";
        GeometryOut = 7, "a geometry shader's output";
        PixelIn = 8, "a pixel shader's input";
        PixelOut = 9, "a pixel shader's output";
        PatchOut = 10, "a hull shader's patch constants";
        PatchIn = 11, "a domain shader's patch constants";
        GroupIn = 12, "a compute or amplification shader's input";
        MeshIn = 13, "a mesh shader's input";
        MeshVertex = 14, "a mesh shader's vertex output";
        MeshPrimitive = 15, "a mesh shader's primitive output";
        HullSystem = 16, "a hull shader's input beside its patch";
        PatchSystem = 17, "a patch constant function's input beside its patches";
        GeometrySystem = 18, "a geometry shader's input beside its vertices";
    }
}

impl SigPoint {
    /// `None` if the stage has no such signature.
    pub(crate) fn of(stage: Stage, kind: SignatureKind) -> Option<Self> {
        let points: &[Self] = match stage {
            Stage::Vertex => &[Self::VertexIn, Self::VertexOut],
            Stage::Hull => &[Self::HullIn, Self::HullOut, Self::PatchOut],
            Stage::Domain => &[Self::DomainIn, Self::DomainOut, Self::PatchIn],
            Stage::Geometry => &[Self::GeometryIn, Self::GeometryOut],
            Stage::Pixel => &[Self::PixelIn, Self::PixelOut],
            Stage::Mesh => &[Self::MeshIn, Self::MeshVertex, Self::MeshPrimitive],
            Stage::Compute | Stage::Amplification | Stage::Node => &[Self::GroupIn],
            _ => &[],
        };
        points.get(kind as usize).copied()
    }

    /// Whether it lies between the vertex shader and the rasteriser, or is the pixel shader's input.
    pub(crate) fn is_varying(self) -> bool {
        (Self::VertexOut..=Self::PixelIn).contains(&self)
    }

    /// Whether its elements have an interpolation mode.
    pub(crate) fn interpolates(self) -> bool {
        self.is_varying() || matches!(self, Self::MeshVertex | Self::MeshPrimitive)
    }
}
