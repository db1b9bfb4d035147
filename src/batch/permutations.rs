//! Every combination of the values of some defines or overrides, and what comparing their outputs shows.

use std::fmt;
use std::hash::Hash;

use hashbrown::HashMap;

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadList, TooManyPermutations};

/// Lists of values by name, which stand for each way to pick one value from every list. The [module](super) has an example.
///
/// They are in the order of nested loops, with the last list innermost. Without a list there is one, which picks nothing.
#[derive(Clone, Debug, Default)]
pub struct Permutations {
    lists: Vec<List>,
    positions: HashMap<String, usize>,
}

#[derive(Clone, Debug)]
struct List {
    name: String,
    values: Vec<String>,
    /// The number of permutations of this list and those before it.
    count: usize,
}

/// One value for each name. It displays as `A=1 B=0`.
#[derive(Clone, Copy, Debug)]
pub struct Permutation<'a> {
    all: &'a Permutations,
    index: usize,
}

impl Permutations {
    /// How many permutations there may be.
    pub const MOST: usize = 1 << 16;

    /// Adds a list. It is refused if it is empty, if its name has one already, or past [`MOST`](Self::MOST).
    pub fn add(&mut self, name: &str, values: impl IntoIterator<Item = impl Into<String>>) -> Result<()> {
        let values: Vec<String> = values.into_iter().take(Self::MOST + 1).map(Into::into).collect();
        let count = self.count().saturating_mul(values.len());
        if self.positions.contains_key(name) {
            return Err(BadList { name: name.into(), fault: "has two lists" }.into());
        } else if values.is_empty() {
            return Err(BadList { name: name.into(), fault: "has an empty list" }.into());
        } else if count > Self::MOST {
            return Err(TooManyPermutations { limit: Self::MOST }.into());
        }
        self.positions.insert(name.into(), self.lists.len());
        self.lists.push(List { name: name.into(), values, count });
        Ok(())
    }

    /// The product of the lists' lengths.
    pub fn count(&self) -> usize {
        self.lists.last().map_or(1, |list| list.count)
    }

    /// The one at this position of [`iter`](Self::iter).
    pub fn get(&self, index: usize) -> Option<Permutation<'_>> {
        (index < self.count()).then_some(Permutation { all: self, index })
    }

    /// All of them, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Permutation<'_>> {
        (0..self.count()).map(|index| Permutation { all: self, index })
    }

    /// The names of which no value ever gives another output than the first, whatever the other names have.
    ///
    /// `outputs` has an output or its [`Digest`](super::Digest) for each permutation, and `None` for one that failed. A name
    /// with one value is never listed, and none is if all have failed.
    pub fn without_effect<T: PartialEq>(&self, outputs: &[Option<T>]) -> Vec<&str> {
        let is_without_effect = |list: &&List| {
            let with_first_value = |index| index - self.pick(list, index) * self.stride(list);
            list.values.len() > 1 && (0..outputs.len()).all(|index| outputs[index] == outputs[with_first_value(index)])
        };
        let lists = if outputs.iter().any(Option::is_some) { &self.lists[..] } else { &[] };
        lists.iter().filter(is_without_effect).map(|list| list.name.as_str()).collect()
    }

    /// How many permutations in a row have the same value of `list`.
    fn stride(&self, list: &List) -> usize {
        self.count() / list.count
    }

    /// The position in `list` of the value that the permutation `index` has.
    fn pick(&self, list: &List, index: usize) -> usize {
        index / self.stride(list) % list.values.len()
    }
}

impl<'a> Permutation<'a> {
    /// Each name with its value, in the order of the lists.
    pub fn values(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.all.lists.iter().map(move |list| (list.name.as_str(), self.value_in(list)))
    }

    /// The value of one name.
    pub fn value(self, name: &str) -> Option<&'a str> {
        self.all.positions.get(name).map(|&position| self.value_in(&self.all.lists[position]))
    }

    /// `template` with each `{NAME}` replaced by that name's value. Other braces stay.
    ///
    /// ```
    /// let mut permutations = dixel::batch::Permutations::default();
    /// permutations.add("A", ["1", "2"])?;
    /// let names: Vec<_> = permutations.iter().map(|permutation| permutation.fill("{out}/k{A}.dxil")).collect();
    /// assert_eq!(names, ["{out}/k1.dxil", "{out}/k2.dxil"]);
    /// # Ok::<(), dixel::Diagnostic>(())
    /// ```
    pub fn fill(self, template: &str) -> String {
        let mut pieces = template.split('{');
        let mut filled = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = piece.split_once('}').and_then(|(name, rest)| Some([self.value(name)?, rest]));
            filled.extend(known.unwrap_or(["{", piece]));
        }
        filled
    }

    fn value_in(self, list: &'a List) -> &'a str {
        &list.values[self.all.pick(list, self.index)]
    }
}

impl fmt::Display for Permutation<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut gap = "";
        self.values().try_for_each(|(name, value)| write!(f, "{}{name}={value}", std::mem::replace(&mut gap, " ")))
    }
}

/// How many of the outputs, or of their digests, equal another one. The [module](super) has an example.
pub fn count_identical<T: Hash + Eq>(outputs: impl IntoIterator<Item = T>) -> usize {
    let mut counts: HashMap<T, usize> = HashMap::new();
    outputs.into_iter().for_each(|output| *counts.entry(output).or_default() += 1);
    counts.into_values().filter(|&count| count > 1).sum()
}
