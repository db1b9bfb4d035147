//! Gives a loop one way in and one way back (a preheader and a latch) if a phi of its header would be its own operand.
//!
//! ```text
//! b1(%0: i32):                   b1(%0: i32):
//!   branch %1, b1(%0), b2   =>     branch %1, b3(%0), b2
//! b2:                            b2:
//!   branch %2, b1(%3), b4          branch %2, b3(%3), b4
//!                                b3(%4: i32):
//!                                  jump b1(%4)
//! ```
//!
//! DXC never writes such a phi, and readers that know only its output refuse one. A phi that then gets only itself and
//! one other value is dropped by the next copy.

use crate::arena::Arena;
use crate::diagnostic::Result;
use crate::shader::Live;
use crate::shader::analysis::{LoopId, Loops, Nest, Step};
use crate::shader::ir::*;
use crate::shader::rebuild::{EmptyBlocks, Rebuild};

/// Dropping a phi may reveal one in the loop around it. Each round sees through several levels.
const MOST_ROUNDS: usize = 16;

/// The blocks through which all edges to a header go.
#[derive(Clone, Copy)]
struct Ways {
    preheader: BlockId,
    latch: BlockId,
}

pub(super) fn run(shader: &mut Shader, mut function: Live) -> Result<Live> {
    for _ in 0..MOST_ROUNDS {
        if !function.order.iter().any(|&block| feeds_itself(&function, block)) {
            break;
        }
        function = rebuilt(shader, &function)?;
    }
    Ok(function)
}

fn feeds_itself(function: &Live, block: BlockId) -> bool {
    function[block].state != BlockState::Plain
        && function.params(block).any(|param| function.passed(param).any(|argument| argument == param))
}

fn rebuilt(shader: &mut Shader, function: &Live) -> Result<Live> {
    let loops = Loops::new(function);
    let mut rebuild = Rebuild::new(shader, function, EmptyBlocks::Keep);
    let mut ways = Arena::<LoopId, Option<Ways>>::default();
    for around in loops.all.items() {
        let is_faulty = feeds_itself(function, around.header);
        ways.push(is_faulty.then(|| Ways { preheader: rebuild.b.block(), latch: rebuild.b.block() }));
    }
    let ways_to = |header| ways[loops.headed_by(header)?];
    let pass_on = |rebuild: &mut Rebuild, through: BlockId, header: BlockId| {
        if let Some(arguments) = rebuild.b.start(through) {
            let header = rebuild.block(header);
            rebuild.b.jump(header, &arguments);
        }
    };
    for step in Nest::new(function, &loops).steps {
        match step {
            Step::Leave(left) => {
                ways[left].into_iter().for_each(|ways| pass_on(&mut rebuild, ways.latch, loops.all[left].header))
            }
            Step::Block(block) => {
                ways_to(block).into_iter().for_each(|ways| pass_on(&mut rebuild, ways.preheader, block));
                if rebuild.start(block).is_some() {
                    rebuild.copy_body(block)?;
                    rebuild.end_with(block, |_, edge, goto| {
                        if let Some(ways) = ways_to(function[edge].to) {
                            goto.block = if function.is_back_edge(edge) { ways.latch } else { ways.preheader };
                        }
                    });
                }
            }
        }
    }
    rebuild.finish()
}
