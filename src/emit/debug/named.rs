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
        None => module.add_named_metadata(MODULE_FLAGS, flags.to_vec()),
    }
}

/// Embeds source files by name and text, the main one first, where PIX and RenderDoc look for them.
pub(super) fn embed_sources(module: &mut Module, files: &[(&[u8], &[u8])]) {
    let Some(&(main, _)) = files.first() else { return };
    let mut strings = |texts: &[&[u8]]| {
        let nodes: Vec<_> = texts.iter().map(|text| Some(module.md_string(text))).collect();
        module.md_tuple(&nodes)
    };
    let contents = files.iter().map(|&(name, text)| strings(&[name, text])).collect();
    let main = strings(&[main]);
    let none = strings(&[]);
    module.add_named_metadata("dx.source.contents", contents);
    module.add_named_metadata("dx.source.defines", vec![none]);
    module.add_named_metadata("dx.source.mainFileName", vec![main]);
    module.add_named_metadata("dx.source.args", vec![none]);
}
