//! The kernel in `examples/rust` goes through rustc, as text and as bitcode, and computes what its HLSL does.

use std::process::Command;

use dixel_testing::{dxc, scratch};

use crate::twins;

#[test]
fn the_rust_example_is_valid_from_text_and_from_bitcode() {
    let scratch = scratch!();
    let mut rustc = Command::new("rustc");
    rustc
        .args("-O -C panic=abort --crate-type lib --emit=llvm-ir,llvm-bc examples/rust/kernel.rs --out-dir".split(' '));
    assert!(rustc.arg(scratch.path("")).status().unwrap().success());
    let flags = "--target dxil-pc-shadermodel6.0-compute -E advance --threads 64,1,1 -o -";
    let [from_text, from_bitcode] =
        ["ll", "bc"].map(|form| scratch.run(&format!("compile kernel.{form} {flags}")).bytes());
    assert!(from_text == from_bitcode);
    dxc::validate(&from_text).unwrap();
    twins::save("rust-kernel", &dxc::compile(include_str!("inputs/kernel.hlsl"), "-T cs_6_0").unwrap(), &from_text);
    scratch.run("compile kernel.ll -T cs_6_0 -E advance --threads 64,1,1 -o -").refuses("target.machine");
}
