//! The constants that operations take as operands.

use crate::codes::codes;

codes! {
    pub(crate) enum AtomicBinOp {
        Add = 0, "Add";
        And = 1, "And";
        Or = 2, "Or";
        Xor = 3, "Xor";
        IMin = 4, "IMin";
        IMax = 5, "IMax";
        UMin = 6, "UMin";
        UMax = 7, "UMax";
        Exchange = 8, "Exchange";
    }
}

codes! {
    pub(crate) enum WaveOpKind {
        Sum = 0, "Sum";
        Product = 1, "Product";
        Min = 2, "Min";
        Max = 3, "Max";
    }
}

codes! {
    pub(crate) enum WaveBitOpKind {
        And = 0, "And";
        Or = 1, "Or";
        Xor = 2, "Xor";
    }
}

codes! {
    pub(crate) enum WaveMultiPrefixOpKind {
        Sum = 0, "Sum";
        And = 1, "And";
        Or = 2, "Or";
        Xor = 3, "Xor";
        Product = 4, "Product";
    }
}

codes! {
    pub(crate) enum SignedOpKind {
        Signed = 0, "Signed";
        Unsigned = 1, "Unsigned";
    }
}

codes! {
    pub(crate) enum QuadOpKind {
        ReadAcrossX = 0, "ReadAcrossX";
        ReadAcrossY = 1, "ReadAcrossY";
        ReadAcrossDiagonal = 2, "ReadAcrossDiagonal";
    }
}

codes! {
    pub(crate) enum QuadVoteOpKind {
        Any = 0, "Any";
        All = 1, "All";
    }
}

codes! {
    pub(crate) enum UnpackMode {
        Unsigned = 0, "Unsigned";
        Signed = 1, "Signed";
    }
}

codes! {
    pub(crate) enum PackMode {
        Trunc = 0, "Trunc";
        UClamp = 1, "UClamp";
        SClamp = 2, "SClamp";
    }
}

codes! {
    /// A value in `!dx.controlflow.hints`.
    pub(crate) enum ControlFlowHint {
        Branch = 1, "Branch";
        Flatten = 2, "Flatten";
        FastOpt = 3, "FastOpt";
        AllowUavCondition = 4, "AllowUavCondition";
        ForceCase = 5, "ForceCase";
        Call = 6, "Call";
    }
}

bitflags::bitflags! {
    /// The operand of `Barrier`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct BarrierMode: u32 {
        const SYNC_THREAD_GROUP = 1;
        const UAV_FENCE_GLOBAL = 2;
        const UAV_FENCE_THREAD_GROUP = 4;
        const GROUP_SHARED_FENCE = 8;
    }

    /// The first operand of `BarrierByMemoryType`.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct MemoryTypes: u32 {
        const UAV = 1;
        const GROUP_SHARED = 2;
        const NODE_INPUT = 4;
        const NODE_OUTPUT = 8;
    }

    /// The last operand of the `BarrierBy` operations.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct BarrierSemantics: u32 {
        const GROUP_SYNC = 1;
        const GROUP_SCOPE = 2;
        const DEVICE_SCOPE = 4;
        const REORDER_SCOPE = 8;
    }
}
