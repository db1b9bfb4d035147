//! The pipeline for WGSL and SPIR-V.

use super::Compiler;
use crate::diagnostic::Result;
use crate::emit::Provenance;
use crate::front::naga::{Job, Source};
use crate::options::{Language, Options};
use crate::source;
use crate::target::{Profile, ShaderModel, Target};

impl Compiler {
    pub(super) fn compile_naga(&mut self, input: &[u8], language: Language, options: &Options) -> Result<Vec<u8>> {
        let text = (language == Language::Wgsl).then(|| source::decode(input));
        let shader = self.naga_reader.read(input, text.as_deref(), options.limits);
        let source = shader.and_then(|shader| Source::new(shader, options));
        self.end_phase("read");
        let compiled = source.and_then(|source| self.compile_at_lowest_model(&source, text.as_deref(), options));
        compiled.map_err(|error| Source::locate(error, text.as_deref()))
    }

    /// Without a profile, this tries one model after another for as long as the model is what is at fault.
    fn compile_at_lowest_model(&mut self, source: &Source, text: Option<&str>, options: &Options) -> Result<Vec<u8>> {
        let job = source.job(options);
        let (mut model, last) = match options.profile {
            Some(Profile::Shader(_, model)) => (model, model),
            _ => (job.stage()?.since(), ShaderModel::LATEST),
        };
        loop {
            match self.compile_job(&job, model, text, options) {
                Err(error) if model < last && error.code().starts_with("model.") => model.minor += 1,
                outcome => return outcome,
            }
        }
    }

    /// Debug info has lines only with the `text` that the spans point into.
    pub(crate) fn compile_job(
        &mut self,
        job: &Job,
        model: ShaderModel,
        text: Option<&str>,
        options: &Options,
    ) -> Result<Vec<u8>> {
        let target = Target::new(job.stage()?, model, options.validator_version)?;
        let name = options.source_name.as_deref().unwrap_or("shader.wgsl");
        let provenance = text.map_or(Provenance::Unknown, |text| Provenance::Text { name, text });
        self.finish(job.translate(target)?, options, provenance)
    }
}
