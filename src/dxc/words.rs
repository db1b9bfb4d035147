//! Groups the words of a command line into flags with their values, and names.

use std::sync::LazyLock;

use smallvec::SmallVec;

use super::Argument;
use super::flags::{FLAGS, Flag, Shape};

pub(super) enum Item<'a> {
    /// It has fewer `values` than it takes if the words have run out.
    Flag {
        flag: &'static Flag,
        values: SmallVec<[&'a str; 2]>,
    },
    /// It starts with `-`, but is no flag.
    Unknown(&'a str),
    Name(&'a str),
}

/// Empty words count for nothing, unless they are values. All words after `--` are names.
pub(super) fn items(words: &[impl AsRef<str>]) -> impl Iterator<Item = Item<'_>> {
    let mut words = words.iter().map(AsRef::as_ref);
    let mut has_flags = true;
    std::iter::from_fn(move || {
        let mut word = words.find(|word| !word.is_empty())?;
        if has_flags && word == "--" {
            has_flags = false;
            word = words.next()?;
        }
        Some(match find(word) {
            _ if !has_flags => Item::Name(word),
            Some((flag, "")) => Item::Flag { flag, values: words.by_ref().take(flag.values()).collect() },
            Some((flag, joined)) => Item::Flag { flag, values: SmallVec::from_slice(&[joined]) },
            None if word.starts_with('-') && word != "-" => Item::Unknown(word),
            None => Item::Name(word),
        })
    })
}

/// The flags as a PDB records them. The source's name is not among them.
pub(super) fn recorded(words: &[impl AsRef<str>]) -> Vec<Argument> {
    let mut arguments = Vec::new();
    for item in items(words) {
        let Item::Flag { flag, values } = item else { continue };
        let mut values = values.into_iter().map(str::to_owned);
        let value = values.next().unwrap_or_default();
        arguments.push(match flag.shape {
            Shape::Joined(_) => Argument { name: flag.name.to_owned() + &value, value: String::new() },
            _ => Argument { name: flag.name.into(), value },
        });
        arguments.extend(values.map(|value| Argument { name: String::new(), value }));
    }
    arguments
}

/// The flag that a word is, and the value that is joined to it. Of several that it starts with, the longest counts.
fn find(word: &str) -> Option<(&'static Flag, &str)> {
    let text = word.strip_prefix(['-', '/'])?;
    // Not on the heap, where it would be lost each time that a host unloads `dxcompiler`.
    static BY_FIRST_LETTER: LazyLock<[&Flag; FLAGS.len()]> = LazyLock::new(|| {
        let mut flags = std::array::from_fn(|at| &FLAGS[at]);
        flags.sort_by_key(|flag| flag.name.bytes().next());
        flags
    });
    let first = text.bytes().next();
    let skipped = BY_FIRST_LETTER.partition_point(|flag| flag.name.bytes().next() < first);
    let candidates = BY_FIRST_LETTER[skipped..].iter().take_while(|flag| flag.name.bytes().next() == first);
    let matching = candidates.filter_map(|&flag| {
        let (name, joined) = text.split_at_checked(flag.name.len())?;
        // Some flags are also written with underscores.
        let is_named = name.bytes().zip(flag.name.bytes()).all(|pair| pair.0 == pair.1 || pair == (b'_', b'-'));
        let fits = match flag.shape {
            Shape::Bare | Shape::Separate(_) | Shape::Several(_) => joined.is_empty(),
            Shape::Joined(_) => !joined.is_empty(),
            Shape::Either(_) => true,
        };
        (is_named && fits).then_some((flag, joined))
    });
    // `/Temp/a.hlsl` is a path, since a profile has no slash in it. `/Iinclude/a` may be either, and is a flag, as for dxc.
    let is_path = |(flag, joined): &(&Flag, &str)| {
        let name = joined.split('=').next().unwrap_or_default();
        word.starts_with('/') && name.contains('/') && !matches!(flag.shape, Shape::Either("FILE" | "FOLDER"))
    };
    matching.max_by_key(|(flag, _)| flag.name.len()).filter(|found| !is_path(found))
}

/// The flag that takes the fewest edits to reach from a word. A wrong case counts least.
pub(super) fn nearest(word: &str) -> &'static str {
    /// More than any flag has. Comparing takes time in proportion to the length.
    const MOST_COMPARED: usize = 64;
    let text: String = word.trim_start_matches(['-', '/']).chars().take(MOST_COMPARED).collect();
    let lower = text.to_ascii_lowercase();
    let distance = |flag: &&Flag| {
        (strsim::osa_distance(&lower, &flag.name.to_ascii_lowercase()), strsim::osa_distance(&text, flag.name))
    };
    FLAGS.iter().min_by_key(distance).map_or("help", |flag| flag.name)
}
