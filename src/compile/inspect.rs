//! Reads a source only as far as is needed to say what it holds.

use super::{Compiler, foreign, language};
use crate::diagnostic::Result;
use crate::options::{Language, Options};
use crate::source_info::{SourceEntryPoint, SourceInfo};
use crate::{container, dxil, front, llvm};

impl Compiler {
    /// The entry points of a source, with their stages, and its overrides. It takes all that [`compile`](Self::compile) takes.
    ///
    /// Of the options only the language, the limits and those for HLSL count. A source with an error is refused, but
    /// one that is described may still fail to compile.
    ///
    /// ```
    /// let source = "
    ///     override SIDE = 8u;
    ///     @compute @workgroup_size(SIDE) fn clear() {}
    ///     @fragment fn shade() {}";
    /// let held = dixel::Compiler::new().inspect(source.as_bytes(), &dixel::Options::default())?;
    /// assert_eq!((&*held.entry_points[1].name, held.entry_points[1].stage), ("shade", Some(dixel::Stage::Pixel)));
    /// assert_eq!((held.overrides[0].name.as_deref(), held.overrides[0].default), (Some("SIDE"), Some(8.0)));
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    pub fn inspect(&mut self, input: &[u8], options: &Options) -> Result<SourceInfo> {
        self.inspect_any(input, options).map_err(|error| error.in_source(options.source_name.as_deref()))
    }

    fn inspect_any(&mut self, input: &[u8], options: &Options) -> Result<SourceInfo> {
        options.limits.check_input_bytes(input.len() as u64)?;
        if container::is_container(input) {
            let entries = crate::reflect(input)?.shader.into_iter().flat_map(|shader| shader.entry_points);
            return Ok(of_dxil(
                entries.map(|entry| SourceEntryPoint { name: entry.source_name, stage: Some(entry.stage) }),
            ));
        }
        let explain = |error| foreign::explain(error, input, options.language.is_none());
        match options.language.unwrap_or_else(|| language::detect(input)) {
            Language::Llvm => inspect_llvm(input, options).map_err(explain),
            #[cfg(feature = "hlsl")]
            Language::Hlsl => self.inspect_hlsl(input, options, super::hlsl::no_file).or_first_error(),
            #[cfg(feature = "naga-31")]
            Language::Wgsl => front::naga::inspect(&crate::source::decode(input), options.limits).map_err(explain),
            #[cfg(not(feature = "naga-31"))]
            Language::Wgsl => Err(crate::diagnostic::table::WithoutNaga {}.into()),
            #[cfg(feature = "spirv")]
            Language::SpirV => front::spirv::inspect(input),
            #[cfg(not(feature = "spirv"))]
            Language::SpirV => Err(crate::diagnostic::table::WithoutSpirV {}.into()),
        }
    }
}

fn inspect_llvm(input: &[u8], options: &Options) -> Result<SourceInfo> {
    let (module, text) = llvm::read(input, &options.limits)?;
    let held = if dxil::is_finished(&module) {
        let describe =
            |entry: dxil::Entry| SourceEntryPoint { name: dxil::demangle(&entry.name).name, stage: Some(entry.stage) };
        dxil::Program::read(&module).map(|program| of_dxil(program.entries.into_iter().map(describe)))
    } else {
        let found = front::llvm::entry_points(&module);
        found.map(|entry_points| SourceInfo { language: Some(Language::Llvm), entry_points, overrides: Vec::new() })
    };
    held.map_err(|error| error.located(text.as_deref()))
}

fn of_dxil(entry_points: impl Iterator<Item = SourceEntryPoint>) -> SourceInfo {
    SourceInfo { language: None, entry_points: entry_points.collect(), overrides: Vec::new() }
}
