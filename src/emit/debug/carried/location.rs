//! The location of each origin: the instruction's own, with the calls that dixel inlined added to its chain.
//!
//! Every chain of a function must end in the subprogram that names that function.

use hashbrown::HashMap;

use crate::diagnostic::{Origin, Result};
use crate::emit::trace::{Trace, TracedFunction};
use crate::llvm::downgrade::Importer;
use crate::llvm::inlining::Origins;
use crate::llvm::{DebugKind, Field, FieldValue, Metadata, MetadataId, Module};

/// What the locations of one copy of a function are inlined at.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Outer {
    /// A call, by the output's location.
    Call(MetadataId),
    /// No call on the way has a location. This is the input's subprogram for the output's function.
    Function(MetadataId),
    Unknown,
}

pub(super) struct Locator<'a> {
    pub input: &'a Module,
    pub origins: &'a Origins,
    pub importer: Importer<'a>,
    /// By the origin of each copy.
    outers: HashMap<Origin, Outer>,
    /// The output's location for each of the input's.
    known: HashMap<(Outer, MetadataId), Option<MetadataId>>,
    /// The subprogram around each scope.
    subprograms: HashMap<MetadataId, Option<MetadataId>>,
}

impl<'a> Locator<'a> {
    pub(super) fn new(
        input: &'a Module,
        origins: &'a Origins,
        importer: Importer<'a>,
        output: &mut Module,
        trace: &Trace,
    ) -> Result<Self> {
        let mut this = Self {
            input,
            origins,
            importer,
            outers: Default::default(),
            known: Default::default(),
            subprograms: Default::default(),
        };
        let outermost = this.outermost_calls();
        for &TracedFunction { function, origin, .. } in &trace.functions {
            let own = this
                .origins
                .site(origin)
                .and_then(|site| input.attachment(input[site.function].header.attachments, "dbg"));
            // Clang's entry points are wrappers without debug info. Such a one stands for what it runs last.
            let mut last_first = output[function].insts.iter().rev().filter_map(|inst| trace.origins.get(inst.index()));
            let subprogram = own
                .or_else(|| this.root_subprogram(last_first.find_map(|&origin| this.outermost(&outermost, origin))?));
            let subprogram = subprogram.filter(|&node| input.debug_kind(node) == Some(DebugKind::Subprogram));
            subprogram.inspect(|&node| this.importer.map_described(node, output[function].header.address));
            this.outers.insert(origin, subprogram.map_or(Outer::Unknown, Outer::Function));
        }
        for (copy, call) in origins.inlined() {
            let location = this.at(output, call)?.map(|location| Outer::Call(distinct(output, location)));
            this.outers.insert(copy, location.unwrap_or_else(|| this.outer(call)));
        }
        Ok(this)
    }

    /// The location of the outermost call that has one, for each copy of a function.
    fn outermost_calls(&self) -> HashMap<Origin, MetadataId> {
        let mut found = HashMap::new();
        for (copy, call) in self.origins.inlined() {
            let location = self.outermost(&found, call);
            found.extend(location.map(|location| (copy, location)));
        }
        found
    }

    fn outermost(&self, calls: &HashMap<Origin, MetadataId>, origin: Origin) -> Option<MetadataId> {
        let site = self.origins.site(origin)?;
        calls.get(&site.copy).copied().or(self.input[site.inst?].location)
    }

    fn root_subprogram(&mut self, location: MetadataId) -> Option<MetadataId> {
        let input = self.input;
        let chain = std::iter::successors(Some(location), |&link| input.debug_ref(link, Field::InlinedAt));
        self.subprogram(chain.take(input.metadata.nodes.arena().len()).last()?)
    }

    /// The subprogram that a location, a variable or a block lies in.
    pub(super) fn subprogram(&mut self, inner: MetadataId) -> Option<MetadataId> {
        let mut path = Vec::new();
        let mut scope = Some(inner);
        let found = loop {
            let Some(node) = scope.filter(|&node| self.input.debug_kind(node) != Some(DebugKind::Subprogram)) else {
                break scope;
            };
            // A cycle finds its own `None`.
            if let Err(known) = self.subprograms.try_insert(node, None) {
                break *known.entry.get();
            }
            path.push(node);
            scope = self.input.debug_ref(node, Field::Scope);
        };
        self.subprograms.extend(path.into_iter().map(|node| (node, found)));
        found
    }

