//! Instructions and their operands. The codes of the enumerations are those of bitcode, unless one says otherwise.

use super::{Attachment, AttributesId, BlockId, ConstId, MetadataId, Module, ParamId, Symbol, TypeId};
use crate::arena::{List, ids};
use crate::codes::codes;
use crate::diagnostic::Span;

ids! {
    InstId;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Value {
    Inst(InstId),
    Param(ParamId),
    Const(ConstId),
    /// An argument of type `metadata`.
    Metadata(MetadataId),
}

impl From<ConstId> for Value {
    fn from(constant: ConstId) -> Self {
        Self::Const(constant)
    }
}

/// A phi's value and the block it comes from, or a switch's constant and the block it goes to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Edge {
    pub value: Value,
    pub block: BlockId,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Inst {
    pub kind: InstKind,
    /// The result's type, or `void`.
    pub ty: TypeId,
    pub flags: Flags,
    pub name: Symbol,
    /// `!dbg`, which is not among the attachments.
    pub location: Option<MetadataId>,
    pub attachments: List<Attachment>,
    /// The instruction in the source text. Empty without text.
    pub span: Span,
}

impl Inst {
    pub(crate) fn new(kind: InstKind, ty: TypeId) -> Self {
        Self {
            kind,
            ty,
            flags: Default::default(),
            name: Default::default(),
            location: Default::default(),
            attachments: Default::default(),
            span: Default::default(),
        }
    }
}

/// Alignments are in bytes, and 0 if none is given. Readers turn a debug record into a call of `llvm.dbg.*`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum InstKind {
    Binary { op: BinaryOp, left: Value, right: Value },
    FNeg(Value),
    Freeze(Value),
    Cast { op: CastOp, value: Value },
    Compare { predicate: Predicate, left: Value, right: Value },
    Select { condition: Value, then: Value, otherwise: Value },
    Phi(List<Edge>),
    ExtractElement { vector: Value, index: Value },
    InsertElement { vector: Value, element: Value, index: Value },
    ShuffleVector { left: Value, right: Value, mask: Value },
    ExtractValue { aggregate: Value, indices: List<u32> },
    InsertValue { aggregate: Value, value: Value, indices: List<u32> },
    Alloca { allocated: TypeId, count: Value, align: u32 },
    Gep { source: TypeId, base: Value, indices: List<Value> },
    Load { pointer: Value, align: u32, ordering: Ordering },
    Store { pointer: Value, value: Value, align: u32, ordering: Ordering },
    AtomicRmw { op: RmwOp, pointer: Value, value: Value, ordering: Ordering },
    CmpXchg { pointer: Value, expected: Value, replacement: Value, success: Ordering, failure: Ordering },
    Fence(Ordering),
    Call(Call),
    VaArg(Value),
    Return(Option<Value>),
    Jump(BlockId),
    Branch { condition: Value, then: BlockId, otherwise: BlockId },
    Switch { selector: Value, default: BlockId, cases: List<Edge> },
    Unreachable,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Call {
    pub callee: Value,
    /// The function type.
    pub signature: TypeId,
    pub arguments: List<Value>,
    pub attributes: Option<AttributesId>,
    pub calling_convention: u16,
    /// The instruction whose token the `convergencectrl` bundle names. Other bundles are dropped.
    pub convergence: Option<InstId>,
}

bitflags::bitflags! {
    /// The keywords that qualify an instruction or a constant expression.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Flags: u32 {
        /// With the next four and `ARCP`, this is LLVM 3.7's `fast`.
        const REASSOC = 1 << 0;
        const NNAN = 1 << 1;
        const NINF = 1 << 2;
        const NSZ = 1 << 3;
        const ARCP = 1 << 4;
        const CONTRACT = 1 << 5;
        const AFN = 1 << 6;
        const FAST = 0x7F;
        const NUW = 1 << 7;
        const NSW = 1 << 8;
        const EXACT = 1 << 9;
        const DISJOINT = 1 << 10;
        const INBOUNDS = 1 << 11;
        const VOLATILE = 1 << 12;
        const WEAK = 1 << 13;
        const SINGLE_THREAD = 1 << 14;
        const TAIL = 1 << 15;
        const MUST_TAIL = 1 << 16;
        const IN_ALLOCA = 1 << 17;
    }
}

