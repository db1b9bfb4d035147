#!/bin/sh
# Applies dixel.patch to the published wgpu-hal, and type-checks it for Windows against this checkout.
#
#     integrations/wgpu-hal/check.sh [FOLDER]
#
# The patched crate is left in FOLDER/wgpu-hal. Rust needs the target x86_64-pc-windows-msvc, but no linker.
set -eu

version=31.0.1
here=$(cd "$(dirname "$0")" && pwd)
root=$(cd "$here/../.." && pwd)
folder=${1:-$root/target/wgpu-hal}

mkdir -p "$folder/src"
cd "$folder"
: > src/lib.rs

# A crate whose one dependency is wgpu-hal, with the given features.
manifest() {
    cat > Cargo.toml <<END
[package]
name = "check"
edition = "2024"

[workspace]
exclude = ["wgpu-hal"]

[dependencies]
wgpu-hal = { version = "=$version", features = [$1] }
END
}

manifest '"dx12"'
published=$(cargo metadata --format-version 1 --filter-platform x86_64-pc-windows-msvc |
    tr ',' '\n' | sed -n "s|^\"manifest_path\":\"\(.*/wgpu-hal-$version\)/Cargo.toml\"$|\1|p")
rm -rf wgpu-hal
cp -R "${published:?cargo did not fetch wgpu-hal}" wgpu-hal
patch -p1 -d wgpu-hal < "$here/dixel.patch"

manifest '"dx12", "dixel"'
rm Cargo.lock
cargo check --target x86_64-pc-windows-msvc \
    --config "patch.crates-io.wgpu-hal.path = 'wgpu-hal'" --config "patch.crates-io.dixel.path = '$root'"
