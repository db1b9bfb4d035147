# What the scripts of this folder share. They run from the root of the checkout, with the judge in ../shared.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
judge=${JUDGE:-$PWD/../shared/judge/judge}
target=${CARGO_TARGET_DIR:-$PWD/target}
dixel=${DIXEL:-$target/debug/dixel}
export PYTHONDONTWRITEBYTECODE=1
# Installed programs live outside the checkout, and are kept between runs.
tools=${XDG_CACHE_HOME:-$HOME/.cache}/dixel-ci

# conda_packages NAME PACKAGE...: installs from conda-forge into $tools/NAME, unless that is done already.
conda_packages() {
    local prefix=$tools/$1
    shift
    [ "$(cat "$prefix/.installed" 2>/dev/null)" = "$*" ] && return
    rm -rf "$prefix"
    micromamba create -y -p "$prefix" -c conda-forge "$@" >/dev/null
    echo "$*" >"$prefix/.installed"
}

# python_packages NAME PACKAGE...: the same from PyPI.
python_packages() {
    local prefix=$tools/$1
    shift
    [ "$(cat "$prefix/.installed" 2>/dev/null)" = "$*" ] && return
    rm -rf "$prefix"
    python3 -m pip install -q --target "$prefix" "$@"
    echo "$*" >"$prefix/.installed"
}

# compiles_a_shader COMMAND SHADER: from outside the checkout.
compiles_a_shader() {
    (cd / && "$1" compile - --validate -o - | "$1" inspect - >/dev/null) <"$2"
}
