//! Resources: what they are, and where they are bound.

use std::ops::{Index, IndexMut};

use super::ComponentType;
use crate::codes::codes;
use crate::llvm::{ConstId, ConstKind, GlobalId, Module, Type, TypeId};

codes! {
    /// The class of a resource, and of its registers.
    #[derive(Default)]
    pub enum ResourceClass {
        #[default]
        Srv = 0, "SRV";
        Uav = 1, "UAV";
        CBuffer = 2, "CBuffer";
        Sampler = 3, "Sampler";
    }
}

impl ResourceClass {
    /// The letter of its registers in HLSL.
    pub fn letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
}

codes! {
    /// The shape of a resource.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum ResourceKind {
        #[default]
        Invalid = 0, "invalid";
        Texture1D = 1, "Texture1D";
        Texture2D = 2, "Texture2D";
        Texture2DMS = 3, "Texture2DMS";
        Texture3D = 4, "Texture3D";
        TextureCube = 5, "TextureCube";
        Texture1DArray = 6, "Texture1DArray";
        Texture2DArray = 7, "Texture2DArray";
        Texture2DMSArray = 8, "Texture2DMSArray";
        TextureCubeArray = 9, "TextureCubeArray";
        TypedBuffer = 10, "TypedBuffer";
        RawBuffer = 11, "RawBuffer";
        StructuredBuffer = 12, "StructuredBuffer";
        CBuffer = 13, "CBuffer";
        Sampler = 14, "Sampler";
        TBuffer = 15, "TBuffer";
        RTAccelerationStructure = 16, "RTAccelerationStructure";
        FeedbackTexture2D = 17, "FeedbackTexture2D";
        FeedbackTexture2DArray = 18, "FeedbackTexture2DArray";
    }
}

impl ResourceKind {
    /// How many coordinates address an element, with the array layer.
    pub(crate) fn coordinates(self) -> usize {
        match self {
            Self::TypedBuffer | Self::RawBuffer | Self::TBuffer => 1,
            Self::StructuredBuffer => 2,
            _ => self.gradients() + usize::from(self.is_array()),
        }
    }

    /// How many coordinates of a texture have derivatives: all but the array layer.
    pub(crate) fn gradients(self) -> usize {
        if self.is_cube() { 3 } else { self.offsets() }
    }

    /// How many texel offsets a texture takes.
    pub(crate) fn offsets(self) -> usize {
        match self {
            Self::Texture1D | Self::Texture1DArray => 1,
            Self::Texture2D | Self::Texture2DArray => 2,
            Self::Texture3D => 3,
            _ if self.is_multisampled() || self.is_feedback() => 2,
            _ => 0,
        }
    }

    /// A texture, but not one for sampler feedback.
    pub(crate) fn is_texture(self) -> bool {
        (Self::Texture1D..=Self::TextureCubeArray).contains(&self)
    }

    /// Whether its elements have a component type.
    pub(crate) fn is_typed(self) -> bool {
        self.is_texture() || self == Self::TypedBuffer
    }

    /// Whether it holds variables in rows of 16 bytes.
    pub(crate) fn has_variables(self) -> bool {
        matches!(self, Self::CBuffer | Self::TBuffer)
    }

    pub(crate) fn is_raw_or_structured(self) -> bool {
        matches!(self, Self::RawBuffer | Self::StructuredBuffer)
    }

    pub(crate) fn is_array(self) -> bool {
        (Self::Texture1DArray..=Self::TextureCubeArray).contains(&self) || self == Self::FeedbackTexture2DArray
    }

    pub(crate) fn is_cube(self) -> bool {
        matches!(self, Self::TextureCube | Self::TextureCubeArray)
    }

    pub(crate) fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    pub(crate) fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }
}

codes! {
    #[derive(Default)]
    pub(crate) enum SamplerKind {
        #[default]
        Default = 0, "default";
        Comparison = 1, "comparison";
        Mono = 2, "mono";
        Invalid = 3, "invalid";
    }
}

