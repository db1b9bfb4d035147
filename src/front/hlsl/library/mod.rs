//! Libraries: which functions they offer and under which names, and a walk for each.
//!
//! | File | Job |
//! | --- | --- |
//! | `mangle`, `names` | the symbols of functions and globals; the names of structs |
//! | `types` | the types that others see |
//! | `boundary` | DXC's calling convention, for the function being built and for calls of imports |
//! | `globals` | the variables that several functions share |
//! | `setup` | the static variables that each entry point needs |
//! | `ray_entry`, `subobject` | the rules for ray tracing shaders, and the parts of their pipelines |

mod boundary;
mod globals;
mod mangle;
pub(super) mod names;
mod ray_entry;
pub(super) mod setup;
mod subobject;
mod types;

pub(super) use globals::Globals;
pub(super) use mangle::{function_symbol, global_symbol};
pub(super) use types::Border;

use hashbrown::{HashMap, HashSet};

use self::globals::Sharing;
use super::{Checked, Translator, entry, origin_of};
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::exports::Exports;
use crate::hlsl::tree::{EntryAttribute, FunctionId, Tree, Type};
use crate::shader::Prototype;
use crate::target::{Stage, Target};

/// DXC's name for the function that sets up static variables, without the name of the file.
const CONSTRUCTOR: &[u8] = b"_GLOBAL__sub_I_library";

/// A function that the library offers, under one of its names.
struct Offer {
    function: FunctionId,
    /// `Library` for one that is no entry point.
    stage: Stage,
    symbol: Vec<u8>,
}

/// `functions` are all that the source lets the library offer.
pub(super) fn translate(translator: &mut Translator, functions: &[FunctionId]) -> Result<()> {
    let checked = translator.checked;
    translator.translation.shader.leaves_registers_open = checked.options.hlsl.auto_binding_space.is_none();
    translator.translation.program.subobjects = subobject::all(checked)?;
    let offers = offers(checked, functions, translator.translation.program.target)?;
    translator.functions = offers.len();
    translator.border.symbols.extend(offers.iter().map(|offer| (offer.symbol.clone(), None)));
    let (exports, entries): (Vec<_>, Vec<_>) = offers.iter().partition(|offer| offer.stage == Stage::Library);

    // The exports come first, since they decide which static variables outlive a function.
    translator.globals.sharing = Sharing::All;
    exports.iter().try_for_each(|offer| add(translator, offer))?;
    translator.globals.sharing = Sharing::Known;
    if let Some(first) = exports.first().filter(|_| translator.globals.needs_constructor) {
        add_constructor(translator, first.function)?;
    }
    // An export can run during an entry point only if that calls it, or another library.
    if exports.is_empty() || !translator.border.has_calls() {
        translator.globals.sharing = Sharing::None;
    }
    entries.iter().try_for_each(|offer| add(translator, offer))
}

fn offers(checked: Checked, functions: &[FunctionId], target: Target) -> Result<Vec<Offer>> {
    let mut exports = Exports::parse(&checked.options.exports)?;
    let mut entry_names = HashMap::new();
    let mut offers = Vec::new();
    for &id in functions {
        let function = &checked.tree[id];
        let name = checked.symbols.text(function.name);
        let stage = stage_of(checked, id, target)?;
        if let Some(earlier) =
            (stage != Stage::Library).then(|| entry_names.insert(function.name, function.at)).flatten()
        {
            return Err(Redefinition { name: name.to_owned() }
                .at(function.at)
                .with_label(earlier, "first defined here"));
        }
        let mut offer = |stage: Stage| {
            let is_mangled = stage == Stage::Library || stage.is_ray_tracing();
            let symbol = if is_mangled { function_symbol(checked, id)? } else { name.to_owned() };
            let symbols = exports.names_of(symbol.as_bytes())?;
            if stage != Stage::Library || !checked.options.export_shaders_only {
                offers.extend(symbols.into_iter().map(|symbol| Offer { function: id, stage, symbol }));
            }
            Ok::<_, Diagnostic>(is_mangled)
        };
        // As in DXC, a list offers a compute or graphics shader as a plain function too.
        if !offer(stage).map_err(|error| error.or_at(function.at))? && !checked.options.exports.is_empty() {
            offer(Stage::Library).map_err(|error| error.or_at(function.at))?;
        }
    }
    exports.finish()?;
    // A patch constant function has its own name already, and no parameters under it.
    let hull_shaders = offers.iter().filter(|offer| offer.stage == Stage::Hull);
    let seconds = hull_shaders.filter_map(|offer| checked.tree[offer.function].patch_constant_function());
    let taken = seconds.map(|id| Ok(function_symbol(checked, id)?.into_bytes())).collect::<Result<HashSet<_>>>()?;
    offers.retain(|offer| !taken.contains(&offer.symbol));
    Ok(offers)
}

