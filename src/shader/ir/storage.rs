//! What pointers and handles lead to: variables and resources.

use std::ops::Range;

use super::{Declared, HostTypeId, SignatureVariableId, Ty};
use crate::arena::ids;
use crate::diagnostic::Origin;
use crate::dxil;

ids! {
    SlotId;
    ResourceId;
}

/// Where a variable lives: its address space.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Home {
    /// One function's own memory. Outside libraries, that includes private globals.
    Local,
    /// A thread's memory that the functions of a library share.
    Private,
    /// A table that nothing writes.
    Constant,
    /// The memory of a thread group.
    Shared,
    /// Group memory that `DispatchMesh` hands on.
    TaskPayload,
    /// What a mesh shader receives of that.
    MeshPayload,
    /// A stage's inputs or outputs. The builder makes an operation of each access, so none is left.
    Signature(SignatureVariableId),
    /// All of a node's records of one type, of which `Kind::Element` picks one. The slot must be declared.
    Record(RecordAccess),
    /// What the function's parameter with this number points to. The slot must be declared.
    Argument(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RecordAccess {
    Read,
    Write,
    /// Other groups write the record meanwhile.
    Coherent,
}

/// What a slot holds when its function starts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Initial {
    Undefined,
    /// These bytes, little-endian, and zeros after them.
    Bytes(Vec<u8>),
}

impl Initial {
    pub(crate) const ZERO: Self = Self::Bytes(Vec::new());

    /// Zeros become [`Self::ZERO`], from which loads fold. A table of zeros can crash lavapipe behind dxil-spirv.
    pub(crate) fn new(content: Vec<u8>) -> Self {
        if content.iter().all(|&byte| byte == 0) { Self::ZERO } else { Self::Bytes(content) }
    }

    /// The number that `bytes` bytes at `offset` spell.
    pub(crate) fn read(&self, offset: u32, bytes: u32) -> Option<u64> {
        let Self::Bytes(content) = self else { return None };
        Some(read_number(content, offset, bytes))
    }
}

/// The little-endian number at `offset`, with zeros past the end of `content`.
pub(crate) fn read_number(content: &[u8], offset: u32, bytes: u32) -> u64 {
    let found = content.iter().skip(offset as usize).take(bytes as usize);
    found.rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

/// A variable seen as rows of one length, each of which has the same parts.
#[derive(Clone, Debug)]
pub(crate) struct Rows {
    pub bytes: u32,
    /// The bytes of each part within its row, in order.
    pub parts: Vec<Range<u32>>,
}

/// A variable, like LLVM's `alloca` or global: bytes that get an element type only once all accesses are known.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    pub home: Home,
    pub bytes: u32,
    pub initial: Initial,
    /// Set for a slot that the format exposes: a ray payload, or an argument of an export or of an external function.
    pub declared: Option<Box<Declared>>,
    /// Whether it is declared only so that model 6.9 can move its vectors whole, and so may become values or a table.
    pub only_keeps_vectors: bool,
    /// The members of the struct that it is, or is an array of. The front end promises that a computed index either steps
    /// by whole rows or stays within its member.
    pub members: Option<Box<Rows>>,
    /// The type of the array that the slot becomes. `legalise` chooses it.
    pub element: Ty,
    /// The name under which other libraries see it. Without one it is internal.
    pub exported_as: Option<Box<[u8]>>,
}

impl Slot {
    pub(crate) fn new(home: Home, bytes: u32) -> Self {
        Self {
            home,
            bytes,
            initial: Initial::Undefined,
            declared: None,
            only_keeps_vectors: false,
            members: None,
            element: Ty::I32,
            exported_as: None,
        }
    }

    /// The length of the array that the slot becomes.
    pub(crate) fn elements(&self) -> u32 {
        self.bytes.div_ceil(self.element.bytes()).max(1)
    }

    /// Whether other threads may write it.
    pub(crate) fn is_shared(&self) -> bool {
        matches!(self.home, Home::Shared | Home::TaskPayload)
    }

    /// Whether its address may be an operand of an operation or of a call.
    pub(crate) fn is_exposed(&self) -> bool {
        (self.declared.is_some() && !self.only_keeps_vectors) || self.home == Home::TaskPayload
    }
}

/// How a resource gets its registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Placement {
    /// At its lower bound.
    Fixed,
    /// At the lowest free range of its class and space, after the fixed ones, in the order of this number.
    Implicit(u32),
    /// Nowhere: its handle's index is into a descriptor heap.
    Heap,
    /// Nowhere either: it is what the caller passes for the function's parameter with this number.
    Parameter(u32),
}

impl Placement {
    pub(crate) fn has_registers(self) -> bool {
        matches!(self, Self::Fixed | Self::Implicit(_))
    }
}

/// What a resource is to the application.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// The source knows it by its name and its register.
    Register,
    /// The source knows it by these numbers.
    Binding {
        group: u32,
        binding: u32,
    },
    /// They are also called push constants.
    Immediates,
    RuntimeData,
    /// A convention needs it, and this names it.
    Helper(&'static str),
}

/// A resource that the shader may use. One that no surviving instruction uses is left out.
///
/// `legalise` fills in the id, the counter, and that a sampler compares.
#[derive(Clone, Debug)]
pub(crate) struct Resource {
    pub binding: dxil::Resource,
    pub placement: Placement,
    /// The name of its variable in a library. Without one, that is made from its own name. In a pipeline, its name
    /// with the namespaces around it.
    pub symbol: Option<String>,
    pub origin: Origin,
    /// Orders the ids of a class, and so what reflection lists. Among equals, the registers do.
    pub rank: u32,
    /// For reflection: a structured buffer's element, or a struct of the variables of a constant or texture buffer.
    pub content: Option<dxil::DataTypeId>,
    /// For reflection too: those of its declaration, from the outside in. If empty, the range is one array or one resource.
    pub array_lengths: Vec<u32>,
    pub purpose: Purpose,
    /// The content of a buffer of WGSL or SPIR-V, in a pipeline.
    pub host_type: Option<HostTypeId>,
}

impl Resource {
    /// Whether it has one register, so that its handles need no index.
    pub(crate) fn is_single(&self) -> bool {
        self.binding.range_size == 1 && self.placement != Placement::Heap
    }

    /// Whether its type is valid only with native 16-bit types.
    pub(crate) fn has_16_bit_data(&self) -> bool {
        let ty = &self.binding.ty;
        ty.element.is_16_bit() || ty.kind == dxil::ResourceKind::StructuredBuffer && ty.stride % 4 == 2
    }

    /// The largest index that a handle may have.
    pub(crate) fn last_index(&self) -> u32 {
        match self.placement {
            Placement::Heap => u32::MAX,
            Placement::Implicit(_) => self.binding.range_size.saturating_sub(1),
            _ => self.binding.range_size.min(u32::MAX - self.binding.lower_bound).saturating_sub(1),
        }
    }
}

/// What a pointer or handle leads into.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Root {
    Slot(SlotId),
    Resource(ResourceId),
}

impl Root {
    /// What stands for it at run time. It is never 0.
    pub(crate) fn number(self) -> u32 {
        match self {
            Self::Slot(slot) => 2 * slot.index() as u32 + 1,
            Self::Resource(resource) => 2 * resource.index() as u32 + 2,
        }
    }
}
