//! Recompiles DXIL, and links libraries of it.

use super::{Compiler, language};
use crate::container::is_container;
use crate::diagnostic::table::NoShaderForm;
use crate::diagnostic::{Diagnostic, Place, Result};
use crate::emit::Provenance;
use crate::front::llvm::dxil::{NOWHERE, translate};
use crate::link::{self, Linked, Order, Unit, Units};
use crate::llvm::inlining::Origins;
use crate::options::{Language, Options};
use crate::target::{Profile, ShaderModel, Stage};
use crate::{dxil, llvm};

/// One input of [`Compiler::link`].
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
}

impl Compiler {
    /// Links libraries of any producer to a signed container: a shader, or a library again.
    ///
    /// [`Options::profile`] says which, and [`Options::entry`] names a shader's entry point among several. A library gets
    /// every function of the inputs, unless [`Options::exports`] chooses. An input that is not valid DXIL is refused, with
    /// the name of the broken rule as the code.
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
        let Library { name, bytes, language } = library;
        let in_input = |error: Diagnostic| error.in_input(name);
        options.limits.check_input_bytes(bytes.len() as u64).map_err(in_input)?;
        if is_container(bytes) {
            return Unit::of_container(Some(name), bytes, &options.limits);
        }
        let language = language.unwrap_or_else(|| language::detect(bytes));
        let options = source_options(options, language, name);
        let container = if language == Language::Llvm {
            let (module, text) = llvm::read(bytes, &options.limits).map_err(in_input)?;
            if dxil::is_finished(&module) {
                return Unit::of_module(Some(name), module, text);
            }
            self.compile_module(&module, &options).map_err(|error| error.located(text.as_deref()))
        } else {
            self.compile(bytes, &options)
        };
        Unit::of_container(Some(name), &container.map_err(in_input)?, &options.limits)
    }

    fn compile_units(&mut self, units: &Units, options: &Options, order: Order) -> Result<Vec<u8>> {
        language::refuse_foreign_to_dxil(options)?;
        if options.debug_info {
            return Err(NoShaderForm { what: "the debug info of DXIL" }.into());
        }
        let linked = link::link(units, options, order)?;
        self.end_phase("read");
        let mut origins = Origins::default();
        let translation = translate(&linked, options, &mut origins);
        let container = translation.and_then(|translation| self.finish(translation, options, Provenance::Unknown));
        container.map_err(|error| locate(error, units, &linked, &origins))
    }
}

/// How a source becomes an input of the linker. WGSL and SPIR-V have no libraries, and give one entry point.
fn source_options(options: &Options, language: Language, name: &str) -> Options {
    let mut own = Options { limits: options.limits, strict_float: options.strict_float, ..Options::default() };
    own.language = Some(language);
    own.source_name = Some(name.to_owned());
    if matches!(language, Language::Wgsl | Language::SpirV) {
        own.entry.clone_from(&options.entry);
        return own;
    }
    let model = if let Some(Profile::Shader(_, model)) = options.profile { model } else { ShaderModel::FIRST };
    own.profile = Some(Profile::Shader(Stage::Library, model.max(Stage::Library.since())));
    #[cfg(feature = "hlsl")]
    if language == Language::Hlsl {
        own.hlsl.clone_from(&options.hlsl);
    }
    own
}

/// Moves an error from an origin to its function, and to its line if the input is a listing.
fn locate(error: Diagnostic, units: &Units, linked: &Linked, origins: &Origins) -> Diagnostic {
    let module = &linked.module;
    let site = match error.place() {
        Place::Origin(origin) if origin != NOWHERE => origins.site(module, origin),
        _ => None,
    };
    let Some(site) = site else { return error.moved_to(Place::Nowhere) };
    let function = &module[site.function].header;
    let span = site.inst.map_or(function.span, |inst| module[inst].span);
    let error = error.with_note(format_args!("in the function `{}`", link::readable(&module[function.name])));
    units[linked.homes[site.function]].locate(error.moved_to(span))
}
