//! Bitcode of other producers, damaged bitcode, and the writer's choices. Round trips are in the tests of `llvm`.

mod refusals;
mod stream;

use fastrand::Rng;

use super::{read, write, write_without_debug_info};
use crate::diagnostic::{Limits, Place};
use crate::llvm::tests::{assert_same_listing, loaded, parsed, printed, sample, written};
use crate::llvm::{downgrade, verify};

fn input(name: &str) -> Vec<u8> {
    std::fs::read(format!("tests/files/bitcode/inputs/{name}")).unwrap()
}

#[test]
fn each_version_of_llvm_gives_what_its_text_does() {
    let expected = downgrade(&parsed(str::from_utf8(&input("common.ll")).unwrap())).unwrap();
    for name in ["common.15.bc", "common.19.bc", "common.23.bc"] {
        assert_same_listing(&downgrade(&loaded(&input(name))).unwrap(), &expected, name);
    }
}

#[test]
fn a_wrapper_moves_the_offsets_of_errors() {
    let bare = input("common.15.bc");
    let wrapped = |bitcode: &[u8]| {
        let header = [0x0B17_C0DE, 0, 20, bitcode.len() as u32, 7].map(u32::to_le_bytes);
        [header.as_flattened(), bitcode, &[0; 12]].concat()
    };
    assert_same_listing(&downgrade(&loaded(&wrapped(&bare))).unwrap(), &downgrade(&loaded(&bare)).unwrap(), "wrapped");
    let offset = |bytes: &[u8]| match read(bytes, &Limits::default()).unwrap_err().place() {
        Place::Binary { offset, .. } => offset,
        other => panic!("{other:?}"),
    };
    assert_eq!(offset(&wrapped(&bare[..900])), offset(&bare[..900]) + 20);
}

#[test]
fn what_nothing_reaches_and_the_order_of_ids_leave_no_trace() {
    let used = "define float* @f(float* %p) {\n  ret float* %p\n}\n!a = !{!1}\n";
    let plain = parsed(&format!("{used}!1 = !{{!2, i16 2}}\n!2 = !{{i8 1}}"));
    let cluttered = parsed(&format!(
        "%Unused = type {{ i16 }}\n!7 = !{{double 1.0, i16 2}}\n!2 = !{{i8 1}}\n!1 = !{{!2, i16 2}}\n{used}"
    ));
    assert!(written(&plain) == written(&cluttered));
}

#[test]
fn leaving_out_debug_info_keeps_the_other_attachments_in_place() {
    let function = |debug: &str| {
        format!("define i32 @f(i32* %p) {{\n{debug}%v = load i32, i32* %p, !mark !0\nret i32 %v\n}}\n!0 = !{{}}\n")
    };
    let debug = "call void @llvm.dbg.declare(metadata i32* %p, metadata !1, metadata !DIExpression()), !dbg !2\n";
    let rest =
        "!llvm.dbg.cu = !{!1}\n!1 = !DISubprogram(name: \"f\", scope: null)\n!2 = !DILocation(line: 1, scope: !1)";
    let full = format!("declare void @llvm.dbg.declare(metadata, metadata, metadata)\n{}{rest}", function(debug));
    let stripped = write_without_debug_info(&parsed(&full)).unwrap();
    assert!(stripped == written(&parsed(&function(""))));
}

#[test]
fn a_pair_of_doubles_is_negated_from_a_zero_with_the_sign_first() {
    let old = downgrade(&parsed("define void @f(ppc_fp128 %x) {\n%negated = fneg ppc_fp128 %x\nret void\n}")).unwrap();
    assert!(printed(&old).contains("fsub ppc_fp128 0xM80000000000000000000000000000000, %x"), "{}", printed(&old));
}

#[test]
fn the_writer_refuses_a_module_that_is_not_downgraded() {
    let error = write(&parsed("@g = global ptr null")).unwrap_err();
    assert_eq!((error.code(), error.message()), ("downgrade.no-form", "LLVM 3.7 has no form for the type `ptr`"));
}

/// Whatever is read keeps the model's invariants, so nothing that follows may panic.
#[test]
fn damage_is_refused_at_an_offset_or_does_no_harm() {
    let modern = ["common.15.bc", "common.23.bc", "recent.23.bc"].map(input);
    let originals: Vec<_> = (0..3).map(|seed| written(&parsed(&sample(seed)))).chain(modern).collect();
    let mut dice = Rng::with_seed(1);
    let mut taken = 0;
    for mut bytes in originals.iter().cycle().take(1200).cloned() {
        let at = dice.usize(..bytes.len());
        match dice.u8(..8) {
            0 => bytes.truncate(at),
            1 => bytes[at] = dice.u8(..),
            _ => bytes[at] ^= 1 << dice.u8(..8),
        }
        match read(&bytes, &Limits::default()) {
            Err(error) => {
                assert!(matches!(error.place(), Place::Binary { offset, .. } if offset <= bytes.len() as u64))
            }
            Ok(module) => {
                if let Ok(old) = verify(&module).and_then(|()| downgrade(&module)) {
                    assert_eq!(
                        printed(&loaded(&written(&old))).matches("\ndefine ").count(),
                        printed(&old).matches("\ndefine ").count()
                    );
                    taken += 1;
                }
            }
        }
    }
    assert!((50..800).contains(&taken), "{taken}");
}
