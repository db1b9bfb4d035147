//! Finds the functions that the output offers, and reads the attributes of entry points.

use hashbrown::HashMap;

use super::Survey;
use super::exposed::{self, Parameter, Pointee};
use crate::diagnostic::Result;
use crate::diagnostic::table::{
    BadEntryAttribute, EntrySignature, NeedsModel, NoMarkedEntry, NoSuchEntryPoint, NoThreadCount, OtherStage, Raise,
    SeveralEntryPoints, UnknownStage, UnsupportedStage,
};
use crate::dxil::limits::is_wave_size;
use crate::dxil::{Entry, WaveSize};
use crate::llvm::{Function, FunctionId, Linkage, Module, TypeId, Visibility, excerpt};
use crate::options::Options;
use crate::source_info::SourceEntryPoint;
use crate::target::{Profile, Stage, Target, Triple};

/// An entry point, or with the stage `Library` any other function that a library exports.
#[derive(Clone, Copy, Debug)]
pub(super) struct Root {
    pub function: FunctionId,
    pub stage: Stage,
}

/// The roots for a profile of `stage`, and the stage of the output.
pub(super) fn roots(module: &Module, survey: &Survey, stage: Stage, options: &Options) -> Result<(Vec<Root>, Stage)> {
    let is_library = stage.prefix() == Stage::Library.prefix();
    let mut roots = Vec::new();
    let candidates = match options.entry.as_ref().filter(|_| survey.is_kept) {
        Some(name) => survey.definitions.get(|| by_name(module))?.get(name.as_bytes()).copied().into_iter().collect(),
        None => module.functions.ids().collect::<Vec<_>>(),
    };
    for (id, function) in candidates.into_iter().map(|id| (id, &module[id])).filter(|(_, it)| !it.is_declaration()) {
        let is_named = options.entry.as_ref().map(|name| module[function.header.name] == *name.as_bytes());
        let stage = match (is_named, declared_stage(module, function)?) {
            (Some(false), _) => continue,
            (_, Some(declared)) => declared,
            (Some(true), None) => stage,
            (None, None) if is_library && is_exported(function) => Stage::Library,
            (None, None) => continue,
        };
        roots.push(Root { function: id, stage });
    }
    match (&roots[..], &options.entry) {
        ([], Some(name)) => Err(NoSuchEntryPoint { name: excerpt(name.as_bytes()) }.into()),
        (&[root], Some(_)) if is_library && options.profile.is_none() => Ok((roots, root.stage)),
        _ if is_library => Ok((roots, Stage::Library)),
        _ => Ok((vec![only_entry(module, &roots, stage)?], stage)),
    }
}

/// The definitions. As in [`roots`], an unknown stage on any of them is refused.
fn by_name(module: &Module) -> Result<HashMap<Vec<u8>, FunctionId>> {
    let definitions = module.functions.iter().filter(|(_, function)| !function.is_declaration());
    definitions.map(|(id, it)| declared_stage(module, it).map(|_| (module[it.header.name].to_vec(), id))).collect()
}

/// Whether the module is likely to be compiled again, for another entry point.
pub(crate) fn has_several(module: &Module) -> bool {
    let is_likely =
        |it: &&Function| !it.is_declaration() && (is_exported(it) || attribute(module, it, "hlsl.shader").is_some());
    module.functions.items().iter().filter(is_likely).nth(1).is_some()
}

/// The functions that are marked with a stage. Without any, those that could be named in their place, unless the module is
/// a library.
pub(crate) fn entry_points(module: &Module) -> Result<Vec<SourceEntryPoint>> {
    let definitions = || module.functions.items().iter().filter(|function| !function.is_declaration());
    let describe =
        |function: &Function, stage| SourceEntryPoint { name: module.text(function.header.name).into(), stage };
    let mut found = Vec::new();
    for function in definitions() {
        found.extend(declared_stage(module, function)?.map(|stage| describe(function, Some(stage))));
    }
    let stage = match module.text(module.triple).parse().and_then(Triple::profile) {
        Ok(Profile::Shader(stage, _)) => Some(stage),
        _ => None,
    };
    if found.is_empty() && stage != Some(Stage::Library) {
        let fits = |function: &&Function| is_exported(function) && exposed::result(module, function) == TypeId::VOID;
        found.extend(definitions().filter(fits).map(|function| describe(function, stage)));
    }
    Ok(found)
}

fn only_entry(module: &Module, roots: &[Root], stage: Stage) -> Result<Root> {
    let name = |root: &Root| excerpt(&module[module[root.function].header.name]);
    let mut fitting = roots.iter().filter(|root| root.stage == stage);
    match (fitting.next(), fitting.next(), roots.first()) {
        (Some(&root), None, _) => Ok(root),
        (Some(first), Some(second), _) => Err(SeveralEntryPoints { first: name(first), second: name(second) }.into()),
        (None, _, Some(other)) => {
            let mismatch = OtherStage { name: name(other), found: other.stage.name(), wanted: stage.name() };
            Err(mismatch.at(module[other.function].header.span))
        }
        (None, _, None) => Err(NoMarkedEntry {}.into()),
    }
}

