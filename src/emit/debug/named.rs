//! The named metadata of debug info: its module flags, and the source text.

use crate::llvm::debug::FLAGS;
use crate::llvm::{MODULE_FLAGS, Module};

/// The behaviour of a module flag whose values may differ between modules.
const WARNING: u32 = 2;

pub(super) fn add_flags(module: &mut Module) {
    let flag = |(key, version)| {
        let operands = [module.md_i32(WARNING), module.md_string(key), module.md_i32(version)];
        module.md_tuple(&operands.map(Some))
    };
    let flags = FLAGS.map(flag);
    let name = module.symbol(MODULE_FLAGS);
    match module.metadata.named.iter_mut().find(|named| named.name == name) {
        Some(named) => named.operands.extend(flags),
        None => module.add_named_metadata(MODULE_FLAGS, flags),
    }
}

/// Embeds source files by name and text, the main one first, where PIX and RenderDoc look for them.
pub(super) fn embed_sources(module: &mut Module, files: &[(&[u8], &[u8])]) {
    let Some(&(main, _)) = files.first() else { return };
    let mut strings = |texts: &[&[u8]]| {
        let nodes: Vec<_> = texts.iter().map(|text| Some(module.md_string(text))).collect();
        module.md_tuple(&nodes)
    };
    let contents: Vec<_> = files.iter().map(|&(name, text)| strings(&[name, text])).collect();
    let main = strings(&[main]);
    let none = strings(&[]);
    module.add_named_metadata(crate::dxil::SOURCE_CONTENTS, contents);
    module.add_named_metadata("dx.source.defines", [none]);
    module.add_named_metadata("dx.source.mainFileName", [main]);
    module.add_named_metadata("dx.source.args", [none]);
}

/// Fills in the arguments and macros that go with the embedded sources.
#[cfg(feature = "hlsl")]
pub(crate) fn record_arguments(module: &mut Module, options: &crate::HlslOptions) {
    let defines: Vec<_> = options.defines.iter().map(|(name, text)| format!("{name}={text}")).collect();
    for (name, words) in [("dx.source.defines", &defines), ("dx.source.args", &options.arguments)] {
        let nodes: Vec<_> = words.iter().map(|word| Some(module.md_string(word))).collect();
        let tuple = module.md_tuple(&nodes);
        let name = module.symbol(name);
        module
            .metadata
            .named
            .iter_mut()
            .filter(|named| named.name == name)
            .for_each(|named| named.operands = smallvec::smallvec![tuple]);
    }
}
