//! Shows the IR after the steps that someone has asked to see.

use super::analysis::Live;
use super::ir::Shader;
use super::print::Printer;
use crate::codes::codes;

codes! {
    /// The steps that a function takes, in order. Those after `Optimise` are the passes of `legalise`.
    pub(crate) enum Pass {
        Build = 0, "build";
        Settle = 1, "settle";
        Optimise = 2, "optimise";
        SingleExit = 3, "single_exit";
        Initial = 4, "initial";
        Handles = 5, "handles";
        Atomics = 6, "atomics";
        Narrow = 7, "narrow";
        Lower = 8, "lower";
        Switches = 9, "switches";
        Exits = 10, "exits";
        SingleLatch = 11, "single_latch";
    }
}

/// Who wants to see the IR, and when. By default no one does.
#[derive(Default)]
pub(crate) struct Dump {
    passes: Vec<Pass>,
    observer: Option<fn(&str)>,
    /// The text that was shown last, which is not repeated for a pass that has changed nothing.
    shown: String,
}

impl Dump {
    pub(crate) fn new(passes: Vec<Pass>, observer: fn(&str)) -> Self {
        Self { passes, observer: Some(observer), shown: String::new() }
    }

    #[inline]
    pub(super) fn after(&mut self, pass: Pass, shader: &Shader, function: &Live) {
        if let Some(observer) = self.observer {
            self.show(observer, pass, shader, function);
        }
    }

    #[cold]
    fn show(&mut self, observer: fn(&str), pass: Pass, shader: &Shader, function: &Live) {
        if pass == Pass::Build {
            self.shown.clear();
        }
        if !self.passes.contains(&pass) {
            return;
        }
        let text = Printer::new(shader, function).to_string();
        if text == self.shown {
            observer(&format!("; after {pass}: unchanged\n"));
        } else {
            observer(&format!("; after {pass}\n{text}"));
            self.shown = text;
        }
    }
}
