//! Compiles, validates and runs one program, and shrinks it if it fails.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use dixel_testing::interpreter::Dispatch;
use libtest_mimic::Failed;

use crate::common::{Program, Style};

/// Shrinking takes hundreds of compilations, and one fault can fail every program. So only the first is shrunk.
static HAS_SHRUNK: AtomicBool = AtomicBool::new(false);

struct Failure {
    /// What the program does wrong. A smaller one must do the same.
    kind: &'static str,
    detail: String,
}

pub fn check_or_shrink<P: Program>(name: &str, seed: u64, style: Style) -> Result<(), Failed> {
    let Err(failure) = check(&P::new(seed, style, &[])) else { return Ok(()) };
    let mut message = format!("the program {}: {}", failure.kind, failure.detail);
    if !HAS_SHRUNK.swap(true, Ordering::Relaxed) {
        let program: P = shrunk(seed, style, failure.kind);
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("random");
        let path = folder.join(name).with_extension(P::ENDING);
        fs::create_dir_all(folder)?;
        fs::write(&path, program.shader())?;
        message += &format!("\nshrunk to {}", path.display());
        message.extend(program.profile().map(|profile| format!(", for -T {profile}")));
    }
    Err(message.into())
}

fn check(program: &impl Program) -> Result<(), Failure> {
    let mut options = dixel::Options::default();
    options.profile = program.profile().map(|profile| profile.parse().unwrap());
    let container = dixel::Compiler::new().compile(program.shader().as_bytes(), &options);
    let container = container.map_err(|error| Failure { kind: "is refused", detail: error.to_string() })?;

    let report = dixel::validate(&container).unwrap();
    if !report.findings.is_empty() {
        return Err(Failure { kind: "gives an invalid container", detail: report.to_string() });
    }

    // In waves of one lane, only a barrier keeps threads in step.
    let dispatch = Dispatch { groups: [program.groups(), 1, 1], wave_size: 1, ..Dispatch::default() };
    let mut resources = program.inputs();
    let outcome = dispatch.run(&dixel::disassemble(&container).unwrap(), &mut resources);
    outcome.map_err(|detail| Failure { kind: "faults", detail })?;
    program.compare(&resources).map_err(|detail| Failure { kind: "computes wrong values", detail })
}

/// Leaves out ever shorter runs of parts, as long as the program fails in the same way.
fn shrunk<P: Program>(seed: u64, style: Style, kind: &str) -> P {
    let mut omitted = Vec::new();
    let mut program = P::new(seed, style, &omitted);
    let mut length = program.parts().len();
    while length > 0 {
        let parts = program.parts().to_vec();
        for run in parts.chunks(length) {
            let more = [&omitted, run].concat();
            let smaller = P::new(seed, style, &more);
            if smaller.shader() == program.shader() || check(&smaller).is_err_and(|failure| failure.kind == kind) {
                omitted = more;
                program = smaller;
            }
        }
        length = program.parts().len().min(length / 2);
    }
    program
}
