//! What WGSL and wgpu predeclare, as tables.

mod extension;
mod functions;
mod table;
mod values;
mod words;

pub(super) use extension::{Extension, Extensions, LANGUAGE_EXTENSIONS};
pub(super) use functions::{
    Action, BufferFunction, Builtin, Class, Family, MemoryFunction, Pattern, RayFunction, Sampling, TextureFunction,
    Unavailable,
};
pub(super) use values::{BuiltInValue, Holds, Port, Stages};
pub(super) use words::{ACCESS_MODES, ADDRESS_SPACES, Generator, TEXEL_FORMATS, Word, word};
