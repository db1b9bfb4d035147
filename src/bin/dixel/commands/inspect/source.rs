//! The entry points and overrides of a source, as tables and as JSON.

use std::path::Path;

use dixel::{Compiler, Diagnostic, HlslVersion, Language, Options, OverrideInfo, SourceEntryPoint, SourceInfo};
use serde_json::{Value, json};

use super::tables::shown_or;
use crate::job::{self, hlsl};
use crate::support::{Columns, Message, Reporter, Result, files};

#[derive(clap::Args)]
#[group(skip)]
pub struct Flags {
    /// The profile to read HLSL for, if its macros ask [default: lib_6_9]
    #[arg(short = 'T', long, help_heading = "HLSL")]
    profile: Option<String>,

    /// The version of HLSL (also -HV)
    #[arg(long, value_name = "YEAR", default_value = "2021", value_parser = version, help_heading = "HLSL")]
    hlsl_version: HlslVersion,

    #[command(flatten)]
    hlsl: hlsl::Flags,
}

fn version(year: &str) -> Result<HlslVersion, &'static str> {
    use HlslVersion::{V2016, V2017, V2018, V2021};
    let found = [V2016, V2017, V2018, V2021].into_iter().find(|&version| year.parse() == Ok(version as u32));
    found.ok_or("expected 2016, 2017, 2018 or 2021")
}

pub struct Reader<'a> {
    compiler: Compiler,
    options: Options,
    reporter: &'a Reporter,
}

impl<'a> Reader<'a> {
    pub fn new(flags: &Flags, reporter: &'a Reporter) -> Result<Self> {
        let mut options = Options::default();
        options.profile = job::flags::parse(&flags.profile)?;
        options.hlsl = flags.hlsl.options();
        options.hlsl.version = flags.hlsl_version;
        Ok(Self { compiler: Compiler::new(), options, reporter })
    }

    /// `None` if errors have been reported. A file that neither its name nor its content shows to be a source is refused
    /// with `no_container`.
    pub fn read(
        &mut self,
        input: &Path,
        text: &[u8],
        no_container: Diagnostic,
    ) -> Result<Option<SourceInfo>, Diagnostic> {
        self.options.source_name = Some(files::input_name(input));
        self.options.language = job::language(input);
        if job::is_hlsl(input) {
            let outcome = self.compiler.inspect_hlsl(text, &self.options, hlsl::read_included);
            let errors = outcome.messages.into_iter().map(Message::from).filter(Message::is_error);
            errors.for_each(|error| self.reporter.report(&error.in_file(input)));
            return Ok(outcome.output);
        }
        // Whatever is no other language is read as LLVM IR, and an empty file is a valid module.
        let is_guessed = self.options.language.is_none();
        match self.compiler.inspect(text, &self.options) {
            Ok(held) if is_guessed && held.language == Some(Language::Llvm) && held.entry_points.is_empty() => {
                Err(no_container)
            }
            Err(error) if is_guessed && (error.code() == "input.language" || error.code().starts_with("llvm.")) => {
                Err(no_container)
            }
            outcome => outcome.map(Some),
        }
    }
}

fn language(held: &SourceInfo) -> &'static str {
    match held.language {
        Some(Language::Hlsl) => "HLSL",
        Some(Language::Wgsl) => "WGSL",
        Some(Language::SpirV) => "SPIR-V",
        Some(Language::Llvm) => "LLVM IR",
        _ => "DXIL",
    }
}

pub fn tables(held: &SourceInfo) -> String {
    let mut entry_points = Columns::default();
    entry_points.row([&"Entry point", &if held.entry_points.is_empty() { "none" } else { "Stage" }]);
    for SourceEntryPoint { name, stage, .. } in &held.entry_points {
        entry_points.row([name, &shown_or(*stage, "unknown")]);
    }
    let mut overrides = Columns::default();
    overrides.row([&"Override", &"Id", &"Type", &"Default"]);
    for constant @ OverrideInfo { name, id, type_name, is_required, .. } in &held.overrides {
        let default = Some(default(constant)).filter(|value| !value.is_null());
        let default = shown_or(default, if *is_required { "none" } else { "computed" });
        overrides.row([&shown_or(name.as_ref(), ""), &shown_or(*id, ""), type_name, &default]);
    }
    let overrides = if held.overrides.is_empty() { String::new() } else { format!("\n{overrides}") };
    format!("Language  {}\n\n{entry_points}{overrides}", language(held))
}

pub fn json(held: &SourceInfo) -> Value {
    let entry_point =
        |entry: &SourceEntryPoint| json!({ "name": entry.name, "stage": entry.stage.map(|stage| stage.to_string()) });
    let constant = |constant: &OverrideInfo| {
        json!({
            "name": constant.name,
            "id": constant.id,
            "type": constant.type_name,
            "default": default(constant),
            "is_required": constant.is_required,
        })
    };
    json!({
        "format": "source",
        "language": language(held),
        "entry_points": held.entry_points.iter().map(entry_point).collect::<Value>(),
        "overrides": held.overrides.iter().map(constant).collect::<Value>(),
    })
}

/// As the source would spell it: `true`, `8`, and `0.1` for the `f32` that is nearest to that.
fn default(constant: &OverrideInfo) -> Value {
    let Some(value) = constant.default else { return Value::Null };
    let text = match &*constant.type_name {
        "bool" => (value != 0.0).to_string(),
        "f16" | "f32" => format!("{:?}", value as f32),
        "f64" => format!("{value:?}"),
        _ => value.to_string(),
    };
    // JSON has no number for an infinity.
    text.parse().unwrap_or(Value::String(text))
}
