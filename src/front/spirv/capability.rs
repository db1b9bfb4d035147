//! The capabilities that Direct3D can honour.

use crate::diagnostic::Result;
use crate::diagnostic::table::{NoCapability, Raise};
use crate::spirv::grammar::Capability;
use crate::spirv::{Module, origin};

/// Refuses any other, used or not, since it may change what the rest of the module means.
pub(super) fn check(module: &Module) -> Result<()> {
    match module.capabilities.iter().find(|&&(capability, _)| !is_offered(capability)) {
        Some(&(capability, at)) => Err(NoCapability { capability: format!("{capability:?}") }.at(origin(at))),
        None => Ok(()),
    }
}

#[rustfmt::skip]
fn is_offered(capability: Capability) -> bool {
    use Capability::*;
    matches!(capability,
        // Stages, and what passes between them.
        Matrix | Shader | Linkage | Geometry | Tessellation | MeshShadingEXT | TessellationPointSize | GeometryPointSize
        | ClipDistance | CullDistance | GeometryStreams | TransformFeedback | MultiViewport | ShaderLayer
        | ShaderViewportIndex | ShaderViewportIndexLayerEXT | DrawParameters | DeviceGroup | MultiView
        // Fragments.
        | SampleRateShading | InterpolationFunction | DerivativeControl | DemoteToHelperInvocation | StencilExportEXT
        | FragmentShadingRateKHR | FragmentFullyCoveredEXT | FragmentBarycentricKHR | FragmentShaderPixelInterlockEXT
        | FragmentShaderSampleInterlockEXT | ComputeDerivativeGroupQuadsKHR | ComputeDerivativeGroupLinearKHR
        // Numbers.
        | Int8 | Int16 | Int64 | Float16 | Float64 | DenormPreserve | DenormFlushToZero | SignedZeroInfNanPreserve
        | RoundingModeRTE | FloatControls2 | FMAKHR | DotProduct | DotProductInputAll | DotProductInput4x8Bit
        | DotProductInput4x8BitPacked | ExpectAssumeKHR | ReplicatedCompositesEXT | UniformDecoration
        // Memory.
        | StorageBuffer8BitAccess | UniformAndStorageBuffer8BitAccess | StoragePushConstant8 | StorageBuffer16BitAccess
        | UniformAndStorageBuffer16BitAccess | StoragePushConstant16 | StorageInputOutput16
        | WorkgroupMemoryExplicitLayoutKHR | WorkgroupMemoryExplicitLayout8BitAccessKHR
        | WorkgroupMemoryExplicitLayout16BitAccessKHR | VariablePointers | VariablePointersStorageBuffer
        | VulkanMemoryModel | VulkanMemoryModelDeviceScope | Int64Atomics | AtomicFloat32AddEXT | AtomicFloat64AddEXT
        | AtomicFloat16AddEXT | AtomicFloat32MinMaxEXT | AtomicFloat64MinMaxEXT | AtomicFloat16MinMaxEXT
        // Images.
        | Sampled1D | Image1D | SampledBuffer | ImageBuffer | SampledCubeArray | ImageCubeArray | ImageMSArray
        | StorageImageMultisample | StorageImageExtendedFormats | StorageImageReadWithoutFormat
        | StorageImageWriteWithoutFormat | ImageQuery | ImageGatherExtended | InputAttachment | SparseResidency | MinLod
        | Int64ImageEXT
        // Arrays of descriptors.
        | RuntimeDescriptorArray | ShaderNonUniform | UniformBufferArrayDynamicIndexing
        | SampledImageArrayDynamicIndexing | StorageBufferArrayDynamicIndexing | StorageImageArrayDynamicIndexing
        | InputAttachmentArrayDynamicIndexing | UniformTexelBufferArrayDynamicIndexing
        | StorageTexelBufferArrayDynamicIndexing | UniformBufferArrayNonUniformIndexing
        | SampledImageArrayNonUniformIndexing | StorageBufferArrayNonUniformIndexing
        | StorageImageArrayNonUniformIndexing | InputAttachmentArrayNonUniformIndexing
        | UniformTexelBufferArrayNonUniformIndexing | StorageTexelBufferArrayNonUniformIndexing
        // Subgroups.
        | GroupNonUniform | GroupNonUniformVote | GroupNonUniformArithmetic | GroupNonUniformBallot
        | GroupNonUniformShuffle | GroupNonUniformShuffleRelative | GroupNonUniformClustered | GroupNonUniformQuad
        | GroupNonUniformRotateKHR | QuadControlKHR | SubgroupBallotKHR | SubgroupVoteKHR
        // DXC declares this one for plain reductions. A partitioned operation is refused where it stands.
        | GroupNonUniformPartitionedEXT
        // Rays.
        | RayTracingKHR | RayQueryKHR | RayTraversalPrimitiveCullingKHR
    )
}
