//! What a front end says of its source for debuggers, in the terms of no language: scopes, types, variables and values.
//!
//! With such a table, each origin is the number of a [`Site`]. The places that the table itself holds are origins as the
//! front end makes them without one.

use crate::arena::{Arena, ids};
use crate::diagnostic::Origin;

ids! {
    ScopeId;
    SourceTypeId;
    SourceVariableId;
}

#[derive(Default)]
pub(crate) struct DebugTable {
    pub sites: Vec<Site>,
    /// Each comes after its parent. Those without one are the shader's functions, in order.
    pub scopes: Arena<ScopeId, Scope>,
    /// Each comes after its parts.
    pub types: Arena<SourceTypeId, SourceType>,
    pub variables: Arena<SourceVariableId, SourceVariable>,
    /// In the order of the source, with calls inlined. At a site, the last note before it on each piece holds, by whichever
    /// path the site is reached.
    pub notes: Vec<Note>,
}

impl DebugTable {
    pub(crate) fn site(&self, origin: Origin) -> Option<Site> {
        self.sites.get(origin.0 as usize).copied()
    }

    /// How many notes may be visited or added for so many instructions. It keeps the work in proportion to the shader.
    pub(crate) fn budget(notes: usize, instructions: usize) -> usize {
        (1 << 18) + 16 * (notes + instructions)
    }
}

/// A point of the source, in one inlined call.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Site {
    pub place: Origin,
    pub scope: ScopeId,
    /// How many notes come before it.
    pub notes: u32,
}

/// One call of a function, or a block of statements in one.
pub(crate) struct Scope {
    pub parent: Option<ScopeId>,
    /// Of its definition.
    pub place: Origin,
    pub kind: ScopeKind,
}

/// Scopes of one kind that have the same `definition` are inlined copies of each other.
pub(crate) enum ScopeKind {
    Function { definition: usize, name: String, called_at: Origin },
    Block { definition: usize },
}

/// Sizes and offsets are in bits.
pub(crate) struct SourceType {
    /// An array has none.
    pub name: String,
    pub size: u32,
    pub align: u32,
    pub form: TypeForm,
}

pub(crate) enum TypeForm {
    Number(Encoding),
    Alias(SourceTypeId),
    Array {
        element: SourceTypeId,
        len: u32,
    },
    Struct(Vec<SourceMember>),
    /// A vector or a matrix: an instance of a template over an element type and some counts, each with its name.
    Components {
        members: Vec<SourceMember>,
        element: SourceTypeId,
        counts: Vec<Count>,
    },
}

#[derive(Clone, Copy)]
pub(crate) enum Encoding {
    Boolean,
    Signed,
    Unsigned,
    Float,
}

pub(crate) struct Count {
    pub name: &'static str,
    pub value: u32,
}

pub(crate) struct SourceMember {
    /// A base has none.
    pub name: Option<String>,
    pub ty: SourceTypeId,
    pub offset: u32,
}

/// A variable of one inlined call.
pub(crate) struct SourceVariable {
    pub name: String,
    pub place: Origin,
    pub scope: ScopeId,
    pub ty: SourceTypeId,
    /// A parameter's number, counted from 1.
    pub parameter: Option<u32>,
}

/// The bits of one scalar in its variable.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub offset: u32,
    pub size: u32,
}

/// A piece of a variable, or else all of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Subject {
    pub variable: SourceVariableId,
    pub piece: Option<Piece>,
}

#[derive(Clone, Copy)]
pub(crate) struct Note {
    pub subject: Subject,
    pub news: News,
}

/// A number is that of a [`DebugValue`](super::DebugValue).
#[derive(Clone, Copy)]
pub(crate) enum News {
    Written(u32),
    /// The subject has not changed, and is seen to hold this value.
    Read(u32),
    Unknown,
}
