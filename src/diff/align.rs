//! Compares the lines of two functions whose values have other numbers.
//!
//! One new instruction moves the number of every later value. So lines are first paired without their numbers. Each value
//! of the second function then takes the number of its partner in the first, or else a new one, and a plain diff of the
//! text shows what is left. No two values get one number, so a poor pairing shows too much, and never too little.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::ops::Range;

use hashbrown::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput, Interner};
use smallvec::SmallVec;

use super::code::{COMMENT, Code, HOLE, Line};
use super::{Hunk, all_keys};

/// The unchanged lines that are shown on each side of a change.
const CONTEXT: usize = 2;

pub(super) fn hunks(before: &Code, after: &Code) -> Vec<Hunk> {
    let mut hunks = Vec::new();
    for key in all_keys(&before.sections, &after.sections) {
        let sections = [before.sections.get(key), after.sections.get(key)];
        let function = sections.into_iter().flatten().find_map(|section| section.function.clone());
        let [first, second] = sections.map(|section| section.map_or(&[][..], |section| &section.lines));
        let mut numbers = Renumbering::new(first, second);
        let first: Vec<_> = first.iter().map(|line| spelled(line, |number| number)).collect();
        let second: Vec<_> = second.iter().map(|line| spelled(line, |number| numbers.of(number))).collect();
        hunks.extend(unified(&first, &second).into_iter().map(|lines| Hunk { function: function.clone(), lines }));
    }
    hunks
}

/// Lines of the first side and of the second.
#[derive(Clone)]
struct Stretch {
    first: Range<usize>,
    second: Range<usize>,
}

/// The parts of `stretch` in which the sides differ.
fn differing<T: Hash + Eq>(first: &[T], second: &[T], stretch: &Stretch) -> Vec<Stretch> {
    let mut input = InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(0) };
    input.update_before(first[stretch.first.clone()].iter());
    input.update_after(second[stretch.second.clone()].iter());
    let moved =
        |part: Range<u32>, whole: &Range<usize>| whole.start + part.start as usize..whole.start + part.end as usize;
    let diff = Diff::compute(Algorithm::Myers, &input);
    diff.hunks()
        .map(|it| Stretch { first: moved(it.before, &stretch.first), second: moved(it.after, &stretch.second) })
        .collect()
}

struct Renumbering {
    /// By the number in the second function.
    numbers: HashMap<u32, u32>,
    unused: u32,
}

impl Renumbering {
    fn new(first: &[Line], second: &[Line]) -> Self {
        // Many lines look alike without their numbers. Those that made their operands tell them apart.
        let whole = Stretch { first: 0..first.len(), second: 0..second.len() };
        let roughly = differing(&with_operands(first), &with_operands(second), &whole);
        let [first_texts, second_texts] =
            [first, second].map(|lines| lines.iter().map(|line| &line.text).collect::<Vec<_>>());
        let changed = roughly.iter().flat_map(|stretch| differing(&first_texts, &second_texts, stretch));

        // The lines are paired in order, and after each change the sides are in step again.
        let mut numbers = HashMap::new();
        let mut paired = Stretch { first: 0..0, second: 0..0 };
        for stretch in changed.chain([whole]) {
            paired.first = paired.first.end..stretch.first.end;
            paired.second = paired.second.end..stretch.second.end;
            let pairs = first[paired.first.clone()].iter().zip(&second[paired.second.clone()]);
            numbers.extend(pairs.filter_map(|(one, other)| other.defined().zip(one.defined())));
        }
        // Parameters and the first block have the lowest numbers, and no line that makes them.
        let lowest = [first, second].into_iter().filter_map(|lines| lines.iter().find_map(Line::defined)).min();
        let all = || first.iter().chain(second).flat_map(|line| line.values.iter().copied());
        numbers
            .extend(all().filter(|&number| lowest.is_none_or(|lowest| number < lowest)).map(|number| (number, number)));
        let taken = first.iter().flat_map(|line| &line.values).chain(numbers.values()).max();
        Self { unused: taken.map_or(0, |highest| highest + 1), numbers }
    }

    fn of(&mut self, number: u32) -> u32 {
        *self.numbers.entry(number).or_insert_with(|| {
            self.unused += 1;
            self.unused - 1
        })
    }
}

/// The text of each line, and a number for that of each line that makes one of its values.
fn with_operands(lines: &[Line]) -> Vec<(&str, SmallVec<[u64; 4]>)> {
    let hash = |text: &str| BuildHasherDefault::<DefaultHasher>::new().hash_one(text);
    let makers: HashMap<u32, u64> = lines.iter().filter_map(|line| Some((line.defined()?, hash(&line.text)))).collect();
    let operands = |line: &Line| line.values.iter().filter_map(|value| makers.get(value).copied()).collect();
    lines.iter().map(|line| (line.text.as_str(), operands(line))).collect()
}

fn spelled(line: &Line, mut number: impl FnMut(u32) -> u32) -> String {
    let mut pieces = line.text.split(HOLE);
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (piece, &value) in pieces.zip(&line.values) {
        text.extend(["%", itoa::Buffer::new().format(number(value)), piece]);
    }
    text.replace(COMMENT, "  ; ")
}

/// The lines of each hunk, with their signs.
fn unified(first: &[String], second: &[String]) -> Vec<Vec<String>> {
    let changes = differing(first, second, &Stretch { first: 0..first.len(), second: 0..second.len() });
    let hunk = |near: &[Stretch]| {
        let mut lines = Vec::new();
        let mut add = |sign: char, part: &[String]| lines.extend(part.iter().map(|line| format!("{sign} {line}")));
        let mut shown = near[0].first.start.saturating_sub(CONTEXT);
        for change in near {
            add(' ', &first[shown..change.first.start]);
            add('-', &first[change.first.clone()]);
            add('+', &second[change.second.clone()]);
            shown = change.first.end;
        }
        add(' ', &first[shown..first.len().min(shown + CONTEXT)]);
        lines
    };
    changes.chunk_by(|one, next| next.first.start - one.first.end <= 2 * CONTEXT).map(hunk).collect()
}
