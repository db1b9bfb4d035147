//! What stays the same with debug info, and from bitcode.

use dixel::{Compiler, Options, PartCode, extract_part};
use dixel_testing::file_test::files_under;

fn compiled(path: impl AsRef<std::path::Path>, debug_info: bool) -> Vec<u8> {
    let mut options = Options::default();
    options.debug_info = debug_info;
    Compiler::new().compile(&std::fs::read(path).unwrap(), &options).unwrap()
}

#[test]
fn debug_info_changes_no_other_part() {
    let inputs = ["tests/files/bitcode/inputs/recent.ll".into(), "tests/files/debug/lines.wgsl".into()];
    let benchmarks =
        files_under("benches/shaders").filter(|path| path.extension().is_some_and(|ending| ending == "ll"));
    for path in benchmarks.chain(inputs) {
        let with = compiled(&path, true);
        assert_ne!(extract_part(&with, PartCode::ILDN).unwrap(), b"");
        let stripped = [PartCode::ILDB, PartCode::ILDN]
            .into_iter()
            .fold(with, |with, code| dixel::remove_part(&with, code).unwrap());
        assert!(stripped == compiled(&path, false), "{}", path.display());
    }
}

#[test]
fn bitcode_gives_the_container_that_its_text_does() {
    for debug_info in [false, true] {
        let [text, llvm_19, llvm_23] = ["ll", "19.bc", "23.bc"]
            .map(|ending| compiled(format!("tests/files/bitcode/inputs/recent.{ending}"), debug_info));
        assert!(text == llvm_19 && text == llvm_23, "with debug info: {debug_info}");
    }
}
