//! Finds the values that matter: those that an effect or an exit needs. Dead code is never deleted, only not copied.
//!
//! A store to a variable matters only once something reads that variable or takes its address.

use std::ops::Deref;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::arena::Arena;
use crate::shader::ir::*;
use crate::target::Stage;

/// A function, and which of its values matter.
pub(crate) struct Live {
    pub(in crate::shader) function: Function,
    is_live: Arena<Value, bool>,
    /// Those that execute, in order. Passes scan them many times.
    instructions: Vec<Value>,
    /// The `Address` of each slot in use, in order.
    addresses: Vec<(Value, SlotId)>,
    /// Whether any instruction is `NonUniform`.
    pub(in crate::shader) has_non_uniform: bool,
}

impl Deref for Live {
    type Target = Function;

    #[inline]
    fn deref(&self) -> &Function {
        &self.function
    }
}

impl Live {
    pub(in crate::shader) fn new(shader: &Shader, function: Function) -> Self {
        #[cfg(debug_assertions)]
        crate::shader::verify::structure(&function);
        let is_live = Arena::filled(function.insts.len(), false);
        let mut marker = Marker {
            function: &function,
            is_live,
            queue: Vec::with_capacity(function.insts.len()),
            unread: HashMap::new(),
        };
        let is_alone = shader.target.stage != Stage::Library;
        for (value, inst) in function.insts.iter().filter(|(_, inst)| inst.kind.has_effect()) {
            let written = matches!(inst.kind, Kind::Store(_)).then(|| function.slot_of(function.operands(value)[0]));
            let is_unseen = |&slot: &SlotId| match shader.slots[slot].home {
                Home::Local | Home::Constant => true,
                home => is_alone && matches!(home, Home::Shared | Home::Private),
            };
            match written.flatten().filter(is_unseen) {
                Some(slot) => marker.unread.entry(slot).or_default().push(value),
                None => marker.mark(value),
            }
        }
        for &block in &function.order {
            function.exit_operands(block).iter().for_each(|&value| marker.read(value));
        }
        marker.spread();
        let Marker { is_live, queue: mut instructions, .. } = marker;
        let (mut addresses, mut has_non_uniform) = (Vec::new(), false);
        for (value, inst) in function.insts.iter().filter(|&(value, _)| is_live[value]) {
            match inst.kind {
                Kind::Address(slot) => addresses.push((value, slot)),
                kind if kind.executes() => {
                    has_non_uniform |= matches!(kind, Kind::NonUniform);
                    instructions.push(value);
                }
                _ => {}
            }
        }
        Self { function, is_live, instructions, addresses, has_non_uniform }
    }

    #[inline]
    pub(crate) fn is_live(&self, value: Value) -> bool {
        self.is_live[value]
    }

    /// The instructions of a block that matter.
    #[inline]
    pub(crate) fn body(&self, block: BlockId) -> impl DoubleEndedIterator<Item = Value> {
        self[block].insts.iter().filter(|&value| self.is_live[value] && self[value].kind.executes())
    }

    /// The instructions of all blocks that matter, each after those that dominate it.
    pub(crate) fn instructions(&self) -> impl ExactSizeIterator<Item = Value> {
        self.instructions.iter().copied()
    }

    /// Each slot in use, with its address.
    pub(crate) fn addresses(&self) -> &[(Value, SlotId)] {
        &self.addresses
    }

    /// The parameters of a block that matter.
    pub(crate) fn params(&self, block: BlockId) -> impl Iterator<Item = Value> {
        self[self[block].params].iter().copied().filter(|&param| self.is_live[param])
    }

    /// Visits every use that matters: the value, the block of the use, and the instruction with the operand's position.
    pub(in crate::shader) fn for_each_use(&self, mut visit: impl FnMut(Value, BlockId, Option<(Value, usize)>)) {
        for &block in &self.order {
            for user in self.body(block) {
                for (position, &value) in self.operands(user).iter().enumerate() {
                    visit(value, block, Some((user, position)));
                }
            }
            self.exit_operands(block).iter().for_each(|&value| visit(value, block, None));
            for edge in self[block].outgoing.iter() {
                self.params(self[edge].to).for_each(|param| visit(self.argument(edge, param), block, None));
            }
        }
    }
}

struct Marker<'a> {
    function: &'a Function,
    is_live: Arena<Value, bool>,
    queue: Vec<Value>,
    /// The stores to each variable that nothing has been seen to read.
    unread: HashMap<SlotId, SmallVec<[Value; 4]>>,
}

impl Marker<'_> {
    #[inline]
    fn mark(&mut self, value: Value) {
        if !std::mem::replace(&mut self.is_live[value], true) {
            self.queue.push(value);
        }
    }

    /// Marks a value that may be read through, if it is a pointer.
    #[inline]
    fn read(&mut self, value: Value) {
        self.mark(value);
        if !self.unread.is_empty()
            && let Some(stores) = self.function.slot_of(value).and_then(|slot| self.unread.remove(&slot))
        {
            stores.into_iter().for_each(|store| self.mark(store));
        }
    }

    fn spread(&mut self) {
        let function = self.function;
        while let Some(value) = self.queue.pop() {
            match (function[value].kind, function.operands(value)) {
                (Kind::Param, _) => function.passed(value).for_each(|argument| self.read(argument)),
                (Kind::Store(_) | Kind::Offset(_), &[pointer, ref rest @ ..]) => {
                    self.mark(pointer);
                    rest.iter().for_each(|&operand| self.read(operand));
                }
                (_, operands) => operands.iter().for_each(|&operand| self.read(operand)),
            }
        }
    }
}
