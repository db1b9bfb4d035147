//! What `RDAT` says of a small library, and that its subobjects survive.

use super::*;
use crate::container::bytes::word;
use crate::container::{Part, compiler_version};
use crate::diagnostic::Limits;
use crate::dxil::SubobjectKind;

const LIBRARY: &str = r#"
    %Buffer = type { i32 }
    @data = external constant %Buffer
    declare void @imported()
    define void @"\01?shade@@YAXXZ"() {
      %data = load %Buffer, %Buffer* @data
      call void @imported()
      ret void
    }
    !dx.version = !{!0}
    !dx.valver = !{!1}
    !dx.shaderModel = !{!2}
    !dx.entryPoints = !{!3}
    !dx.subobjects = !{!7, !8, !10}
    !0 = !{i32 1, i32 3}
    !1 = !{i32 1, i32 8}
    !2 = !{!"lib", i32 6, i32 3}
    !3 = !{null, !"", null, !4, null}
    !4 = !{null, !5, null, null}
    !5 = !{!6}
    !6 = !{i32 0, %Buffer* @data, !"data", i32 2, i32 3, i32 1, i32 11, i1 true, i1 false, i1 false, null}
    !7 = !{!"group", i32 11, i32 1, !"box", !"", !"shade"}
    !8 = !{!"link", i32 8, !"root", !9}
    !9 = !{!"group", !"shade"}
    !10 = !{!"root", i32 2, !11, !""}
    !11 = !{[4 x i8] c"\02\00\00\00"}"#;

fn built(text: &str) -> (Program, Vec<u8>) {
    let module = crate::llvm::text::parse(text, &Limits::default()).unwrap();
    let (program, mut part) = (Program::read(&module).unwrap(), Vec::new());
    write(&mut part, &module, &program, None).unwrap();
    (program, part)
}

fn section(part: &[u8], section: Section) -> Option<&[u8]> {
    let mut offsets = (0..word(part, 4) as usize).map(|index| word(part, 8 + 4 * index) as usize);
    let start = offsets.find(|&offset| word(part, offset) == section as u32)?;
    Some(&part[start + 8..][..word(part, start + 4) as usize])
}

fn words(part: &[u8], wanted: Section) -> Vec<u32> {
    section(part, wanted).unwrap().chunks(4).map(|bytes| word(bytes, 0)).collect()
}

#[test]
fn a_function_lists_its_resources_and_imports() {
    let (_, part) = built(LIBRARY);
    assert!(section(&part, Section::Strings).unwrap().starts_with(b"\0data\0imported\0\x01?shade@@YAXXZ\0shade\0"));
    assert_eq!(words(&part, Section::Resources), [1, 32, 1, 11, 0, 2, 3, 3, 1, 1]);
    assert_eq!(words(&part, Section::Functions), [1, 52, 15, 30, 0, 2, 6, 0, 0, 0, 0, 0xFFFF, 0x6_0060, 0, NULL]);
    assert_eq!(words(&part, Section::Lists)[..4], [1, 0, 1, 6]);
}

#[test]
fn the_first_validator_has_short_records_and_no_subobjects() {
    let (_, part) = built(&LIBRARY.replace("i32 1, i32 8}", "i32 1, i32 3}"));
    assert_eq!(words(&part, Section::Functions), [1, 44, 15, 30, 0, 2, 6, 0, 0, 0, 0, 0x1FFF, 0x6_0060]);
    assert_eq!(section(&part, Section::Subobjects), None);
}

#[test]
fn subobjects_read_back_unless_the_part_is_cut_short() {
    let (program, part) = built(LIBRARY);
    let read = |data| read_subobjects(Part { code: PartCode::RDAT, offset: 0, data });
    assert_eq!(program.subobjects[0].kind, SubobjectKind::HitGroup);
    assert_eq!(program.subobjects[0].names, ["", "shade", "box"]);
    assert_eq!(read(&part).unwrap(), program.subobjects);
    assert!((0..part.len()).all(|len| read(&part[..len]).is_err()));
}

#[test]
fn the_version_part_has_the_form_that_is_checked() {
    let mut part = Vec::new();
    compiler_version::write(&mut part);
    assert!(compiler_version::is_version_part(&part));
    assert!(!compiler_version::is_version_part(&part[..part.len() - 4]));
    part[18] = 0;
    assert!(!compiler_version::is_version_part(&part));
}
