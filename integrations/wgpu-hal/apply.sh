#!/bin/sh
# Copies the published wgpu-hal to FOLDER/wgpu-hal, and applies dixel.patch to it.
#
#     integrations/wgpu-hal/apply.sh FOLDER
#
# A copy that has this patch already is left alone, so that Cargo does not build it again.
set -eu

version=31.0.1
here=$(cd "$(dirname "$0")" && pwd)
folder=${1:?usage: $0 FOLDER}

if cmp -s "$here/dixel.patch" "$folder/wgpu-hal/dixel.patch"; then
    exit
fi

# Cargo fetches the crate for a package that depends on it.
package=$(mktemp -d)
trap 'rm -rf "$package"' EXIT
: > "$package/lib.rs"
cat > "$package/Cargo.toml" <<END
package = { name = "fetch", edition = "2024" }
lib = { path = "lib.rs" }
workspace = {}
dependencies = { wgpu-hal = "=$version" }
END
published=$(cargo metadata --format-version 1 --manifest-path "$package/Cargo.toml" --filter-platform x86_64-pc-windows-msvc |
    tr ',' '\n' | sed -n "s|^\"manifest_path\":\"\(.*/wgpu-hal-$version\)/Cargo.toml\"$|\1|p")

mkdir -p "$folder"
rm -rf "$folder/wgpu-hal"
cp -R "${published:?cargo did not fetch wgpu-hal}" "$folder/wgpu-hal"
patch -s -p1 -d "$folder/wgpu-hal" < "$here/dixel.patch"
cp "$here/dixel.patch" "$folder/wgpu-hal/dixel.patch"
