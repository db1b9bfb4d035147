//! A [`Program`](super::Program) as a module's named metadata, and back.

mod annotations;
mod contents;
mod names;
mod node;
mod payloads;
mod read;
mod reader;
mod statistics;
mod write;

pub(crate) use annotations::{FieldAnnotation, StructAnnotations, read_annotations};
pub(crate) use contents::{Content, read_contents};
pub(crate) use payloads::{read_payloads, write_payloads};
pub(crate) use read::root_signature;
pub(crate) use reader::Fault;
pub(crate) use statistics::{read_counters, read_producer};
pub(super) use write::write;

use crate::llvm::{Dialect, Module};

/// Says which compiler wrote the module.
pub(crate) const PRODUCER: &str = "llvm.ident";
pub(crate) const VERSION: &str = "dx.version";
pub(crate) const VALIDATOR_VERSION: &str = "dx.valver";
pub(crate) const SHADER_MODEL: &str = "dx.shaderModel";
pub(crate) const RESOURCES: &str = "dx.resources";
pub(crate) const VIEW_ID_STATE: &str = "dx.viewIdState";
const SUBOBJECTS: &str = "dx.subobjects";
pub(crate) const ENTRY_POINTS: &str = "dx.entryPoints";
const ROOT_SIGNATURE: &str = "dx.rootSignature";
pub(crate) const TYPES: &str = "dx.typeAnnotations";
pub(crate) const COUNTERS: &str = "dx.counters";
const PAYLOADS: &str = "dx.dxrPayloadAnnotations";

/// All of DXIL's own named metadata that a container's module may have.
pub(crate) const NAMED_METADATA: [&str; 8] =
    [VERSION, VALIDATOR_VERSION, SHADER_MODEL, ENTRY_POINTS, RESOURCES, TYPES, VIEW_ID_STATE, PAYLOADS];

/// Prefixes of the named metadata that only `ILDB` keeps, beside that of LLVM's debug info.
pub(crate) const SOURCE_METADATA: [&str; 2] = ["dx.source.", "dx.binding.table"];

/// The name and the text of each source file.
pub(crate) const SOURCE_CONTENTS: &str = "dx.source.contents";

/// What a listing may hold, but a container keeps in other parts than the module's.
pub(crate) const MOVED_TO_PARTS: [&str; 2] = [ROOT_SIGNATURE, SUBOBJECTS];

/// Starts the name of a struct whose fields are spelt as they lie in a buffer, such as a matrix by its columns.
pub(crate) const HOST_LAYOUT: &str = "hostlayout.";

/// What the source calls the struct of this name. LLVM tells structs of one name apart by a number after a dot.
pub(crate) fn struct_name(name: &str) -> &str {
    let prefixes = ["dx.alignment.legacy.", HOST_LAYOUT, "struct.", "class."];
    let name = prefixes.iter().fold(name, |name, prefix| name.strip_prefix(prefix).unwrap_or(name));
    name.trim_end_matches(|letter: char| letter.is_ascii_digit()).strip_suffix('.').unwrap_or(name)
}

/// Whether a module is DXIL, and not just in its dialect of LLVM.
pub(crate) fn is_finished(module: &Module) -> bool {
    module.dialect == Dialect::Dxil && !module.named_metadata(ENTRY_POINTS).is_empty()
}

/// Optional properties stand in lists in which a tag precedes each value.
macro_rules! tags {
    ($($list:ident { $($name:ident = $tag:literal),* })*) => {
        $(pub(crate) mod $list { $(pub const $name: u32 = $tag;)* })*
    };
}

tags! {
    entry_tag {
        FLAGS = 0, GEOMETRY = 1, DOMAIN = 2, HULL = 3, THREADS = 4, AUTO_BINDING_SPACE = 5, PAYLOAD_SIZE = 6,
        ATTRIBUTE_SIZE = 7, STAGE = 8, MESH = 9, AMPLIFICATION = 10, WAVE_SIZE = 11, ROOT_SIGNATURE = 12,
        NODE_LAUNCH = 13, NODE_IS_PROGRAM_ENTRY = 14, NODE_ID = 15, NODE_ROOT_TABLE = 16, NODE_SHARES_INPUT = 17,
        NODE_GRID = 18, NODE_RECURSION = 19, NODE_INPUTS = 20, NODE_OUTPUTS = 21, NODE_MAX_GRID = 22, WAVE_RANGE = 23
    }
    resource_tag { ELEMENT = 0, STRIDE = 1, FEEDBACK = 2, ATOMIC64 = 3, REORDER_COHERENT = 4 }
    cbuffer_tag { IS_TBUFFER = 0 }
    element_tag { STREAM = 0, SYMBOL = 1, DYNAMIC_MASK = 2, USAGE_MASK = 3 }
    node_io_tag { OUTPUT_ID = 0, FLAGS = 1, RECORD = 2, MAX_RECORDS = 3, SHARED_WITH = 4, ARRAY_SIZE = 5, SPARSE = 6 }
    annotation_tag { STRUCTS = 0, FUNCTIONS = 1 }
    template_tag { ARGUMENTS = 0, TYPE = 0, INTEGER = 1 }
    field_tag {
        PAYLOAD_ACCESS = 0, MATRIX = 2, OFFSET = 3, SEMANTIC = 4, INTERPOLATION = 5, NAME = 6, COMPONENT = 7, PRECISE = 8,
        IS_USED = 9, RESOURCE = 10, BIT_FIELDS = 11, BIT_WIDTH = 12, VECTOR_SIZE = 13
    }
    matrix_order { ROW_MAJOR = 1, COLUMN_MAJOR = 2 }
    record_tag { SIZE = 0, DISPATCH_GRID = 1, ALIGNMENT = 2 }
}
