//! Keeps the libraries that have been read and validated, by their content, since the links of a game share most of theirs.

use std::hash::BuildHasher;
use std::sync::Arc;

use hashbrown::{DefaultHashBuilder, HashTable};

use super::unit::{Content, Unit};
use crate::diagnostic::{Limits, Result};
use crate::options::Options;

/// Past this many bytes of containers, it forgets them all. A module takes about 20 times the bytes of its container.
const MOST_KEPT: usize = 4 << 20;

#[derive(Default)]
pub(crate) struct Cache {
    libraries: HashTable<Kept>,
    hasher: DefaultHashBuilder,
    bytes: usize,
}

/// All that reading depends on, and what it has given.
struct Kept {
    hash: u64,
    container: Box<[u8]>,
    limits: Limits,
    wants_debug_info: bool,
    content: Arc<Content>,
}

impl Cache {
    /// As [`Unit::of_container`].
    pub(crate) fn unit<'a>(&mut self, name: &'a str, container: &[u8], options: &Options) -> Result<Unit<'a>> {
        Unit::new(Some(name), self.content(container, options), None)
    }

    fn content(&mut self, container: &[u8], options: &Options) -> Result<Arc<Content>> {
        let hash = self.hasher.hash_one(container);
        let limits = options.limits;
        let wants_debug_info = options.debug_info;
        let is_same = |kept: &Kept| {
            *kept.container == *container && kept.limits == limits && kept.wants_debug_info == wants_debug_info
        };
        if let Some(kept) = self.libraries.find(hash, is_same) {
            return Ok(kept.content.clone());
        }
        let content = Arc::new(Content::of_container(container, &limits, wants_debug_info)?);
        if self.bytes + container.len() > MOST_KEPT {
            self.libraries.clear();
            self.bytes = 0;
        }
        self.bytes += container.len();
        let kept = Kept { hash, container: container.into(), limits, wants_debug_info, content: content.clone() };
        self.libraries.insert_unique(hash, kept, |kept| kept.hash);
        Ok(content)
    }
}
