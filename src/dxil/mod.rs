//! The DXIL format: its vocabulary as tables, and the [`Program`] that a module's metadata describes.

mod analysis;
mod attachment;
mod complete;
mod component;
mod data_type;
mod declare;
mod demangle;
mod denormals;
mod flags;
pub(crate) mod limits;
mod memory;
mod metadata;
mod op;
mod operand;
mod payload;
mod program;
mod resource;
mod rule;
mod signature;
mod stage;
mod subobject;
mod symbol;
#[cfg(test)]
mod tests;

pub(crate) use analysis::*;
pub(crate) use attachment::*;
pub(crate) use complete::{complete, reflected_metadata};
pub use component::ComponentType;
pub(crate) use data_type::*;
pub(crate) use declare::*;
pub(crate) use demangle::{Demangled, demangle};
pub(crate) use denormals::Denormals;
pub(crate) use flags::*;
pub(crate) use limits::{CLIP_CULL_ROWS, MAX_SEMANTIC_LEN, SIGNATURE_ROWS, STREAMS};
pub(crate) use memory::*;
pub(crate) use metadata::{
    COUNTERS, Content, HOST_LAYOUT, PRODUCER, RESOURCES, SHADER_MODEL, TYPES as TYPE_ANNOTATIONS, VERSION,
    VIEW_ID_STATE, annotation_tag, field_tag, matrix_order, read_contents, read_counters, read_producer, struct_name,
};
pub(crate) use metadata::{
    ENTRY_POINTS, Fault, FieldAnnotation, MOVED_TO_PARTS, NAMED_METADATA, SOURCE_CONTENTS, SOURCE_METADATA,
    StructAnnotations, VALIDATOR_VERSION, entry_tag, is_finished, read_annotations, read_payloads, root_signature,
    write_payloads,
};
pub use op::OperationSummary;
pub(crate) use op::*;
pub(crate) use operand::*;
pub(crate) use payload::PayloadAccess;
pub(crate) use program::*;
pub(crate) use resource::*;
pub use resource::{ResourceClass, ResourceKind};
pub(crate) use rule::*;
pub use signature::InterpolationMode;
pub(crate) use signature::*;
pub(crate) use stage::*;
pub use stage::{MeshTopology, PrimitiveTopology, TessellatorDomain, TessellatorOutput, TessellatorPartitioning};
pub(crate) use subobject::*;
pub(crate) use symbol::*;