    fn outer(&self, origin: Origin) -> Outer {
        self.origins.site(origin).and_then(|site| self.outers.get(&site.copy)).copied().unwrap_or(Outer::Unknown)
    }

    /// The location of the instruction at `origin`. One without any has that of the call that it was inlined for.
    pub(super) fn at(&mut self, output: &mut Module, origin: Origin) -> Result<Option<MetadataId>> {
        let own = self.origins.site(origin).and_then(|site| self.input[site.inst?].location);
        match (own, self.outer(origin)) {
            (Some(location), _) => self.translated(output, location, origin),
            (None, Outer::Call(location)) => Ok(Some(location)),
            (None, _) => Ok(None),
        }
    }

    /// One of the input's locations, within the copy that `origin` lies in.
    pub(super) fn translated(
        &mut self,
        output: &mut Module,
        location: MetadataId,
        origin: Origin,
    ) -> Result<Option<MetadataId>> {
        let input = self.input;
        let outer = self.outer(origin);
        let mut chain = Vec::new();
        let mut link = location;
        let mut inlined_at = loop {
            if let Err(known) = self.known.try_insert((outer, link), None) {
                break *known.entry.get();
            }
            chain.push(link);
            match input.debug_ref(link, Field::InlinedAt) {
                Some(next) => link = next,
                None => break self.end_of_chain(output, outer, link)?,
            }
        };
        for &link in chain.iter().rev() {
            inlined_at = self.link(output, link, inlined_at)?;
            self.known.insert((outer, link), inlined_at);
        }
        Ok(inlined_at)
    }

    fn end_of_chain(&mut self, output: &mut Module, outer: Outer, last: MetadataId) -> Result<Option<MetadataId>> {
        match outer {
            Outer::Call(location) => Ok(Some(location)),
            // Such as a constructor, which the wrapper runs too.
            Outer::Function(subprogram) if self.subprogram(last) != Some(subprogram) => {
                let line = (Field::Line, FieldValue::Int(self.input.debug_int(subprogram, Field::Line)));
                let scope =
                    self.importer.node(output, subprogram)?.map(|scope| (Field::Scope, FieldValue::Node(scope)));
                Ok(scope.map(|scope| output.md_debug(false, DebugKind::Location, [line, scope])))
            }
            Outer::Function(_) | Outer::Unknown => Ok(None),
        }
    }

    fn link(
        &mut self,
        output: &mut Module,
        link: MetadataId,
        inlined_at: Option<MetadataId>,
    ) -> Result<Option<MetadataId>> {
        let input = self.input;
        let scope = input.debug_ref(link, Field::Scope).filter(|_| self.subprogram(link).is_some());
        let Some(scope) = scope.map(|scope| self.importer.node(output, scope)).transpose()?.flatten() else {
            return Ok(None);
        };
        let numbers = [Field::Line, Field::Column].map(|field| (field, FieldValue::Int(input.debug_int(link, field))));
        let nodes = [(Field::Scope, Some(scope)), (Field::InlinedAt, inlined_at)];
        let nodes = nodes.into_iter().filter_map(|(field, node)| Some((field, FieldValue::Node(node?))));
        let is_distinct = matches!(input[link], Metadata::Debug { distinct: true, .. });
        Ok(Some(output.md_debug(is_distinct, DebugKind::Location, numbers.into_iter().chain(nodes))))
    }
}

/// Two calls on one line are two copies, each with variables of its own.
fn distinct(output: &mut Module, location: MetadataId) -> MetadataId {
    let Metadata::Debug { kind, fields, .. } = output[location] else { return location };
    output.metadata.nodes.push_distinct(Metadata::Debug { distinct: true, kind, fields })
}
