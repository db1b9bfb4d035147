//! The parameters and the result that each ray tracing stage must have.

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadRayEntry, Raise};
use crate::front::hlsl::Source;
use crate::hlsl::has_payload_qualifiers;
use crate::hlsl::tree::{Direction, TypeId};
use crate::target::Stage;

pub(super) fn check(source: Source, stage: Stage) -> Result<()> {
    let Source { tree, symbols, options, .. } = source;
    let function = &tree[source.entry];
    let refuse = |cause, at| Err(BadRayEntry { stage: stage.name(), cause }.at(at));
    let directions: &[Direction] = match stage {
        Stage::AnyHit | Stage::ClosestHit => &[Direction::InOut, Direction::In],
        Stage::Miss | Stage::Callable => &[Direction::InOut],
        _ => &[],
    };
    if function.result != TypeId::VOID {
        return refuse("returns nothing", function.at);
    }
    if function.this.is_some() {
        return refuse("is no method", function.at);
    }
    if function.parameters.len() != directions.len() {
        let counts = ["takes no parameters", "takes one parameter", "takes two parameters"];
        return refuse(counts[directions.len()], function.at);
    }
    for (parameter, &direction) in function.parameters.iter().map(|id| &tree[id]).zip(directions) {
        let is_payload = direction == Direction::InOut;
        if parameter.modifiers.direction() != direction {
            let cause = if is_payload { "takes its first parameter as `inout`" } else { "only reads its attributes" };
            return refuse(cause, parameter.at);
        }
        if !tree.types.is_struct_of_numbers(parameter.ty) {
            return refuse("takes only structs of numbers", parameter.at);
        }
        if is_payload && tree.types.contents(parameter.ty).leaves == 0 {
            return refuse("takes a first parameter that is not empty", function.at);
        }
        if is_payload && stage != Stage::Callable && has_payload_qualifiers(options) {
            tree.types.demand_payload(parameter.ty, symbols, parameter.at)?;
        }
    }
    Ok(())
}
