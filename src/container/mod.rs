//! The container that Direct3D loads: its frame, its digest, and each of its parts.

mod bytes;
mod compiler_version;
pub(crate) mod debug;
mod digest;
mod frame;
pub(crate) mod names;
mod package;
pub(crate) mod pdb;
pub(crate) mod pipeline_state;
mod program;
pub(crate) mod root_signature;
mod runtime_data;
pub(crate) mod signature;
#[cfg(feature = "dxc")]
pub(crate) mod source_info;

#[cfg(feature = "dxc")]
pub use compiler_version::CompilerVersion;
pub(crate) use compiler_version::is_version_part;
pub use digest::DigestState;
pub(crate) use frame::{Container, Writer, is_container};
pub use frame::{Part, PartCode};
pub(crate) use package::{Extras, check_root_signature, described_parts, package, write_described};
pub(crate) use program::ProgramPart;
pub(crate) use root_signature::RootSignature;
pub(crate) use runtime_data::{read_functions, read_subobjects};