fn is_exported(function: &Function) -> bool {
    let is_visible = function.header.visibility != Visibility::Hidden && !function.header.name.is_empty();
    is_visible && matches!(function.header.linkage, Linkage::External | Linkage::Weak | Linkage::WeakOdr)
}

fn attribute<'a>(module: &'a Module, function: &Function, key: &str) -> Option<&'a [u8]> {
    module.text_attribute(module.attributes.get(function.attributes).function, key)
}

fn declared_stage(module: &Module, function: &Function) -> Result<Option<Stage>> {
    let Some(name) = attribute(module, function, "hlsl.shader") else { return Ok(None) };
    let stage = std::str::from_utf8(name).ok().and_then(Stage::from_name);
    stage.map(Some).ok_or_else(|| UnknownStage { found: excerpt(name) }.at(function.header.span))
}

/// An entry point with all that its attributes say.
pub(super) fn describe(module: &Module, root: Root, target: Target, options: &Options) -> Result<Entry> {
    let function = &module[root.function];
    let mut entry = Entry::new(module.text(function.header.name).into_owned(), None, root.stage);
    Target::new(root.stage, target.model, None)?;
    match root.stage {
        Stage::Compute => {
            let threads = three_numbers(module, function, "hlsl.numthreads")?.or(options.threads);
            entry.threads = threads.ok_or_else(|| NoThreadCount { name: entry.name.clone() })?;
            let wave_size = three_numbers(module, function, "hlsl.wavesize")?.filter(|&sizes| sizes != [0; 3]);
            entry.wave_size = wave_size.map(|sizes| checked_wave_size(sizes, target)).transpose()?;
        }
        Stage::Pixel => entry.early_depth_stencil = attribute(module, function, "hlsl.earlydepthstencil").is_some(),
        stage if stage == Stage::Vertex || stage.is_ray_tracing() => {}
        stage => return Err(UnsupportedStage { stage: stage.name() }.into()),
    }
    Ok(entry)
}

/// Refuses an entry point with other parameters than its stage has, or with a result.
pub(super) fn check_signature(module: &Module, root: Root, parameters: &[Parameter]) -> Result<()> {
    let (count, wanted) = match root.stage {
        Stage::Library => return Ok(()),
        Stage::Compute => (0, "returns nothing"),
        Stage::AnyHit | Stage::ClosestHit => (2, "takes pointers to two structs, its payload and its attributes"),
        Stage::Miss | Stage::Callable => (1, "takes a pointer to one struct"),
        _ => (0, "takes and returns nothing"),
    };
    let function = &module[root.function];
    let is_struct =
        |found: &Parameter| matches!(*found, Parameter::Pointer(Pointee::Type(ty)) if module.types.body(ty).is_some());
    if parameters.len() == count
        && parameters.iter().all(is_struct)
        && exposed::result(module, function) == TypeId::VOID
    {
        return Ok(());
    }
    Err(EntrySignature { name: excerpt(&module[function.header.name]), stage: root.stage.name(), wanted }.into())
}

fn three_numbers(module: &Module, function: &Function, key: &'static str) -> Result<Option<[u32; 3]>> {
    let Some(text) = attribute(module, function, key) else { return Ok(None) };
    let number = |digits| std::str::from_utf8(digits).ok()?.trim().parse().ok();
    let mut numbers = text.split(|&byte| byte == b',').map(number);
    match [numbers.next(), numbers.next(), numbers.next(), numbers.next()] {
        [Some(Some(x)), Some(Some(y)), Some(Some(z)), None] => Ok(Some([x, y, z])),
        _ => Err(BadEntryAttribute { key, found: excerpt(text), wanted: "three numbers with commas between" }.into()),
    }
}

pub(super) fn checked_wave_size([min, max, preferred]: [u32; 3], target: Target) -> Result<WaveSize> {
    let is_single = (max == 0 || max == min) && (preferred == 0 || preferred == min);
    let is_range = is_wave_size(max)
        && min < max
        && (preferred == 0 || is_wave_size(preferred) && (min..=max).contains(&preferred));
    if !is_wave_size(min) || !(is_single || is_range) {
        let wanted = "a least, a greatest and a preferred size: powers of two from 4 to 128, or 0 for the last two";
        let found = format!("{min},{max},{preferred}");
        return Err(BadEntryAttribute { key: "hlsl.wavesize", found, wanted }.into());
    }
    let (what, minor) = if is_single { ("a wave size", 6) } else { ("a range of wave sizes", 8) };
    if !target.has_model(minor) {
        let what = what.to_owned();
        let model = target.model.to_string();
        let needed = format!("6.{minor}");
        return Err(NeedsModel { what, model, needed }.into());
    }
    Ok(if is_single { WaveSize { min, ..WaveSize::default() } } else { WaveSize { min, max, preferred } })
}
