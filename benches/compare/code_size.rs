//! The size of the output beside DXC's, counted in listings.
//!
//! Fewer instructions are worth nothing if they cost memory traffic, so that is counted too, and most of all inside loops.

use std::collections::HashMap;
use std::iter;

use crate::report::{Report, cell, geometric_mean, row, table};
use crate::shaders::Shader;

/// What marks a line as an access to memory: LLVM's instructions, and the classes of DXIL's operations.
const ACCESSES: [&str; 12] = [
    " = load ",
    "  store ",
    " = atomicrmw ",
    " = cmpxchg ",
    "@dx.op.atomic",
    "@dx.op.buffer",
    "@dx.op.cbufferLoad",
    "@dx.op.rawBuffer",
    "@dx.op.sample",
    "@dx.op.textureGather",
    "@dx.op.textureLoad",
    "@dx.op.textureStore",
];

/// Those among them that read.
const READS: [&str; 7] = [
    " = load ",
    "@dx.op.bufferLoad",
    "@dx.op.cbufferLoad",
    "@dx.op.rawBufferLoad",
    "@dx.op.sample",
    "@dx.op.textureGather",
    "@dx.op.textureLoad",
];

pub fn compare(shaders: &[Shader], report: &mut Report) {
    table(
        "Output: dixel / DXC",
        &["Shader", "Instructions", "Memory operations", "Loads and samples in loops", "Bytes of indexed local arrays"],
    );
    let mut ratios = Vec::new();
    for shader in shaders {
        let ours = count(&shader.compile());
        let theirs = report.has_dxc.then(|| count(&shader.hlsl().compile_and_validate()));
        let pair = |at: usize| format!("{} / {}", ours[at], cell(theirs.map(|theirs| theirs[at] as f64), 0));
        row(iter::once(shader.name.clone()).chain((0..ours.len()).map(pair)));
        ratios.extend(theirs.map(|theirs| ours[0] as f64 / theirs[0] as f64));
    }
    if let Some(mean) = geometric_mean(&ratios) {
        row(["**Geometric mean**", &format!("**{mean:.2}**"), "", "", ""]);
    }
}

/// Instructions, memory operations, reads in loops, and bytes of local arrays.
fn count(container: &[u8]) -> [usize; 4] {
    let listing = dixel::disassemble(container).unwrap();
    // The cases of a `switch` are indented further, and `]` ends them.
    let is_instruction = |line: &&str| line.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ']']));
    let instructions = || listing.lines().filter(is_instruction);
    let accesses = instructions().filter(|line| ACCESSES.iter().any(|mark| line.contains(mark)));
    let in_loops = listing.split("\ndefine ").skip(1).map(reads_in_loops).sum();
    [instructions().count(), accesses.count(), in_loops, listing.lines().filter_map(local_array_bytes).sum()]
}

#[derive(Default)]
struct Block<'a> {
    reads: usize,
    successors: Vec<&'a str>,
}

/// The loads and samples of a function's blocks that can reach themselves. `text` starts with the function.
fn reads_in_loops(text: &str) -> usize {
    let mut blocks = HashMap::<&str, Block>::new();
    let mut label = "";
    for line in text.lines().skip(1).take_while(|&line| line != "}") {
        if !line.starts_with(' ') {
            let start = line.strip_prefix("; <label>:").unwrap_or(line);
            label = start.split([' ', ':']).next().unwrap();
            continue;
        }
        let block = blocks.entry(label).or_default();
        block.reads += usize::from(READS.iter().any(|mark| line.contains(mark)));
        block.successors.extend(line.split("label %").skip(1).filter_map(|rest| rest.split([',', ' ']).next()));
    }
    let is_in_loop = |label: &str| {
        let mut reached = blocks[label].successors.clone();
        let mut visited = 0;
        while let Some(&block) = reached.get(visited) {
            let new: Vec<_> = blocks[block].successors.iter().filter(|next| !reached.contains(next)).collect();
            reached.extend(new);
            visited += 1;
        }
        reached.contains(&label)
    };
    blocks.iter().filter(|(label, block)| block.reads > 0 && is_in_loop(label)).map(|(_, block)| block.reads).sum()
}

/// The size of an `alloca` or a private variable that is an array. Constant tables and group-shared memory are not local.
fn local_array_bytes(line: &str) -> Option<usize> {
    let is_private = line.starts_with('@') && !line.contains("addrspace(");
    let (_, ty) = if is_private { line.split_once(" global [") } else { line.split_once(" = alloca [") }?;
    let (length, element) = ty.split_once(']')?.0.split_once(" x ")?;
    let width = match element {
        "half" | "i16" => 2,
        "double" | "i64" => 8,
        _ => 4,
    };
    Some(length.parse::<usize>().ok()? * width)
}
