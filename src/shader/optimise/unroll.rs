//! Unrolls an innermost loop with a constant count where that makes it no larger, or frees a local array of its index.
//!
//! ```text
//!   jump b1(%0, 0)                   %1: i32 = mul %0, %0
//! b1(%1: i32, %2: i32):         =>   %2: i32 = mul %1, %1
//!   %3: i32 = mul %1, %1             jump b2
//!   %4: i32 = add %2, 1
//!   %5: i1 = icmp.ult %4, 2
//!   branch %5, b1(%3, %4), b2
//! ```
//!
//! An array whose indices have all become constants can be promoted. A loop whose counter gives a texel offset is always
//! unrolled, since most models take only constants there. A finite loop that does nothing is dropped.

use hashbrown::{HashMap, HashSet};

use crate::diagnostic::Result;
use crate::dxil::{Memory, Op, TextureOperand};
use crate::shader::Live;
use crate::shader::analysis::{Counter, Loops};
use crate::shader::ir::*;
use crate::shader::rebuild::{Goto, Rebuild};

const MOST_ROUNDS: u32 = 65;
/// How many instructions unrolling may add to free an array that is no longer than a vector, to free a longer one, and
/// where the source asks for it.
const GROWTH_FOR_VECTOR: u32 = 96;
const GROWTH_FOR_ARRAY: u32 = 32;
const GROWTH_IF_ASKED: u32 = 512;

pub(super) struct Unrolled {
    blocks: Vec<BlockId>,
    treatment: Treatment,
    /// The loop's values that are used after it. They are passed to `after`, the block that all exits lead to.
    pub leaving: Vec<Value>,
    pub after: Option<BlockId>,
}

enum Treatment {
    Rounds(u32),
    /// The loop is left at once. All its exits do the same as this one.
    Dropped(EdgeId),
}

/// The loops to unroll, by header.
pub(super) fn plan(
    shader: &Shader,
    function: &Live,
    loops: &Loops,
    counters: &HashMap<BlockId, Counter>,
) -> HashMap<BlockId, Unrolled> {
    let mut plan = HashMap::new();
    for around in loops.all.items().iter().filter(|around| around.is_innermost) {
        let counter = counters.get(&around.header);
        let is_bounded = function.expiry(around.header).is_some();
        let Some(&first_exit) = around.exits.first().filter(|_| counter.is_some() || is_bounded) else { continue };
        let kinds = || around.blocks.iter().flat_map(|&block| function.body(block)).map(|value| function[value].kind);
        let is_opaque = around.blocks.iter().any(|&block| function[block].exit == Exit::Opaque);
        let after =
            Some(function[first_exit].to).filter(|&after| around.exits.iter().all(|&exit| function[exit].to == after));
        // A loop with a bound waits for the next round, by which its counter has removed that bound's exit.
        let may_repeat = !is_bounded && (around.exits.len() == 1 || !kinds().any(Kind::is_convergent));
        let rounds = counter.filter(|_| may_repeat).and_then(|counter| counter.rounds(MOST_ROUNDS));
        let passes_nothing = after.is_some_and(|after| function.params(after).next().is_none());
        // Without a counter, a loop that reads memory may be waiting for another thread.
        let matters =
            |kind: Kind| kind.has_effect() || counter.is_none() && matches!(kind, Kind::Load(_) | Kind::Op(..));
        let treatment = match rounds {
            _ if is_opaque => continue,
            Some(rounds) if is_worthwhile(shader, function, &around.blocks, rounds) => Treatment::Rounds(rounds),
            _ if passes_nothing && !kinds().any(matters) => Treatment::Dropped(first_exit),
            _ => continue,
        };
        plan.insert(around.header, Unrolled { blocks: around.blocks.clone(), treatment, leaving: Vec::new(), after });
    }
    if !plan.is_empty() {
        find_leaving(function, loops, &mut plan);
    }
    plan
}

/// Lists the values that are used after each loop, and gives up on the loops that cannot pass theirs on.
fn find_leaving(function: &Live, loops: &Loops, plan: &mut HashMap<BlockId, Unrolled>) {
    let mut seen = HashSet::new();
    function.for_each_use(|value, block, _| {
        if let Some(own) = loops.of(function[value].block).filter(|&own| Some(own) != loops.of(block))
            && let Some(unrolled) = plan.get_mut(&loops.all[own].header)
            && seen.insert(value)
        {
            unrolled.leaving.push(value);
        }
    });
    plan.retain(|_, unrolled| {
        unrolled.after = unrolled.after.filter(|_| !unrolled.leaving.is_empty());
        let can_pass = matches!(unrolled.treatment, Treatment::Rounds(_))
            && unrolled.leaving.iter().all(|&value| function.ty(value) != Ty::Several);
        unrolled.leaving.is_empty() || can_pass && unrolled.after.is_some_and(|after| !function.is_loop_header(after))
    });
}

