//! Assembles each case of the SPIR-V file tests into the folder that is its argument, for fuzzing and for `spirv-val`.

use std::path::PathBuf;

use dixel_testing::{file_test, spirv};

fn main() -> std::io::Result<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).expect("a folder is named"));
    for test in file_test::all().iter().filter(|test| test.is_spirv()) {
        for run in test.runs() {
            let name = format!("{}-{}.spv", test.name, run.case.unwrap_or_default()).replace(['/', ' '], "-");
            std::fs::write(folder.join(name), spirv::assemble(&run.source))?;
        }
    }
    Ok(())
}
