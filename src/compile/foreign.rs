//! Tells the user when a text that could not be parsed is in another language altogether.

use crate::diagnostic::Diagnostic;
use crate::diagnostic::table::ForeignText;
use crate::source;

struct Language {
    name: &'static str,
    /// What hardly any other language has.
    hallmarks: &'static [&'static str],
    way_out: &'static str,
}

const OUR_LANGUAGES: &str = "dixel reads HLSL, WGSL, SPIR-V, LLVM IR and DXIL";

const LANGUAGES: &[Language] = &[
    Language {
        name: "GLSL",
        hallmarks: &[
            "#version",
            "layout(",
            "layout (",
            "gl_Position",
            "gl_Frag",
            "gl_GlobalInvocationID",
            "precision ",
        ],
        way_out: "make SPIR-V of it first, with `glslc` or `glslangValidator -V`",
    },
    Language { name: "Metal", hallmarks: &["<metal_stdlib>", "namespace metal"], way_out: OUR_LANGUAGES },
    Language {
        name: "SPIR-V's assembly",
        hallmarks: &["OpMemoryModel"],
        way_out: "make the binary form of it first, with `spirv-as`",
    },
    Language {
        name: "HLSL",
        hallmarks: &["[numthreads", "SV_", "register(", "cbuffer ", "float4 "],
        way_out: "HLSL is not told by its content: end the file's name in `.hlsl`, or use `dixel dxc`",
    },
];

/// Replaces an error of LLVM's grammar or of WGSL's, if the text has no function of either. Without a hallmark, that
/// happens only if no one had said what the language is.
#[cold]
pub(super) fn explain(error: Diagnostic, input: &[u8], is_guessed: bool) -> Diagnostic {
    if !matches!(error.code(), "llvm.syntax" | "wgsl.parse") {
        return error;
    }
    let text = source::decode(input);
    let lines = || text.lines().map(str::trim_start).filter(|line| !line.starts_with("//") && !line.starts_with(';'));
    let has_function = |line: &str| {
        line.starts_with("define ") || line.starts_with("declare ") || line.split_whitespace().any(|word| word == "fn")
    };
    if lines().any(has_function) {
        return error;
    }
    let fits = |language: &&Language| lines().any(|line| language.hallmarks.iter().any(|mark| line.contains(mark)));
    let first_line = lines().find(|line| !line.is_empty()).unwrap_or_default();
    let is_at_start = error.location().is_some_and(|at| {
        let (before, rest) = at.excerpt.split_at(at.highlight.start);
        before.trim().is_empty() && !rest.is_empty() && first_line.starts_with(rest)
    });
    let (what, way_out) = match LANGUAGES.iter().find(fits) {
        Some(language) => (format!("seems to be {}", language.name), language.way_out),
        None if is_guessed && is_at_start => ("is neither WGSL nor LLVM IR".to_owned(), OUR_LANGUAGES),
        None => return error,
    };
    Diagnostic::from(ForeignText { what, way_out }).with_note(format_args!("as it was read: {}", error.message()))
}

#[cfg(test)]
mod tests {
    use crate::{Compiler, Options};

    #[test]
    fn only_a_text_without_functions_is_called_foreign() {
        let refusal = |text: &str| Compiler::new().compile(text.as_bytes(), &Options::default()).unwrap_err();
        for (text, language) in [
            ("#include <metal_stdlib>\nkernel void fill() {}", "Metal"),
            ("; SPIR-V\nOpCapability Shader\nOpMemoryModel Logical GLSL450", "assembly"),
            ("float4 main() : SV_Target { return 1; }", "HLSL"),
        ] {
            assert!(refusal(text).message().contains(language), "{text}");
        }
        for text in ["@a = global", "target triple = 1", "layout(\ndefine void @main() {}"] {
            assert_eq!(refusal(text).code(), "llvm.syntax", "{text}");
        }
    }
}
