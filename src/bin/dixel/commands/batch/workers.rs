//! Shares out items among threads.
//!
//! They have one counter in common, and no lock: each takes the next item from it, and keeps its results to itself.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use indicatif::ProgressBar;

use crate::support::interrupt;

pub struct Workers {
    pub threads: usize,
    pub shows_progress: bool,
}

impl Workers {
    /// The results of `task` for the items in order. Each thread has a state of its own from `start`.
    ///
    /// After an interrupt, they are those of the first items only.
    pub fn map<T: Sync, State, R: Send>(
        &self,
        items: &[T],
        start: impl Fn() -> State + Sync,
        task: impl Fn(&T, &mut State) -> R + Sync,
    ) -> Vec<R> {
        let progress = (self.shows_progress && !items.is_empty()).then(|| ProgressBar::new(items.len() as u64));
        let next = AtomicUsize::new(0);
        let work = || {
            let mut state = start();
            let mut results = Vec::new();
            while interrupt::check().is_ok() {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(item) = items.get(index) else { break };
                results.push((index, task(item, &mut state)));
                progress.as_ref().inspect(|bar| bar.inc(1));
            }
            results
        };
        let mut results = thread::scope(|scope| {
            // The calling thread is one of the workers. If the system has no more threads to give, fewer do the work.
            let spawn = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let others: Vec<_> = (1..self.threads.min(items.len())).map_while(spawn).collect();
            let mut results = work();
            for other in others {
                results.extend(other.join().unwrap_or_else(|cause| panic::resume_unwind(cause)));
            }
            results
        });
        progress.inspect(ProgressBar::finish_and_clear);
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}