fn is_worthwhile(shader: &Shader, function: &Live, blocks: &[BlockId], rounds: u32) -> bool {
    let Savings { known, frees_array } = savings(shader, function, blocks);
    let mut instructions = blocks.iter().flat_map(|&block| function.body(block));
    if instructions.any(|value| texel_offsets(function, value).iter().any(|offset| known.contains(offset))) {
        return true;
    }
    let mut rolled = 1;
    let mut per_round = 0;
    for &block in blocks {
        let is_counted = |&value: &Value| {
            !matches!(
                function[value].kind,
                Kind::Offset(_) | Kind::Subscript(_) | Kind::Wrapped | Kind::Element | Kind::Handle { .. }
            )
        };
        let values = || function.params(block).chain(function.body(block)).filter(is_counted);
        let stays =
            |&value: &Value| !known.contains(&value) && (block != blocks[0] || function[value].kind != Kind::Param);
        let is_decided = function.exit_operands(block).iter().all(|value| known.contains(value));
        rolled += values().count() as u32 + 1;
        per_round += values().filter(stays).count() as u32 + if is_decided { 0 } else { 2 };
    }
    let growth = match function[blocks[0]].state {
        BlockState::LoopHeader(Unroll::Never) => return rounds == 1,
        BlockState::LoopHeader(Unroll::Always) => GROWTH_IF_ASKED,
        _ if frees_array && rounds <= 5 => GROWTH_FOR_VECTOR,
        _ if frees_array => GROWTH_FOR_ARRAY,
        _ => 0,
    };
    // A loop that tests at its top runs only its header in the last round.
    let full_rounds = rounds - u32::from(blocks.len() > 1 && function[blocks[0]].exit != Exit::Jump && rounds > 1);
    rolled <= GROWTH_IF_ASKED && per_round * full_rounds <= rolled + growth
}

/// Those of a sample or a load. A gather's may vary.
fn texel_offsets(function: &Function, value: Value) -> &[Value] {
    match function[value].kind {
        Kind::Op(op, _) if op.memory() == Memory::Read && op.places(TextureOperand::Channel).is_empty() => {
            &function.operands(value)[op.places(TextureOperand::Offsets)]
        }
        _ => &[],
    }
}

/// What unrolling would do away with.
struct Savings {
    /// The values that would fold in each round.
    known: HashSet<Value>,
    /// Whether accesses of a local array are among them.
    frees_array: bool,
}

fn savings(shader: &Shader, function: &Live, blocks: &[BlockId]) -> Savings {
    let starts_constant =
        |&param: &Value| function.passed(param).last().is_some_and(|first| function.constant(first).is_some());
    let mut params: Vec<_> = function.params(blocks[0]).filter(starts_constant).collect();
    // Each sweep drops the parameters that turn out to vary. This is only an estimate, so it need not get to the end.
    let mut sweeps_left = 3;
    loop {
        let mut constant = HashSet::<Value>::from_iter(params.iter().copied());
        let mut gone = Vec::new();
        let mut frees_array = false;
        for value in blocks.iter().flat_map(|&block| function.body(block)) {
            let is_constant = |value: &Value| function[*value].kind.is_blockless() || constant.contains(value);
            let kind = function[value].kind;
            let operands = function.operands(value);
            let space = operands
                .first()
                .filter(|first| is_constant(first))
                .and_then(|&first| function.slot_of(first))
                .map(|slot| shader.slots[slot].home);
            match kind {
                Kind::Load(_) | Kind::Store(_) if space == Some(Home::Local) && constant.contains(&operands[0]) => {
                    frees_array = true;
                    gone.push(value);
                    // An array that only copies inputs goes, and they are read where they are needed.
                    gone.extend(operands.get(1).filter(|&&stored| reads_input(function[stored].kind)));
                }
                Kind::Load(_) if space == Some(Home::Constant) => _ = constant.insert(value),
                Kind::Op(op, _) if op.memory() != Memory::None || reads_input(kind) => {}
                _ if kind.is_access() || kind.has_effect() || operands.is_empty() => {}
                _ if operands.iter().all(is_constant) => _ = constant.insert(value),
                Kind::Select if is_constant(&operands[0]) => gone.push(value),
                _ => {}
            }
        }
        let before = params.len();
        params.retain(|&param| {
            function.passed(param).all(|value| function[value].kind.is_blockless() || constant.contains(&value))
        });
        sweeps_left -= 1;
        if params.len() == before || sweeps_left == 0 {
            constant.extend(gone);
            return Savings { known: constant, frees_array };
        }
    }
}

/// Such an operation has no effect, yet constant operands do not make it fold.
fn reads_input(kind: Kind) -> bool {
    matches!(kind, Kind::Op(Op::LoadInput | Op::LoadOutputControlPoint | Op::LoadPatchConstant, _))
}

impl Unrolled {
    pub(super) fn build(&self, rebuild: &mut Rebuild) -> Result<()> {
        let rounds = match self.treatment {
            Treatment::Rounds(rounds) => rounds,
            Treatment::Dropped(exit) => {
                if rebuild.start_once(self.blocks[0]).is_some() {
                    let exit = rebuild.edge(exit);
                    rebuild.b.jump(exit.block, &exit.arguments);
                }
                return Ok(());
            }
        };
        self.blocks.iter().for_each(|&block| rebuild.repeat(block));
        for &block in (0..rounds).flat_map(|_| &self.blocks) {
            if rebuild.start_once(block).is_some() {
                rebuild.copy_loop_body(block, true)?;
                rebuild.end_with(block, |rebuild, edge, Goto { arguments, .. }| {
                    if Some(rebuild.old[edge].to) == self.after {
                        arguments.extend(self.leaving.iter().map(|&value| rebuild.value(value)));
                    }
                });
            }
        }
        // The counter's test has folded to an exit, so nothing leads to a further round.
        if rebuild.start_once(self.blocks[0]).is_some() {
            rebuild.b.fail("an unrolled loop goes on after its last round");
        }
        Ok(())
    }
}
