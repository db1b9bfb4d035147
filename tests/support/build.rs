//! hassle-rs, which loads DXC, has a dependency that calls Windows' registry without naming the library for it.

fn main() {
    // Two packages share this script, and the path must hold from both.
    println!("cargo::rerun-if-changed=../../tests/support/build.rs");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-link-lib=advapi32");
    }
}
