//! The pipeline for SPIR-V.

use super::kept::{Kept, KeptModule};
use super::{Compiler, at_lowest_model};
use crate::diagnostic::Result;
use crate::emit::Provenance;
use crate::front::spirv::{Job, locate};
use crate::options::{Options, WgpuLayout};
use crate::shader::LineAndColumn;
use crate::spirv::{Module, Sources};
use crate::target::Target;

impl Compiler {
    /// If a module is kept, it is that of `input`.
    pub(super) fn compile_spirv(&mut self, input: &[u8], options: &Options) -> Result<Vec<u8>> {
        let (copy, module) = match self.kept.take() {
            Some(Kept { input, module: KeptModule::SpirV(module), .. }) => (Some(input), module),
            _ => (None, Box::new(Module::read(input).map_err(|error| locate(error, None, None))?)),
        };
        let container = self.compile_spirv_module(&module, options);
        if module.entry_points.len() > 1 {
            let input = copy.unwrap_or_else(|| input.to_vec());
            self.kept = Some(Kept { input, limits: options.limits, module: KeptModule::SpirV(module) });
        }
        container
    }

    fn compile_spirv_module(&mut self, module: &Module, options: &Options) -> Result<Vec<u8>> {
        let mut job = Job::new(module, options).map_err(|error| locate(error, Some(module), None))?;
        self.end_phase("read");
        at_lowest_model(job.stage, options, |target| match self.compile_spirv_job(module, &job, target, options) {
            Err(error) if job.stage_outputs_after(&error) => self.compile_spirv_job(module, &job, target, options),
            outcome => outcome,
        })
    }

    /// Adds all bindings of SPIR-V to wgpu's layout.
    pub(super) fn add_spirv_to_layout(input: &[u8], options: &Options, layout: &mut WgpuLayout) -> Result<()> {
        let module = Module::read(input).map_err(|error| locate(error, None, None))?;
        Job::add_to_layout(&module, options, layout).map_err(|error| locate(error, Some(&module), None))
    }

    fn compile_spirv_job(&mut self, module: &Module, job: &Job, target: Target, options: &Options) -> Result<Vec<u8>> {
        let (translation, table) = job.translate(target).map_err(|error| locate(error, Some(module), None))?;
        let Some(table) = &table else {
            return self
                .finish(translation, options, Provenance::Unknown)
                .map_err(|error| locate(error, Some(module), None));
        };
        let sources = Sources::new(module);
        let files: Vec<_> = sources.files.iter().map(|file| (file.name.as_str(), file.text.as_str())).collect();
        let place = |origin| {
            let place = sources.line(origin)?;
            Some((files[place.file].0, LineAndColumn { line: place.line.into(), column: place.column.into() }))
        };
        let provenance = Provenance::Table { table, files: &files, place: &place };
        self.finish(translation, options, provenance).map_err(|error| locate(error, Some(module), Some(table)))
    }
}
