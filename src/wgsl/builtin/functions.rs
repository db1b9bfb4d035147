//! What the table of built-in functions can say of one.

use naga::{
    AtomicFunction, Barrier, CollectiveOperation, DerivativeAxis, DerivativeControl, Expression, GatherMode, Handle,
    ImageQuery, MathFunction, RelationalFunction, SubgroupOperation,
};

use crate::wgsl::types::{Scalar, TypeId};

#[derive(Clone, Copy)]
pub(in crate::wgsl) enum Builtin {
    Regular(Family, Action),
    Bitcast,
    Texture(TextureFunction),
    Memory(MemoryFunction),
    Buffer(BufferFunction),
    Ray(RayFunction),
    /// What Direct3D lacks, or dixel does not compile from WGSL. A module may have it where the entry point does not.
    Unavailable(&'static str, Unavailable),
}

impl Builtin {
    /// Whether a type in a template list follows its name.
    pub fn takes_type(self) -> bool {
        self.gives_pointer() || matches!(self, Self::Bitcast | Self::Unavailable(_, Unavailable::Template))
    }

    pub fn gives_pointer(self) -> bool {
        matches!(self, Self::Buffer(BufferFunction::View | BufferFunction::ArrayView))
    }
}

/// Overloads that differ in one scalar type of a class, and in the number of components.
#[derive(Clone, Copy)]
pub(in crate::wgsl) struct Family {
    pub class: Class,
    pub parameters: &'static [Pattern],
    pub result: Pattern,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum Class {
    Any,
    Bool,
    Numeric,
    Signed,
    Float,
    F32,
    /// Concrete integers.
    Integer,
}

impl Class {
    /// The type of the class that arguments of `scalar` become.
    pub fn admit(self, scalar: Scalar) -> Option<Scalar> {
        match self {
            Self::Any => Some(scalar),
            Self::Bool => scalar.common(Scalar::Bool),
            Self::Numeric => (scalar != Scalar::Bool).then_some(scalar),
            Self::Signed => (scalar != Scalar::Bool && !scalar.is_unsigned()).then_some(scalar),
            Self::Float => scalar.common(Scalar::AbstractFloat),
            Self::F32 => scalar.common(Scalar::F32),
            Self::Integer => scalar.is_integer().then_some(scalar.concrete()),
        }
    }
}

/// The type of a parameter or a result, in terms of the family's scalar `S` and its shape.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum Pattern {
    /// A scalar or a vector.
    T,
    S,
    Vector,
    Vector3,
    Matrix,
    Square,
    Transposed,
    /// `T` or `S`.
    Factor,
    /// A `bool`, or one for each component.
    Condition,
    /// An `i32` for each component.
    Exponent,
    /// An `i32` or a `u32`.
    Index,
    /// The struct of `frexp` or `modf`.
    Parts,
    Exactly(TypeId),
}

#[derive(Clone, Copy)]
pub(in crate::wgsl) enum Action {
    Math(MathFunction),
    Select,
    Relational(RelationalFunction),
    Derivative(DerivativeAxis, DerivativeControl),
    Combine(SubgroupOperation, CollectiveOperation),
    Gather(GatherMode),
    /// Reads the lane that the second argument gives.
    GatherFrom {
        mode: fn(Handle<Expression>) -> GatherMode,
        needs_constant: bool,
    },
    Ballot,
    Elect,
}

impl Action {
    /// Whether it can stand in a constant expression.
    pub fn is_const(self) -> bool {
        matches!(self, Self::Math(_) | Self::Select | Self::Relational(_))
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum Sampling {
    Plain,
    Bias,
    Level,
    Grad,
    Compare,
    CompareLevel,
    BaseClampToEdge,
    Gather,
    GatherCompare,
}

#[derive(Clone, Copy)]
pub(in crate::wgsl) enum TextureFunction {
    Sample(Sampling),
    Load,
    Store,
    Atomic(AtomicFunction),
    Query(ImageQuery),
}

#[derive(Clone, Copy)]
pub(in crate::wgsl) enum MemoryFunction {
    ArrayLength,
    UniformLoad,
    Barrier(Barrier),
    AtomicLoad,
    AtomicStore,
    AtomicUpdate(AtomicFunction),
    CompareExchange,
}

#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum BufferFunction {
    View,
    ArrayView,
    Length,
}

#[derive(Clone, Copy)]
pub(in crate::wgsl) enum RayFunction {
    Initialize,
    Proceed,
    GenerateIntersection,
    ConfirmIntersection,
    Terminate,
    Intersection { committed: bool },
}

/// What a call that is never compiled returns. Only its type matters.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::wgsl) enum Unavailable {
    Nothing,
    /// Nothing, and the first argument is in quotes.
    Printed,
    Bool,
    Intersection,
    Positions,
    Template,
    LastArgument,
}
