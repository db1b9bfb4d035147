//! Bitcode of both dialects.
#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if input.starts_with(b"BC\xC0\xDE") || input.starts_with(b"\xDE\xC0\x17\x0B") {
        drop(dixel::disassemble(input));
        dixel_fuzz::module(input);
    }
});
