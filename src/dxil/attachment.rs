//! The names by which DXIL marks instructions for a driver.

/// On a call of an operation that must not be rewritten as if floats were real numbers.
pub(crate) const PRECISE: &str = "dx.precise";
/// On the address of a library's resource, whose index may differ between lanes.
pub(crate) const NON_UNIFORM: &str = "dx.nonuniform";
pub(crate) const BRANCH_HINTS: &str = "dx.controlflow.hints";
pub(crate) const LOOP_HINTS: &str = "llvm.loop";

/// The attachments that say what code means, or how to compile it. The others only promise more.
pub(crate) const ATTACHMENTS: [&str; 4] = [PRECISE, NON_UNIFORM, BRANCH_HINTS, LOOP_HINTS];

/// A constant zero. Drivers know its name, and leave the branches on it where they are.
pub(crate) const BREAK_CONDITION: &str = "dx.break.cond";