/// What `[shader]` says or another attribute implies, or else `Library`.
fn stage_of(checked: Checked, id: FunctionId, target: Target) -> Result<Stage> {
    let mut found = None;
    for attribute in &checked.tree[id].attributes {
        let EntryAttribute::Stage(name) = &attribute.meaning else { continue };
        let bad = |cause, at| BadAttribute { name: "shader".to_owned(), cause }.at(at);
        let stage = Stage::from_name(name).filter(|&stage| stage != Stage::Library);
        let stage =
            stage.ok_or_else(|| bad("takes the name of a stage, such as \"pixel\" or \"closesthit\"", attribute.at))?;
        let (first, at) = *found.get_or_insert((stage, attribute.at));
        if first != stage {
            return Err(bad("contradicts a later one", at));
        }
        target.admit(stage).map_err(|error| error.or_at(attribute.at))?;
    }
    Ok(found.map(|(stage, _)| stage).or(checked.tree[id].implied_stage()).unwrap_or(Stage::Library))
}

fn add(translator: &mut Translator, offer: &Offer) -> Result<()> {
    let &Offer { function, stage, ref symbol } = offer;
    if stage != Stage::Library && !stage.is_ray_tracing() {
        return translator.add_entry(function, stage, &String::from_utf8_lossy(symbol));
    }
    let source = translator.checked.source(function);
    let at = source.tree[function].at;
    if stage.is_ray_tracing() {
        ray_entry::check(source, stage)?;
    }
    let translation = &mut translator.translation;
    let prototype = translator.border.prototype(&mut translation.shader, function, symbol);
    let header = translation.add_function(prototype.map_err(|error| error.or_at(at))?, stage, origin_of(at));
    let header = entry::describe(source, header, translation)?;
    translator.build(function, header, |walk| walk.function_with_parameters())?;
    if stage == Stage::Library && stays_a_call(source.tree, function) {
        translator.border.called.entry(function).or_insert(header.prototype);
    }
    Ok(())
}

/// `[noinline]` is heeded where no call can fail for it.
fn stays_a_call(tree: &Tree, id: FunctionId) -> bool {
    let is_array = |ty| matches!(tree.types.get(ty), Type::Array { .. });
    let can_pass = |ty| match tree.types.get(ty) {
        Type::Array { element, .. } if is_array(element) => false,
        _ => !tree.types.contents(ty).has_objects,
    };
    let parameters = tree[id].parameters.iter().map(|id| tree[id].ty);
    tree[id].says_no_inline() && parameters.chain([tree[id].result]).all(can_pass)
}

/// Gives the static variables that exports use their first values. A linker calls it at the start of each entry point.
/// `neighbour` lends it a place in the source.
fn add_constructor(translator: &mut Translator, neighbour: FunctionId) -> Result<()> {
    let prototype = Prototype { name: CONSTRUCTOR.into(), says_no_unwind: true, ..Prototype::default() };
    let origin = origin_of(translator.checked.tree[neighbour].at);
    let header = translator.translation.add_function(prototype, Stage::Library, origin);
    translator.translation.shader.constructors.push(header.prototype);
    translator.build(neighbour, header, |walk| {
        walk.initialise_statics()?;
        walk.b.ret(&[]);
        Ok(())
    })
}
