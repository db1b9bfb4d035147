//! Chooses the output's target, and the functions that it offers.

use std::rc::Rc;

use hashbrown::HashMap;

use super::merge::Merger;
use super::symbols::{Definition, Definitions, readable};
use super::{Root, UnitId, Units};
use crate::diagnostic::Result;
use crate::diagnostic::table::{NoLinkedEntry, NoShaderForm, NothingToLink, SeveralEntryPoints};
use crate::dxil::Entry;
use crate::exports::Exports;
use crate::llvm::excerpt;
use crate::options::Options;
use crate::target::{Profile, ShaderModel, Stage, Target, ValidatorVersion};

/// How many entry points a message lists.
const LISTED: usize = 8;

/// A root that is still in its input.
pub(super) struct Chosen<'a> {
    definition: Definition,
    name: Box<[u8]>,
    entry: Option<&'a Entry>,
    /// What the options rename a hull shader's function for patch constants to.
    patch_name: Option<Vec<u8>>,
}

impl Chosen<'_> {
    pub(super) fn add_to(self, merger: &mut Merger) -> Result<Root> {
        let Self { definition, name, entry, patch_name } = self;
        let function = merger.function(definition)?;
        let mut entry = entry.cloned();
        if let Some(entry) = &mut entry {
            entry.name = String::from_utf8_lossy(&name).into_owned();
            entry.function = None;
            let patch = &mut entry.tessellation.patch_constant_function;
            *patch = patch.map(|function| merger.function(Definition { function, ..definition })).transpose()?;
            if let Some((function, name)) = patch.zip(patch_name) {
                merger.module.functions[function].header.name = merger.module.symbol(&name);
            }
        }
        Ok(Root { function, name, entry, constructors: Rc::default() })
    }
}

pub(super) fn choose<'a>(
    units: &'a Units,
    definitions: &Definitions,
    options: &Options,
) -> Result<(Target, Vec<Chosen<'a>>)> {
    let stage = match (options.profile, units.items()) {
        (_, []) => return Err(NothingToLink {}.into()),
        (Some(Profile::Shader(stage, _)), _) => Some(stage),
        (Some(Profile::RootSignature(_)), _) => {
            return Err(NoShaderForm { what: "DXIL to a root signature, which `dixel parts` extracts" }.into());
        }
        (None, _) if options.entry.is_some() => None,
        (None, [only]) => Some(only.program.target.stage),
        (None, _) => Some(Stage::Library),
    };
    if stage == Some(Stage::Library) {
        return Ok((target(units, Stage::Library, options)?, exports(units, definitions, options)?));
    }
    let (unit, entry) = entry_point(units, stage, options.entry.as_deref())?;
    let function =
        entry.function.ok_or(NoShaderForm { what: "a hull shader without a function for control points" })?;
    let definition = Definition { unit, function };
    let chosen = Chosen { definition, name: entry.name.as_bytes().into(), entry: Some(entry), patch_name: None };
    Ok((target(units, entry.stage, options)?, vec![chosen]))
}

/// What the options leave open is the highest of the inputs, as far as the model allows.
fn target(units: &Units, stage: Stage, options: &Options) -> Result<Target> {
    let targets = || units.items().iter().map(|unit| unit.program.target);
    let model = match options.profile {
        Some(Profile::Shader(_, model)) => model,
        _ if stage == Stage::Library => targets().map(|target| target.model).fold(stage.since(), ShaderModel::max),
        // The DXIL version also says what a library for `lib_6_x` may hold.
        _ => targets().map(|target| target.dxil.model()).fold(stage.since(), ShaderModel::max),
    };
    let validator = targets().map(|target| target.validator).max();
    let validator = validator.filter(|&version| version >= ValidatorVersion::new(1, model.minor));
    let validator = options.validator_version.or(validator);
    if stage == Stage::Library { Target::library(model, validator) } else { Target::new(stage, model, validator) }
}

/// The one of that stage and name. Of several without a name, it is `main`.
fn entry_point<'a>(units: &'a Units, stage: Option<Stage>, name: Option<&str>) -> Result<(UnitId, &'a Entry)> {
    let all = || units.iter().flat_map(|(id, unit)| unit.program.entries.iter().map(move |entry| (id, entry)));
    let shown = |entry: &Entry| readable(entry.name.as_bytes());
    let fits = |&(_, entry): &(UnitId, &Entry)| {
        stage.is_none_or(|stage| stage == entry.stage)
            && name.is_none_or(|name| name == entry.name || name == shown(entry))
    };
    match all().filter(fits).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        ref several @ [(_, first), (_, second), ..] => {
            let main = several.iter().find(|(_, entry)| entry.name == "main").copied();
            main.ok_or_else(|| SeveralEntryPoints { first: shown(first), second: shown(second) }.into())
        }
        [] => {
            let kind = stage.map_or("entry point".to_owned(), |stage| format!("{stage} shader"));
            let wanted = name.map_or(kind.clone(), |name| format!("{kind} named `{}`", excerpt(name.as_bytes())));
            let listed: Vec<_> =
                all().take(LISTED).map(|(_, entry)| format!("`{}` ({})", shown(entry), entry.stage)).collect();
            let offered = match listed.is_empty() {
                true => "give the function the attribute `shader`, or link to a library".to_owned(),
                false => format!("choose with `-T` and `-E` among {}", listed.join(", ")),
            };
            Err(NoLinkedEntry { wanted, offered }.into())
        }
    }
}

/// The functions that the inputs offer and the options choose. A function for patch constants comes with its hull shader.
fn exports<'a>(units: &'a Units, definitions: &Definitions, options: &Options) -> Result<Vec<Chosen<'a>>> {
    let symbol = |Definition { unit, function }| &units[unit].module[units[unit].module[function].header.name];
    let mut exports = Exports::parse(&options.exports)?;
    let mut entries = HashMap::new();
    let mut patch_names = HashMap::new();
    for (unit, input) in units.iter() {
        for entry in &input.program.entries {
            entries.extend(entry.function.map(|function| (Definition { unit, function }, entry)));
            let patch = entry.tessellation.patch_constant_function.map(|function| Definition { unit, function });
            if let Some(patch) = patch.filter(|patch| !patch_names.contains_key(patch)) {
                patch_names.insert(patch, exports.names_of(symbol(patch))?.into_iter().next());
            }
        }
    }
    let mut chosen = Vec::new();
    for &definition in definitions.all.iter().filter(|&definition| !patch_names.contains_key(definition)) {
        let entry = entries.get(&definition).copied();
        if entry.is_some() || !options.export_shaders_only {
            let patch = entry.and_then(|entry| entry.tessellation.patch_constant_function);
            let patch_name = patch.and_then(|function| patch_names[&Definition { function, ..definition }].clone());
            for name in exports.names_of(symbol(definition))? {
                chosen.push(Chosen { definition, name: name.into(), entry, patch_name: patch_name.clone() });
            }
        }
    }
    exports.finish().map(|()| chosen)
}