codes! {
    /// Bitcode gives an integer and a float operation one code, so these are not bitcode's.
    pub(crate) enum BinaryOp {
        Add = 0, "add";
        Sub = 1, "sub";
        Mul = 2, "mul";
        UDiv = 3, "udiv";
        SDiv = 4, "sdiv";
        URem = 5, "urem";
        SRem = 6, "srem";
        Shl = 7, "shl";
        LShr = 8, "lshr";
        AShr = 9, "ashr";
        And = 10, "and";
        Or = 11, "or";
        Xor = 12, "xor";
        FAdd = 16, "fadd";
        FSub = 17, "fsub";
        FMul = 18, "fmul";
        FDiv = 20, "fdiv";
        FRem = 22, "frem";
    }
}

impl BinaryOp {
    /// A float operation's code is bitcode's plus this.
    pub(crate) const FLOAT: u32 = 16;

    pub(crate) fn is_float(self) -> bool {
        self.code() >= Self::FLOAT
    }
}

codes! {
    pub(crate) enum CastOp {
        Trunc = 0, "trunc";
        ZExt = 1, "zext";
        SExt = 2, "sext";
        FpToUi = 3, "fptoui";
        FpToSi = 4, "fptosi";
        UiToFp = 5, "uitofp";
        SiToFp = 6, "sitofp";
        FpTrunc = 7, "fptrunc";
        FpExt = 8, "fpext";
        PtrToInt = 9, "ptrtoint";
        IntToPtr = 10, "inttoptr";
        Bitcast = 11, "bitcast";
        AddrSpaceCast = 12, "addrspacecast";
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Predicate {
    Int(IntPredicate),
    Float(FloatPredicate),
}

codes! {
    pub(crate) enum IntPredicate {
        Eq = 32, "eq";
        Ne = 33, "ne";
        Ugt = 34, "ugt";
        Uge = 35, "uge";
        Ult = 36, "ult";
        Ule = 37, "ule";
        Sgt = 38, "sgt";
        Sge = 39, "sge";
        Slt = 40, "slt";
        Sle = 41, "sle";
    }
}

codes! {
    /// A code's bits say which outcomes give true: 1 equal, 2 greater, 4 less, 8 unordered.
    pub(crate) enum FloatPredicate {
        False = 0, "false";
        Oeq = 1, "oeq";
        Ogt = 2, "ogt";
        Oge = 3, "oge";
        Olt = 4, "olt";
        Ole = 5, "ole";
        One = 6, "one";
        Ord = 7, "ord";
        Uno = 8, "uno";
        Ueq = 9, "ueq";
        Ugt = 10, "ugt";
        Uge = 11, "uge";
        Ult = 12, "ult";
        Ule = 13, "ule";
        Une = 14, "une";
        True = 15, "true";
    }
}

codes! {
    pub(crate) enum Ordering {
        NotAtomic = 0, "";
        Unordered = 1, "unordered";
        Monotonic = 2, "monotonic";
        Acquire = 3, "acquire";
        Release = 4, "release";
        AcqRel = 5, "acq_rel";
        SeqCst = 6, "seq_cst";
    }
}

codes! {
    /// LLVM 3.7 has those up to `umin`.
    pub(crate) enum RmwOp {
        Xchg = 0, "xchg";
        Add = 1, "add";
        Sub = 2, "sub";
        And = 3, "and";
        Nand = 4, "nand";
        Or = 5, "or";
        Xor = 6, "xor";
        Max = 7, "max";
        Min = 8, "min";
        UMax = 9, "umax";
        UMin = 10, "umin";
        FAdd = 11, "fadd";
        FSub = 12, "fsub";
        FMax = 13, "fmax";
        FMin = 14, "fmin";
        UIncWrap = 15, "uinc_wrap";
        UDecWrap = 16, "udec_wrap";
        USubCond = 17, "usub_cond";
        USubSat = 18, "usub_sat";
        FMaximum = 19, "fmaximum";
        FMinimum = 20, "fminimum";
    }
}

impl InstKind {
    pub(crate) fn is_terminator(&self) -> bool {
        matches!(self, Self::Return(_) | Self::Jump(_) | Self::Branch { .. } | Self::Switch { .. } | Self::Unreachable)
    }
}

impl Module {
    /// Visits an instruction's operands in LLVM's order, in which a callee comes last.
    #[inline]
    pub(crate) fn for_each_operand(&self, kind: &InstKind, mut visit: impl FnMut(Value)) {
        use InstKind::*;
        let (first, second, edges): (&[Value], &[Value], &[Edge]) = match *kind {
            FNeg(a) | Freeze(a) | VaArg(a) | Return(Some(a)) | Cast { value: a, .. } | Load { pointer: a, .. } => {
                (&[a], &[], &[])
            }
            ExtractValue { aggregate: a, .. } | Alloca { count: a, .. } | Branch { condition: a, .. } => {
                (&[a], &[], &[])
            }
            Binary { left: a, right: b, .. }
            | Compare { left: a, right: b, .. }
            | ExtractElement { vector: a, index: b }
            | InsertValue { aggregate: a, value: b, .. }
            | Store { value: a, pointer: b, .. }
            | AtomicRmw { pointer: a, value: b, .. } => (&[a, b], &[], &[]),
            Select { condition: a, then: b, otherwise: c }
            | InsertElement { vector: a, element: b, index: c }
            | ShuffleVector { left: a, right: b, mask: c }
            | CmpXchg { pointer: a, expected: b, replacement: c, .. } => (&[a, b, c], &[], &[]),
            Gep { base, indices, .. } => (&[base], &self[indices], &[]),
            Call(ref call) => (&self[call.arguments], std::slice::from_ref(&call.callee), &[]),
            Phi(edges) => (&[], &[], &self[edges]),
            Switch { selector, cases, .. } => (&[selector], &[], &self[cases]),
            Fence(_) | Return(None) | Jump(_) | Unreachable => return,
        };
        for &operand in first {
            visit(operand);
        }
        for &operand in second {
            visit(operand);
        }
        for edge in edges {
            visit(edge.value);
        }
    }

    /// Lets a reader fill in the values and blocks that an instruction named before their definitions.
    pub(crate) fn patch_operands(&mut self, inst: InstId, value: impl Fn(&mut Value), block: impl Fn(&mut BlockId)) {
        use InstKind::*;
        let edge = |edge: &mut Edge| {
            value(&mut edge.value);
            block(&mut edge.block);
        };
        match &mut self.insts[inst].kind {
            FNeg(a) | Freeze(a) | VaArg(a) | Return(Some(a)) | Cast { value: a, .. } | Load { pointer: a, .. } => {
                value(a)
            }
            ExtractValue { aggregate: a, .. } | Alloca { count: a, .. } => value(a),
            Binary { left: a, right: b, .. }
            | Compare { left: a, right: b, .. }
            | ExtractElement { vector: a, index: b }
            | InsertValue { aggregate: a, value: b, .. }
            | Store { value: a, pointer: b, .. }
            | AtomicRmw { pointer: a, value: b, .. } => [a, b].into_iter().for_each(value),
            Select { condition: a, then: b, otherwise: c }
            | InsertElement { vector: a, element: b, index: c }
            | ShuffleVector { left: a, right: b, mask: c }
            | CmpXchg { pointer: a, expected: b, replacement: c, .. } => [a, b, c].into_iter().for_each(value),
            Gep { base, indices, .. } => self.values[*indices].iter_mut().chain([base]).for_each(value),
            Call(call) => {
                self.values[call.arguments].iter_mut().chain([&mut call.callee]).for_each(&value);
                if let Some(mut token) = call.convergence.map(Value::Inst) {
                    value(&mut token);
                    call.convergence = if let Value::Inst(token) = token { Some(token) } else { None };
                }
            }
            Phi(edges) => self.edges[*edges].iter_mut().for_each(edge),
            Jump(to) => block(to),
            Branch { condition, then, otherwise } => {
                value(condition);
                [then, otherwise].into_iter().for_each(block);
            }
            Switch { selector, default, cases } => {
                value(selector);
                block(default);
                self.edges[*cases].iter_mut().for_each(edge);
            }
            Fence(_) | Return(None) | Unreachable => {}
        }
    }

    /// The blocks that a block's terminator names, once for each edge.
    pub(crate) fn successors(&self, block: BlockId) -> impl Iterator<Item = BlockId> {
        let (named, cases) = match self[block].insts.iter().next_back().map(|last| self[last].kind) {
            Some(InstKind::Jump(to)) => ([Some(to), None], List::EMPTY),
            Some(InstKind::Branch { then, otherwise, .. }) => ([Some(then), Some(otherwise)], List::EMPTY),
            Some(InstKind::Switch { default, cases, .. }) => ([Some(default), None], cases),
            _ => ([None, None], List::EMPTY),
        };
        named.into_iter().flatten().chain(self[cases].iter().map(|case: &Edge| case.block))
    }
}
