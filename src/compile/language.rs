//! Tells an input's language, and refuses the options that would do nothing for it.

use std::borrow::Cow;

use crate::diagnostic::Result;
use crate::diagnostic::table::OtherLanguage;
use crate::llvm::bitcode;
use crate::options::{Bindings, Language, Options};
use crate::source;

const SPIRV_MAGIC: u32 = 0x0723_0203;
/// Enough for any blank lines and first word that a person writes.
const START_BYTES: usize = 512;
const WGSL_WORDS: [&str; 10] =
    ["alias", "const", "const_assert", "diagnostic", "enable", "fn", "override", "requires", "struct", "var"];

pub(super) fn of(input: &[u8], options: &Options) -> Result<Language> {
    let language = options.language.unwrap_or_else(|| detect(input));
    #[cfg(feature = "hlsl")]
    if language != Language::Hlsl && options.hlsl != crate::HlslOptions::default() {
        return Err(OtherLanguage { option: "Options::hlsl", only: "HLSL" }.into());
    }
    if language == Language::Wgsl {
        refuse_options_of_spirv(options)?;
    }
    refuse_foreign_options(language, options).map(|()| language)
}

/// HLSL takes LLVM's options and ignores them, since it says all that itself.
pub(super) fn refuse_foreign_options(language: Language, options: &Options) -> Result<()> {
    let (only, foreign): (_, &[_]) = match matches!(language, Language::Wgsl | Language::SpirV) {
        false => (
            "WGSL and SPIR-V",
            &[
                ("--bindings", options.bindings != Bindings::Direct),
                ("--override", !options.overrides.is_empty()),
                ("--fragment-entry", options.fragment_entry.is_some()),
                ("--multisampled", options.multisampled),
                ("Options::pipeline", options.pipeline != Default::default()),
                ("--guard", options.guards != Default::default()),
            ],
        ),
        true => (
            "LLVM IR",
            &[
                ("--target", options.triple.is_some()),
                ("--threads", options.threads.is_some()),
                ("--inputs", options.inputs.is_some()),
                ("--outputs", options.outputs.is_some()),
            ],
        ),
    };
    match foreign.iter().find(|(_, is_given)| *is_given) {
        Some(&(option, _)) => Err(OtherLanguage { option, only }.into()),
        None => Ok(()),
    }
}

fn refuse_options_of_spirv(Options { pipeline, .. }: &Options) -> Result<()> {
    let foreign = [
        ("--base-group", pipeline.base_group),
        ("--read-only-images", pipeline.read_only_images),
        ("--sample-shading", pipeline.sample_shading),
        ("--patch-vertices", pipeline.patch_vertices.is_some()),
        ("--previous-stage", pipeline.previous_stage.is_some()),
        ("--next-stage", pipeline.next_stage.is_some()),
    ];
    let given = foreign.into_iter().find(|&(_, is_given)| is_given);
    given.map_or(Ok(()), |(option, _)| Err(OtherLanguage { option, only: "SPIR-V" }.into()))
}

/// DXIL has its interface, so the options that give a source one are refused. Only a map may move its registers.
pub(super) fn refuse_foreign_to_dxil(options: &Options) -> Result<()> {
    let mut others = Cow::Borrowed(options);
    if matches!(options.bindings, Bindings::Map(_)) {
        others.to_mut().bindings = Bindings::Direct;
    }
    [Language::Llvm, Language::Wgsl].into_iter().try_for_each(|language| refuse_foreign_options(language, &others))
}

pub(crate) fn detect(input: &[u8]) -> Language {
    match input.first_chunk() {
        Some(&word) if word == SPIRV_MAGIC.to_le_bytes() || word == SPIRV_MAGIC.to_be_bytes() => Language::SpirV,
        _ if !bitcode::is_bitcode(input)
            && is_wgsl(source::decode(&input[..input.len().min(START_BYTES)]).trim_start()) =>
        {
            Language::Wgsl
        }
        _ => Language::Llvm,
    }
}

fn is_wgsl(text: &str) -> bool {
    fn first_word(text: &str) -> (&str, &str) {
        text.split_at(text.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(text.len()))
    }
    match text.strip_prefix('@').map(first_word) {
        // An attribute, unless it is the name of one of LLVM's globals.
        Some((name, rest)) => !name.is_empty() && !rest.trim_start().starts_with(['=', '.', '$', '-']),
        None => text.starts_with('/') || WGSL_WORDS.contains(&first_word(text).0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_is_told_by_its_first_word() {
        for wgsl in ["// a", "\n\t/* a */", "@group(0) var", "@compute\nfn", "var<private> a", "struct A"] {
            assert_eq!(detect(wgsl.as_bytes()), Language::Wgsl, "{wgsl}");
        }
        for llvm in ["", "; a", "@group = global", "@.str = x", "@a.b = x", "@\"a\" = x", "target triple", "define"] {
            assert_eq!(detect(llvm.as_bytes()), Language::Llvm, "{llvm}");
        }
    }
}
