//! Times a piece of work, or each phase of a compilation, in milliseconds.
//!
//! A figure is the least of several runs, since noise only ever adds time.

use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};
use std::{array, mem};

use dixel::{Compiler, Options};

pub const TURNS: usize = 12;
pub const PHASES: [&str; 4] = ["read", "build", "optimise", "write"];

thread_local! {
    static PHASE_ENDS: RefCell<Vec<(&'static str, Instant)>> = const { RefCell::new(Vec::new()) };
}

/// At least three runs, and more while they take little time.
fn runs() -> impl Iterator<Item = u32> {
    let start = Instant::now();
    (0..).take_while(move |&run| run < 3 || start.elapsed() < Duration::from_millis(100))
}

fn milliseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e3
}

/// The least figures of several turns. What is compared goes into one turn, since a machine's speed changes by the second.
pub fn least_of_turns<const N: usize>(turns: usize, mut turn: impl FnMut() -> [Option<f64>; N]) -> [Option<f64>; N] {
    let lesser = |least: [Option<f64>; N], next: [Option<f64>; N]| {
        array::from_fn(|at| least[at].zip(next[at]).map(|(least, next)| least.min(next)))
    };
    (0..turns).map(|_| turn()).reduce(lesser).unwrap()
}

pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    time_with(|| (), |()| work())
}

/// Leaves out the time of `prepare`, and of dropping what `work` returns.
pub fn time_with<Input, T>(mut prepare: impl FnMut() -> Input, mut work: impl FnMut(Input) -> T) -> f64 {
    let once = |_| {
        let input = prepare();
        let start = Instant::now();
        let _result = black_box(work(input));
        start.elapsed()
    };
    milliseconds(runs().map(once).min().unwrap())
}

/// The time of each of `PHASES` in one compilation.
pub fn phases(source: &[u8], options: &Options) -> [f64; PHASES.len()] {
    let mut compiler = Compiler::new();
    compiler.observe_phases(|phase| PHASE_ENDS.with_borrow_mut(|ends| ends.push((phase, Instant::now()))));
    let mut start = Instant::now();
    compiler.compile(source, options).unwrap();
    let ends = PHASE_ENDS.replace(Vec::with_capacity(PHASES.len()));
    assert!(ends.iter().map(|&(phase, _)| phase).eq(PHASES));
    array::from_fn(|at| milliseconds(ends[at].1 - mem::replace(&mut start, ends[at].1)))
}
