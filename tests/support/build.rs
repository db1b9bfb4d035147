//! hassle-rs, which loads DXC, has a dependency that calls Windows' registry without naming the library for it.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    if std::env::var_os("CARGO_CFG_WINDOWS").is_some() {
        println!("cargo::rustc-link-lib=advapi32");
    }
}
