//! Carries the inputs' debug info over, as far as it says where code came from: lines, inlined calls and source text.

use hashbrown::HashMap;

use super::symbols::{Definition, readable};
use super::{Linked, UnitId, Units};
use crate::diagnostic::table::Internal;
use crate::diagnostic::{NESTING, Origin, Result};
use crate::dxil::SOURCE_CONTENTS;
use crate::llvm::inlining::{self, Origins};
use crate::llvm::{DebugKind, Field, MetadataId, Module};
use crate::shader::{DebugTable, LineAndColumn, Scope, ScopeId, ScopeKind, Site};

pub(crate) struct Lines<'a> {
    pub table: DebugTable,
    units: &'a Units<'a>,
    linked: &'a Linked,
    /// The table's place `n` is at `n - 1`.
    places: Vec<(&'a str, LineAndColumn)>,
    /// By the origin of a copy of a function, and the call that the producer had inlined there, if any.
    scopes: HashMap<(Origin, Option<MetadataId>), ScopeId>,
    /// A number for each subprogram, and for each function that has none.
    definitions: HashMap<(UnitId, Result<MetadataId, usize>), usize>,
}

impl<'a> Lines<'a> {
    /// `roots` are the origins of the output's functions.
    pub(crate) fn new(units: &'a Units, linked: &'a Linked, origins: &Origins, roots: &[Origin]) -> Result<Self> {
        let (scopes, definitions) = Default::default();
        let mut lines = Self { table: DebugTable::default(), units, linked, places: Vec::new(), scopes, definitions };
        let site = |origin| origins.site(origin).ok_or(Internal { what: "an origin has no function" });
        for &root in roots {
            lines.add_copy(site(root)?);
        }
        for origin in origins.all() {
            let site = site(origin)?;
            let outermost = match lines.scopes.get(&(site.copy, None)) {
                Some(&known) => known,
                None => lines.add_copy(site),
            };
            let Definition { unit, function } = linked.originals[site.function];
            let source = &units[unit].module;
            let position = site.inst.and_then(|inst| linked.module[site.function].insts.position(inst));
            let location = position.and_then(|position| source[source[function].insts.get(position)?].location);
            let scope = location.map_or(outermost, |location| lines.scope(unit, site.copy, outermost, location));
            let place = lines.place(unit, location);
            lines.table.sites.push(Site { place, scope, notes: 0 });
        }
        Ok(lines)
    }

    pub(crate) fn locate(&self, place: Origin) -> Option<(&'a str, LineAndColumn)> {
        self.places.get(place.0.checked_sub(1)? as usize).copied()
    }

    /// The names and texts of the sources, each once. Where the inputs hold none, the first file is named without its text.
    pub(crate) fn files(&self) -> Vec<(&'a str, &'a str)> {
        let mut seen = hashbrown::HashSet::new();
        let mut files = Vec::new();
        for module in self.units.items().iter().map(|unit| &unit.module) {
            let text = |node: Option<MetadataId>| str::from_utf8(module.as_string(node?)?).ok();
            let file = |&node| module.as_tuple(node)?.first_chunk().and_then(|&[name, all]| text(name).zip(text(all)));
            files.extend(
                module.named_metadata(SOURCE_CONTENTS).iter().filter_map(file).filter(|file| seen.insert(file.0)),
            );
        }
        files.extend(self.places.first().filter(|_| seen.is_empty()).map(|&(name, _)| (name, "")));
        files
    }

    /// The scope of a function of the output, or of a call that linking has inlined.
    fn add_copy(&mut self, site: inlining::Site) -> ScopeId {
        let Definition { unit, function } = self.linked.originals[site.function];
        let source = &self.units[unit].module;
        let first = source[function].insts.iter().find_map(|inst| source[inst].location);
        let own = first.and_then(|first| subprogram(source, calls(source, first).last().unwrap_or(first)));
        let name = readable(&source[source[function].header.name]);
        let call = site.call.and_then(|call| self.table.site(call));
        let scope = self.add_scope(unit, own.ok_or(function.index()), name, call);
        self.scopes.insert((site.copy, None), scope);
        scope
    }

    fn add_scope(&mut self, unit: UnitId, own: Result<MetadataId, usize>, name: String, call: Option<Site>) -> ScopeId {
        let next = self.definitions.len();
        let definition = *self.definitions.entry((unit, own)).or_insert(next);
        let place = self.place(unit, own.ok());
        let kind = ScopeKind::Function { definition, name, called_at: call.map(|call| call.place).unwrap_or_default() };
        self.table.scopes.push(Scope { parent: call.map(|call| call.scope), place, kind })
    }

    /// The scope of a location, within the calls that the producer had inlined into `outermost`.
    fn scope(&mut self, unit: UnitId, copy: Origin, outermost: ScopeId, location: MetadataId) -> ScopeId {
        let source = &self.units[unit].module;
        let mut scope = outermost;
        let mut unknown = Vec::new();
        let mut inner = location;
        for call in calls(source, location) {
            if let Some(&known) = self.scopes.get(&(copy, Some(call))) {
                scope = known;
                break;
            }
            unknown.extend(subprogram(source, std::mem::replace(&mut inner, call)).map(|callee| (call, callee)));
        }
        for (call, callee) in unknown.into_iter().rev() {
            let name = String::from_utf8_lossy(source.debug_string(callee, Field::Name)).into_owned();
            let site = Site { place: self.place(unit, Some(call)), scope, notes: 0 };
            scope = self.add_scope(unit, Ok(callee), name, Some(site));
            self.scopes.insert((copy, Some(call)), scope);
        }
        scope
    }

    /// The place of a location or of a subprogram.
    fn place(&mut self, unit: UnitId, node: Option<MetadataId>) -> Origin {
        let source = &self.units[unit].module;
        let place = node.and_then(|node| {
            let file = chain(source, node, Field::Scope).find_map(|scope| source.debug_ref(scope, Field::File))?;
            let [line, column] = [Field::Line, Field::Column].map(|field| source.debug_int(node, field));
            Some((str::from_utf8(source.debug_string(file, Field::Filename)).ok()?, LineAndColumn { line, column }))
        });
        self.places.extend(place);
        place.map_or(Origin::default(), |_| Origin(self.places.len() as u32))
    }
}

/// A node, and those that `field` leads to from it. The bound ends a cycle.
fn chain(module: &Module, node: MetadataId, field: Field) -> impl Iterator<Item = MetadataId> {
    std::iter::successors(Some(node), move |&node| module.debug_ref(node, field)).take(NESTING as usize)
}

/// The locations of the calls through which a location was inlined, innermost first.
fn calls(module: &Module, location: MetadataId) -> impl Iterator<Item = MetadataId> {
    chain(module, location, Field::InlinedAt).skip(1)
}

fn subprogram(module: &Module, location: MetadataId) -> Option<MetadataId> {
    chain(module, location, Field::Scope).find(|&scope| module.debug_kind(scope) == Some(DebugKind::Subprogram))
}
