//! Bounds how deep naga will recurse on an input, in one scan and before naga sees it.
//!
//! naga recurses on brackets, but also on what looks flat: `a + b + c` and `a.b.c` are trees that lean left, each
//! `else if` nests in the one before it, and a declaration is ordered by a walk over all that it depends on.

use crate::diagnostic::{Limits, Result, Span};

/// Frames are this much larger without optimisation, as in a build script. The crate's own build script reports that.
const SCALE: usize = if cfg!(unoptimised) { 12 } else { 1 };

// Bytes of stack for one step of each kind: more than twice what was measured on x86-64.
const NESTED: usize = SCALE * 8192;
const OPERATOR: usize = SCALE * 1536;
const DECLARATION: usize = SCALE * 768;
/// A `let` can wrap the type of the one before it.
const STATEMENT: usize = SCALE * 128;

/// What stands between a pair of brackets. A run is one statement, argument or declaration in there.
#[derive(Clone, Copy, Default)]
struct Level {
    /// The stack for the deepest run that has ended.
    deepest: usize,
    /// The stack for the links of the current run, and for the deepest brackets in it.
    chain: usize,
    inner: usize,
    links: u32,
    /// How many `<` of the current run may have opened a template list, in which a comma ends nothing.
    templates: u32,
}

impl Level {
    fn end_run(&mut self) {
        *self = Self { deepest: self.deepest.max(self.chain + self.inner), ..Self::default() };
    }

    fn link(&mut self, stack: usize, limits: &Limits) -> Result<()> {
        self.links += 1;
        self.chain += stack;
        limits.check_chain(self.links.into())
    }
}

/// The bytes that the scan stops at.
const MATTERS: [bool; 256] = {
    let bytes = b"()[]{};,<>+-*/%&|^!~.=";
    let mut table = [false; 256];
    let mut next = 0;
    while next < bytes.len() {
        table[bytes[next] as usize] = true;
        next += 1;
    }
    table
};

/// The bytes of stack that naga may need for a WGSL text.
pub(super) fn of_wgsl(text: &str, limits: &Limits) -> Result<usize> {
    let bytes = text.as_bytes();
    let mut outer = Vec::with_capacity(16);
    let mut level = Level::default();
    let mut flat = 0usize;
    let mut at = 0;
    let statement = |outer: &Vec<Level>| if outer.is_empty() { DECLARATION } else { STATEMENT };
    while let Some(skipped) = bytes[at..].iter().position(|&byte| MATTERS[usize::from(byte)]) {
        let here = at + skipped;
        at = here + 1;
        let checked = match bytes[here] {
            b'/' if matches!(bytes.get(at), Some(b'/' | b'*')) => {
                at = comment_end(bytes, here);
                Ok(())
            }
            b'(' | b'[' | b'{' => {
                outer.push(std::mem::take(&mut level));
                limits.check_nesting(outer.len() as u64)
            }
            closing @ (b')' | b']' | b'}') => {
                close(&mut level, outer.pop().unwrap_or_default());
                match closing {
                    b']' => level.link(OPERATOR, limits),
                    b'}' if is_else_next(bytes, at) => level.link(NESTED, limits),
                    b'}' => {
                        flat = flat.saturating_add(statement(&outer));
                        level.end_run();
                        Ok(())
                    }
                    _ => Ok(()),
                }
            }
            b',' if level.templates > 0 => Ok(()),
            ending @ (b',' | b';') => {
                flat = flat.saturating_add(if ending == b';' { statement(&outer) } else { 0 });
                level.end_run();
                Ok(())
            }
            b'.' if bytes.get(at).is_some_and(u8::is_ascii_digit) => Ok(()),
            b'<' if matches!(bytes.get(at), Some(b'<' | b'=')) => {
                at += 1;
                level.link(OPERATOR, limits)
            }
            b'<' => {
                level.templates += 1;
                level.link(OPERATOR, limits)
            }
            b'>' => {
                level.templates = level.templates.saturating_sub(1);
                level.link(OPERATOR, limits)
            }
            _ => level.link(OPERATOR, limits),
        };
        checked.map_err(|error| error.or_at(Span::from(here..here + 1)))?;
    }
    while let Some(parent) = outer.pop() {
        close(&mut level, parent);
    }
    level.end_run();
    Ok(level.deepest.saturating_add(flat))
}

fn close(level: &mut Level, parent: Level) {
    level.end_run();
    *level = Level { inner: parent.inner.max(level.deepest.saturating_add(NESTED)), ..parent };
}

/// Where the comment that starts at `start` ends.
fn comment_end(bytes: &[u8], start: usize) -> usize {
    let mut at = start + 2;
    if bytes[start + 1] == b'/' {
        return line_end(bytes, at);
    }
    let mut open = 1;
    while open > 0 && at < bytes.len() {
        (open, at) = match bytes[at..] {
            [b'/', b'*', ..] => (open + 1, at + 2),
            [b'*', b'/', ..] => (open - 1, at + 2),
            _ => (open, at + 1),
        };
    }
    at
}

/// Comments are much of a real shader, so this passes over whole chunks in which no line break can start.
fn line_end(bytes: &[u8], from: usize) -> usize {
    const CHUNK: usize = 16;
    let may_break = |found, &byte: &u8| found | matches!(byte, b'\n'..=b'\r' | 0xc2 | 0xe2);
    let breaks =
        |&at: &usize| matches!(bytes[at..], [b'\n'..=b'\r', ..] | [0xc2, 0x85, ..] | [0xe2, 0x80, 0xa8 | 0xa9, ..]);
    let is_suspect =
        |&at: &usize| bytes[at..].first_chunk::<CHUNK>().is_none_or(|chunk| chunk.iter().fold(false, may_break));
    let mut suspects = (from..bytes.len()).step_by(CHUNK).filter(is_suspect);
    suspects.find_map(|at| (at..bytes.len().min(at + CHUNK)).find(breaks)).unwrap_or(bytes.len())
}

fn is_else_next(bytes: &[u8], mut at: usize) -> bool {
    loop {
        at = match bytes[at..] {
            [b'/', b'/' | b'*', ..] => comment_end(bytes, at),
            // Some blanks are not ASCII.
            [byte, ..] if !byte.is_ascii_graphic() => at + 1,
            _ => return bytes[at..].starts_with(b"else"),
        };
    }
}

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
