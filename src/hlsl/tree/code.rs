//! Expressions and statements.

use super::{BitField, Constant, Direction, FunctionId, Modifiers, TypeId, VariableId};
use crate::arena::{List, ids};
use crate::hlsl::builtin::{Intrinsic, MethodId};
use crate::hlsl::{Position, Symbol};

ids! {
    ExprId;
    StmtId;
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: TypeId,
    pub at: Position,
    /// Whether it is made of constants alone, so that it has the same value whenever it is evaluated.
    pub is_constant: bool,
}

/// Operands are evaluated from left to right, unless a comment says otherwise.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    Constant(Constant),
    /// A string, which only attributes and subobjects can use.
    String(Symbol),
    Variable(VariableId),
    This,
    /// `RayQuery<…>()` or `dx::HitObject()`.
    NewObject,
    /// A field by its position.
    Member {
        base: ExprId,
        field: u32,
    },
    /// Some bits of `word`, which is a member.
    Bits {
        word: ExprId,
        field: BitField,
    },
    /// An array's element, a matrix's row or a vector's component. The index is a `uint`.
    Index {
        base: ExprId,
        index: ExprId,
    },
    /// As many scalars as the type has, counted row by row.
    Swizzle {
        base: ExprId,
        components: [u8; 4],
    },
    /// What a resource holds: `buffer[i]`, `texture.mips[level][xy]`, or all of a `ConstantBuffer`.
    /// `plane` is the mip level or the sample.
    Element {
        resource: ExprId,
        coordinates: Option<ExprId>,
        plane: Option<ExprId>,
    },
    /// `ResourceDescriptorHeap[index]` or its like for samplers, as the expression's type.
    Heap {
        index: ExprId,
        coherence: Modifiers,
    },
    /// Spreads a lone scalar, keeps a matrix's top left corner or else the first leaves, and converts each.
    Convert(ExprId),
    /// The leaves and bit-fields of all items, each converted to the one that it fills. Only a cast leaves some over.
    Construct(List<ExprId>),
    Unary(UnaryOp, ExprId),
    /// Both operands have one type.
    Binary(BinaryOp, ExprId, ExprId),
    /// `left && right`, or `left || right`, on scalars: `right` is evaluated only if it decides.
    ShortCircuit {
        is_and: bool,
        left: ExprId,
        right: ExprId,
    },
    /// Evaluates only the side that the scalar condition picks.
    Conditional {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    /// Evaluates both sides. The condition is a scalar, or has their shape.
    Select {
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    },
    Comma(ExprId, ExprId),
    /// The value is evaluated first.
    Assign {
        target: ExprId,
        value: ExprId,
    },
    /// `target op= value`, `++target` or `target++`. The value is evaluated first, and the operation has its type.
    Update {
        op: BinaryOp,
        target: ExprId,
        value: ExprId,
        gives_old: bool,
    },
    /// The object is evaluated first, then the arguments from right to left. So it is for the next two.
    Call {
        function: FunctionId,
        this: Option<ExprId>,
        arguments: List<Argument>,
    },
    Intrinsic {
        intrinsic: Intrinsic,
        arguments: List<Argument>,
    },
    /// `is_row_major` is the order of a matrix that a byte-address buffer loads or stores.
    Method {
        method: MethodId,
        object: ExprId,
        arguments: List<Argument>,
        is_row_major: bool,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Argument {
    /// Of the parameter's type if it only goes in. Otherwise a place, whose content is converted on each way.
    pub value: ExprId,
    /// The parameter's.
    pub ty: TypeId,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum UnaryOp {
    Negate,
    /// Of each bit, or of a `bool`.
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    /// The count is taken modulo the width.
    ShiftLeft,
    ShiftRight,
    And,
    Or,
    Xor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
}

impl BinaryOp {
    pub(crate) fn is_comparison(self) -> bool {
        self as u8 >= Self::Less as u8
    }

    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    pub(crate) fn needs_integers(self) -> bool {
        self.is_shift() || matches!(self, Self::And | Self::Or | Self::Xor)
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Stmt {
    Expression(ExprId),
    /// Where a local variable starts to live, and its initialiser runs.
    Declare(VariableId),
    Block(List<StmtId>),
    /// A chain of `else if` is one statement, so that its length costs no depth.
    If {
        arms: List<Arm>,
        otherwise: Option<StmtId>,
    },
    Loop(Loop),
    /// The selector is an integer of 32 or 64 bits. Each case falls through to the next.
    Switch {
        selector: ExprId,
        cases: List<Case>,
        hint: Option<BranchHint>,
    },
    Break,
    Continue,
    Discard(Position),
    Return(Option<ExprId>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Arm {
    pub condition: ExprId,
    pub body: StmtId,
    pub hint: Option<BranchHint>,
}

/// One label, and the statements up to the next.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Case {
    /// `None` for `default`.
    pub value: Option<Constant>,
    pub body: List<StmtId>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Loop {
    pub at: Position,
    pub condition: Option<ExprId>,
    /// False for `do`.
    pub tests_first: bool,
    pub body: StmtId,
    pub step: Option<ExprId>,
    /// The variable that the step counts with, if the body never writes to it.
    pub counter: Option<VariableId>,
    pub hint: Option<LoopHint>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BranchHint {
    Branch,
    Flatten,
    ForceCase,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopHint {
    /// `[loop]` or `[fastopt]`.
    Keep,
    /// `[unroll]`, which must succeed. With a number, the loop ends after that many rounds.
    Unroll(Option<u32>),
}
