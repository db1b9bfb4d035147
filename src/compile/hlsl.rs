//! The entry points for HLSL, which reads other files and has warnings beside its result.

use std::io;

use super::Compiler;
use crate::Severity;
use crate::container::root_signature::RootSignature;
use crate::diagnostic::Result;
use crate::diagnostic::table::{NotOffered, RootNoMacro};
use crate::hlsl::preprocess::{ReadFile, RootSignatureText, Unit};
use crate::hlsl::{HlslMessage, Messages};
use crate::options::Options;
use crate::target::{Profile, RootSignatureVersion};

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
        self.with_unit(source, options, &mut read, |_, unit, _| unit.print())
    }

    /// Compiles HLSL to a signed container. `read` is as for [`preprocess_hlsl`](Self::preprocess_hlsl).
    ///
    /// dixel has no parser for HLSL, so this refuses every source once it has been preprocessed.
    #[doc(hidden)]
    pub fn compile_hlsl(
        &mut self,
        source: &[u8],
        options: &Options,
        mut read: impl FnMut(&str) -> io::Result<Vec<u8>>,
    ) -> HlslOutcome<Vec<u8>> {
        self.with_unit(source, options, &mut read, |compiler, unit, messages| match options.profile {
            Some(Profile::RootSignature(version)) => root_signature_alone(unit, version),
            _ => compiler.translate_hlsl(unit, options, messages),
        })
    }

    fn translate_hlsl(&mut self, _unit: &mut Unit, _options: &Options, _messages: &mut Messages) -> Result<Vec<u8>> {
        let error: crate::Diagnostic = NotOffered { what: "compiling HLSL, but only `-P`".into() }.into();
        Err(error.with_note("`dixel compile` compiles HLSL through Clang"))
    }

    /// Preprocesses, hands the unit to `then` unless there was an error, and places all messages.
    fn with_unit<T>(
        &mut self,
        source: &[u8],
        options: &Options,
        read: ReadFile,
        then: impl FnOnce(&mut Self, &mut Unit, &mut Messages) -> Result<T>,
    ) -> HlslOutcome<T> {
        let mut preprocessor = self.preprocessor.take().unwrap_or_default();
        let mut messages = Messages::default();
        let mut unit = preprocessor.run(source, options, read, &mut messages);
        self.end_phase("preprocess");
        let mut output = None;
        if !messages.has_errors() {
            output = then(self, &mut unit, &mut messages).map_err(|error| messages.error(error)).ok();
        }
        let messages = messages.finish(&unit, &options.hlsl);
        let output = output.filter(|_| messages.iter().all(|message| message.severity != Severity::Error));
        let outcome = HlslOutcome { output, messages, included: unit.included };
        self.preprocessor = Some(preprocessor);
        outcome
    }
}

/// Only the preprocessor reads the source.
fn root_signature_alone(unit: &Unit, version: RootSignatureVersion) -> Result<Vec<u8>> {
    let RootSignatureText { text, at } = unit.root_signature.as_ref().ok_or(RootNoMacro {})?;
    RootSignature::parse(text, version).and_then(|signature| signature.to_container()).map_err(|error| error.or_at(*at))
}
