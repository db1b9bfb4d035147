//! Runs mesh and amplification shaders: as a file test spells it out, and on made-up inputs, on which DXC's container and ours
//! must do the same.

use crate::interpreter::mesh::{self, Given, Handed};
use crate::interpreter::{Dispatch, Resources, Result, Scalar, ScalarType, read_library};
use crate::libraries::{Tally, are_close, buffers, made_up, same_buffers, scalar_at, tell};

/// The payload is the register `given`, and what the groups hand on goes to `told`.
pub fn dispatch(dispatch: &Dispatch, listing: &str, resources: &mut Resources) -> Result<()> {
    let bytes = resources.get(&"given".parse()?).map_or(Vec::new(), |buffer| buffer.bytes.clone());
    let payload = &|types: &[ScalarType]| {
        let mut end = 0;
        let next = |&ty: &ScalarType| {
            end += ty.bytes();
            scalar_at(&bytes, end - ty.bytes(), ty)
        };
        types.iter().map(next).collect()
    };
    let groups = mesh::run(dispatch, listing, &Given { view: 0, payload }, resources)?;
    tell(groups.iter().flat_map(Handed::scalars), resources)
}

/// Runs two groups of both shaders on several made-up inputs, and compares the buffers and what the groups hand on. What is
/// undefined in the reference may be anything.
pub fn compare(reference: &str, ours: &str) -> Result<Tally> {
    const WORLDS: u64 = 8;
    let modules = [read_library(reference)?, read_library(ours)?];
    let mut tally = Tally::default();
    for seed in 0..WORLDS {
        let payload = &|types: &[ScalarType]| (0..).zip(types).map(|(index, &ty)| made_up((seed, index), ty)).collect();
        let given = Given { view: seed as u32 % 3, payload };
        let dispatch = Dispatch { groups: [2, 1, 1], wave_size: 4 << (seed / 2), ..Dispatch::default() };
        let [wanted, found] = [reference, ours].map(|listing| {
            let mut resources = buffers(&modules, seed);
            mesh::run(&dispatch, listing, &given, &mut resources).map(|groups| (groups, resources))
        });
        match wanted {
            Ok((wanted_groups, wanted_buffers)) => {
                let verdict = found.and_then(|(groups, buffers)| {
                    wanted_groups.iter().zip(&groups).try_for_each(|(wanted, found)| same(wanted, found))?;
                    same_buffers(&wanted_buffers, &buffers)
                });
                verdict.map_err(|fault| format!("in world {seed}: {fault}"))?;
                tally.runs += 1;
            }
            Err(fault) => tally.left_out.push(fault),
        }
    }
    Ok(tally)
}

fn same(wanted: &Handed, found: &Handed) -> Result<()> {
    for (what, wanted, found) in
        [("counts", &wanted.counts, &found.counts), ("payload", &wanted.payload, &found.payload)]
    {
        if wanted.len() != found.len() || !wanted.iter().zip(found).all(|(&wanted, &found)| are_close(wanted, found)) {
            return Err(format!("the {what}: {found:?}, not {wanted:?}"));
        }
    }
    let differs = |output: &&_| match (wanted.outputs.get(*output), found.outputs.get(*output)) {
        (Some(&wanted), Some(&found)) => !are_close(wanted, found),
        (wanted, _) => wanted.is_none_or(|wanted: &Scalar| wanted.is_defined()),
    };
    wanted.outputs.keys().chain(found.outputs.keys()).find(differs).map_or(Ok(()), |output| {
        Err(format!("{output:?} is {:?}, not {:?}", found.outputs.get(output), wanted.outputs.get(output)))
    })
}
