//! SPIR-V, with each convention and every guard.
#![no_main]

use dixel::{Bindings, Language, Options};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    // The header's word for the generator means nothing, so it picks the options.
    let choice = usize::from(input.get(8).copied().unwrap_or(0));
    let mut options = Options::default();
    options.language = Some(Language::SpirV);
    options.debug_info = choice % 2 == 1;
    let conventions = [Bindings::Direct, Bindings::Naga, Bindings::Wgpu { layout: None }, Bindings::Sdl, Bindings::Godot];
    options.bindings = conventions[choice / 2 % conventions.len()].clone();
    dixel_fuzz::compile_with(input, options);
});
