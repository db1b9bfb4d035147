//! Resources: what they are, and where they are bound.

use std::ops::{Index, IndexMut};

use super::ComponentType;
use crate::codes::codes;
use crate::llvm::ConstId;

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
