//! What a caller can choose about HLSL.

use crate::options::Options;
use crate::target::{Profile, ShaderModel, Stage};

/// Settings for HLSL, as the field `hlsl` of [`Options`](crate::Options). Each names the flag of DXC that it stands for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct HlslOptions {
    /// `-D`: macros, as a name and its text. A name may have parameters, as in `TWICE(x)`.
    pub defines: Vec<(String, String)>,
    /// `-I`: the folders in which `#include` looks, in order.
    pub include_folders: Vec<String>,
    /// `-HV`: the version of the language.
    pub version: HlslVersion,
    /// `-enable-16bit-types`: whether `half` and the types of minimum precision have 16 bits.
    pub enable_16bit_types: bool,
    /// `-Zpr` and `-Zpc`: how a matrix is stored, where neither a keyword nor `#pragma pack_matrix` says.
    pub matrix_order: MatrixOrder,
    /// `-rootsig-define`: a macro whose text, if it is defined, is the root signature in place of `[RootSignature]`.
    pub root_signature_define: Option<String>,
    /// `-force-rootsig-ver`: the version in which a shader's root signature is written. The default is 1.1.
    pub root_signature_version: Option<crate::RootSignatureVersion>,
    /// `-Od`: whether the driver is asked not to optimise. dixel optimises all the same.
    pub disable_driver_optimisation: bool,
    /// `-Gfp` and `-Gfa`: the attribute of each `if` and `switch` that has none.
    pub branches: Option<BranchPreference>,
    /// The command line that debug info records, with which a debugger compiles the shader again. It has no other effect.
    pub arguments: Vec<String>,
    /// `-precise-output`: semantics, as the source spells them but in any case, whose declarations are `precise`.
    pub precise_outputs: Vec<String>,
    /// `-Gec`: whether a shader may write to its own copies of the constants that the application supplies, and use the
    /// semantics `POSITION`, `VPOS`, `COLOR` and `DEPTH` for the system values, as in Direct3D 9.
    pub direct3d_9: bool,
    /// `-import-binding-table`: the text of a table, with commas between the columns `ResourceName`, `Binding` and `Space`,
    /// that gives registers to the resources that name none.
    pub binding_table: Option<String>,
    /// `-binding-table-define`: a macro whose text is that table, in place of [`binding_table`](Self::binding_table).
    pub binding_table_define: Option<String>,
    /// `-denorm`: what arithmetic does with denormal `float`s. It needs shader model 6.2.
    pub denormals: Option<DenormalMode>,
    /// `-auto-binding-space`: the space of the resources that name neither a register nor a space. Without it, a library
    /// leaves them unbound.
    pub auto_binding_space: Option<u32>,
    /// `-default-linkage`: whether a library offers the functions that say neither `export` nor `static`. By default only
    /// `lib_6_x` does.
    pub default_linkage: Option<Linkage>,
    /// `-enable-payload-qualifiers` and `-disable-payload-qualifiers`: whether a ray's payload says which stages read and
    /// write its fields. By default it does from `lib_6_7` on.
    pub payload_qualifiers: Option<bool>,
    /// `-all-resources-bound`: a promise to the driver that every resource is bound.
    pub all_resources_bound: bool,
    /// `-res-may-alias`: whether two writable resources may be the same memory.
    pub resources_may_alias: bool,
    /// `-pack-optimized`: whether the values between stages take as few registers as they can. Both stages must then
    /// declare the same ones.
    pub pack_optimized: bool,
    /// `-flegacy-resource-reservation`: whether an unused resource keeps its registers from those that name none, as in FXC.
    pub legacy_resource_reservation: bool,
    /// `-flegacy-macro-expansion`: whether the operands of `##` are expanded before they are pasted, as in FXC.
    pub legacy_macro_expansion: bool,
    /// `-ignore-line-directives`: whether `#line` does nothing.
    pub ignore_line_directives: bool,
    /// `-WX` and `-no-warnings`: what becomes of warnings.
    pub warnings: WarningLevel,
    /// `-Wno-NAME` and its kin: what becomes of the warnings of one name, such as `conversion`. The last entry counts.
    pub named_warnings: Vec<(String, WarningLevel)>,
}

impl HlslOptions {
    /// Adds a macro as `-D` spells it: `NAME=TEXT`, or `NAME` for the text `1`.
    ///
    /// ```
    /// let mut options = dixel::HlslOptions::default();
    /// options.define("FAST");
    /// assert_eq!(options.defines, [("FAST".into(), "1".into())]);
    /// ```
    pub fn define(&mut self, definition: &str) {
        let (name, text) = definition.split_once('=').unwrap_or((definition, "1"));
        self.defines.push((name.into(), text.into()));
    }
}

/// A version of HLSL.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum HlslVersion {
    /// HLSL 2016, the closest to FXC's language.
    V2016 = 2016,
    /// HLSL 2017.
    V2017 = 2017,
    /// HLSL 2018.
    V2018 = 2018,
    /// HLSL 2021.
    #[default]
    V2021 = 2021,
    /// The draft of the next version, for which `__HLSL_VERSION` is 2029.
    V202x = 2029,
}

/// Who can call a function of a library.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Linkage {
    /// Only the library itself.
    Internal,
    /// Other libraries too.
    External,
}

impl Linkage {
    /// That of a function which does not say.
    pub(crate) fn of(options: &Options) -> Self {
        let is_offline = library_model(options) == Some(ShaderModel::OFFLINE);
        options.hlsl.default_linkage.unwrap_or(if is_offline { Self::External } else { Self::Internal })
    }
}

/// The shader model, if the profile is a library's.
pub(crate) fn library_model(options: &Options) -> Option<ShaderModel> {
    match options.profile? {
        Profile::Shader(stage, model) if stage.prefix() == Stage::Library.prefix() => Some(model),
        _ => None,
    }
}

pub(crate) fn has_payload_qualifiers(options: &Options) -> bool {
    let is_said = |model| options.hlsl.payload_qualifiers.unwrap_or(model >= ShaderModel::new(6, 7));
    library_model(options).is_some_and(is_said)
}

/// How a matrix lies in memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum MatrixOrder {
    /// Column after column.
    #[default]
    ColumnMajor,
    /// Row after row.
    RowMajor,
}

/// What arithmetic does with denormal `float`s.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DenormalMode {
    /// The driver chooses.
    Any,
    /// They are kept.
    Preserve,
    /// They become zero.
    Flush,
}

/// What a driver is asked to make of a branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BranchPreference {
    /// To jump, as for `[branch]`.
    Branch,
    /// To run both sides and choose, as for `[flatten]`.
    Flatten,
}

/// What becomes of a warning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WarningLevel {
    /// It is dropped.
    Ignore,
    /// It is reported.
    #[default]
    Warn,
    /// It is reported as an error, and there is no output.
    Error,
}
