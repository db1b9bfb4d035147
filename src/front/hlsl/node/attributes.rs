//! What a node's own attributes say, and the rules among them.

use crate::diagnostic::table::{BadAttribute, BadNode, Raise};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{Entry, Node, NodeId, NodeLaunch};
use crate::front::hlsl::Source;
use crate::hlsl::Position;
use crate::hlsl::tree::{Attribute, EntryAttribute, Function, NodeAttribute, TypeId};

pub(super) fn refusal(attribute: &NodeAttribute, cause: &'static str, at: Position) -> Diagnostic {
    BadAttribute { name: attribute.name().to_owned(), cause }.at(at)
}

/// The attributes of the parameter at this position, or else of the function itself. None may contradict another.
pub(super) fn attributes_of(function: &Function, wanted: Option<u32>) -> Result<Vec<(&NodeAttribute, Position)>> {
    let mut found: Vec<(&NodeAttribute, Position)> = Vec::new();
    for &Attribute { ref meaning, at } in &function.attributes {
        let EntryAttribute::Node { attribute, parameter } = meaning else { continue };
        if *parameter != wanted {
            continue;
        }
        match found.iter_mut().find(|earlier| earlier.0.name() == attribute.name()) {
            // On a function the last one counts.
            Some(earlier) if wanted.is_none() => *earlier = (attribute, at),
            Some(earlier) if earlier.0 != attribute => {
                return Err(refusal(attribute, "contradicts an earlier one", at));
            }
            Some(_) => {}
            None => found.push((attribute, at)),
        }
    }
    Ok(found)
}

/// Fills in `entry.node`, but for its inputs and outputs. The size of a group is read as a compute shader's is.
pub(in crate::front::hlsl) fn describe(source: Source, entry: &mut Entry) -> Result<()> {
    let function = &source.tree[source.entry];
    let attributes = attributes_of(function, None)?;
    let id = NodeId { name: source.symbols.text(function.name).to_owned(), index: 0 };
    let mut node = Node { launch: NodeLaunch::Broadcasting, id, ..Node::default() };
    for &(attribute, at) in &attributes {
        match *attribute {
            NodeAttribute::Launch(launch) => node.launch = launch,
            NodeAttribute::IsProgramEntry => node.is_program_entry = true,
            NodeAttribute::Id(ref id) => node.id = id.clone(),
            NodeAttribute::LocalRootTableIndex(index) => {
                node.local_root_table_index = i32::try_from(index).is_ok().then_some(index)
            }
            NodeAttribute::SharesInputOf(ref id) => node.shares_input_of = id.clone(),
            NodeAttribute::DispatchGrid(grid) => node.dispatch_grid = grid,
            NodeAttribute::MaxDispatchGrid(grid) => node.max_dispatch_grid = grid,
            NodeAttribute::MaxRecursionDepth(depth) => node.max_recursion_depth = depth,
            _ => return Err(refusal(attribute, "belongs before a parameter", at)),
        }
    }
    check_launch(function, &node, &attributes)?;
    if function.result != TypeId::VOID {
        return Err(BadNode { cause: "its entry point returns nothing" }.at(function.at));
    }
    entry.node = node;
    Ok(())
}

fn check_launch(function: &Function, node: &Node, attributes: &[(&NodeAttribute, Position)]) -> Result<()> {
    let is_group =
        |found: &&Attribute<_>| matches!(found.meaning, EntryAttribute::Threads(threads) if threads != [1; 3]);
    if let Some(group) = function.attributes.iter().find(is_group).filter(|_| node.launch == NodeLaunch::Thread) {
        return Err(BadNode { cause: "with thread launch its group can only be (1, 1, 1)" }.at(group.at));
    }
    let fixed = attributes.iter().find(|found| matches!(found.0, NodeAttribute::DispatchGrid(_)));
    let largest = attributes.iter().find(|found| matches!(found.0, NodeAttribute::MaxDispatchGrid(_)));
    match (fixed, largest, node.launch == NodeLaunch::Broadcasting) {
        (Some(&(grid, at)), _, false) | (_, Some(&(grid, at)), false) => {
            Err(refusal(grid, "needs broadcasting launch", at))
        }
        (Some(_), Some(&(grid, at)), true) => Err(refusal(grid, "cannot stand beside `NodeDispatchGrid`", at)),
        (None, None, true) => {
            let cause = "broadcasting launch needs `[NodeDispatchGrid]` or `[NodeMaxDispatchGrid]`";
            Err(BadNode { cause }.at(function.at))
        }
        _ => Ok(()),
    }
}
