//! Keeps files by their content, since the permutations of a shader share nearly all of their text.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashSet, HashTable};

use super::file::File;
use crate::hlsl::symbol::Symbols;

#[derive(Default)]
pub(super) struct Cache {
    files: HashTable<(u64, Arc<File>)>,
    /// The hashes of the main files so far.
    seen: HashSet<u64>,
    /// The hash of the last main file, if it was new.
    on_trial: Option<u64>,
    hasher: DefaultHashBuilder,
    /// Roughly the memory that the files hold.
    pub weight: usize,
}

impl Cache {
    /// As [`Self::file`]. Most main files come only once, so the next takes the memory of one that was new.
    pub(super) fn main_file(&mut self, text: &str, symbols: &mut Symbols) -> Arc<File> {
        let text = trimmed(text);
        let hash = self.hasher.hash_one(text);
        if let Some(last) = self.on_trial.take().filter(|&last| last != hash)
            && let Ok(entry) = self.files.find_entry(last, |&(known, _)| known == last)
        {
            let ((_, file), _) = entry.remove();
            self.weight -= file.weight();
        }
        if self.seen.insert(hash) {
            self.weight += 2 * size_of_val(&hash);
            self.on_trial = Some(hash);
        }
        self.kept(text, hash, symbols)
    }

    /// Equal texts give the same `Arc`.
    pub(super) fn file(&mut self, text: &str, symbols: &mut Symbols) -> Arc<File> {
        let text = trimmed(text);
        self.kept(text, self.hasher.hash_one(text), symbols)
    }

    fn kept(&mut self, text: &str, hash: u64, symbols: &mut Symbols) -> Arc<File> {
        let entry = self.files.entry(hash, |(known, file)| *known == hash && file.text == text, |&(hash, _)| hash);
        let entry = entry.or_insert_with(|| {
            let file = File::new(text.to_owned(), symbols);
            self.weight += file.weight();
            (hash, Arc::new(file))
        });
        entry.get().1.clone()
    }
}

/// A C string ends in a zero, and a file of old DOS tools in Ctrl+Z.
fn trimmed(text: &str) -> &str {
    text.trim_end_matches(['\0', '\x1A'])
}
