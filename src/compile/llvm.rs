//! Compiles LLVM IR, as text or bitcode.

use super::Compiler;
use super::kept::{Kept, KeptModule};
use crate::diagnostic::Result;
use crate::emit::Provenance;
use crate::front::llvm::{Output, Survey, has_several, translate};
use crate::link::Unit;
use crate::llvm::inlining::Origins;
use crate::llvm::{self, Module, bitcode};
use crate::options::Options;
use crate::{dxil, source};

impl Compiler {
    /// If a module is kept, it is that of `input`.
    pub(super) fn compile_llvm(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        if let Some(Kept { input, module: KeptModule::Llvm(surveyed), .. }) = self.kept.take() {
            return self.compile_and_keep(input, surveyed, options);
        }
        let text = (!bitcode::is_bitcode(input)).then(|| source::decode(input));
        let module = match &text {
            Some(text) => llvm::text::parse_into(self.spare_module(), text, &options.limits),
            None => bitcode::read(input, &options.limits),
        };
        let module = module.map_err(|error| error.located(text.as_deref()))?;
        if dxil::is_finished(&module) {
            return self.recompile(Unit::of_module(None, module, text)?, options);
        }
        if options.entry.is_some() && has_several(&module) {
            llvm::verify(&module).map_err(|error| error.located(text.as_deref()))?;
            return self.compile_and_keep(input.to_vec(), Box::new((module, Survey::to_keep())), options);
        }
        let container = self.compile_module(&module, options);
        self.keep_for_reuse(module);
        container.map_err(|error| error.located(text.as_deref()))
    }

    fn compile_and_keep(
        &mut self,
        input: Vec<u8>,
        surveyed: Box<(Module, Survey)>,
        options: &Options,
    ) -> Result<Vec<u8>> {
        let (module, survey) = &*surveyed;
        let text = || (!bitcode::is_bitcode(&input)).then(|| source::decode(&input));
        let container =
            self.compile_verified(module, survey, options).map_err(|error| error.located(text().as_deref()));
        self.kept = Some(Kept { input, limits: options.limits, module: KeptModule::Llvm(surveyed) });
        container
    }

    pub(super) fn compile_module(&mut self, module: &Module, options: &Options) -> Result<Vec<u8>> {
        llvm::verify(module)?;
        self.compile_verified(module, &Survey::default(), options)
    }

    fn compile_verified(&mut self, module: &Module, survey: &Survey, options: &Options) -> Result<Vec<u8>> {
        self.end_phase("read");
        let mut origins = Origins::default();
        let container = translate(module, survey, options, &mut origins).and_then(|output| match output {
            Output::Shader(translation) => {
                self.finish(*translation, options, Provenance::Llvm { module, origins: &origins })
            }
            Output::RootSignature(signature) => signature.to_container(),
        });
        container.map_err(|error| origins.locate(module, error))
    }
}
