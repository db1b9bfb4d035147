//! Variables, functions and constant buffers, with what the source says of their bindings.

use super::{ExprId, Norm, Parent, StmtId, TypeId};
use crate::arena::{List, Run, ids};
use crate::hlsl::{MatrixOrder, Position, Symbol};

ids! {
    VariableId;
    FunctionId;
    UniformBlockId;
}

bitflags::bitflags! {
    /// The keywords beside a type. In the tree, every matrix has exactly one of the two orders.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Modifiers: u64 {
        const CONST = 1;
        const STATIC = 1 << 1;
        const EXTERN = 1 << 2;
        const UNIFORM = 1 << 3;
        const GROUPSHARED = 1 << 4;
        const SHARED = 1 << 5;
        const VOLATILE = 1 << 6;
        const PRECISE = 1 << 7;
        const ROW_MAJOR = 1 << 8;
        const COLUMN_MAJOR = 1 << 9;
        const SNORM = 1 << 10;
        const UNORM = 1 << 11;
        const GLOBALLYCOHERENT = 1 << 12;
        const IN = 1 << 13;
        const OUT = 1 << 14;
        const LINEAR = 1 << 15;
        const CENTROID = 1 << 16;
        const NOINTERPOLATION = 1 << 17;
        const NOPERSPECTIVE = 1 << 18;
        const SAMPLE = 1 << 19;
        const CENTER = 1 << 20;
        const INLINE = 1 << 21;
        const EXPORT = 1 << 22;
        const TYPEDEF = 1 << 23;
        const REORDERCOHERENT = 1 << 24;
        /// No keyword: the order is that of `#pragma pack_matrix`, so a keyword may still say the other.
        const ORDER_BY_PRAGMA = 1 << 25;
        const POINT = 1 << 40;
        const LINE = 1 << 41;
        const TRIANGLE = 1 << 42;
        const LINEADJ = 1 << 43;
        const TRIANGLEADJ = 1 << 44;
        const VERTICES = 1 << 45;
        const PRIMITIVES = 1 << 46;
        const INDICES = 1 << 47;
        const PAYLOAD = 1 << 48;
    }
}

impl Modifiers {
    pub(crate) const ORDER: Self = Self::ROW_MAJOR.union(Self::COLUMN_MAJOR);
    pub(crate) const NORM: Self = Self::SNORM.union(Self::UNORM);
    pub(crate) const COHERENCE: Self = Self::GLOBALLYCOHERENT.union(Self::REORDERCOHERENT);
    pub(crate) const DIRECTION: Self = Self::IN.union(Self::OUT);
    pub(crate) const INTERPOLATION: Self = Self::LINEAR
        .union(Self::CENTROID)
        .union(Self::NOINTERPOLATION)
        .union(Self::NOPERSPECTIVE)
        .union(Self::SAMPLE)
        .union(Self::CENTER);
    pub(crate) const MESH_OUTPUT: Self = Self::VERTICES.union(Self::PRIMITIVES).union(Self::INDICES);
    /// What a parameter of a geometry or mesh shader is for: those from `POINT` to `PAYLOAD`.
    pub(crate) const ROLE: Self = Self::from_bits_retain(2 * Self::PAYLOAD.bits() - Self::POINT.bits());
    /// Those that are part of a type, so that a typedef keeps them.
    pub(crate) const OF_TYPES: Self =
        Self::CONST.union(Self::ORDER).union(Self::NORM).union(Self::COHERENCE).union(Self::ORDER_BY_PRAGMA);

    /// The keyword of the first.
    pub(crate) fn keyword(self) -> &'static str {
        const KEYWORDS: [&str; 25] = [
            "const",
            "static",
            "extern",
            "uniform",
            "groupshared",
            "shared",
            "volatile",
            "precise",
            "row_major",
            "column_major",
            "snorm",
            "unorm",
            "globallycoherent",
            "in",
            "out",
            "linear",
            "centroid",
            "nointerpolation",
            "noperspective",
            "sample",
            "center",
            "inline",
            "export",
            "typedef",
            "reordercoherent",
        ];
        const ROLES: [&str; 9] =
            ["point", "line", "triangle", "lineadj", "triangleadj", "vertices", "primitives", "indices", "payload"];
        let first = self.bits().trailing_zeros();
        let role = first.checked_sub(Self::POINT.bits().ilog2()).and_then(|role| ROLES.get(role as usize));
        role.or(KEYWORDS.get(first as usize)).unwrap_or(&"")
    }

    pub(crate) fn norm(self) -> Option<Norm> {
        match self & Self::NORM {
            Self::SNORM => Some(Norm::Signed),
            Self::UNORM => Some(Norm::Unsigned),
            _ => None,
        }
    }

    pub(crate) fn direction(self) -> Direction {
        match (self.contains(Self::IN), self.contains(Self::OUT)) {
            (_, false) => Direction::In,
            (false, true) => Direction::Out,
            (true, true) => Direction::InOut,
        }
    }
}

