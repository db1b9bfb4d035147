//! Direct3D 12's reflection interfaces, over [`dixel::reflect`].
//!
//! Programs have been written against DXC's answers, so these are the same, odd ones too. Each oddity is noted where it
//! is made. An object is complete when it is created and never changes, so threads may share it.
//!
//! Buffers, variables, types and functions count no references. They live as long as the shader or library that gave them
//! out. Asking for one that is not there gives one of `invalid`, whose `GetDesc` fails.

mod binding;
mod buffer;
mod container;
mod invalid;
mod library;
mod resources;
mod shader;
mod signature;
mod types;

use std::ffi::{CString, c_void};

pub use container::ContainerReflection;

use self::library::Library;
use self::shader::Shader;
use crate::com::{Error, Guid, Object, Result};

/// An interface without `IUnknown`.
type Pointer = *const c_void;

/// `D3D_SHADER_REQUIRES_EARLY_DEPTH_STENCIL`. Among a container's features, this bit means something else.
const EARLY_DEPTH_STENCIL: u64 = 2;

/// `data` is a PDB, or whatever [`dixel::reflect`] takes.
pub fn create(data: &[u8], id: &Guid) -> Result<Object> {
    let in_pdb = container_in_pdb(data);
    let data = in_pdb.as_deref().unwrap_or(data);
    let reflection = dixel::reflect(data).map_err(|_| Error::INVALID_ARGUMENT)?;
    let info = reflection.shader.ok_or(Error::MISSING_PART)?;
    let object = match &info.entry_points[..] {
        [entry] if info.stage != dixel::Stage::Library => Object::new(Shader::new(&info, entry)),
        _ => Object::new(Library::new(&info)),
    };
    object.query(id)
}

fn container_in_pdb(data: &[u8]) -> Option<Vec<u8>> {
    dixel::read_debug_file(data).ok().filter(|opened| opened.id.is_some()).map(|opened| opened.container)
}

/// A name ends at its first zero.
fn c_string(text: &str) -> CString {
    CString::new(text.split('\0').next().unwrap_or_default()).unwrap_or_default()
}

/// As `D3D12_SHVER_GET_TYPE` and its kin take it apart.
fn version(stage: dixel::Stage, model: dixel::ShaderModel) -> u32 {
    (stage as u32) << 16 | model.major << 4 | model.minor
}

fn required_flags(features: u64, early_depth_stencil: bool) -> u64 {
    features & !EARLY_DEPTH_STENCIL | if early_depth_stencil { EARLY_DEPTH_STENCIL } else { 0 }
}