codes! {
    #[derive(Default)]
    pub(crate) enum FeedbackKind {
        #[default]
        MinMip = 0, "MinMip";
        MipRegionUsed = 1, "MipRegionUsed";
        Invalid = 2, "invalid";
    }
}

/// What a resource is, wherever it is bound. Fields that its kind lacks keep their defaults.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ResourceType {
    pub class: ResourceClass,
    pub kind: ResourceKind,
    /// Of a typed resource.
    pub element: ComponentType,
    /// How many of `element` a texel has.
    pub components: u8,
    /// Of a multisampled texture; 0 if the shader does not say.
    pub sample_count: u32,
    /// Of a structured buffer, in bytes.
    pub stride: u32,
    /// The base-2 logarithm of a structured buffer's alignment; 0 if unknown.
    pub align_log2: u8,
    /// Of a constant buffer, in bytes.
    pub size: u32,
    pub sampler: SamplerKind,
    pub feedback: FeedbackKind,
    pub has_counter: bool,
    pub globally_coherent: bool,
    pub reorder_coherent: bool,
    pub rasterizer_ordered: bool,
}

/// The bits of an annotation's first word, above the kind and the alignment.
const IS_UAV: u32 = 1 << 12;
const IS_ORDERED: u32 = 1 << 13;
const IS_GLOBALLY_COHERENT: u32 = 1 << 14;
const COMPARES_OR_COUNTS: u32 = 1 << 15;
const IS_REORDER_COHERENT: u32 = 1 << 16;

impl ResourceType {
    /// What HLSL puts before the name of its kind.
    pub(crate) fn access_prefix(self) -> &'static str {
        match self.class {
            ResourceClass::Uav if self.kind.is_feedback() => "",
            ResourceClass::Uav if self.rasterizer_ordered => "RasterizerOrdered",
            ResourceClass::Uav => "RW",
            _ => "",
        }
    }

    /// The two words that `AnnotateHandle` takes.
    pub(crate) fn to_words(self) -> [u32; 2] {
        let bits = [
            (IS_UAV, self.class == ResourceClass::Uav),
            (IS_ORDERED, self.rasterizer_ordered),
            (IS_GLOBALLY_COHERENT, self.globally_coherent),
            (COMPARES_OR_COUNTS, self.has_counter || self.sampler == SamplerKind::Comparison),
            (IS_REORDER_COHERENT, self.reorder_coherent),
        ];
        let bits: u32 = bits.iter().filter(|bit| bit.1).map(|bit| bit.0).sum();
        let details = match self.kind {
            ResourceKind::StructuredBuffer => self.stride,
            ResourceKind::CBuffer | ResourceKind::TBuffer => self.size,
            kind if kind.is_feedback() => self.feedback.code(),
            kind if kind.is_typed() => {
                u32::from_le_bytes([self.element as u8, self.components, self.sample_count as u8, 0])
            }
            _ => 0,
        };
        [self.kind.code() | u32::from(self.align_log2 & 0xF) << 8 | bits, details]
    }

    pub(crate) fn from_words([basics, details]: [u32; 2]) -> Self {
        let has = |bit| basics & bit != 0;
        let kind = ResourceKind::from_code((basics & 0xFF).into()).unwrap_or_default();
        let mut ty = Self {
            class: match kind {
                _ if has(IS_UAV) => ResourceClass::Uav,
                ResourceKind::CBuffer => ResourceClass::CBuffer,
                ResourceKind::Sampler => ResourceClass::Sampler,
                _ => ResourceClass::Srv,
            },
            kind,
            align_log2: (basics >> 8 & 0xF) as u8,
            has_counter: has(COMPARES_OR_COUNTS) && kind != ResourceKind::Sampler,
            globally_coherent: has(IS_GLOBALLY_COHERENT),
            reorder_coherent: has(IS_REORDER_COHERENT),
            rasterizer_ordered: has(IS_ORDERED),
            ..Self::default()
        };
        let [first, components, samples, _] = details.to_le_bytes();
        match kind {
            ResourceKind::Sampler if has(COMPARES_OR_COUNTS) => ty.sampler = SamplerKind::Comparison,
            ResourceKind::StructuredBuffer => ty.stride = details,
            ResourceKind::CBuffer | ResourceKind::TBuffer => ty.size = details,
            _ if kind.is_feedback() => {
                ty.feedback = FeedbackKind::from_code(first.into()).unwrap_or(FeedbackKind::Invalid)
            }
            _ if kind.is_typed() => {
                ty.element = ComponentType::from_code(first.into()).unwrap_or_default();
                ty.components = components;
                ty.sample_count = samples.into();
            }
            _ => {}
        }
        ty
    }
}

