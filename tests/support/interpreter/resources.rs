//! The buffers that a test binds, and the handles by which a shader names them.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use super::Result;

pub type Resources = BTreeMap<Register, Buffer>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Buffer {
    pub bytes: Vec<u8>,
    /// The hidden counter of a structured buffer.
    pub counter: u32,
}

impl From<Vec<u8>> for Buffer {
    fn from(bytes: Vec<u8>) -> Self {
        Self { bytes, counter: 0 }
    }
}

/// Where a resource is bound. It is written `u0`, `t3,space1` or `heap5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Register {
    pub class: Class,
    pub space: u32,
    pub number: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    ShaderResource,
    UnorderedAccess,
    Constants,
    Sampler,
    /// A place in the descriptor heap, which model 6.6 indexes directly.
    Heap,
    /// No resources, but what a test gives to a library's function, what it says of the ray, and what the function tells.
    Given,
    Ray,
    Told,
}

impl Class {
    /// The classes that have registers, in DXIL's numbering.
    pub const BOUND: [Class; 4] = [Class::ShaderResource, Class::UnorderedAccess, Class::Constants, Class::Sampler];

    fn prefix(self) -> &'static str {
        match self {
            Class::ShaderResource => "t",
            Class::UnorderedAccess => "u",
            Class::Constants => "b",
            Class::Sampler => "s",
            Class::Heap => "heap",
            Class::Given => "given",
            Class::Ray => "ray",
            Class::Told => "told",
        }
    }
}

impl FromStr for Register {
    type Err = String;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(class) = [Class::Given, Class::Ray, Class::Told].into_iter().find(|class| class.prefix() == text) {
            return Ok(Register { class, space: 0, number: 0 });
        }
        let (name, space) = text.split_once(",space").unwrap_or((text, "0"));
        let in_class = |class: Class| {
            let number = name.strip_prefix(class.prefix())?.parse().ok()?;
            Some(Register { class, space: space.parse().ok()?, number })
        };
        let register = Class::BOUND.into_iter().chain([Class::Heap]).find_map(in_class);
        register.ok_or_else(|| format!("`{text}` is not a register, such as `u0` or `t1,space2`"))
    }
}

impl fmt::Display for Register {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", self.class.prefix(), self.number)?;
        if self.space == 0 { Ok(()) } else { write!(f, ",space{}", self.space) }
    }
}

/// The registers of one resource in the metadata, or of one array of them.
pub struct Range {
    /// Counts within its class.
    pub id: u64,
    pub first: Register,
    /// `u32::MAX` if the array has no bound.
    pub count: u32,
    pub view: View,
    /// In a library.
    pub variable: Option<ResourceVariable>,
}

#[derive(Clone, Copy)]
pub struct ResourceVariable {
    /// An index into `Module::variables`.
    pub index: usize,
    pub element_bytes: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Handle {
    pub register: Register,
    pub view: View,
    /// From model 6.6 on, a handle cannot be used until it has been through `AnnotateHandle`.
    pub needs_annotation: bool,
}

/// How the bytes of a buffer are addressed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum View {
    Raw,
    Structured {
        stride: u64,
    },
    /// The format is taken to be the declared element type, so nothing is converted.
    Typed {
        texel_bytes: u64,
    },
    Constants,
    /// A texture, a sampler, an acceleration structure, or a place in the heap that is not yet annotated.
    Other,
}

impl View {
    /// From DXIL's number for the kind of resource. Only the size that this kind has is asked for.
    pub fn new(
        kind: u64,
        stride: impl FnOnce() -> Result<u64>,
        texel_bytes: impl FnOnce() -> Result<u64>,
    ) -> Result<View> {
        Ok(match kind {
            10 => View::Typed { texel_bytes: texel_bytes()? },
            11 => View::Raw,
            12 => View::Structured { stride: stride()? },
            13 => View::Constants,
            _ => View::Other,
        })
    }
}
