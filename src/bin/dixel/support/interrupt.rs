//! Ends the command between two steps on Ctrl-C or `SIGTERM`, so that no temporary file stays behind.
//!
//! The handler only sets a flag, which needs no thread. A second signal ends the process at once.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

use super::Result;
use super::table::Interrupted;

/// The number of the signal that has arrived, or 0.
static SIGNAL: OnceLock<Arc<AtomicUsize>> = OnceLock::new();

/// From now on a signal waits for the next `check`. Call it only after standard input is read, which may never end.
pub fn watch() {
    SIGNAL.get_or_init(|| {
        let number = Arc::new(AtomicUsize::new(0));
        let is_repeat = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // Where a handler cannot be set, the signal keeps its default, and outputs are still whole.
            // The handlers run in this order, so the first sees whether an earlier signal has set `is_repeat`.
            let _ = flag::register_conditional_default(signal, is_repeat.clone())
                .and_then(|_| flag::register(signal, is_repeat.clone()))
                .and_then(|_| flag::register_usize(signal, number.clone(), signal as usize));
        }
        number
    });
}

fn arrived() -> Option<i32> {
    SIGNAL.get().map(|number| number.load(Ordering::Relaxed) as i32).filter(|&signal| signal != 0)
}

pub fn check() -> Result<()> {
    if arrived().is_some() { Err(Interrupted {}.into()) } else { Ok(()) }
}

/// Dies of the signal, if one has arrived: that is how a shell or Make knows to stop too.
pub fn pass_on() {
    if let Some(signal) = arrived() {
        let _ = low_level::emulate_default_handler(signal);
    }
}
