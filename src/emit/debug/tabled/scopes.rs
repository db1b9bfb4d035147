//! Subprograms, lexical blocks, and the locations in them.

use hashbrown::HashMap;

use crate::arena::Arena;
use crate::diagnostic::table::Internal;
use crate::diagnostic::{Origin, Result};
use crate::emit::debug::unit;
use crate::emit::trace::{Locate, TracedFunction};
use crate::llvm::DebugKind::{LexicalBlock, LexicalBlockFile};
use crate::llvm::FieldValue::{Int, Node};
use crate::llvm::{Field, MetadataId, Module};
use crate::shader::{DebugTable, LineAndColumn, ScopeId, ScopeKind};

#[derive(Clone, Copy)]
struct Made {
    node: MetadataId,
    file: MetadataId,
    inlined_at: Option<MetadataId>,
}

pub(super) struct Scopes<'a> {
    main: &'a str,
    locate: Locate<'a>,
    made: Arena<ScopeId, Made>,
    pub subprograms: Vec<Option<MetadataId>>,
}

impl<'a> Scopes<'a> {
    pub(super) fn new(
        module: &mut Module,
        table: &DebugTable,
        entries: &[TracedFunction],
        main: &'a str,
        locate: Locate<'a>,
    ) -> Result<Self> {
        let mut entries = entries.iter();
        let mut scopes = Self { main, locate, made: Arena::default(), subprograms: Vec::new() };
        let mut functions = HashMap::new();
        let mut blocks = HashMap::new();
        for scope in table.scopes.items() {
            let (file, LineAndColumn { line, column }) = scopes.place(module, scope.place);
            let made = match (&scope.kind, scope.parent) {
                (_, None) => {
                    let entry = entries.next().ok_or(Internal { what: "a scope has no function" })?;
                    let node = unit::entry_subprogram(module, entry.function, file, line);
                    scopes.subprograms.push(Some(node));
                    Made { node, file, inlined_at: None }
                }
                (ScopeKind::Function { definition, name, called_at }, Some(parent)) => {
                    let node = *functions.entry(definition).or_insert_with(|| {
                        let name = unit::name(module, name);
                        let node = unit::subprogram(module, &[name], file, line);
                        scopes.subprograms.push(Some(node));
                        node
                    });
                    Made { node, file, inlined_at: Some(scopes.location_or_start(module, parent, *called_at, true)) }
                }
                (ScopeKind::Block { definition }, Some(parent)) => {
                    let outer = scopes.made[parent];
                    let fields = [
                        (Field::Scope, Node(outer.node)),
                        (Field::File, Node(file)),
                        (Field::Line, Int(line)),
                        (Field::Column, Int(column)),
                    ];
                    let node = *blocks.entry(definition).or_insert_with(|| module.md_debug(true, LexicalBlock, fields));
                    Made { node, file, ..outer }
                }
            };
            scopes.made.push(made);
        }
        Ok(scopes)
    }

    pub(super) fn node(&self, scope: ScopeId) -> MetadataId {
        self.made[scope].node
    }

    /// A file and a place in it. What has none lies at the start of the main file.
    pub(super) fn place(&self, module: &mut Module, origin: Origin) -> (MetadataId, LineAndColumn) {
        let (file, place) = (self.locate)(origin).unwrap_or((self.main, LineAndColumn { line: 1, column: 1 }));
        (unit::file(module, file), place)
    }

    pub(super) fn location(&self, module: &mut Module, scope: ScopeId, origin: Origin) -> Option<MetadataId> {
        (origin != Origin::default()).then(|| self.location_or_start(module, scope, origin, false))
    }

    fn location_or_start(&self, module: &mut Module, scope: ScopeId, origin: Origin, distinct: bool) -> MetadataId {
        let Made { mut node, file: own_file, inlined_at } = self.made[scope];
        let (file, place) = self.place(module, origin);
        if file != own_file {
            node = module.md_debug(false, LexicalBlockFile, [(Field::Scope, Node(node)), (Field::File, Node(file))]);
        }
        unit::location(module, distinct, place, node, inlined_at)
    }
}
