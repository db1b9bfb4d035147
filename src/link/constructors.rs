//! The order in which the libraries' initialisers run: a library's come after those of the libraries that it calls.

use std::rc::Rc;

use hashbrown::{HashMap, HashSet};

use super::UnitId;
use crate::arena::Arena;
use crate::graph::Graph;
use crate::llvm::FunctionId;

pub(super) struct Constructors<'a> {
    /// `None` for an input that is not in use.
    lists: &'a Arena<UnitId, Option<Vec<FunctionId>>>,
    calls: Graph,
    known: HashMap<UnitId, Rc<[FunctionId]>>,
}

impl<'a> Constructors<'a> {
    pub(super) fn new(lists: &'a Arena<UnitId, Option<Vec<FunctionId>>>, calls: &[(u32, u32)]) -> Self {
        let has_any = lists.items().iter().flatten().any(|list| !list.is_empty());
        // A library that is linked later may call any of these, and its linker will take their initialisers for done.
        let outside = lists.len() as u32;
        let calls = calls.iter().copied().chain((0..outside).map(|unit| (outside, unit)));
        let calls = Graph::from_edges(lists.len() + 1, &calls.filter(|_| has_any).collect::<Vec<_>>());
        Self { lists, calls, known: HashMap::new() }
    }

    pub(super) fn all(&self) -> Vec<FunctionId> {
        self.of(self.callees_first(self.lists.ids()).into_iter())
    }

    /// Those of the inputs that `unit` calls, directly or not.
    pub(super) fn of_others(&mut self, unit: UnitId) -> Rc<[FunctionId]> {
        if !self.known.contains_key(&unit) {
            let others = self.callees_first([unit]).into_iter().filter(|&other| other != unit);
            self.known.insert(unit, self.of(others).into());
        }
        self.known[&unit].clone()
    }

    fn of(&self, units: impl Iterator<Item = UnitId>) -> Vec<FunctionId> {
        units.flat_map(|unit| self.lists.get(unit).into_iter().flatten().flatten().copied()).collect()
    }

    /// What `starts` reach, in postorder.
    fn callees_first(&self, starts: impl IntoIterator<Item = UnitId>) -> Vec<UnitId> {
        let mut order = Vec::new();
        let mut seen = HashSet::new();
        let mut path = Vec::new();
        for start in starts.into_iter().map(|start| start.index() as u32) {
            path.extend(seen.insert(start).then(|| (start, self.calls.successors(start).iter())));
            while let Some((unit, callees)) = path.last_mut() {
                if let Some(&callee) = callees.find(|&&callee| seen.insert(callee)) {
                    path.push((callee, self.calls.successors(callee).iter()));
                } else {
                    order.push(UnitId::new(*unit as usize));
                    path.pop();
                }
            }
        }
        order
    }
}
