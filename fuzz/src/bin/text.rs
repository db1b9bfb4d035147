//! LLVM text of both dialects.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| dixel_fuzz::module(input));
