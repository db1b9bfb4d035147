//! What the generators of both languages share.

use std::fmt::Display;

use dixel_testing::interpreter::Resources;
use fastrand::Rng;

/// What a program is mostly made of.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Style {
    /// Arithmetic and memory of all types, with some control flow.
    #[default]
    Mixed,
    /// Deep nests of loops, switches and branches, full of early exits. The result is a hash of the path taken.
    Flow,
}

/// A shader, and what it must compute.
pub trait Program {
    /// The ending of its file.
    const ENDING: &str;

    /// The program of this seed, without the parts whose numbers are `omitted`.
    fn new(seed: u64, style: Style, omitted: &[u32]) -> Self;

    fn shader(&self) -> &str;

    /// The numbers of the parts that it has.
    fn parts(&self) -> &[u32];

    /// `None` if the shader names its own.
    fn profile(&self) -> Option<&str>;

    fn groups(&self) -> u32;

    /// The buffers before the dispatch.
    fn inputs(&self) -> Resources;

    /// Evaluates the source in a model of its language, and says how the buffers after the dispatch differ from that.
    fn compare(&self, results: &Resources) -> Result<(), String>;

    /// All that a script needs to run it elsewhere.
    fn described(&self) -> serde_json::Value;
}

/// Names the first word in which a buffer is not as expected.
pub fn compare_words(register: &str, found: &[u8], expected: &[u8]) -> Result<(), String> {
    assert_eq!(found.len(), expected.len());
    let words = found.as_chunks().0.iter().zip(expected.as_chunks().0);
    for (index, (&found, &expected)) in words.enumerate() {
        let [found, expected] = [found, expected].map(u32::from_le_bytes);
        if found != expected {
            return Err(format!("{register} @{}: expected {expected:#x}, found {found:#x}", 4 * index));
        }
    }
    Ok(())
}

pub fn joined<T: Display>(items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}

pub fn one_of<T: Clone>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())].clone()
}

/// Whether `code` holds `name`, and not only a name with more digits.
pub fn mentions(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| !code[at + name.len()..].starts_with(|next: char| next.is_ascii_digit()))
}
