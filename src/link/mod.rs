//! Joins modules of DXIL into one, which the front end then walks like any other. A shader that is recompiled takes the
//! same way, alone.
//!
//! Only what the output's functions reach is copied. On the way, each import becomes its definition, and the resources and
//! variables of one name become one. The walk then needs the types and values of only one module. Time is linear in the
//! input, but for sorting the resources.

mod body;
mod cache;
mod constructors;
mod lines;
mod merge;
mod resources;
mod roots;
mod symbols;
mod types;
mod unit;

use std::rc::Rc;

use hashbrown::HashMap;

pub(crate) use self::cache::Cache;
pub(crate) use self::lines::Lines;
pub(crate) use self::resources::{Merged, Resources};
pub(crate) use self::symbols::{Definition, readable};
pub(crate) use self::unit::Unit;
use self::{constructors::Constructors, merge::Merger, symbols::Definitions};
use crate::arena::{Arena, ids};
use crate::diagnostic::Result;
use crate::diagnostic::table::{DeclaredTwoWays, MixedPrecision};
use crate::dxil::{Entry, PayloadAccess, Program, ShaderFlags, Subobject, read_payloads};
use crate::llvm::{FunctionId, Module, TypeId};
use crate::options::Options;

ids! {
    UnitId;
}

pub(crate) type Units<'a> = Arena<UnitId, Unit<'a>>;

/// The order of the output's resources, which is also the order in which they get the registers that are open.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Order {
    AsDeclared,
    /// As DXC's linker has it, whatever the order of the libraries.
    ByName,
}

pub(crate) struct Linked {
    /// Without metadata of its own, and laid out with native 16-bit types.
    pub module: Module,
    /// The output's target, flags and subobjects. The front end adds its entry points and resources.
    pub program: Program,
    pub roots: Vec<Root>,
    /// The initialisers of the libraries that are in use, in the order in which they run.
    pub constructors: Vec<FunctionId>,
    pub resources: Resources,
    /// The structs that have payload access qualifiers, if the output is a library.
    pub payloads: Vec<(TypeId, Vec<PayloadAccess>)>,
    /// What each function is a copy of.
    pub originals: Arena<FunctionId, Definition>,
}

/// An entry point or an export of the output.
pub(crate) struct Root {
    pub function: FunctionId,
    pub name: Box<[u8]>,
    pub entry: Option<Entry>,
    /// What an entry point must run first. It starts with its own library's initialisers already.
    pub constructors: Rc<[FunctionId]>,
}

pub(crate) fn link(units: &Units, options: &Options, order: Order) -> Result<Linked> {
    let definitions = Definitions::new(units)?;
    let (target, chosen) = roots::choose(units, &definitions, options)?;
    let mut merger = Merger::new(units, &definitions, target);
    let mut roots = chosen.into_iter().map(|chosen| chosen.add_to(&mut merger)).collect::<Result<Vec<_>>>()?;
    merger.copy_bodies()?;

    let mut constructors = Constructors::new(&merger.constructors, &merger.calls);
    for root in roots.iter_mut().filter(|root| root.entry.is_some()) {
        root.constructors = constructors.of_others(merger.originals[root.function].unit);
    }
    let constructors = constructors.all();
    let used: Vec<_> = units.ids().filter(|&unit| merger.constructors[unit].is_some()).map(|id| &units[id]).collect();
    let mut program = Program::new(target);
    program.flags = flags(&used)?;
    program.resources_may_alias = used.iter().any(|unit| unit.resources_may_alias());
    let mut payloads = Vec::new();
    if program.is_library() {
        program.subobjects = subobjects(units)?;
        payloads = self::payloads(&mut merger)?;
    }
    let Merger { module, mut resources, originals, .. } = merger;
    resources.describe(units)?;
    resources.sort(order);
    Ok(Linked { module, program, roots, constructors, resources, payloads, originals })
}

/// The flags that the producers of the inputs chose. A promise holds only if all made it.
fn flags(units: &[&Unit]) -> Result<ShaderFlags> {
    const NATIVE: ShaderFlags = ShaderFlags::NATIVE_LOW_PRECISION;
    let mut flags: ShaderFlags = units.iter().map(|unit| unit.program.flags & ShaderFlags::CHOSEN).collect();
    flags -= ShaderFlags::FORCE_EARLY_DEPTH_STENCIL;
    if !units.iter().all(|unit| unit.program.flags.contains(ShaderFlags::ALL_RESOURCES_BOUND)) {
        flags -= ShaderFlags::ALL_RESOURCES_BOUND;
    }
    let with = |wanted| units.iter().find(|unit| unit.program.flags & (ShaderFlags::LOW_PRECISION | NATIVE) == wanted);
    match (with(ShaderFlags::LOW_PRECISION | NATIVE), with(ShaderFlags::LOW_PRECISION)) {
        (Some(native), Some(minimum)) => Err(MixedPrecision { native: native.name(), minimum: minimum.name() }.into()),
        (None, Some(_)) => Ok(flags - NATIVE),
        _ => Ok(flags),
    }
}

/// Those of all inputs. Equal ones, as from a common header, count once.
fn subobjects(units: &Units) -> Result<Vec<Subobject>> {
    let mut known = HashMap::new();
    let mut all = Vec::new();
    for unit in units.items() {
        for subobject in &unit.program.subobjects {
            match known.insert(&subobject.name, (unit, subobject)) {
                None => all.push(subobject.clone()),
                Some((_, earlier)) if earlier == subobject => {}
                Some((first, _)) => {
                    return Err(conflict(subobject.name.as_bytes(), first, unit, "what they hold").into());
                }
            }
        }
    }
    Ok(all)
}

/// Those of all inputs. A struct that two have is one, and must have one set of qualifiers.
fn payloads(merger: &mut Merger) -> Result<Vec<(TypeId, Vec<PayloadAccess>)>> {
    let mut known = HashMap::new();
    let mut all = Vec::new();
    for (id, unit) in merger.units.iter() {
        for (ty, accesses) in read_payloads(&unit.module) {
            let ty = merger.ty(id, ty);
            let (first, position) = *known.entry(ty).or_insert((unit, all.len()));
            match all.get(position) {
                None => all.push((ty, accesses)),
                Some((_, earlier)) if *earlier == accesses => {}
                Some(_) => {
                    let name = merger.module.type_name(ty);
                    let name = name.trim_start_matches("%struct.").as_bytes();
                    return Err(conflict(name, first, unit, "their payload access qualifiers").into());
                }
            }
        }
    }
    Ok(all)
}

fn conflict(symbol: &[u8], first: &Unit, second: &Unit, what: &'static str) -> DeclaredTwoWays {
    DeclaredTwoWays { name: readable(symbol), first: first.name(), second: second.name(), what }
}
