//! Bounds how deep naga will recurse on an input, in one scan and before naga sees it.
//!
//! naga recurses on brackets, but also on what looks flat: `a + b + c` and `a.b.c` are trees that lean left, each
//! `else if` nests in the one before it, and a declaration is ordered by a walk over all that it depends on.

/// Frames are this much larger without optimisation, as in a build script. The crate's own build script reports that.
const SCALE: usize = if cfg!(unoptimised) { 12 } else { 1 };

// Bytes of stack for one step of each kind: more than twice what was measured on x86-64.
const NESTED: usize = SCALE * 8192;
const DECLARATION: usize = SCALE * 768;
/// The bytes of stack that naga may need for SPIR-V. Any branch may nest in the one before it, and so may any type.
pub(super) fn of_spirv(bytes: &[u8]) -> usize {
    const HEADER_BYTES: usize = 20;
    let mut at = HEADER_BYTES;
    let mut deepest = 0usize;
    let mut branches = 0;
    let mut aggregates = 0usize;
    while let Some(&[low, high, words_low, words_high]) = bytes.get(at..at + 4) {
        match u16::from_le_bytes([low, high]) {
            // OpTypeArray to OpTypeStruct, OpConstantComposite, OpSpecConstantComposite and OpSpecConstantOp.
            28..=30 | 44 | 51 | 52 => aggregates += 1,
            // OpFunction.
            54 => branches = 0,
            // OpLoopMerge, OpBranchConditional and OpSwitch.
            246 | 250 | 251 => branches += 1,
            _ => {}
        }
        deepest = deepest.max(branches);
        at += 4 * usize::from(u16::from_le_bytes([words_low, words_high]).max(1));
    }
    deepest.saturating_mul(NESTED).saturating_add(aggregates.saturating_mul(DECLARATION))
}
