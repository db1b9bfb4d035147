//! Round trips through text and bitcode, and what the tests of this layer share.

mod sample;

pub(super) use sample::sample;

use super::print::Printer;
use super::{Module, bitcode, text, verify};
use crate::diagnostic::Limits;

pub(super) fn parsed(text: &str) -> Module {
    let checked = text::parse(text, &Limits::default()).and_then(|module| verify(&module).map(|()| module));
    checked.unwrap_or_else(|error| panic!("{}\n{text}", error.located(Some(text))))
}

pub(super) fn printed(module: &Module) -> String {
    Printer::new(module).module(String::new(), |_, _| {}).unwrap()
}

pub(super) fn written(module: &Module) -> Vec<u8> {
    bitcode::write(module).unwrap()
}

pub(super) fn loaded(bytes: &[u8]) -> Module {
    let module = bitcode::read(bytes, &Limits::default()).unwrap_or_else(|error| panic!("{}", error.located(None)));
    verify(&module).unwrap();
    module
}

/// Fails at the first line that differs.
#[track_caller]
pub(super) fn assert_same_listing(found: &Module, expected: &Module, case: impl std::fmt::Display) {
    let found = printed(found);
    let expected = printed(expected);
    found.lines().zip(expected.lines()).for_each(|(found, expected)| assert_eq!(found, expected, "{case}"));
    assert_eq!(found.len(), expected.len(), "{case}");
}

#[test]
fn printing_then_parsing_gives_the_same_module() {
    for seed in 0..100 {
        let module = parsed(&sample(seed));
        let again = parsed(&printed(&module));
        assert_same_listing(&again, &module, seed);
        assert!(written(&again) == written(&module), "seed {seed}");
    }
}

#[test]
fn writing_then_reading_gives_the_same_module() {
    for seed in 0..100 {
        let module = parsed(&sample(seed));
        let bytes = written(&module);
        let again = loaded(&bytes);
        assert_same_listing(&again, &module, seed);
        assert!(written(&again) == bytes, "seed {seed}");
    }
}

/// Bitcode spells a zero as a null, whatever its width.
#[test]
fn a_wide_zero_is_the_same_after_writing_and_reading() {
    let module = parsed("!named = !{!0}\n!0 = !{i106 0, i106 1, fp128 0xL00000000000000000000000000000000}");
    let bytes = written(&module);
    let again = loaded(&bytes);
    assert_same_listing(&again, &module, "wide zeros");
    assert!(written(&again) == bytes);
}
