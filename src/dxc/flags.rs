//! The flags of dxc, and what each does in dixel.

use super::arguments::{Arguments, Job, Parts, Rule};
use super::help::{help, version_text};
use super::{MessageStyle, OutputKind};
use crate::diagnostic::Result;
use crate::{BranchPreference, DenormalMode, HlslVersion, Linkage, MatrixOrder, Profile, WarningLevel};

pub(super) struct Flag {
    /// Without the `-` or `/` before it.
    pub name: &'static str,
    pub shape: Shape,
    pub effect: Effect,
    pub help: &'static str,
}

/// How a flag takes values. Each text names the value for people.
#[derive(Clone, Copy)]
pub(super) enum Shape {
    Bare,
    /// `-HV 2021`
    Separate(&'static str),
    /// `-E main` or `-Emain`
    Either(&'static str),
    /// `-Wno-conversion`
    Joined(&'static str),
    /// `-opt-select NAME VALUE`: as many as the text has words.
    Several(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Switch(fn(&mut Arguments)),
    /// Gives nothing for a value that the flag does not take.
    Value(fn(&mut Arguments, &str) -> Option<()>),
    /// For a value that has errors of its own.
    Parsed(fn(&mut Arguments, &str) -> Result<()>),
    Part(Parts),
    /// Its value names the file of an output.
    File(OutputKind),
    /// It steers a part of DXC that dixel does not have, and the shader means the same without it.
    Nothing,
    Refused,
}

use Effect::*;
use Shape::*;

const fn flag(name: &'static str, shape: Shape, effect: Effect, help: &'static str) -> Flag {
    Flag { name, shape, effect, help }
}

/// One that the help does not describe.
const fn other(name: &'static str, shape: Shape, effect: Effect) -> Flag {
    flag(name, shape, effect, "")
}

#[rustfmt::skip]
pub(super) const FLAGS: &[Flag] = &[
    flag("T", Either("PROFILE"), Value(|to, name| store(&mut to.profile, name)),
        "The stage and shader model, such as ps_6_0"),
    flag("E", Either("NAME"), Value(entry),
        "The entry point [default: main]"),
    flag("D", Either("NAME[=TEXT]"), Value(define),
        "Define a macro, by default as 1"),
    flag("I", Either("FOLDER"), Value(include_folder),
        "Look for included files in FOLDER too"),
    flag("HV", Separate("2016|2017|2018|2021|202x"), Value(version),
        "The version of HLSL [default: 2021]"),
    flag("enable-16bit-types", Bare, Switch(|to| to.options.hlsl.enable_16bit_types = true),
        "Give half and the types of minimum precision 16 bits"),
    flag("Zpr", Bare, Switch(|to| to.options.hlsl.matrix_order = MatrixOrder::RowMajor),
        "Store matrices row after row"),
    flag("Zpc", Bare, Switch(|to| to.options.hlsl.matrix_order = MatrixOrder::ColumnMajor),
        "Store matrices column after column [default]"),
    flag("rootsig-define", Separate("MACRO"), Value(|to, name| store(&mut to.options.hlsl.root_signature_define, name)),
        "Take the root signature from MACRO"),
    flag("Gis", Bare, Switch(|to| to.options.strict_float = true),
        "Change no float's result"),
    flag("precise-output", Separate("SEMANTIC"), Value(precise_output),
        "Make what has this semantic precise"),
    flag("Gec", Bare, Switch(|to| to.options.hlsl.direct3d_9 = true),
        "Take HLSL 2016 with Direct3D 9's semantics and writable constants"),
    flag("denorm", Either("any|preserve|ftz"), Value(denormals),
        "What arithmetic does with denormal floats"),
    flag("auto-binding-space", Separate("SPACE"),
        Value(|to, space| space.parse().ok().map(|space| to.options.hlsl.auto_binding_space = Some(space))),
        "The space for resources without a register [default: 0]"),
    flag("exports", Separate("NAME[,NAME=NAME][;...]"), Value(export_list),
        "Offer only these functions in a library, perhaps under new names"),
    flag("export-shaders-only", Bare, Switch(|to| to.options.export_shaders_only = true),
        "Offer only entry points in a library"),
    flag("default-linkage", Separate("internal|external"), Value(default_linkage),
        "Whether a library offers functions without `export`"),
    flag("enable-payload-qualifiers", Bare, Switch(|to| to.options.hlsl.payload_qualifiers = Some(true)),
        "Heed `read` and `write` in the payloads of rays [default: from lib_6_7]"),
    flag("disable-payload-qualifiers", Bare, Switch(|to| to.options.hlsl.payload_qualifiers = Some(false)),
        "Ignore them"),
    flag("import-binding-table", Either("FILE"), Value(|to, path| store(&mut to.files.binding_table, path)),
        "Give registers to resources without one, by the table in FILE"),
    flag("binding-table-define", Separate("MACRO"), Value(|to, name| store(&mut to.options.hlsl.binding_table_define, name)),
        "Take that table from MACRO"),
    flag("all-resources-bound", Bare, Switch(|to| to.options.hlsl.all_resources_bound = true),
        "Promise that every resource is bound"),
    flag("res-may-alias", Bare, Switch(|to| to.options.hlsl.resources_may_alias = true),
        "Let writable resources be the same memory"),
    flag("pack-optimized", Bare, Switch(|to| to.options.hlsl.pack_optimized = true),
        "Pack signatures tightly, for stages that declare the same ones"),
    flag("flegacy-resource-reservation", Bare, Switch(|to| to.options.hlsl.legacy_resource_reservation = true),
        "Keep the registers of unused resources taken"),
    flag("force-rootsig-ver", Either("rootsig_1_0|rootsig_1_1"), Value(root_signature_version),
        "The version of the root signature [default: rootsig_1_1]"),
    flag("Od", Bare, Switch(|to| to.options.hlsl.disable_driver_optimisation = true),
        "Ask the driver not to optimise"),
    flag("Gfp", Bare, Switch(|to| to.options.hlsl.branches = Some(BranchPreference::Branch)),
        "Give [branch] to each branch without an attribute"),
    flag("Gfa", Bare, Switch(|to| to.options.hlsl.branches = Some(BranchPreference::Flatten)),
        "Give it [flatten]"),
    flag("validator-version", Separate("VERSION"),
        Parsed(|to, text| text.parse().map(|version| to.options.validator_version = Some(version))),
        "The validator to write for [default: 1.8]"),
    flag("flegacy-macro-expansion", Bare, Switch(|to| to.options.hlsl.legacy_macro_expansion = true),
        "Expand the operands of ## before pasting, as FXC does"),
    flag("ignore-line-directives", Bare, Switch(|to| to.options.hlsl.ignore_line_directives = true),
        "Let #line do nothing"),

    flag("Fo", Either("FILE"), File(OutputKind::Object),
        "Write the container to FILE [default: print its listing]"),
    flag("Fc", Either("FILE"), File(OutputKind::Listing),
        "Write the listing"),
    flag("Fh", Either("FILE"), File(OutputKind::Header),
        "Write the container as an array in a header for C"),
    flag("Vn", Either("NAME"), Value(|to, name| store(&mut to.files.variable, name)),
        "The name of that array [default: g_ and the entry point]"),
    flag("Fd", Either("FILE"), File(OutputKind::Pdb),
        "Write the PDB; in FOLDER/, under the shader's hash"),
    flag("Fre", Separate("FILE"), File(OutputKind::Reflection),
        "Write the reflection data"),
    flag("Frs", Separate("FILE"), File(OutputKind::RootSignature),
        "Write the root signature"),
    flag("Fsh", Separate("FILE"), File(OutputKind::Hash),
        "Write the shader's hash"),
    flag("getprivate", Either("FILE"), File(OutputKind::PrivateData),
        "Write the private data"),

    flag("Zi", Bare, Part(Parts::FULL_PDB),
        "Make debug info: sources, arguments, lines and variables"),
    flag("Zs", Bare, Part(Parts::SLIM_PDB),
        "Make a PDB of the sources and arguments alone"),
    flag("Zss", Bare, Part(Parts::HASH_SOURCE),
        "Let the shader's hash cover its sources too"),
    flag("Zsb", Bare, Part(Parts::HASH_CODE),
        "Let it cover the code alone [default]"),
    flag("Qembed_debug", Bare, Part(Parts::EMBED_DEBUG),
        "Keep the debug info in the container"),
    flag("Qpdb_in_private", Bare, Part(Parts::PDB_IN_PRIVATE),
        "Keep the PDB in the container, as its private data"),
    flag("Qstrip_debug", Bare, Part(Parts::STRIP_DEBUG),
        "Leave the debug info out of the container"),
    flag("Qstrip_reflect", Bare, Part(Parts::STRIP_REFLECTION),
        "Leave the reflection data out"),
    flag("Qstrip_rootsignature", Bare, Part(Parts::STRIP_ROOT_SIGNATURE),
        "Leave the root signature out"),
    flag("Qstrip_priv", Bare, Part(Parts::STRIP_PRIVATE),
        "Leave the private data out"),
    flag("setprivate", Either("FILE"), Value(|to, path| store(&mut to.files.private_data, path)),
        "Add FILE as the private data"),
    flag("setrootsignature", Either("FILE"), Value(|to, path| store(&mut to.files.root_signature, path)),
        "Add the root signature of the container in FILE"),

    flag("P", Bare, Switch(preprocess),
        "Only preprocess"),
    flag("Fi", Either("FILE"), File(OutputKind::Preprocessed),
        "Write the text of -P to FILE [default: the source's name, ending in .i]"),
    flag("M", Bare, Switch(|to| to.rule = Some(Rule::Printed)),
        "Only print the files that the source includes, as a rule for Make"),
    flag("MD", Bare, Switch(|to| to.rule = Some(Rule::BesideSource)),
        "Write that rule to the source's name, ending in .d"),
    flag("MF", Either("FILE"), File(OutputKind::Rule),
        "Write that rule to FILE"),
    flag("link", Bare, Switch(|to| to.job = Job::Link),
        "Link the libraries that the input names, as A;B"),
    flag("dumpbin", Bare, Switch(|to| to.job = Job::Dump),
        "Take a container as the input, to list or to edit"),
    flag("extractrootsignature", Bare, Part(Parts::ONLY_ROOT_SIGNATURE),
        "Write only the root signature to the file of -Fo"),
    flag("verifyrootsignature", Either("FILE"), Value(|to, path| store(&mut to.files.root_signature_to_verify, path)),
        "Check that the root signature in FILE fits the shader"),

    flag("Fe", Either("FILE"), Value(|to, path| store(&mut to.files.messages, path)),
        "Write the messages to FILE"),
    flag("fdiagnostics-format=", Joined("STYLE"), Value(message_style),
        "How a message names its line: as clang [default], msvc or vi"),
    flag("WX", Bare, Switch(warnings_are_errors),
        "Make warnings errors"),
    flag("no-warnings", Bare, Switch(|to| to.options.hlsl.warnings = WarningLevel::Ignore),
        "Show no warnings"),
    flag("Wno-", Joined("NAME"), Value(|to, name| set_warning(to, name, WarningLevel::Ignore)),
        "Drop the warnings of one name, such as conversion"),
    flag("Werror=", Joined("NAME"), Value(|to, name| set_warning(to, name, WarningLevel::Error)),
        "Make them errors"),
    flag("Wno-error=", Joined("NAME"), Value(|to, name| set_warning(to, name, WarningLevel::Warn)),
        "Leave them warnings under -WX"),
    flag("W", Joined("NAME"), Value(restore_warning),
        "Undo an earlier -Wno-NAME"),
    flag("Qunused-arguments", Bare, Switch(|_| {}),
        "Pass over unknown flags"),
    flag("-version", Bare, Switch(|to| to.shown = Some(version_text)),
        "Print the version"),
    flag("help", Bare, Switch(|to| to.shown = Some(help)),
        "Print this help"),
    other("-help", Bare, Switch(|to| to.shown = Some(help))),
    other("?", Bare, Switch(|to| to.shown = Some(help))),
    other("Qkeep_reflect_in_dxil", Bare, Part(Parts::KEEP_REFLECTION)),
    other("Po", Bare, Switch(preprocess)),
    other("Werror", Bare, Switch(warnings_are_errors)),
    other("w", Bare, Switch(|to| to.options.hlsl.warnings = WarningLevel::Ignore)),
    other("encoding", Separate("utf8"), Value(|_, name| name.eq_ignore_ascii_case("utf8").then_some(()))),
    other("O0", Bare, Switch(optimise)),
    other("O1", Bare, Switch(optimise)),
    other("O2", Bare, Switch(optimise)),
    other("O3", Bare, Switch(optimise)),

    other("nologo", Bare, Nothing),
    other("Ges", Bare, Nothing),
    other("Vd", Bare, Nothing),
    other("pack-prefix-stable", Bare, Nothing),
    other("Qsource_in_debug_module", Bare, Nothing),
    other("Qstrip_reflect_from_dxil", Bare, Nothing),
    other("opt-enable", Separate("NAME"), Nothing),
    other("opt-disable", Separate("NAME"), Nothing),
    other("opt-select", Several("NAME VALUE"), Nothing),
    other("memdep-block-scan-limit", Separate("COUNT"), Nothing),
    other("enable-lifetime-markers", Bare, Nothing),
    other("disable-lifetime-markers", Bare, Nothing),
    other("force-zero-store-lifetimes", Bare, Nothing),
    other("fnew-inlining-behavior", Bare, Nothing),
    other("fdisable-loc-tracking", Bare, Nothing),
    other("fdiagnostics-show-option", Bare, Nothing),
    other("fno-diagnostics-show-option", Bare, Nothing),
    other("no-legacy-cbuf-layout", Bare, Nothing),
    other("not_use_legacy_cbuf_load", Bare, Nothing),
    other("enable_unbounded_descriptor_tables", Bare, Nothing),
    other("select-validator", Separate("NAME"), Nothing),
    other("fspv-", Joined("NAME"), Nothing),
    other("fspv-max-id", Separate("ID"), Nothing),
    other("fvk-", Joined("NAME"), Nothing),
    other("fvk-b-shift", Several("SHIFT SPACE"), Nothing),
    other("fvk-s-shift", Several("SHIFT SPACE"), Nothing),
    other("fvk-t-shift", Several("SHIFT SPACE"), Nothing),
    other("fvk-u-shift", Several("SHIFT SPACE"), Nothing),
    other("fvk-bind-globals", Several("BINDING SET"), Nothing),
    other("fvk-bind-resource-heap", Several("BINDING SET"), Nothing),
    other("fvk-bind-sampler-heap", Several("BINDING SET"), Nothing),
    other("fvk-bind-counter-heap", Several("BINDING SET"), Nothing),
    other("fvk-bind-register", Several("REGISTER SPACE BINDING SET"), Nothing),
    other("Cc", Bare, Nothing),
    other("Ni", Bare, Nothing),
    other("No", Bare, Nothing),
    other("Lx", Bare, Nothing),

    other("spirv", Bare, Refused),
    other("metal", Bare, Refused),
    other("fcgl", Bare, Refused),
    other("ast-dump", Bare, Refused),
    other("Odump", Bare, Refused),
    other("recompile", Bare, Refused),
    other("external", Bare, Refused),
    other("H", Bare, Refused),
    other("Vi", Bare, Refused),
];

impl Flag {
    /// How many words it takes if no value is joined to it.
    pub(super) fn values(&self) -> usize {
        match self.shape {
            Bare | Joined(_) => 0,
            Separate(_) | Either(_) => 1,
            Several(names) => names.split(' ').count(),
        }
    }

    pub(super) fn wanted(&self) -> &'static str {
        match self.shape {
            Bare => "",
            Separate(value) | Either(value) | Joined(value) | Several(value) => value,
        }
    }

    pub(super) fn usage(&self) -> String {
        format!("-{}{}{}", self.name, if self.values() == 0 { "" } else { " " }, self.wanted())
    }
}

fn store(setting: &mut Option<String>, value: &str) -> Option<()> {
    *setting = Some(value.into());
    (!value.is_empty()).then_some(())
}

/// Programs give an empty name for a library.
fn entry(to: &mut Arguments, name: &str) -> Option<()> {
    to.options.entry = (!name.is_empty()).then(|| name.into());
    Some(())
}

/// An empty list of macros in a build script can leave an empty value.
fn define(to: &mut Arguments, definition: &str) -> Option<()> {
    if definition.trim().is_empty() {
        return Some(());
    }
    to.options.hlsl.define(definition);
    (!definition.trim_start().starts_with('=')).then_some(())
}

fn include_folder(to: &mut Arguments, folder: &str) -> Option<()> {
    to.options.hlsl.include_folders.push(folder.into());
    Some(())
}

fn export_list(to: &mut Arguments, list: &str) -> Option<()> {
    to.options.exports.push(list.into());
    Some(())
}

fn default_linkage(to: &mut Arguments, name: &str) -> Option<()> {
    let all = [("internal", Linkage::Internal), ("external", Linkage::External)];
    to.options.hlsl.default_linkage = Some(all.into_iter().find(|known| known.0.eq_ignore_ascii_case(name))?.1);
    Some(())
}

fn precise_output(to: &mut Arguments, semantic: &str) -> Option<()> {
    to.options.hlsl.precise_outputs.push(semantic.into());
    Some(())
}

fn denormals(to: &mut Arguments, mode: &str) -> Option<()> {
    let modes = [("any", DenormalMode::Any), ("preserve", DenormalMode::Preserve), ("ftz", DenormalMode::Flush)];
    to.options.hlsl.denormals = Some(modes.into_iter().find(|known| known.0.eq_ignore_ascii_case(mode))?.1);
    Some(())
}

fn version(to: &mut Arguments, name: &str) -> Option<()> {
    to.options.hlsl.version = match name {
        "2016" => HlslVersion::V2016,
        "2017" => HlslVersion::V2017,
        "2018" => HlslVersion::V2018,
        "2021" => HlslVersion::V2021,
        "202x" => HlslVersion::V202x,
        _ => return None,
    };
    Some(())
}

/// `-no-warnings` wins wherever it stands, since it leaves no warning to make an error of.
fn warnings_are_errors(to: &mut Arguments) {
    if to.options.hlsl.warnings != WarningLevel::Ignore {
        to.options.hlsl.warnings = WarningLevel::Error;
    }
}

fn set_warning(to: &mut Arguments, name: &str, level: WarningLevel) -> Option<()> {
    to.options.hlsl.named_warnings.push((name.into(), level));
    Some(())
}

fn restore_warning(to: &mut Arguments, name: &str) -> Option<()> {
    to.options.hlsl.named_warnings.retain(|(named, level)| named != name || *level != WarningLevel::Ignore);
    Some(())
}

fn preprocess(to: &mut Arguments) {
    to.job = Job::Preprocess;
    to.preprocess_at = Some(to.names.len());
}

/// dixel has one level, so all that a level does is to undo `-Od`.
fn optimise(to: &mut Arguments) {
    to.options.hlsl.disable_driver_optimisation = false;
}

fn root_signature_version(to: &mut Arguments, name: &str) -> Option<()> {
    let Ok(Profile::RootSignature(version)) = name.parse() else { return None };
    to.options.hlsl.root_signature_version = Some(version);
    Some(())
}

fn message_style(to: &mut Arguments, name: &str) -> Option<()> {
    to.style = match name {
        "clang" => MessageStyle::Clang,
        "msvc" | "msvc-fallback" => MessageStyle::Msvc,
        "vi" => MessageStyle::Vi,
        _ => return None,
    };
    Some(())
}
