//! The pipeline for WGSL and naga's IR.

use super::{Compiler, at_lowest_model};
use crate::diagnostic::Result;
use crate::emit::Provenance;
use crate::front::naga::{Job, WgslSource, locate};
use crate::options::{Options, WgpuLayout};
use crate::source;
use crate::target::Target;

impl Compiler {
    pub(super) fn compile_wgsl(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        let text = source::decode(input);
        let source = WgslSource::new(&mut self.wgsl_reader, &text, options);
        self.end_phase("read");
        let compiled = source.and_then(|source| {
            let job = source.job(options);
            at_lowest_model(job.stage()?, options, |target| self.compile_job(&job, target, Some(&text), options))
        });
        compiled.map_err(|error| locate(error, Some(&text)))
    }

    /// Adds all bindings of WGSL to wgpu's layout.
    pub(super) fn add_wgsl_to_layout(
        &mut self,
        input: &[u8],
        options: &Options,
        layout: &mut WgpuLayout,
    ) -> Result<()> {
        let text = source::decode(input);
        self.wgsl_reader.add_to_layout(&text, options, layout).map_err(|error| locate(error, Some(&text)))
    }

    /// Debug info has lines only with the `text` that the spans point into.
    pub(crate) fn compile_job(
        &mut self,
        job: &Job,
        target: Target,
        text: Option<&str>,
        options: &Options,
    ) -> Result<Vec<u8>> {
        let name = options.source_name.as_deref().unwrap_or("shader.wgsl");
        let provenance = text.map_or(Provenance::Unknown, |text| Provenance::Text { name, text });
        self.finish(job.translate(target)?, options, provenance)
    }
}
