#!/bin/sh
# Applies dixel.patch to the published wgpu-hal, and type-checks it for Windows against this checkout.
#
#     integrations/wgpu-hal/check.sh [FOLDER]
#
# The patched crate is left in FOLDER/wgpu-hal. Rust needs the target x86_64-pc-windows-msvc, but no linker.
set -eu

here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
folder=${1:-$root/target/wgpu-hal}

"$here/apply.sh" "$folder"
mkdir -p "$folder/src"
cd "$folder"
: > src/lib.rs
cat > Cargo.toml <<END
[package]
name = "check"
edition = "2024"

[workspace]
exclude = ["wgpu-hal"]

[dependencies]
wgpu-hal = { path = "wgpu-hal", features = ["dx12", "dixel"] }
END
cargo check --target x86_64-pc-windows-msvc --config "patch.crates-io.dixel.path = '$root'"
