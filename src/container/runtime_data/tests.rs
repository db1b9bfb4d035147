//! What `RDAT` says of a small library, and that its subobjects survive.

use super::*;
use crate::container::bytes::word;
use crate::container::{Part, compiler_version};
use crate::diagnostic::Limits;
use crate::dxil::SubobjectKind;

const LIBRARY: &str = include_str!("library.ll");

fn built(text: &str) -> (Program, Vec<u8>) {
    let module = crate::llvm::text::parse(text, &Limits::default()).unwrap();
    let program = Program::read(&module).unwrap();
    let mut part = Vec::new();
    write(&mut part, &module, &program, &Analysis::new(&module, &program), None).unwrap();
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
fn from_validator_1_9_a_stage_has_its_table_unless_the_original_lacks_it() {
    let module = crate::llvm::text::parse(LIBRARY, &Limits::default()).unwrap();
    let mut program = Program::read(&module).unwrap();
    let shade = module.functions.ids().find(|&function| !module[function].is_declaration());
    program.entries.push(Entry { threads: [8, 4, 1], ..Entry::new("shade".to_owned(), shade, Stage::Compute) });
    let written = |program: &Program, original: Option<&Container>| {
        let mut part = Vec::new();
        write(&mut part, &module, program, &Analysis::new(&module, program), original).unwrap();
        part
    };
    let plain = written(&program, None);
    assert_eq!(section(&plain, Section::ComputeShaders), None);

    program.target.validator.minor = 9;
    let described = written(&program, None);
    let [1, 8, threads, 0] = words(&described, Section::ComputeShaders)[..] else { panic!("not one record") };
    assert_eq!(words(&described, Section::Lists)[threads as usize..][..4], [3, 8, 4, 1]);
    for part in [&plain, &described] {
        let original = Container { bytes: &[], parts: vec![Part { code: PartCode::RDAT, offset: 0, data: part }] };
        assert_eq!(&written(&program, Some(&original)), part);
    }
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
fn many_functions_cannot_each_list_many_resources() {
    let user = |number| format!("define void @f{number}() {{\n%data = load %Buffer, %Buffer* @data\nret void\n}}\n");
    let users: String = (0..2100).map(user).collect();
    let text = LIBRARY.replace("!5 = !{!6}", &format!("!5 = !{{{}!6}}", "!6, ".repeat(2100))) + &users;
    let module = crate::llvm::text::parse(&text, &Limits::default()).unwrap();
    let program = Program::read(&module).unwrap();
    let refusal = write(&mut Vec::new(), &module, &program, &Analysis::new(&module, &program), None).unwrap_err();
    assert_eq!(refusal.code(), "limit");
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
