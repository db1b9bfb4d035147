//! The denormal mode of a function.

use crate::codes::codes;

codes! {
    /// What arithmetic does with denormal `float`s. Those of `half` and `double` are always kept.
    pub(crate) enum Denormals {
        Any = 0, "any";
        Preserve = 1, "preserve";
        /// Operands and results become a zero of the same sign. Models before 6.2 have only this mode.
        Flush = 2, "ftz";
    }
}

impl Denormals {
    /// The function attribute that holds the mode's name, from model 6.2.
    pub(crate) const ATTRIBUTE: &str = "fp32-denorm-mode";

    pub(crate) fn named(name: &[u8]) -> Option<Self> {
        std::str::from_utf8(name).ok().and_then(Self::from_name)
    }
}
