//! Times a piece of work, or each phase of a compilation, in milliseconds.
//!
//! A figure is the least of several runs, since noise only ever adds time.

use std::cell::RefCell;
use std::hint::black_box;
use std::iter;
use std::time::{Duration, Instant};

use dixel::{Compiler, Options};

pub const PHASES: [&str; 4] = ["read", "build", "optimise", "write"];

thread_local! {
    static PHASE_ENDS: RefCell<Vec<(&'static str, Instant)>> = const { RefCell::new(Vec::new()) };
}

/// At least three runs, and more while they take little time.
fn runs() -> impl Iterator<Item = u32> {
    let start = Instant::now();
    (0..).take_while(move |&run| run < 3 || start.elapsed() < Duration::from_millis(400))
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    time_with(|| (), |()| work())
}

/// Leaves out the time of `prepare`, and of dropping what `work` returns.
pub fn time_with<Input, T>(mut prepare: impl FnMut() -> Input, mut work: impl FnMut(Input) -> T) -> f64 {
    let once = |_| {
        let (input, start) = (prepare(), Instant::now());
        let _result = black_box(work(input));
        start.elapsed()
    };
    milliseconds(runs().map(once).min().unwrap())
}

/// The time of each of `PHASES`.
pub fn phases(source: &str, options: &Options) -> [f64; PHASES.len()] {
    let mut least = [f64::INFINITY; PHASES.len()];
    for _ in runs() {
        let mut compiler = Compiler::new();
        compiler.observe_phases(|phase| PHASE_ENDS.with_borrow_mut(|ends| ends.push((phase, Instant::now()))));
        let mut start = Instant::now();
        compiler.compile(source.as_bytes(), options).unwrap();
        let ends = PHASE_ENDS.replace(Vec::with_capacity(PHASES.len()));
        assert!(ends.iter().map(|&(phase, _)| phase).eq(PHASES));
        for (least, (_, end)) in iter::zip(&mut least, ends) {
            *least = least.min(milliseconds(end - start));
            start = end;
        }
    }
    least
}
