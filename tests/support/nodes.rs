//! Runs the nodes of work graphs: as a file test says, or on made-up records, where DXC's node and ours must do the same.

use crate::interpreter::node::{self, Launch, Outcome, Sent};
use crate::interpreter::{Dispatch, Register, Resources, Result, Scalar, ScalarType, read_library};
use crate::libraries::{Tally, buffers, made_up, same_buffers};

/// Stands for a byte of a record that nothing has written.
const UNDEFINED: u8 = 0xCD;

pub fn is_node(listing: &str, name: &str) -> Result<bool> {
    Ok(node::is_node(&read_library(listing)?, name))
}

/// The register `given` has the input's records. `told` gets the output, its index, the count and the records of each batch.
pub fn call(listing: &str, name: &str, dispatch: Dispatch, resources: &mut Resources) -> Result<()> {
    let given: Register = "given".parse()?;
    let mut launch = Launch { dispatch, input: resources.remove(&given).unwrap_or_default().bytes, count: None };
    let Outcome { sent, .. } = launch.run(&mut read_library(listing)?, name, resources)?;
    let mut told = Vec::new();
    for Sent { node: [output, index], count, is_complete, bytes, .. } in &sent {
        if !is_complete {
            return Err(format!("the records for output {output} are not completed"));
        }
        told.extend([output, index, count].into_iter().flat_map(|word| word.to_le_bytes()));
        told.extend(bytes.iter().map(|byte| if byte.is_defined() { byte.bits as u8 } else { UNDEFINED }));
    }
    resources.insert(given, launch.input.into());
    let buffer = resources.entry("told".parse()?).or_default();
    if !buffer.bytes.is_empty() && buffer.bytes.len() != told.len() {
        return Err(format!("`told` has {} bytes, not {}", told.len(), buffer.bytes.len()));
    }
    buffer.bytes = told;
    Ok(())
}

/// Runs each node of `reference` in both libraries, and compares the buffers, the input's records, the barriers and what is sent.
pub fn compare(reference: &str, ours: &str) -> Result<Tally> {
    const WORLDS: u64 = 8;
    let mut libraries = [read_library(reference)?, read_library(ours)?];
    let offered = libraries[0].offered().filter(|name| node::is_node(&libraries[0], name));
    let names: Vec<String> = offered.map(str::to_owned).collect();
    let mut tally = Tally::default();
    for (name, seed) in names.iter().flat_map(|name| (0..WORLDS).map(move |seed| (name, seed))) {
        let resources = buffers(&libraries, seed);
        let [wanted, found] = libraries.each_mut().map(|library| {
            let (mut launch, mut resources) = (made_up_launch(seed), resources.clone());
            let outcome = launch.run(library, name, &mut resources)?;
            resources.insert("given".parse()?, launch.input.into());
            Ok((outcome, resources))
        });
        match wanted {
            Ok(wanted) => {
                let verdict =
                    found.and_then(|found| same_outcome(&wanted.0, &found.0).and(same_buffers(&wanted.1, &found.1)));
                verdict.map_err(|fault| format!("{name}, in world {seed}: {fault}"))?;
                tally.runs += 1;
            }
            Err::<_, String>(fault) => tally.left_out.push(format!("{name}: {fault}")),
        }
    }
    Ok(tally)
}

/// As with the buffers, every other world has floats in its records, and the rest integers.
fn made_up_launch(seed: u64) -> Launch {
    const WORDS: u32 = 1024;
    let ty = if seed.is_multiple_of(2) { ScalarType::F32 } else { ScalarType::I32 };
    let input = (0..WORDS).flat_map(|index| (made_up((seed, index), ty).bits as u32).to_le_bytes()).collect();
    Launch {
        dispatch: Dispatch { groups: [2, 1, 1], step_limit: 10_000, ..Dispatch::default() },
        input,
        count: Some(1 + seed as u32 / 2),
    }
}

fn same_outcome(wanted: &Outcome, found: &Outcome) -> Result<()> {
    if wanted.barriers != found.barriers {
        return Err(format!("the barriers are {:?}, not {:?}", found.barriers, wanted.barriers));
    }
    let [wanted_calls, found_calls] = [wanted, found].map(|outcome| {
        let call = |sent: &Sent| (sent.node, sent.count, sent.flags, sent.is_complete, sent.bytes.len());
        outcome.sent.iter().map(call).collect::<Vec<_>>()
    });
    if wanted_calls != found_calls {
        return Err(format!("the batches are {found_calls:?}, not {wanted_calls:?}"));
    }
    // What is undefined in the reference may be anything.
    let bytes = |outcome: &Outcome| outcome.sent.iter().flat_map(|sent| sent.bytes.clone()).collect::<Vec<Scalar>>();
    let (mut wanted_bytes, mut found_bytes) = (Vec::new(), Vec::new());
    for (wanted, found) in bytes(wanted).into_iter().zip(bytes(found)) {
        if wanted.is_defined() && !found.is_defined() {
            return Err(format!("byte {} of the records is undefined", found_bytes.len()));
        }
        wanted_bytes.push(if wanted.is_defined() { wanted.bits as u8 } else { 0 });
        found_bytes.push(if wanted.is_defined() { found.bits as u8 } else { 0 });
    }
    let told: Register = "told".parse()?;
    same_buffers(&[(told, wanted_bytes.into())].into(), &[(told, found_bytes.into())].into())
}
