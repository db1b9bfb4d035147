//! The entry points for HLSL, which reads other files and has warnings beside its result.

use std::io;

use super::{Compiler, language};
use crate::Severity;
use crate::container::root_signature::RootSignature;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadBindingTable, Internal, RootNoMacro};
use crate::emit::Provenance;
use crate::front::hlsl::{self as front, Checked};
use crate::hlsl::preprocess::{MacroText, ReadFile, Unit};
use crate::hlsl::source_map::Line;
use crate::hlsl::{self, BindingTable, HlslMessage, HlslOptions, Messages};
use crate::options::{Language, Options};
use crate::shader::LineAndColumn;
use crate::source_info::SourceInfo;
use crate::target::{Profile, RootSignatureVersion, ShaderModel, Stage};

/// All that has come of one HLSL source.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[must_use]
pub struct HlslOutcome<T> {
    /// The result, unless one of the messages is an error.
    pub output: Option<T>,
    /// The errors and warnings: at most 20 of the one and 1,000 of the other.
    pub messages: Vec<HlslMessage>,
    /// The paths of the files that the callback has given, each once. A build depends on them.
    pub included: Vec<String>,
}

impl<T> HlslOutcome<T> {
    /// For the functions that take any language, and give one error.
    pub(super) fn or_first_error(self) -> Result<T> {
        let error = self.messages.into_iter().find(|message| message.severity == Severity::Error);
        self.output.ok_or_else(|| {
            error.map_or(Internal { what: "a failure without an error" }.into(), |error| error.diagnostic)
        })
    }
}

/// The callback of those functions, which read no file.
pub(super) fn no_file(_: &str) -> io::Result<Vec<u8>> {
    Err(io::ErrorKind::NotFound.into())
}

