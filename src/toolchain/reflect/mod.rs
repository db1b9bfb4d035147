//! Reflection: what a container says of its shader, as typed data.

mod binding;
mod entry;
mod library;
mod types;

use std::collections::BTreeMap;

pub use binding::BindingInfo;
pub use entry::{ElementInfo, EntryPointInfo, GeometryInfo, MeshInfo, TessellationInfo};
pub use library::{ExportInfo, SubobjectInfo, SubobjectKind};
pub use types::{BitFieldInfo, MemberInfo, StructInfo, TypeClass, TypeInfo};

use crate::container::{
    Container, DigestState, Part, PartCode, ProgramPart, RootSignature, debug, is_container, names,
};
use crate::diagnostic::Result;
use crate::dxil::{self, DataTypes, Program, SignatureKind};
use crate::llvm::Module;
use crate::target::{DxilVersion, ShaderModel, Stage, ValidatorVersion};

/// What a container holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reflection<'a> {
    /// Its parts, in order.
    pub parts: Vec<Part<'a>>,
    /// Whether it is signed.
    pub digest: DigestState,
    /// Whether FXC wrote it. Its program is then not DXIL, and `shader` is `None`.
    pub is_fxc: bool,
    /// The shader or library; `None` if no part describes one, as for a root signature alone.
    pub shader: Option<ShaderInfo>,
    /// The root signature in `RTS0`. It displays as HLSL's text for it.
    pub root_signature: Option<RootSignature>,
    /// The hash in `HASH`, by which tools know the shader.
    pub hash: Option<[u8; 16]>,
    /// The name in `ILDN`, under which tools look for the debug info.
    pub debug_name: Option<String>,
}

/// A shader or a library.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShaderInfo {
    /// Its stage, or [`Stage::Library`].
    pub stage: Stage,
    /// The shader model.
    pub model: ShaderModel,
    /// The DXIL version.
    pub dxil_version: DxilVersion,
    /// The validator version. `STAT` alone does not know it, and says 0.0.
    pub validator_version: ValidatorVersion,
    /// The compiler that wrote it, in that compiler's words.
    pub producer: Option<String>,
    /// The optional features that it needs, as `D3D_SHADER_FEATURE_*` bits.
    pub features: u64,
    /// One for a shader. A library has one for each function with a stage.
    pub entry_points: Vec<EntryPointInfo>,
    /// Its resources: constant buffers, samplers, SRVs and UAVs, in that order.
    pub bindings: Vec<BindingInfo>,
    /// The functions that a library defines, entry points too.
    pub exports: Vec<ExportInfo>,
    /// A library's parts of a ray tracing state object.
    pub subobjects: Vec<SubobjectInfo>,
    /// The statistics in `STAT` that are not 0, under DXC's names, such as `insts` and `tex_load`.
    pub counters: BTreeMap<String, u32>,
}

impl ShaderInfo {
    /// The names of the [`features`](Self::features).
    pub fn feature_names(&self) -> impl Iterator<Item = &'static str> + use<> {
        dxil::feature_names(self.features)
    }
}

/// Reads what a container says of its shader: stage, versions, entry points, signatures, bindings with the types of
/// their contents, a library's exports and subobjects, and the root signature.
///
/// It also takes what [`separate_reflection`] gives, and the data of the part `DXIL` or `STAT` alone.
///
/// ```
/// # let container = dixel::assemble(include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll")), &Default::default())?;
/// let shader = dixel::reflect(&container)?.shader.expect("it holds DXIL");
/// assert_eq!(shader.entry_points[0].threads, Some([64, 1, 1]));
/// assert_eq!((shader.bindings[0].class, shader.bindings[0].register), (dixel::ResourceClass::Uav, Some(2)));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn reflect(container: &[u8]) -> Result<Reflection<'_>> {
    Container::read_with_loose_parts(container).and_then(Reflection::new).map_err(|error| error.located(None))
}

/// A container's reflection without its code, as DXC's `-Fre` writes it: `STAT`, then a library's `RDAT`, each with its code
/// and size before it.
///
/// ```
/// let source = "@compute @workgroup_size(8) fn main() {}";
/// let container = dixel::Compiler::new().compile(source.as_bytes(), &dixel::Options::default())?;
/// let separate = dixel::separate_reflection(&container)?;
/// assert_eq!(dixel::reflect(&separate)?.shader.unwrap().entry_points[0].threads, Some([8, 1, 1]));
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn separate_reflection(container: &[u8]) -> Result<Vec<u8>> {
    let container = Container::read(container).map_err(|error| error.located(None))?;
    let stat = container.required(PartCode::STAT)?;
    let framed = |part: Part| [&part.code.0, &(part.data.len() as u32).to_le_bytes(), part.data].concat();
    Ok([framed(stat), container.part(PartCode::RDAT).map(framed).unwrap_or_default()].concat())
}

impl<'a> Reflection<'a> {
    fn new(container: Container<'a>) -> Result<Self> {
        let holders = [PartCode::DXIL, PartCode::ILDB, PartCode::STAT];
        let program = holders.into_iter().find_map(|code| container.part(code)).filter(|_| !container.is_fxc());
        Ok(Self {
            digest: if is_container(container.bytes) { container.digest() } else { DigestState::Unsigned },
            is_fxc: container.is_fxc(),
            shader: program.map(|part| ShaderInfo::new(&ProgramPart::read(part)?.module()?, &container)).transpose()?,
            root_signature: container.part(PartCode::RTS0).map(|part| RootSignature::read(part.data)).transpose()?,
            hash: container.part(PartCode::HASH).map(debug::read_hash).transpose()?.map(|hash| hash.digest),
            debug_name: container.part(PartCode::ILDN).map(debug::read_name).transpose()?,
            parts: container.parts,
        })
    }
}

impl ShaderInfo {
    fn new(module: &Module, container: &Container) -> Result<Self> {
        let mut program = names::with_names(Program::read(module)?, container);
        let described = names::described(container);
        if !program.target.has_validator(5) && !program.is_library() {
            add_used_columns(&mut program, module, described.as_ref().map(|described| &described.program));
        }
        let mut table = DataTypes::default();
        let contents = names::contents(described.as_ref(), module, &program, &mut table);
        let bindings = binding::list(&program, contents, &table)?;
        let runtime_data = container.part(PartCode::RDAT).filter(|_| program.is_library());
        Ok(Self {
            stage: program.target.stage,
            model: program.target.model,
            dxil_version: program.target.dxil,
            validator_version: program.target.validator,
            producer: dxil::read_producer(module),
            features: program.flags.features(),
            exports: runtime_data.map_or(Ok(Vec::new()), |part| library::exports(part, &bindings))?,
            subobjects: library::subobjects(runtime_data, program.subobjects)?,
            entry_points: program.entries.into_iter().map(EntryPointInfo::new).collect::<Result<_>>()?,
            bindings,
            counters: dxil::read_counters(described.as_ref().map_or(module, |described| &described.module)),
        })
    }
}

/// Before validator 1.5, a shader's metadata does not say which columns of its signatures it uses. `STAT` does.
fn add_used_columns(program: &mut Program, module: &Module, described: Option<&Program>) {
    let Some(shader) = program.entries.first_mut() else { return };
    let Some(known) = described.filter(|described| described.target.has_validator(5)).and_then(Program::shader) else {
        return dxil::mark_usage(module, &mut shader.signatures);
    };
    for &kind in SignatureKind::ALL {
        for (element, known) in shader.signatures[kind].iter_mut().zip(&known.signatures[kind]) {
            element.usage_mask = known.usage_mask;
        }
    }
}
