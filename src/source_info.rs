//! What a source holds, in the same terms for every language.

use crate::options::Language;
use crate::target::Stage;

/// What can be compiled from a source, and what a caller can set in it. See [`Compiler::inspect`](crate::Compiler::inspect).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SourceInfo {
    /// The language that it was read as; `None` for DXIL.
    pub language: Option<Language>,
    /// In the order of the source.
    pub entry_points: Vec<SourceEntryPoint>,
    /// WGSL's overrides or SPIR-V's specialization constants, in the order of the source.
    pub overrides: Vec<OverrideInfo>,
}

/// A function that [`Options::entry`](crate::Options::entry) can name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SourceEntryPoint {
    /// Its name.
    pub name: String,
    /// `None` if the source leaves the stage to the profile, or names one that dixel cannot compile.
    pub stage: Option<Stage>,
}

/// A constant that [`Options::overrides`](crate::Options::overrides) can set, by its name or its id.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct OverrideInfo {
    /// Its name. SPIR-V may have none.
    pub name: Option<String>,
    /// WGSL's `@id`, or SPIR-V's `SpecId`.
    pub id: Option<u32>,
    /// Its type as WGSL spells it, such as `bool`, `u32` or `f16`.
    pub type_name: String,
    /// Its value if none is set, with 1 for `true`. `None` if it is required, or is computed from one that is.
    pub default: Option<f64>,
    /// Whether an entry point that uses it compiles only with a value for it.
    pub is_required: bool,
}
