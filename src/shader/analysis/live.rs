//! Finds the *live* values, the ones that matter: those that an effect or an exit needs. This is all of dead code
//! elimination, since dead code is never deleted, only not copied.
//!
//! A store to a variable matters only once something reads that variable or takes its address.

use std::ops::Deref;

use hashbrown::HashMap;
use smallvec::SmallVec;

use crate::arena::{Arena, List};
use crate::shader::ir::*;
use crate::target::Stage;

/// A function, and which of its values matter.
pub(crate) struct Live {
    pub(in crate::shader) function: Function,
    needs: Arena<Value, Need>,
    /// Those that execute, in order. Passes scan them many times.
    instructions: Vec<Value>,
    /// The part of those that each block holds.
    bodies: Arena<BlockId, List<Value>>,
    /// The `Address` of each slot in use, in order.
    addresses: Vec<(Value, SlotId)>,
}

/// One of an instruction's operands.
#[derive(Clone, Copy)]
pub(crate) struct Operand {
    pub user: Value,
    pub position: usize,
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
        let needs = Marker::run(shader, &function);
        let mut instructions: Vec<Value> = function.insts.ids().collect();
        let mut count = 0;
        let mut addresses = Vec::new();
        for ((value, inst), &need) in function.insts.iter().zip(needs.items()) {
            // A branch on which ones count would be unpredictable.
            instructions[count] = value;
            count += usize::from((need != Need::None) & inst.kind.executes());
            if let (Kind::Address(slot), Need::Written | Need::Read) = (inst.kind, need) {
                addresses.push((value, slot));
            }
        }
        instructions.truncate(count);
        let mut bodies = Arena::filled(function.blocks.len(), List::EMPTY);
        let mut start = 0;
        for &block in &function.order {
            let end =
                start + instructions[start..].partition_point(|&value| function[block].insts.position(value).is_some());
            bodies[block] = List::new(start..end);
            start = end;
        }
        Self { function, needs, instructions, bodies, addresses }
    }

    #[inline]
    pub(crate) fn is_live(&self, value: Value) -> bool {
        self.needs[value] != Need::None
    }

    /// The instructions of a block that matter.
    #[inline]
    pub(crate) fn body(&self, block: BlockId) -> impl DoubleEndedIterator<Item = Value> {
        self.instructions[self.bodies[block].range()].iter().copied()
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
        self[self[block].params].iter().copied().filter(|&param| self.is_live(param))
    }

    /// The `LoopExpired` in a loop's header, if the loop has such a bound.
    pub(in crate::shader) fn expiry(&self, header: BlockId) -> Option<Value> {
        self.body(header).find(|&value| self[value].kind.is(Kind::LoopExpired))
    }

    /// Visits every use that matters: the value, the block of the use, and the operand, unless an exit or an edge uses it.
    pub(crate) fn for_each_use(&self, mut visit: impl FnMut(Value, BlockId, Option<Operand>)) {
        for &block in &self.order {
            for user in self.body(block) {
                for (position, &value) in self.operands(user).iter().enumerate() {
                    visit(value, block, Some(Operand { user, position }));
                }
            }
            self.exit_operands(block).iter().for_each(|&value| visit(value, block, None));
            for edge in self[block].outgoing.iter() {
                self.params(self[edge].to).for_each(|param| visit(self.argument(edge, param), block, None));
            }
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Need {
    None,
    /// Only as the address of a store.
    Written,
    Read,
}

/// Walks the instructions once, from the last to the first, and marks what each live one needs. A loop's parameter may
/// need a value that the walk has passed already; those wait in a queue.
struct Marker<'a> {
    function: &'a Function,
    needs: Arena<Value, Need>,
    /// The values from here on have been passed.
    passed: usize,
    queue: Vec<Value>,
    /// The stores to each variable that nothing has been seen to read.
    unread: HashMap<SlotId, SmallVec<[Value; 4]>>,
}

impl<'a> Marker<'a> {
    fn run(shader: &Shader, function: &'a Function) -> Arena<Value, Need> {
        let passed = function.insts.len();
        let queue = Vec::new();
        let unread = HashMap::new();
        let mut marker = Self { function, needs: Arena::filled(passed, Need::None), passed, queue, unread };
        for &block in &function.order {
            function.exit_operands(block).iter().for_each(|&value| marker.mark(value, Need::Read));
        }
        let is_alone = shader.target.stage != Stage::Library;
        let is_unseen = |&slot: &SlotId| match shader.slots[slot].home {
            Home::Local | Home::Constant => true,
            home => is_alone && matches!(home, Home::Shared | Home::Private),
        };
        for (value, inst) in function.insts.iter().rev() {
            marker.passed = value.index();
            // A precise value that nothing reads still makes precise what it is computed from.
            if inst.kind.has_effect() || (shader.marks_precise && inst.kind.is(Kind::ArithmeticFence)) {
                let written = matches!(inst.kind, Kind::Store(_)).then(|| function.slot_of(function[inst.operands][0]));
                match written.flatten().filter(is_unseen) {
                    Some(slot) => marker.unread.entry(slot).or_default().push(value),
                    None => marker.needs[value] = Need::Read,
                }
            }
            marker.spread(value, inst);
        }
        while let Some(value) = marker.queue.pop() {
            marker.spread(value, &function[value]);
        }
        marker.needs
    }

    #[inline(always)]
    fn mark(&mut self, value: Value, need: Need) {
        let known = &mut self.needs[value];
        if value.index() >= self.passed && *known < need {
            self.queue.push(value);
        }
        *known = need.max(*known);
    }

    /// Marks what a value needs, if it is needed itself.
    #[inline(always)]
    fn spread(&mut self, value: Value, inst: &Inst) {
        let function = self.function;
        let need = self.needs[value];
        let of_first = match inst.kind {
            _ if need == Need::None => return,
            Kind::Const(_) => return,
            Kind::Param => return function.passed(value).for_each(|argument| self.mark(argument, Need::Read)),
            Kind::Address(slot) if need == Need::Read => {
                return self.unread.remove(&slot).into_iter().flatten().for_each(|store| self.mark(store, Need::Read));
            }
            Kind::Store(_) => Need::Written,
            Kind::Offset(_) => need,
            _ => Need::Read,
        };
        if let [first, ref rest @ ..] = function[inst.operands] {
            self.mark(first, of_first);
            for &operand in rest {
                self.mark(operand, Need::Read);
            }
        }
    }
}
