//! Compiles LLVM IR, as text or bitcode.

use super::Compiler;
use crate::diagnostic::Result;
use crate::emit::Provenance;
use crate::front::llvm::{Output, translate};
use crate::link::Unit;
use crate::llvm::inlining::Origins;
use crate::llvm::{self, Module, bitcode};
use crate::options::Options;
use crate::{dxil, source};

impl Compiler {
    pub(super) fn compile_llvm(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        let text = (!bitcode::is_bitcode(input)).then(|| source::decode(input));
        let module = match &text {
            Some(text) => llvm::text::parse_into(self.spare_module(), text, &options.limits),
            None => bitcode::read(input, &options.limits),
        };
        let module = module.map_err(|error| error.located(text.as_deref()))?;
        if dxil::is_finished(&module) {
            return self.recompile(Unit::of_module(None, module, text)?, options);
        }
        let container = self.compile_module(&module, options);
        self.keep_for_reuse(module);
        container.map_err(|error| error.located(text.as_deref()))
    }

    pub(super) fn compile_module(&mut self, module: &Module, options: &Options) -> Result<Vec<u8>> {
        llvm::verify(module)?;
        self.end_phase("read");
        let mut origins = Origins::default();
        let container = translate(module, options, &mut origins).and_then(|output| match output {
            Output::Shader(translation) => {
                self.finish(*translation, options, Provenance::Llvm { module, origins: &origins })
            }
            Output::RootSignature(signature) => signature.to_container(),
        });
        container.map_err(|error| origins.locate(module, error))
    }
}
