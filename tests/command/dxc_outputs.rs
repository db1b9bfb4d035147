//! `dixel dxc`: the flags that choose parts and name outputs.

use dixel::{PartCode, extract_part};
use dixel_testing::{Scratch, scratch};

const SOURCE: &str = r#"
    #include "gain.h"
    #define ROOT "CBV(b0), UAV(u0)"
    #define SMALL "CBV(b0)"
    RWByteAddressBuffer level;
    [RootSignature(ROOT)] [numthreads(1, 1, 1)]
    void main() { if (gain > 2) level.Store(0, gain); }"#;

fn project() -> Scratch {
    let scratch = scratch!();
    scratch.write("a.hlsl", SOURCE).write("gain.h", "cbuffer Mix { uint gain; };");
    scratch
}

/// The container, which must be valid and signed.
fn compiled(scratch: &Scratch, flags: &str) -> Vec<u8> {
    let container = scratch.run(&format!("dxc a.hlsl -T cs_6_0 -Fo - {flags}")).bytes();
    assert!(dixel::validate(&container).unwrap().is_valid() && container[4..20] != [0; 16], "{flags}");
    container
}

fn optional_parts(container: &[u8]) -> String {
    let optional = [PartCode::RTS0, PartCode::STAT, PartCode::ILDB, PartCode::ILDN, PartCode::PRIV];
    let present = optional.into_iter().filter(|&code| extract_part(container, code).is_ok());
    present.map(|code| code.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn flags_choose_the_parts() {
    let scratch = project();
    for (flags, parts) in [
        ("", "RTS0 STAT"),
        ("-E '' -D '' ''", "RTS0 STAT"),
        ("-Qstrip_reflect -Qstrip_rootsignature", ""),
        ("-Qstrip_reflect -Qkeep_reflect_in_dxil", "RTS0 STAT"),
        ("-setprivate gain.h", "RTS0 STAT PRIV"),
        ("-Zsb", "RTS0 STAT ILDN"),
        ("-Zi", "RTS0 STAT ILDB ILDN"),
        ("-Zi -Qstrip_debug", "RTS0 STAT ILDN"),
        ("-Zi -Fd a.pdb -Qembed_debug", "RTS0 STAT ILDB ILDN"),
        ("-Zs -Qpdb_in_private", "RTS0 STAT ILDN PRIV"),
        ("-Zi -Zss -Fd a.pdb -validator-version 1.4", "RTS0 STAT ILDN"),
    ] {
        assert_eq!(optional_parts(&compiled(&scratch, flags)), parts, "{flags}");
    }
}

#[test]
fn stripped_parts_still_reach_their_own_files() {
    let scratch = project();
    let whole = compiled(&scratch, "");
    let stripped =
        compiled(&scratch, "-Qstrip_reflect -Qstrip_rootsignature -Fre a.ref -Frs a.rs -Fsh a.hash -Fc a.txt");
    assert_eq!(extract_part(&scratch.read("a.rs"), PartCode::RTS0), extract_part(&whole, PartCode::RTS0));
    assert_eq!(scratch.read("a.ref")[8..], *extract_part(&whole, PartCode::STAT).unwrap());
    assert_eq!(scratch.read("a.hash"), extract_part(&stripped, PartCode::HASH).unwrap());
    assert_eq!(scratch.text("a.txt"), dixel::disassemble(&stripped).unwrap());
    assert!(!scratch.text("a.txt").contains("!\"Mix\""));
}

#[test]
fn a_header_hides_the_listing_from_c_and_holds_the_container() {
    let scratch = project();
    scratch.write("a.hlsl", SOURCE.to_owned() + "/* open */");
    for (flags, name) in [("", "g_main"), ("-Vn Mix_main", "Mix_main")] {
        let container = compiled(&scratch, &format!("-Zi -Qembed_debug -Fh a.h {flags}"));
        let header = scratch.text("a.h");
        let (listing, array) = header.split_once(&format!("\n#endif\n\nconst unsigned char {name}[] = {{")).unwrap();
        assert!(listing.starts_with("#if 0\n") && listing.contains("define void @main()") && !listing.contains("/*"));
        let numbers =
            array.split(',').filter_map(|number| u8::from_str_radix(number.trim().strip_prefix("0x")?, 16).ok());
        assert!(numbers.eq(container));
    }
}

#[test]
fn flags_set_hints_and_the_version_of_the_root_signature() {
    let scratch = project();
    let listing = |flags| dixel::disassemble(&compiled(&scratch, flags)).unwrap();
    assert!(listing("-Gfp").contains("!\"dx.controlflow.hints\", i32 1}"));
    assert!(listing("-Gfa").contains("!\"dx.controlflow.hints\", i32 2}"));
    // 16 is the flag for raw buffers.
    assert!(listing("-Od").contains("!{i32 0, i64 17,") && listing("-Od -O3").contains("!{i32 0, i64 16,"));
    let version = |flags| extract_part(&compiled(&scratch, flags), PartCode::RTS0).unwrap()[0];
    assert_eq!([version("-force-rootsig-ver rootsig_1_0"), version("")], [1, 2]);
}

#[test]
fn a_rule_for_make_is_printed_alone_or_written_beside_the_container() {
    let scratch = project();
    assert_eq!(scratch.run("dxc a.hlsl -T cs_6_0 -M -Fo a.dxil").succeeds(), "a.dxil: a.hlsl gain.h\n");
    assert_eq!(scratch.run("dxc a.hlsl -T cs_6_0 -MD").succeeds(), "");
    assert_eq!(scratch.text("a.d"), "a.hlsl: a.hlsl gain.h\n");
    assert_eq!(scratch.names(), ["a.d", "a.hlsl", "gain.h"]);
    scratch.write("note", "1").run("dxc a.hlsl -T cs_6_0 -MF b.d -Fo 'a b.dxil' -setprivate note").succeeds();
    assert_eq!(scratch.text("b.d"), "a\\ b.dxil: a.hlsl gain.h note\n");
    assert!(scratch.read("a b.dxil").starts_with(b"DXBC"));
}

#[test]
fn a_container_is_edited_in_place_and_taken_apart() {
    let scratch = project();
    scratch.write("a.dxil", compiled(&scratch, "-Zi -Qembed_debug"));
    scratch.run("dxc -dumpbin a.dxil -extractrootsignature -Fo a.rs").succeeds();
    scratch
        .run("dxc -dumpbin a.dxil -Fd a.pdb -Qstrip_debug -Qstrip_rootsignature -setprivate gain.h -Fo a.dxil")
        .succeeds();
    assert_eq!(optional_parts(&scratch.read("a.dxil")), "STAT ILDN PRIV");
    assert!(scratch.run("dis a.pdb").succeeds().contains("!DILocation"));
    assert_eq!(scratch.run("dxc -dumpbin a.dxil -getprivate -").bytes(), scratch.read("gain.h"));
    let rooted = scratch.run("dxc -dumpbin a.dxil -setrootsignature a.rs -Qstrip_priv -Fo -").bytes();
    assert_eq!(optional_parts(&rooted), "RTS0 STAT ILDN");

    assert!(scratch.run("dxc -dumpbin a.dxil -verifyrootsignature a.rs").succeeds().contains("succeeded"));
    scratch.run("dxc a.hlsl -T rootsig_1_1 -E SMALL -Fo small.rs").succeeds();
    assert!(!scratch.run("dxc -dumpbin a.dxil -verifyrootsignature small.rs").succeeded);
    scratch.run("dxc -dumpbin a.dxil -setprivate absent -Fo b.dxil").refuses("dxc.file");
    scratch.run("dxc -dumpbin a.dxil -Fc a.dxil").refuses("file.output-is-input");
    scratch.run("dxc -dumpbin a.dxil -setprivate gain.h -Fo gain.h").refuses("file.output-is-input");
}

#[test]
fn an_edit_signs_no_container_that_was_not_signed() {
    let scratch = project();
    let mut container = compiled(&scratch, "-Frs a.rs");
    container[4..20].fill(0);
    for flags in ["-Qstrip_reflect", "-setrootsignature a.rs"] {
        assert_eq!(scratch.pipe(&format!("dxc -dumpbin - -Fo - {flags}"), &container).bytes()[4..20], [0; 16]);
    }
}

#[test]
fn libraries_are_linked_with_the_same_outputs() {
    let scratch = scratch!();
    scratch.write(
        "a.hlsl",
        r#"uint next(); RWBuffer<uint> b; [shader("compute")] [numthreads(1, 1, 1)] void go() { b[0] = next(); }"#,
    );
    scratch.write("b.hlsl", "export uint next() { return 77; }");
    for name in ["a", "b"] {
        scratch.run(&format!("dxc {name}.hlsl -T lib_6_3 -E unused -Fo {name}.dxil")).succeeds();
    }
    scratch.run("dxc -link 'a.dxil;b.dxil' -T cs_6_3 -E go -Fh go.h").succeeds();
    assert!(scratch.text("go.h").contains("i32 77") && scratch.text("go.h").contains("g_go[]"));
    scratch.run("dxc b.hlsl -T lib_6_3 -Zi -Qembed_debug -Fo b.dxil").succeeds();
    scratch.run("dxc -link 'a.dxil;b.dxil' -T cs_6_3 -E go -Zi -Fd go.pdb").succeeds();
    scratch.run("dis go.pdb -o go.ll").succeeds();
    assert!(scratch.text("go.ll").contains("b.hlsl") && scratch.text("go.ll").contains("i32 77"));
    scratch.run("dxc -link a.dxil -T cs_6_3 -E go").refuses("link.undefined");
    scratch.run("dxc -link 'a.dxil;b.dxil' -T lib_6_3 -Fo b.dxil").refuses("file.output-is-input");
}

#[test]
fn what_a_command_line_leaves_to_a_guess_gets_a_warning() {
    let scratch = scratch!();
    scratch.write("a.hlsl", "[numthreads(1, 1, 1)] void main() {}");
    for (flags, code) in [
        ("-T cs_5_0", "dxc.profile-raised"),
        ("-Zi", "dxc.debug-embedded"),
        ("-Frs a.rs", "dxc.no-output"),
        ("./a.hlsl", "dxc.extra-input"),
    ] {
        let outcome = scratch.run(&format!("dxc a.hlsl -T cs_6_0 -WX -Fo a.dxil {flags}"));
        assert!(
            outcome.succeeded && outcome.stderr.starts_with("warning: ") && outcome.stderr.contains(code),
            "{flags}"
        );
        assert_eq!(scratch.run(&format!("dxc a.hlsl -T cs_6_0 -no-warnings -Fo a.dxil {flags}")).stderr, "");
    }
}

#[test]
fn one_output_that_cannot_be_written_keeps_the_others_from_being() {
    let scratch = project();
    scratch.run("dxc a.hlsl -T cs_6_0 -Fo a.dxil -Fh a.h -Zi -Fd absent/").refuses("file.write");
    scratch.run("dxc a.hlsl -T cs_6_0 -Fo a.dxil -Fc a.dxil").refuses("file.same-output");
    assert_eq!(scratch.names(), ["a.hlsl", "gain.h"]);
}

#[test]
fn the_assembler_can_add_reflection_data_as_dxcs_does() {
    let scratch = project();
    let mut options = dixel::AssembleOptions::default();
    options.add_reflection = true;
    for profile in ["cs_6_0", "lib_6_3"] {
        scratch.write("a.hlsl", SOURCE.replace("[numthreads", "[shader(\"compute\")] [numthreads"));
        let listing = scratch.run(&format!("dxc a.hlsl -T {profile}")).bytes();
        let container = dixel::assemble(&listing, &options).unwrap();
        assert!(dixel::validate(&container).unwrap().is_valid());
        let described = dixel::disassemble(extract_part(&container, PartCode::STAT).unwrap()).unwrap();
        assert!(
            described.contains("!\"level\"") && described.contains("!dx.counters") && !described.contains("define")
        );
    }
}

#[test]
fn a_binding_table_gives_registers_to_the_resources_that_name_none() {
    let scratch = scratch!();
    let source = r#"
        #define TABLE "space, binding, resourcename;" "0x1e, u7, sum; 2, t4, sum; 5, t9, fixed;"
        Buffer<uint> fixed : register(t1), open; RWBuffer<uint> sum;
        [numthreads(1, 1, 1)] void main() { sum[0] = fixed[0] + open[0]; }"#;
    scratch
        .write("a.hlsl", source)
        .write("a.csv", "\u{feff}ResourceName,Note,Binding,Space\r\n\"sum\",\"a, b\",u7,30\r\n");
    for flags in ["-binding-table-define TABLE", "-import-binding-table a.csv"] {
        let container = compiled(&scratch, flags);
        let bindings = dixel::reflect(&container).unwrap().shader.unwrap().bindings;
        let places: Vec<_> =
            bindings.iter().map(|found| format!("{} {:?} {}", found.name, found.register, found.space)).collect();
        assert_eq!(places, ["fixed Some(1) 0", "open Some(0) 0", "sum Some(7) 30"], "{flags}");
    }
    scratch.run("dxc a.hlsl -T cs_6_0 -binding-table-define ABSENT").refuses("hlsl.binding-table");
    for (rows, word) in [
        ("", "`Space`"),
        (",Space;sum,7,0", "`7`"),
        (",Space;sum,u7,4294967296", "space"),
        (",Space;sum,u7", "2 cells"),
    ] {
        scratch.write("a.csv", format!("ResourceName,Binding{rows}"));
        assert!(
            scratch
                .run("dxc a.hlsl -T cs_6_0 -import-binding-table a.csv")
                .refuses("hlsl.binding-table")
                .contains(word)
        );
    }
}
