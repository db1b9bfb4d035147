//! Shares out items among threads.
//!
//! They have one counter in common, and no lock: each takes the next run of items from it, and keeps its results to
//! itself. Runs get shorter towards the end, so that all threads finish together.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

use indicatif::ProgressBar;

use crate::support::interrupt;

const LONGEST_RUN: usize = 16;
/// No run is more than this part of a thread's share of what is left.
const RUNS_FOR_A_THREAD: usize = 4;

pub struct Workers {
    pub threads: usize,
    pub shows_progress: bool,
}

impl Workers {
    /// The results of `task`, which gives one for each item of a run, in order. Each thread has a state of its own from `start`.
    ///
    /// After an interrupt, they are those of the first items only.
    pub fn map<T: Sync, State, R: Send>(
        &self,
        items: &[T],
        start: impl Fn() -> State + Sync,
        task: impl Fn(&[T], &mut State) -> Vec<R> + Sync,
    ) -> Vec<R> {
        let progress = (self.shows_progress && !items.is_empty()).then(|| ProgressBar::new(items.len() as u64));
        let next = AtomicUsize::new(0);
        let work = || {
            make_room();
            let mut state = start();
            let mut results = Vec::new();
            while interrupt::check().is_ok() {
                let left = items.len().saturating_sub(next.load(Ordering::Relaxed));
                let length = (left / self.threads / RUNS_FOR_A_THREAD).clamp(1, LONGEST_RUN);
                let first = next.fetch_add(length, Ordering::Relaxed);
                let Some(run) = items.get(first..).and_then(|rest| rest.chunks(length).next()) else { break };
                make_room();
                results.push((first, task(run, &mut state)));
                progress.as_ref().inspect(|bar| bar.inc(run.len() as u64));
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
        results.sort_by_key(|&(first, _)| first);
        let mut all = Vec::with_capacity(items.len());
        results.into_iter().for_each(|(_, of_run)| all.extend(of_run));
        all
    }
}

/// Makes this thread's heap grow in one step, without touching a page.
///
/// glibc grows and trims a thread's heap a few pages at a time, and each step locks the address space of all threads.
/// Freeing a large block raises its thresholds for that, and from then on the block comes from the heap itself.
fn make_room() {
    const BYTES: usize = 4 << 20;
    if cfg!(all(target_os = "linux", target_env = "gnu")) {
        drop(std::hint::black_box(Vec::<u8>::with_capacity(BYTES)));
    }
}
