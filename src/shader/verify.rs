//! Checks, in debug builds, what every function that the builder makes must satisfy.

use super::ir::*;

/// Every block has been started and ended, edges fit their targets, and definitions dominate their uses.
pub(super) fn structure(function: &Function) {
    let is_available = |value: Value, block| function.dominates(function[value].block, block);
    for &block in &function.order {
        for user in function[block].insts.iter().filter(|&value| function[value].kind.executes()) {
            for &operand in function.operands(user) {
                assert!(
                    operand < user && is_available(operand, block),
                    "{user:?} cannot see {operand:?}: {:?}",
                    function[operand]
                );
            }
        }
        assert!(function.exit_operands(block).iter().all(|&value| is_available(value, block)), "the exit of {block:?}");
        for edge in function[block].outgoing.iter().map(|edge| function[edge]) {
            let types =
                |list: crate::arena::List<Value>| function[list].iter().map(|&value: &Value| function.ty(value));
            assert!(function[edge.to].state != BlockState::Pending, "{:?} was never started", edge.to);
            assert!(types(edge.arguments).eq(types(function[edge.to].params)), "the arguments of {edge:?}");
            assert!(
                function[edge.arguments].iter().all(|&value| is_available(value, block)),
                "{edge:?} cannot see an argument"
            );
        }
    }
}