impl Compiler {
    /// Expands the includes and macros of HLSL, as `dxc -P` does. The text has `#line` markers.
    ///
    /// `read` is asked for each path at which an included file may be, such as `./shaders/../lights.hlsli`, and at most
    /// once for each. An error of the kind [`NotFound`](io::ErrorKind::NotFound) makes the search go on. It starts in the
    /// folder of [`Options::source_name`]. The source chooses these paths, so check them if you do not trust it.
    ///
    /// ```
    /// let mut options = dixel::Options::default();
    /// options.hlsl.defines.push(("LIGHTS".into(), "4".into()));
    /// let read = |path: &str| match path {
    ///     "./twice.h" => Ok(b"#define TWICE(x) (2 * x)".to_vec()),
    ///     _ => std::fs::read(path),
    /// };
    /// let source = b"#include \"twice.h\"\nfloat weights[TWICE(LIGHTS)];";
    /// let outcome = dixel::Compiler::new().preprocess_hlsl(source, &options, read);
    /// assert_eq!(outcome.output.unwrap(), "#line 2 \"hlsl.hlsl\"\nfloat weights[(2 * 4)];\n");
    /// assert_eq!(outcome.included, ["./twice.h"]);
    /// ```
    pub fn preprocess_hlsl(
        &mut self,
        source: &[u8],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> HlslOutcome<String> {
        self.with_unit(source, options, &mut read, |_, unit, _| unit.print().map(Some))
    }

    /// Compiles HLSL to a signed container. `read` is as for [`preprocess_hlsl`](Self::preprocess_hlsl).
    ///
    /// [`Options::profile`] must be set. The entry point is [`Options::entry`], or else `main`. A library has
    /// those that `[shader]` marks.
    ///
    /// ```
    /// let mut options = dixel::Options::default();
    /// options.profile = Some("ps_6_0".parse()?);
    /// let source = b"float3 main(float4 colour : COLOR) : SV_Target { return colour; }";
    /// let outcome = dixel::Compiler::new().compile_hlsl(source, &options, |path| std::fs::read(path));
    /// assert!(dixel::validate(&outcome.output.unwrap())?.is_valid());
    /// assert_eq!(outcome.messages[0].diagnostic.code(), "hlsl.truncation");
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    pub fn compile_hlsl(
        &mut self,
        source: &[u8],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> HlslOutcome<Vec<u8>> {
        self.with_unit(source, options, &mut read, |compiler, unit, messages| match options.profile {
            Some(Profile::RootSignature(version)) => root_signature_alone(unit, version).map(Some),
            _ => compiler.translate_hlsl(unit, options, messages),
        })
    }

    /// The entry points of HLSL. `read` is as for [`preprocess_hlsl`](Self::preprocess_hlsl).
    ///
    /// They are the functions with a stage's attribute, those with semantics on all their inputs and outputs, and `main`.
    /// Without [`Options::profile`], the source is read as a library of the latest model.
    ///
    /// ```
    /// let source = b"
    ///     float4 place(float4 corner : POSITION) : SV_Position { return corner; }
    ///     float4 paint() : SV_Target { return 1; }";
    /// let outcome = dixel::Compiler::new().inspect_hlsl(source, &Default::default(), |path| std::fs::read(path));
    /// let stages: Vec<_> = outcome.output.unwrap().entry_points.iter().map(|entry| entry.stage).collect();
    /// assert_eq!(stages, [Some(dixel::Stage::Vertex), Some(dixel::Stage::Pixel)]);
    /// ```
    pub fn inspect_hlsl(
        &mut self,
        source: &[u8],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> HlslOutcome<SourceInfo> {
        let mut options = options.clone();
        if options.profile.is_none() {
            options.profile = Some(Profile::Shader(Stage::Library, ShaderModel::LATEST));
            // Earlier models do not need them.
            options.hlsl.payload_qualifiers.get_or_insert(false);
        }
        self.with_unit(source, &options, &mut read, |_, unit, messages| {
            let found = hlsl::entry_points(unit, &options, messages);
            Ok(found.map(|entry_points| SourceInfo {
                language: Some(Language::Hlsl),
                entry_points,
                overrides: Vec::new(),
            }))
        })
    }

    /// `None` if the source has errors, which are among the `messages`.
    fn translate_hlsl(
        &mut self,
        unit: &mut Unit,
        options: &Options,
        messages: &mut Messages,
    ) -> Result<Option<Vec<u8>>> {
        let Some((tree, roots)) = hlsl::parse(unit, options, messages) else { return Ok(None) };
        self.end_phase("read");
        language::refuse_foreign_options(Language::Hlsl, options)?;
        let target = front::target(options)?;
        let roots = roots?;
        let root_signature = unit.root_signature.as_ref().map(|defined| (defined.text.as_str(), defined.at));
        let binding_table = &binding_table(unit, &options.hlsl)?;
        let checked = Checked { tree: &tree, binding_table, symbols: unit.symbols, root_signature, options };
        let files: Vec<_> = unit.map.files().filter(|_| options.debug_info).collect();
        let place = |origin| {
            let Line { file, line, column } = unit.map.line(front::position_of(origin)?);
            Some((file, LineAndColumn { line: line.into(), column: column.into() }))
        };
        let (translation, table) =
            front::translate(checked, &roots, target).map_err(|error| front::locate(error, None))?;
        let table = table.as_ref();
        let provenance =
            table.map_or(Provenance::Unknown, |table| Provenance::Table { table, files: &files, place: &place });
        self.finish(translation, options, provenance).map(Some).map_err(|error| front::locate(error, table))
    }

    /// Preprocesses, hands the unit to `then` unless there was an error, and places all messages.
    fn with_unit<T>(
        &mut self,
        source: &[u8],
        options: &Options,
        read: ReadFile,
        then: impl FnOnce(&mut Self, &mut Unit, &mut Messages) -> Result<Option<T>>,
    ) -> HlslOutcome<T> {
        let mut preprocessor = self.preprocessor.take().unwrap_or_default();
        let mut messages = Messages::default();
        let mut unit = preprocessor.run(source, options, read, &mut messages);
        let mut output = None;
        if !messages.has_errors() {
            output = then(self, &mut unit, &mut messages).map_err(|error| messages.error(error)).ok().flatten();
        }
        let messages = messages.finish(&unit, &options.hlsl);
        let output = output.filter(|_| messages.iter().all(|message| message.severity != Severity::Error));
        let outcome = HlslOutcome { output, messages, included: unit.included };
        self.preprocessor = Some(preprocessor);
        outcome
    }
}

fn binding_table(unit: &Unit, options: &HlslOptions) -> Result<BindingTable> {
    match (&unit.binding_table, &options.binding_table_define, &options.binding_table) {
        (Some(MacroText { text, at }), ..) => BindingTable::parse(text).map_err(|error| error.or_at(*at)),
        (None, Some(name), _) => {
            Err(BadBindingTable { row: 1, fault: format!("is missing: `{name}` is no macro") }.into())
        }
        (None, None, Some(text)) => BindingTable::parse(text),
        (None, None, None) => Ok(BindingTable::default()),
    }
}

/// Only the preprocessor reads the source.
fn root_signature_alone(unit: &Unit, version: RootSignatureVersion) -> Result<Vec<u8>> {
    let MacroText { text, at } = unit.root_signature.as_ref().ok_or(RootNoMacro {})?;
    RootSignature::parse(text, version).and_then(|signature| signature.to_container()).map_err(|error| error.or_at(*at))
}
