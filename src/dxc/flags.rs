//! The flags of dxc, and what each does in dixel.

use super::Arguments;
use crate::diagnostic::Result;
use crate::{DenormalMode, HlslVersion, Linkage, MatrixOrder, WarningLevel};

pub(super) struct Flag {
    /// Without the `-` or `/` before it.
    pub name: &'static str,
    shape: Shape,
    pub effect: Effect,
    pub help: &'static str,
}

/// How a flag takes values. Each text names the value for people.
#[derive(Clone, Copy)]
enum Shape {
    Bare,
    /// `-HV 2021`
    Separate(&'static str),
    /// `-E main` or `-Emain`
    Either(&'static str),
    /// `-Wno-conversion`
    Joined(&'static str),
    /// `-opt-select NAME VALUE`
    Pair(&'static str),
}

#[derive(Clone, Copy)]
pub(super) enum Effect {
    Switch(fn(&mut Arguments)),
    /// Gives nothing for a value that the flag does not take.
    Value(fn(&mut Arguments, &str) -> Option<()>),
    /// For a value that has errors of its own.
    Parsed(fn(&mut Arguments, &str) -> Result<()>),
    /// It steers a part of DXC that dixel does not have, and the shader means the same without it.
    Nothing,
    /// dixel does not offer it, which does not matter to `-P`.
    OnlyWithP,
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
    flag("T", Either("PROFILE"), Parsed(|to, name| name.parse().map(|profile| to.options.profile = Some(profile))),
        "The stage and shader model, such as ps_6_0"),
    flag("E", Either("NAME"), Value(|to, name| store(&mut to.options.entry, name)),
        "The entry point [default: main]"),
    flag("Fo", Either("FILE"), Value(|to, path| store(&mut to.object_file, path)),
        "Write the container to FILE [default: print its listing]"),
    flag("D", Either("NAME[=TEXT]"), Value(define),
        "Define a macro, by default as 1"),
    flag("I", Either("FOLDER"), Value(include_folder),
        "Look for included files in FOLDER too"),
    flag("P", Bare, Switch(|to| to.preprocess_at = Some(to.names.len())),
        "Only preprocess"),
    flag("Fi", Either("FILE"), Value(|to, path| store(&mut to.preprocessed_file, path)),
        "Write the text of -P to FILE [default: the source's name, ending in .i]"),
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
    flag("all-resources-bound", Bare, Switch(|to| to.options.hlsl.all_resources_bound = true),
        "Promise that every resource is bound"),
    flag("res-may-alias", Bare, Switch(|to| to.options.hlsl.resources_may_alias = true),
        "Let writable resources be the same memory"),
    flag("pack-optimized", Bare, Switch(|to| to.options.hlsl.pack_optimized = true),
        "Pack signatures tightly, for stages that declare the same ones"),
    flag("flegacy-resource-reservation", Bare, Switch(|to| to.options.hlsl.legacy_resource_reservation = true),
        "Keep the registers of unused resources taken"),
    flag("Zi", Bare, Switch(|to| to.options.debug_info = true),
        "Put debug info into the container"),
    flag("validator-version", Separate("VERSION"),
        Parsed(|to, text| text.parse().map(|version| to.options.validator_version = Some(version))),
        "The validator to write for [default: 1.8]"),
    flag("flegacy-macro-expansion", Bare, Switch(|to| to.options.hlsl.legacy_macro_expansion = true),
        "Expand the operands of ## before pasting, as FXC does"),
    flag("ignore-line-directives", Bare, Switch(|to| to.options.hlsl.ignore_line_directives = true),
        "Let #line do nothing"),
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
    flag("help", Bare, Switch(|to| to.wants_help = true),
        "Print this help"),
    other("encoding", Separate("utf8"), Value(|_, name| (name == "utf8").then_some(()))),
    other("Werror", Bare, Switch(warnings_are_errors)),
    other("-help", Bare, Switch(|to| to.wants_help = true)),
    other("?", Bare, Switch(|to| to.wants_help = true)),

    other("nologo", Bare, Nothing),
    other("Ges", Bare, Nothing),
    other("Od", Bare, Nothing),
    other("Gfa", Bare, Nothing),
    other("Gfp", Bare, Nothing),
    other("O0", Bare, Nothing),
    other("O1", Bare, Nothing),
    other("O2", Bare, Nothing),
    other("O3", Bare, Nothing),
    other("Vd", Bare, Nothing),
    other("Qembed_debug", Bare, Nothing),
    other("Qstrip_priv", Bare, Nothing),
    other("Qsource_in_debug_module", Bare, Nothing),
    other("opt-enable", Separate("NAME"), Nothing),
    other("opt-disable", Separate("NAME"), Nothing),
    other("opt-select", Pair("NAME VALUE"), Nothing),
    other("enable-lifetime-markers", Bare, Nothing),
    other("disable-lifetime-markers", Bare, Nothing),
    other("force-zero-store-lifetimes", Bare, Nothing),
    other("fnew-inlining-behavior", Bare, Nothing),
    other("fdisable-loc-tracking", Bare, Nothing),
    other("no-legacy-cbuf-layout", Bare, Nothing),
    other("select-validator", Separate("NAME"), Nothing),
    other("fspv-", Joined("NAME"), Nothing),
    other("fvk-use-", Joined("NAME"), Nothing),
    other("Cc", Bare, Nothing),
    other("Ni", Bare, Nothing),
    other("No", Bare, Nothing),
    other("Lx", Bare, Nothing),

    other("precise-output", Separate("SEMANTIC"), OnlyWithP),
    other("force-rootsig-ver", Separate("VERSION"), OnlyWithP),
    other("Zs", Bare, OnlyWithP),
    other("Zss", Bare, OnlyWithP),
    other("Zsb", Bare, OnlyWithP),
    other("Qstrip_debug", Bare, OnlyWithP),
    other("Qstrip_reflect", Bare, OnlyWithP),
    other("Qstrip_rootsignature", Bare, OnlyWithP),
    other("setprivate", Either("FILE"), OnlyWithP),
    other("setrootsignature", Either("FILE"), OnlyWithP),
    other("Fc", Either("FILE"), OnlyWithP),
    other("Fd", Either("FILE"), OnlyWithP),
    other("Fh", Either("FILE"), OnlyWithP),
    other("Vn", Either("NAME"), OnlyWithP),
    other("Fre", Separate("FILE"), OnlyWithP),
    other("Frs", Separate("FILE"), OnlyWithP),
    other("Fsh", Separate("FILE"), OnlyWithP),

    other("Gec", Bare, Refused),
    other("Fe", Either("FILE"), Refused),
    other("M", Bare, Refused),
    other("MD", Bare, Refused),
    other("MF", Either("FILE"), Refused),
    other("fdiagnostics-format=", Joined("FORMAT"), Refused),
    other("dumpbin", Bare, Refused),
    other("extractrootsignature", Bare, Refused),
    other("verifyrootsignature", Bare, Refused),
    other("getprivate", Bare, Refused),
    other("link", Bare, Refused),
    other("recompile", Bare, Refused),
    other("spirv", Bare, Refused),
    other("metal", Bare, Refused),
    other("fcgl", Bare, Refused),
    other("ast-dump", Bare, Refused),
    other("Odump", Bare, Refused),
    other("external", Bare, Refused),
    other("-version", Bare, Refused),
];

/// The flag that a word is, and the value that is joined to it. Of several that it starts with, the longest counts.
pub(super) fn find(word: &str) -> Option<(&'static Flag, &str)> {
    let text = word.strip_prefix(['-', '/'])?;
    let matching =
        FLAGS.iter().filter(|flag| flag.name.as_bytes().first() == text.as_bytes().first()).filter_map(|flag| {
            let (name, joined) = text.split_at_checked(flag.name.len())?;
            // Some flags are also written with underscores.
            let is_named = name.bytes().zip(flag.name.bytes()).all(|pair| pair.0 == pair.1 || pair == (b'_', b'-'));
            let fits = match flag.shape {
                Bare | Separate(_) | Pair(_) => joined.is_empty(),
                Joined(_) => !joined.is_empty(),
                Either(_) => true,
            };
            (is_named && fits).then_some((flag, joined))
        });
    // `/Temp/a.hlsl` is a path, since a profile has no slash in it. `/Iinclude/a` may be either, and is a flag, as for dxc.
    let is_path = |(flag, joined): &(&Flag, &str)| {
        let name = joined.split('=').next().unwrap_or_default();
        word.starts_with('/') && name.contains('/') && !matches!(flag.shape, Either("FILE" | "FOLDER"))
    };
    matching.max_by_key(|(flag, _)| flag.name.len()).filter(|found| !is_path(found))
}

impl Flag {
    /// How many words it takes if no value is joined to it.
    pub(super) fn values(&self) -> usize {
        match self.shape {
            Bare | Joined(_) => 0,
            Separate(_) | Either(_) => 1,
            Pair(_) => 2,
        }
    }

    pub(super) fn wanted(&self) -> &'static str {
        match self.shape {
            Bare => "",
            Separate(value) | Either(value) | Joined(value) | Pair(value) => value,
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

fn define(to: &mut Arguments, definition: &str) -> Option<()> {
    to.options.hlsl.define(definition);
    (!definition.trim_start().starts_with('=') && !definition.trim().is_empty()).then_some(())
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
