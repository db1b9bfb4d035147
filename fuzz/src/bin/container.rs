//! Containers and their parts.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| dixel_fuzz::container(input));
