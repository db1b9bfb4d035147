//! Imports metadata: one walk with an explicit stack, operands first, so that equal nodes share an id in the target.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::{Expression, Importer};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::llvm::*;

// The behaviours of module flags. LLVM 3.7 has those from 1 to 6.
const WARNING: u64 = 2;
const REQUIRE: u64 = 3;
const APPEND: u64 = 5;
const APPEND_UNIQUE: u64 = 6;

#[derive(Clone, Copy)]
pub(super) enum NodeState {
    New,
    /// Its operands are being imported. It has an id if one of them leads back to it.
    Open(Option<MetadataId>),
    Done(Option<MetadataId>),
}

impl Importer<'_> {
    /// `None` for what LLVM 3.7 can do without and has no form for: labels, macros, and addresses that are not mapped.
    /// After the last debug node, call [`Self::finish`].
    pub(crate) fn node(&mut self, target: &mut Module, root: MetadataId) -> Result<Option<MetadataId>> {
        // Each node with how many of its operands have been seen.
        let mut stack = SmallVec::<[(MetadataId, usize); 8]>::new();
        self.open(root, &mut stack);
        while let Some((node, seen)) = stack.last_mut() {
            if let Some(operand) = self.operand_at(*node, *seen) {
                *seen += 1;
                operand.into_iter().for_each(|operand| self.open(operand, &mut stack));
            } else {
                self.close(target, *node)?;
                stack.pop();
            }
        }
        Ok(self.imported(target, root))
    }

    /// LLVM 3.7 lists global variables themselves, not pairs of a variable and an expression.
    fn unwrapped(&self, node: MetadataId) -> MetadataId {
        self.source.debug_ref(node, Field::Var).unwrap_or(node)
    }

    fn open(&mut self, node: MetadataId, stack: &mut SmallVec<[(MetadataId, usize); 8]>) {
        let node = self.unwrapped(node);
        if let NodeState::New = self.nodes[node] {
            self.nodes[node] = NodeState::Open(None);
            stack.push((node, 0));
        }
    }

    /// `None` past the last operand.
    fn operand_at(&self, node: MetadataId, position: usize) -> Option<Option<MetadataId>> {
        match self.source[node] {
            Metadata::Tuple { operands, .. } => self.source[operands].get(position).copied(),
            Metadata::Debug { fields, .. } => self.source[fields].get(position).map(|field| match field.value {
                FieldValue::Node(operand) => Some(operand),
                FieldValue::Int(_) => None,
            }),
            _ => None,
        }
    }

    /// The id of a node that the walk has reached. One that is still open gets its id ahead of its content.
    pub(super) fn imported(&mut self, target: &mut Module, node: MetadataId) -> Option<MetadataId> {
        let node = self.unwrapped(node);
        match &mut self.nodes[node] {
            NodeState::New => None,
            NodeState::Open(id) => {
                let empty = Metadata::Tuple { distinct: false, operands: List::EMPTY };
                Some(*id.get_or_insert_with(|| target.metadata.nodes.push_distinct(empty)))
            }
            NodeState::Done(id) => *id,
        }
    }

    fn close(&mut self, target: &mut Module, node: MetadataId) -> Result<()> {
        let id = self.content(target, node)?.map(|content| match self.nodes[node] {
            NodeState::Open(Some(id)) => {
                target.metadata.nodes.replace(id, content);
                id
            }
            _ => target.metadata.add(content),
        });
        self.nodes[node] = NodeState::Done(id);
        self.enlist(node, id);
        Ok(())
    }

    fn content(&mut self, target: &mut Module, node: MetadataId) -> Result<Option<Metadata>> {
        let source = self.source;
        Ok(match source[node] {
            Metadata::String(text) => Some(Metadata::String(self.symbol(target, text))),
            Metadata::Value(Value::Const(constant)) => match (source[constant].kind, self.constants[constant]) {
                (ConstKind::Global(_) | ConstKind::Function(_) | ConstKind::Alias(_), None) => None,
                _ => Some(Metadata::Value(self.constant(target, constant)?.into())),
            },
            Metadata::Tuple { distinct, operands } => {
                let operands: SmallVec<[_; 8]> =
                    source[operands].iter().map(|&operand| self.imported(target, operand?)).collect();
                Some(Metadata::Tuple { distinct, operands: target.metadata.operands.intern(&operands) })
            }
            Metadata::Debug { distinct, kind, .. } => self.debug_node(target, node, distinct, kind),
            Metadata::Expression(_) => {
                Some(Expression::of(source, node)).filter(Expression::is_exact).map(|old| old.content(target))
            }
            Metadata::Value(_) | Metadata::ArgList(_) => None,
        })
    }

    /// Adds the source's module flags, but for those with the given keys, and those that LLVM's verifier refuses.
    pub(crate) fn module_flags(&mut self, target: &mut Module, left_out: &[&str]) -> Result<()> {
        let source = self.source;
        let mut flags = Vec::new();
        let mut values = HashMap::new();
        for &flag in source.named_metadata(MODULE_FLAGS) {
            let Some(&[Some(behaviour), Some(key), Some(value)]) = source.as_tuple(flag) else { continue };
            let (Some(behaviour @ 1..), Some(key)) = (source.as_int(behaviour), source.as_string(key)) else {
                continue;
            };
            if left_out.iter().any(|name| name.as_bytes() == key) {
                continue;
            }
            let (key, Some(value)) = (target.md_string(key), self.node(target, value)?) else { continue };
            let is_valid = match behaviour {
                REQUIRE => true,
                APPEND | APPEND_UNIQUE if target.as_tuple(value).is_none() => false,
                _ => values.try_insert(key, value).is_ok(),
            };
            // `Max` and `Min` only say how to link, as `Warning` does.
            flags.extend(is_valid.then_some((if behaviour > APPEND_UNIQUE { WARNING } else { behaviour }, key, value)));
        }
        let is_met = |value| matches!(target.as_tuple(value), Some([Some(key), Some(wanted)]) if values.get(key) == Some(wanted));
        flags.retain(|&(behaviour, _, value)| behaviour != REQUIRE || is_met(value));
        let node = |(behaviour, key, value)| {
            let behaviour = target.md_i32(behaviour as u32);
            target.md_tuple(&[behaviour, key, value].map(Some))
        };
        let flags: Vec<_> = flags.into_iter().map(node).collect();
        if !flags.is_empty() {
            target.add_named_metadata(MODULE_FLAGS, flags);
        }
        Ok(())
    }
}