/// A range of registers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Resource {
    /// In a valid module, its position among the resources of its class.
    pub id: u32,
    pub name: String,
    /// A pointer to its struct, or to an array of them: a global in a library, `undef` elsewhere.
    pub symbol: Option<ConstId>,
    pub space: u32,
    pub lower_bound: u32,
    /// [`Resource::UNBOUNDED`] for an array without end.
    pub range_size: u32,
    pub ty: ResourceType,
    pub has_atomic64_use: bool,
}

impl Resource {
    pub(crate) const UNBOUNDED: u32 = u32::MAX;
    /// The register, or the space, that a library has not chosen.
    pub(crate) const UNBOUND: u32 = u32::MAX;

    /// The variable behind the symbol, in a library.
    pub(crate) fn variable(&self, module: &Module) -> Option<GlobalId> {
        let symbol = self.symbol?;
        let address = if let ConstKind::Cast { value, .. } = module[symbol].kind { value } else { symbol };
        if let ConstKind::Global(global) = module[address].kind { Some(global) } else { None }
    }

    /// What the symbol points to: the resource's struct, or arrays of it.
    pub(crate) fn declared_type(&self, module: &Module) -> Option<TypeId> {
        if let Type::Pointer { pointee, .. } = module[module[self.symbol?].ty] { pointee } else { None }
    }

    /// The first field of its struct, which is the type of a texel or a structured buffer's element.
    pub(crate) fn element_type(&self, module: &Module) -> Option<TypeId> {
        let mut ty = self.declared_type(module)?;
        while let Type::Array { element, .. } = module[ty] {
            ty = element;
        }
        module.types.fields(ty)?.first().copied()
    }

    /// The last register of the range.
    pub(crate) fn upper_bound(&self) -> u32 {
        match self.range_size {
            Self::UNBOUNDED => u32::MAX,
            size => self.lower_bound.wrapping_add(size).wrapping_sub(1),
        }
    }
}

/// A program's resources, in one list for each class: `resources[ResourceClass::Uav]`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Resources([Vec<Resource>; 4]);

impl Resources {
    /// Appends a resource to its class, and gives it the id that it returns.
    pub(crate) fn add(&mut self, resource: Resource) -> u32 {
        let list = &mut self[resource.ty.class];
        let id = list.len() as u32;
        list.push(Resource { id, ..resource });
        id
    }

    /// All of them in the order of the container's parts: constant buffers, samplers, SRVs, UAVs.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Resource> + Clone {
        use ResourceClass::*;
        [CBuffer, Sampler, Srv, Uav].into_iter().flat_map(|class| &self[class])
    }

    pub(crate) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Resource> {
        let [srvs, uavs, buffers, samplers] = &mut self.0;
        [buffers, samplers, srvs, uavs].into_iter().flatten()
    }

    pub(crate) fn len(&self) -> usize {
        self.0.iter().map(Vec::len).sum()
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl Index<ResourceClass> for Resources {
    type Output = Vec<Resource>;

    fn index(&self, class: ResourceClass) -> &Vec<Resource> {
        &self.0[class as usize]
    }
}

impl IndexMut<ResourceClass> for Resources {
    fn index_mut(&mut self, class: ResourceClass) -> &mut Vec<Resource> {
        &mut self.0[class as usize]
    }
}
