//! Tests a build of `dxcompiler.dll` or `libdxcompiler.so` from outside, and shares no code with it.
//!
//! ```text
//! dixel-dxc-test LIBRARY [FILTER]
//! dixel-dxc-test LIBRARY --against DXC
//! ```

mod bad_input;
mod hassle;
#[path = "../../../tests/support/reflected.rs"]
mod reflected;
mod reflection;
mod sessions;

use std::path::Path;
use std::process::ExitCode;

use dixel_dxc_test as com;

const SOURCE: &str = "
    cbuffer Mix { float gain; };
    RWStructuredBuffer<float> levels;
    [numthreads(WIDTH, 2, 1)] void main(uint at : SV_GroupIndex) { levels[at] *= gain; }";

struct Test {
    name: &'static str,
    /// It fails by panicking.
    run: fn(&Path),
}

macro_rules! tests {
    ($($(#[$condition:meta])? $module:ident::$name:ident),* $(,)?) => {
        &[$($(#[$condition])? Test { name: concat!(stringify!($module), "/", stringify!($name)), run: $module::$name }),*]
    };
}

const TESTS: &[Test] = tests![
    hassle::compiles_validates_and_reflects,
    hassle::gets_errors_as_text,
    reflection::each_kind_of_thing_is_described,
    reflection::what_is_not_there_fails_at_the_end_of_the_chain,
    sessions::a_hundred_rounds_release_everything,
    sessions::a_slim_pdb_compiles_to_a_full_one,
    sessions::memory_that_is_handed_over_is_freed,
    sessions::threads_share_a_compiler_on_small_stacks,
    #[cfg(target_arch = "x86_64")]
    sessions::the_hosts_mode_of_floats_changes_nothing,
    bad_input::null_pointers_fail,
    bad_input::wrong_sizes_fail,
    bad_input::damaged_blobs_get_an_answer,
];

fn main() -> ExitCode {
    let mut arguments = std::env::args().skip(1);
    let library = arguments.next().expect("usage: dixel-dxc-test LIBRARY [FILTER]");
    let filter = arguments.next().unwrap_or_default();
    if let ("--against", Some(dxc)) = (filter.as_str(), arguments.next()) {
        reflection::against_dxc(library.as_ref(), dxc.as_ref());
        println!("ok   reflection/against_dxc");
        return ExitCode::SUCCESS;
    }
    let mut passed = 0;
    for test in TESTS.iter().filter(|test| test.name.contains(&filter)) {
        (test.run)(library.as_ref());
        println!("ok   {}", test.name);
        passed += 1;
    }
    if passed > 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
