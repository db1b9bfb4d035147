//! Keeps files by their content, since the permutations of a shader share nearly all of their text.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::file::File;
use crate::hlsl::symbol::Symbols;

#[derive(Default)]
pub(super) struct Cache {
    files: HashTable<(u64, Arc<File>)>,
    hasher: DefaultHashBuilder,
    /// Roughly the memory that the files hold.
    pub weight: usize,
}

impl Cache {
    /// Equal texts give the same `Arc`.
    pub(super) fn file(&mut self, text: &str, symbols: &mut Symbols) -> Arc<File> {
        // A C string ends in a zero, and a file of old DOS tools in Ctrl+Z.
        let text = text.trim_end_matches(['\0', '\x1A']);
        let hash = self.hasher.hash_one(text);
        let entry = self.files.entry(hash, |(known, file)| *known == hash && file.text == text, |&(hash, _)| hash);
        let entry = entry.or_insert_with(|| {
            let file = File::new(text.to_owned(), symbols);
            self.weight += file.weight();
            (hash, Arc::new(file))
        });
        entry.get().1.clone()
    }
}
