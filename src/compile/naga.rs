//! The pipeline for WGSL and SPIR-V.

use super::Compiler;
use crate::diagnostic::Result;
use crate::emit::Provenance;
use crate::front::naga::{Job, Source, WgslSource, locate};
use crate::options::Options;
use crate::source;
use crate::target::{Profile, ShaderModel, Target};

impl Compiler {
    pub(super) fn compile_wgsl(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        let text = source::decode(input);
        let source = WgslSource::new(&mut self.wgsl_reader, &text, options);
        self.end_phase("read");
        let compiled =
            source.and_then(|source| self.compile_at_lowest_model(&source.job(options), Some(&text), options));
        compiled.map_err(|error| locate(error, Some(&text)))
    }

    pub(super) fn compile_naga(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        let source = self.naga_reader.read(input, options.limits).and_then(|shader| Source::new(shader, options));
        self.end_phase("read");
        let compiled = source.and_then(|source| self.compile_at_lowest_model(&source.job(options), None, options));
        compiled.map_err(|error| locate(error, None))
    }

    /// Without a profile, this tries one model after another for as long as the model is what is at fault.
    fn compile_at_lowest_model(&mut self, job: &Job, text: Option<&str>, options: &Options) -> Result<Vec<u8>> {
        let (mut model, last) = match options.profile {
            Some(Profile::Shader(_, model)) => (model, model),
            _ => (job.stage()?.since(), ShaderModel::LATEST),
        };
        loop {
            match self.compile_job(job, model, text, options) {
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
