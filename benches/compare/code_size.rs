//! The size of the output beside DXC's, counted in listings.
//!
//! Fewer instructions are worth nothing if they cost memory traffic, so that is counted too.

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

pub fn compare(shaders: &[Shader], report: &mut Report) {
    table("Output: dixel / DXC", &["Shader", "Instructions", "Memory operations", "Bytes of indexed local arrays"]);
    let mut ratios = Vec::new();
    for shader in shaders {
        let ours = count(&shader.compile());
        let theirs = report.has_dxc.then(|| count(&shader.hlsl().compile_and_validate()));
        let pair = |at: usize| format!("{} / {}", ours[at], cell(theirs.map(|theirs| theirs[at] as f64), 0));
        row(iter::once(shader.name.clone()).chain((0..ours.len()).map(pair)));
        ratios.extend(theirs.map(|theirs| ours[0] as f64 / theirs[0] as f64));
    }
    if let Some(mean) = geometric_mean(&ratios) {
        row(["**Geometric mean**", &format!("**{mean:.2}**"), "", ""]);
    }
}

/// Instructions, memory operations, and bytes of local arrays.
fn count(container: &[u8]) -> [usize; 3] {
    let listing = dixel::disassemble(container).unwrap();
    // The cases of a `switch` are indented further, and `]` ends them.
    let is_instruction = |line: &&str| line.strip_prefix("  ").is_some_and(|rest| !rest.starts_with([' ', ']']));
    let instructions = || listing.lines().filter(is_instruction);
    let accesses = instructions().filter(|line| ACCESSES.iter().any(|mark| line.contains(mark)));
    [instructions().count(), accesses.count(), listing.lines().filter_map(local_array_bytes).sum()]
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
