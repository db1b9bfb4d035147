//! Recompiles DXIL, and links libraries of it.

use super::{Compiler, language};
use crate::container::is_container;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::emit::Provenance;
use crate::front::llvm::dxil::{NOWHERE, translate};
use crate::link::{self, Lines, Linked, Order, Unit, Units};
use crate::llvm::inlining::Origins;
use crate::options::{Language, Options};
use crate::target::{Profile, ShaderModel, Stage};
use crate::{dxil, llvm};

/// One input of [`Compiler::link`], or of `diff`.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Library<'a> {
    /// What messages call it, such as the name of its file.
    pub name: &'a str,
    /// A container or a listing of DXIL, or a source, which is compiled on the way.
    pub bytes: &'a [u8],
    /// The language of a source. By default it is told from the content, which never says HLSL.
    pub language: Option<Language>,
}

impl<'a> Library<'a> {
    /// A library whose form is told from its content.
    pub fn new(name: &'a str, bytes: &'a [u8]) -> Self {
        Self { name, bytes, language: None }
    }

    /// The options with which a source is compiled, when it is linked with `options`.
    ///
    /// HLSL that includes files is compiled with these beforehand, by `Compiler::compile_hlsl`:
    ///
    /// ```
    /// use dixel::{Compiler, Language, Library, Options};
    ///
    /// let mut options = Options::default();
    /// options.profile = Some("cs_6_0".parse()?);
    /// let mut source = Library::new("main.hlsl", b"#include \"kernel.h\"");
    /// source.language = Some(Language::Hlsl);
    /// let read = |_: &str| Ok(br#"[shader("compute")] [numthreads(1, 1, 1)] void main() {}"#.to_vec());
    ///
    /// let mut compiler = Compiler::new();
    /// let library = compiler.compile_hlsl(source.bytes, &source.source_options(&options), read).output.unwrap();
    /// compiler.link(&[Library::new(source.name, &library)], &options)?;
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    pub fn source_options(&self, options: &Options) -> Options {
        let language = self.language.unwrap_or_else(|| language::detect(self.bytes));
        let model = if let Some(Profile::Shader(_, model)) = options.profile { model } else { ShaderModel::FIRST };
        let library = |model| Some(Profile::Shader(Stage::Library, model));
        let mut own = Options { limits: options.limits, strict_float: options.strict_float, ..Options::default() };
        own.debug_info = options.debug_info;
        own.language = Some(language);
        own.source_name = Some(self.name.to_owned());
        match language {
            Language::Llvm => own.profile = library(model.clamp(Stage::Library.since(), ShaderModel::LATEST)),
            // These have no libraries, and give one entry point.
            Language::Wgsl | Language::SpirV => own.entry.clone_from(&options.entry),
            #[cfg(feature = "hlsl")]
            Language::Hlsl => {
                own.profile = library(model.max(Stage::Library.since()));
                own.hlsl.clone_from(&options.hlsl);
                own.hlsl.auto_binding_space = None;
            }
        }
        own
    }
}

impl Compiler {
    /// Links libraries of any producer to a signed container: a shader, or a library again.
    ///
    /// [`Options::profile`] says which, and [`Options::entry`] names a shader's entry point among several. A library gets
    /// every function of the inputs, unless [`Options::exports`] chooses. An input that is not valid DXIL is refused, with
    /// the name of the broken rule as the code. The compiler keeps the containers that it has read, so linking them again
    /// is quicker.
    ///
    /// ```
    /// use dixel::{Compiler, Library, Options};
    ///
    /// let caller = br#"
    ///     target triple = "dxil-pc-shadermodel6.3-library"
    ///     declare void @work()
    ///     define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {
    ///       call void @work()
    ///       ret void
    ///     }"#;
    /// let mut compiler = Compiler::new();
    /// let caller = compiler.compile(caller, &Options::default())?;
    /// let libraries = [Library::new("caller.dxil", &caller), Library::new("work.ll", b"define void @work() { ret void }")];
    ///
    /// let mut options = Options::default();
    /// options.profile = Some("cs_6_0".parse()?);
    /// assert!(dixel::validate(&compiler.link(&libraries, &options)?)?.is_valid());
    /// assert_eq!(compiler.link(&libraries[..1], &options).unwrap_err().code(), "link.undefined");
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    pub fn link(&mut self, libraries: &[Library<'_>], options: &Options) -> Result<Vec<u8>> {
        let mut units = Units::with_capacity(libraries.len());
        for &library in libraries {
            units.push(self.read_library(library, options)?);
        }
        self.compile_units(&units, options, Order::ByName)
    }

    pub(super) fn recompile(&mut self, unit: Unit, options: &Options) -> Result<Vec<u8>> {
        let mut units = Units::with_capacity(1);
        units.push(unit);
        self.compile_units(&units, options, Order::AsDeclared)
    }

    fn read_library<'a>(&mut self, library: Library<'a>, options: &Options) -> Result<Unit<'a>> {
        let Library { name, bytes, .. } = library;
        let in_input = |error: Diagnostic| error.in_input(name);
        options.limits.check_input_bytes(bytes.len() as u64).map_err(in_input)?;
        if is_container(bytes) {
            return self.libraries.unit(name, bytes, options);
        }
        let options = library.source_options(options);
        let container = if options.language == Some(Language::Llvm) {
            let (module, text) = llvm::read(bytes, &options.limits).map_err(in_input)?;
            if dxil::is_finished(&module) {
                return Unit::of_module(Some(name), module, text);
            }
            self.compile_module(&module, &options).map_err(|error| error.located(text.as_deref()))
        } else {
            self.compile(bytes, &options)
        };
        Unit::of_container(Some(name), &container.map_err(in_input)?, &options)
    }

    fn compile_units(&mut self, units: &Units, options: &Options, order: Order) -> Result<Vec<u8>> {
        language::refuse_foreign_to_dxil(options)?;
        let linked = link::link(units, options, order)?;
        self.end_phase("read");
        let mut origins = Origins::default();
        let translation = translate(&linked, options, &mut origins);
        let container = translation.and_then(|translation| {
            if !options.debug_info {
                return self.finish(translation, options, Provenance::Unknown);
            }
            let roots: Vec<_> = translation.shader.functions.iter().map(|function| function.header.origin).collect();
            let lines = Lines::new(units, &linked, &origins, &roots)?;
            let place = |origin| lines.locate(origin);
            self.finish(
                translation,
                options,
                Provenance::Table { table: &lines.table, files: &lines.files(), place: &place },
            )
        });
        container.map_err(|error| locate(error, units, &linked, &origins))
    }
}

/// Moves an error from an origin to its function, and to its line if the input is a listing.
fn locate(error: Diagnostic, units: &Units, linked: &Linked, origins: &Origins) -> Diagnostic {
    let module = &linked.module;
    let site = match error.place() {
        Place::Origin(origin) if origin != NOWHERE => origins.site(origin),
        _ => None,
    };
    let Some(site) = site else { return error.moved_to(Place::Nowhere) };
    let function = &module[site.function].header;
    let span = site.inst.map_or(function.span, |inst| module[inst].span);
    let error = error.with_note(format_args!("in the function `{}`", link::readable(&module[function.name])));
    units[linked.originals[site.function].unit].locate(error.moved_to(span))
}
