//! The operators that DXIL spells as instructions. They have LLVM's names and meanings.

use super::Ty;
use crate::codes::codes;

codes! {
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
        FAdd = 13, "fadd";
        FSub = 14, "fsub";
        FMul = 15, "fmul";
        FDiv = 16, "fdiv";
        FRem = 17, "frem";
    }
}

impl BinaryOp {
    pub(crate) fn is_float(self) -> bool {
        self >= Self::FAdd
    }

    #[inline]
    pub(crate) fn commutes(self) -> bool {
        matches!(self, Self::Add | Self::Mul | Self::And | Self::Or | Self::Xor | Self::FAdd | Self::FMul)
    }

    /// The result for integer constants; `None` for a float operator. Division by zero gives all ones, as on a GPU.
    pub(crate) fn evaluate(self, ty: Ty, a: u64, b: u64) -> Option<u64> {
        use BinaryOp::*;
        let signed_a = ty.signed(a);
        let signed_b = ty.signed(b);
        let count = b % u64::from(ty.bits().max(1));
        let bits = match self {
            UDiv | SDiv | URem | SRem if b == 0 => u64::MAX,
            Add => a.wrapping_add(b),
            Sub => a.wrapping_sub(b),
            Mul => a.wrapping_mul(b),
            UDiv => a / b,
            URem => a % b,
            SDiv => signed_a.wrapping_div(signed_b) as u64,
            SRem => signed_a.wrapping_rem(signed_b) as u64,
            Shl => a << count,
            LShr => a >> count,
            AShr => (signed_a >> count) as u64,
            And => a & b,
            Or => a | b,
            Xor => a ^ b,
            FAdd | FSub | FMul | FDiv | FRem => return None,
        };
        Some(bits & ty.mask())
    }
}

codes! {
    /// A conversion between numbers. Pointers are tokens, and have none.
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
        Bitcast = 9, "bitcast";
    }
}

codes! {
    pub(crate) enum IntPredicate {
        Eq = 0, "eq";
        Ne = 1, "ne";
        Ugt = 2, "ugt";
        Uge = 3, "uge";
        Ult = 4, "ult";
        Ule = 5, "ule";
        Sgt = 6, "sgt";
        Sge = 7, "sge";
        Slt = 8, "slt";
        Sle = 9, "sle";
    }
}

impl IntPredicate {
    pub(crate) fn is_signed(self) -> bool {
        self >= Self::Sgt
    }

    /// True where this one is false.
    pub(crate) fn inverse(self) -> Self {
        use IntPredicate::*;
        self.partner(&[[Eq, Ne], [Ult, Uge], [Ugt, Ule], [Slt, Sge], [Sgt, Sle]])
    }

    /// The same test with its operands exchanged.
    pub(crate) fn swapped(self) -> Self {
        use IntPredicate::*;
        self.partner(&[[Ult, Ugt], [Ule, Uge], [Slt, Sgt], [Sle, Sge]])
    }

    /// The same test for numbers that are not negative.
    pub(crate) fn unsigned(self) -> Self {
        use IntPredicate::*;
        if self.is_signed() { self.partner(&[[Slt, Ult], [Sle, Ule], [Sgt, Ugt], [Sge, Uge]]) } else { self }
    }

    /// The other one of its pair, or itself if it is in none.
    fn partner(self, pairs: &[[Self; 2]]) -> Self {
        let other = |&[a, b]: &[Self; 2]| (self == a).then_some(b).or((self == b).then_some(a));
        pairs.iter().find_map(other).unwrap_or(self)
    }

    pub(crate) fn holds(self, ty: Ty, a: u64, b: u64) -> bool {
        let order = if self.is_signed() { ty.signed(a).cmp(&ty.signed(b)) } else { a.cmp(&b) };
        match self {
            Self::Eq => order.is_eq(),
            Self::Ne => order.is_ne(),
            Self::Ult | Self::Slt => order.is_lt(),
            Self::Ule | Self::Sle => order.is_le(),
            Self::Ugt | Self::Sgt => order.is_gt(),
            Self::Uge | Self::Sge => order.is_ge(),
        }
    }
}

codes! {
    /// A code's bits say which outcomes give true: 1 equal, 2 greater, 4 less, 8 unordered, which means a NaN.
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

impl FloatPredicate {
    /// True where this one is false.
    pub(crate) fn inverse(self) -> Self {
        Self::ALL[(self.code() ^ Self::True.code()) as usize]
    }

    pub(crate) fn holds(self, a: f64, b: f64) -> bool {
        let outcome = match a.partial_cmp(&b) {
            Some(std::cmp::Ordering::Equal) => Self::Oeq,
            Some(std::cmp::Ordering::Greater) => Self::Ogt,
            Some(std::cmp::Ordering::Less) => Self::Olt,
            None => Self::Uno,
        };
        self.code() & outcome.code() != 0
    }
}
