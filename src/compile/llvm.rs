//! Compiles LLVM IR, as text or bitcode.

use super::Compiler;
use crate::diagnostic::{Limits, Result};
use crate::emit::Provenance;
use crate::front::llvm::{Output, Survey, has_several, translate};
use crate::link::Unit;
use crate::llvm::inlining::Origins;
use crate::llvm::{self, Module, bitcode};
use crate::options::Options;
use crate::{dxil, source};

/// The last input, if it is a verified module with several entry points.
pub(super) struct Kept {
    input: Vec<u8>,
    limits: Limits,
    module: Module,
    survey: Survey,
}

impl Kept {
    pub(super) fn is_of(&self, input: &[u8]) -> bool {
        self.input == input
    }
}

impl Compiler {
    /// If a module is kept, it is that of `input`.
    pub(super) fn compile_llvm(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        if let Some(kept) = self.kept_llvm.take().filter(|kept| kept.limits == options.limits) {
            return self.compile_kept(kept, options);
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
            let kept = Kept { input: input.to_vec(), limits: options.limits, module, survey: Survey::to_keep() };
            return self.compile_kept(Box::new(kept), options);
        }
        let container = self.compile_module(&module, options);
        self.keep_for_reuse(module);
        container.map_err(|error| error.located(text.as_deref()))
    }

    fn compile_kept(&mut self, kept: Box<Kept>, options: &Options) -> Result<Vec<u8>> {
        let container = self.compile_verified(&kept.module, &kept.survey, options);
        let input = &self.kept_llvm.insert(kept).input;
        container
            .map_err(|error| error.located((!bitcode::is_bitcode(input)).then(|| source::decode(input)).as_deref()))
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
