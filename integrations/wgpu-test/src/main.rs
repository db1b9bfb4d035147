//! Runs shaders in wgpu on a Direct3D 12 device, and checks what they give.
//!
//! ```text
//! dixel-wgpu-test DXCOMPILER.DLL [FILTER]
//! ```
//!
//! Each test runs once for each [`Route`] by which its WGSL can become DXIL.

mod bindings;
mod dispatches;
mod draws;
mod gpu;
mod pipeline;

use std::process::ExitCode;

use gpu::{Gpu, Route};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// What a test read back, and what WGSL says that it must be.
struct Outcome {
    found: Vec<u32>,
    expected: Vec<u32>,
}

struct Test {
    name: &'static str,
    run: fn(&Gpu) -> Result<Outcome>,
    routes: &'static [Route],
    /// Whether wgpu's own route is known to give wrong values. The control then passes only if it does.
    is_wrong_with_dxc: bool,
}

impl Test {
    const fn new(name: &'static str, run: fn(&Gpu) -> Result<Outcome>) -> Self {
        Self { name, run, routes: &[Route::Dxc, Route::Dixel, Route::Passthrough], is_wrong_with_dxc: false }
    }

    fn check(&self, gpu: &Gpu) -> Result<()> {
        let Outcome { found, expected } = gpu.catching_errors(self.run)?;
        let must_differ = self.is_wrong_with_dxc && gpu.route == Route::Dxc;
        match (found == expected, must_differ) {
            (true, true) => Err("the known fault of wgpu's own route does not show".into()),
            (false, false) => Err(format!("found {found:?}, but expected {expected:?}").into()),
            _ => Ok(()),
        }
    }
}

const TESTS: &[Test] = &[
    Test::new("bind-groups", dispatches::bind_groups),
    Test::new("immediates", dispatches::immediates),
    Test::new("dynamic-offsets", dispatches::dynamic_offsets),
    Test { is_wrong_with_dxc: true, ..Test::new("array-length", dispatches::array_length) },
    Test::new("workgroup-memory", dispatches::workgroup_memory),
    Test::new("storage-textures", dispatches::storage_textures),
    Test::new("samplers", draws::samplers),
    Test { is_wrong_with_dxc: true, ..Test::new("sampler-array", draws::sampler_array) },
    Test::new("first-vertex", draws::first_vertex),
    Test::new("base-vertex", draws::base_vertex),
    Test { routes: &Route::ALL, ..Test::new("subset-of-outputs", draws::subset_of_outputs) },
];

fn main() -> Result<ExitCode> {
    let mut arguments = std::env::args().skip(1);
    let dxc = arguments.next().ok_or("usage: dixel-wgpu-test DXCOMPILER.DLL [FILTER]")?;
    let filter = arguments.next().unwrap_or_default();
    let mut passed = 0;
    let mut failed = 0;
    for route in Route::ALL {
        let gpu = Gpu::open(route, &dxc)?;
        for test in TESTS.iter().filter(|test| test.routes.contains(&route)) {
            let name = format!("{}/{}", route.name(), test.name);
            if !name.contains(&filter) {
                continue;
            }
            match test.check(&gpu) {
                Ok(()) => {
                    println!("ok   {name}");
                    passed += 1;
                }
                Err(error) => {
                    println!("FAIL {name}: {error}");
                    failed += 1;
                }
            }
        }
    }
    println!("{passed} passed, {failed} failed");
    Ok(if passed > 0 && failed == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
