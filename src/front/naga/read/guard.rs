//! Calls into naga so that neither its recursion nor its panics reach the caller.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;
use std::thread;

use crate::diagnostic::Result;
use crate::diagnostic::table::{NagaFailed, NoStack};

/// How much of the calling thread's stack naga's recursion may use. Windows gives a thread 1 MiB.
pub(super) const CALLERS_STACK: usize = 512 << 10;

thread_local! {
    static IS_GUARDED: Cell<bool> = const { Cell::new(false) };
}

/// Runs `work`, on a thread of its own if it may need more `stack` than the caller's thread is sure to have.
pub(super) fn run<T: Send>(stack: usize, work: impl FnOnce() -> T + Send) -> Result<T> {
    if stack <= CALLERS_STACK {
        return catch(work);
    }
    thread::scope(|scope| {
        let spawned = thread::Builder::new()
            .stack_size(stack.saturating_add(2 * CALLERS_STACK))
            .spawn_scoped(scope, || catch(work));
        let thread =
            spawned.map_err(|error| NoStack { mebibytes: stack.div_ceil(1 << 20), reason: error.to_string() })?;
        thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload))
    })
}

fn catch<T>(work: impl FnOnce() -> T) -> Result<T> {
    static SILENCE: Once = Once::new();
    // A panic that ends the process must still be shown. The hook cannot be changed while a panic unwinds.
    if cfg!(panic = "unwind") && !thread::panicking() {
        SILENCE.call_once(|| {
            let hosts_hook = panic::take_hook();
            panic::set_hook(Box::new(move |info| {
                if !IS_GUARDED.get() {
                    hosts_hook(info);
                }
            }));
        });
    }
    IS_GUARDED.set(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(work));
    IS_GUARDED.set(false);
    outcome.map_err(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str).or_else(|| payload.downcast_ref().copied());
        // Rust opens the message of `unreachable!` with words that would blame dixel.
        NagaFailed { reason: text.unwrap_or_default().trim_start_matches("internal error: ").to_owned() }.into()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_diagnostic_on_either_thread() {
        for stack in [0, 2 * CALLERS_STACK] {
            let error = run(stack, || panic!("lost {stack}")).unwrap_err();
            assert_eq!(error.code(), "naga.failed");
            assert!(error.message().contains(&format!("lost {stack}")));
        }
    }

    #[test]
    fn a_stack_that_cannot_be_had_is_refused() {
        assert_eq!(run(isize::MAX as usize / 2, || ()).unwrap_err().code(), "naga.stack");
    }
}