impl From<MatrixOrder> for Modifiers {
    fn from(order: MatrixOrder) -> Self {
        if order == MatrixOrder::RowMajor { Self::ROW_MAJOR } else { Self::COLUMN_MAJOR }
    }
}

/// Which way an argument is copied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    In,
    Out,
    InOut,
}

/// The name after a colon, with its index, as in `TEXCOORD3`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Semantic {
    pub name: Symbol,
    pub at: Position,
}

/// `register(t3, space1)`. A struct of resources may have one for each letter.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Register {
    /// In lower case, with its number. `register(space1)` has none.
    pub slot: Option<(char, u32)>,
    pub space: Option<u32>,
    /// The `ps` of `register(ps, t3)`. As in DXC, the last register counts, whatever its profile.
    pub profile: Option<Symbol>,
    pub at: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Storage {
    Local,
    Parameter,
    /// A thread's own, outside functions or as a static member.
    Static,
    /// The same inside a function, which sets it up the first time that it passes the declaration.
    StaticLocal,
    GroupShared,
    /// What the application supplies: resources, and numbers in a block or else in `$Globals`.
    Uniform(Option<UniformBlockId>),
}

#[derive(Clone, Debug)]
pub(crate) struct Variable {
    /// A global's has its namespaces before it.
    pub name: Symbol,
    pub at: Position,
    pub ty: TypeId,
    pub modifiers: Modifiers,
    pub storage: Storage,
    /// Of the variable's own type. For a parameter, the default argument.
    pub initialiser: Option<ExprId>,
    /// Whether anything but the initialiser may write to it. If not, it is only a name for a value.
    pub is_assigned: bool,
    pub semantic: Option<Semantic>,
    pub registers: List<Register>,
    /// `packoffset`, in bytes.
    pub offset: Option<u32>,
}

/// A `cbuffer` or `tbuffer`.
pub(crate) struct UniformBlock {
    pub name: Symbol,
    pub at: Position,
    pub is_texture_buffer: bool,
    pub registers: List<Register>,
    /// How many globals were declared before it.
    pub globals_before: usize,
}

pub(crate) struct Function {
    pub name: Symbol,
    pub at: Position,
    pub result: TypeId,
    /// Those before the result's type.
    pub modifiers: Modifiers,
    pub semantic: Option<Semantic>,
    pub parameters: Run<VariableId>,
    /// The struct, for a method that is not static.
    pub this: Option<TypeId>,
    /// `None` if the source has none, or if it stands in a header and nothing calls it.
    pub body: Option<StmtId>,
    pub attributes: Vec<Attribute<EntryAttribute>>,
    pub parent: Parent,
    /// Whether no other library can have it: it is `static`, an instance of a template, or in a namespace without a name.
    pub is_internal: bool,
}

impl Function {
    /// Whether it has `[shader]`.
    pub(crate) fn says_no_inline(&self) -> bool {
        self.attributes.iter().any(|attribute| matches!(attribute.meaning, EntryAttribute::NoInline))
    }

    pub(crate) fn is_marked_as_shader(&self) -> bool {
        self.implied_stage().is_some()
            || self.attributes.iter().any(|attribute| matches!(attribute.meaning, EntryAttribute::Stage(_)))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Attribute<T> {
    pub meaning: T,
    pub at: Position,
}

/// What an attribute says of an entry point.
#[derive(Clone, Debug)]
pub(crate) enum EntryAttribute {
    Threads([u32; 3]),
    EarlyDepthStencil,
    RootSignature(String),
    /// One size, or the least, the most and perhaps the preferred one.
    WaveSize(Vec<u32>),
    WaveOpsIncludeHelperLanes,
    /// It counts only for the exports of a library.
    NoInline,
    /// `[shader("pixel")]`.
    Stage(String),
    ClipPlanes(Vec<ExprId>),
    Staged(super::StageAttribute),
    /// It stands before the parameter at this position, if there is one.
    Node {
        attribute: super::NodeAttribute,
        parameter: Option<u32>,
    },
}
