//! `dis` and `as`.

use dixel_testing::{raised, scratch};

use super::*;

/// The listing, with `signature` as `!dx.rootSignature`.
pub(super) fn with_root_signature(listing: &str, signature: &[u8]) -> String {
    let escaped: String = signature.iter().map(|byte| format!("\\{byte:02X}")).collect();
    format!("{listing}!dx.rootSignature = !{{!99}}\n!99 = !{{[{} x i8] c\"{escaped}\"}}\n", signature.len())
}

#[test]
fn a_listing_assembles_to_the_container_that_it_lists() {
    let scratch = scratch!();
    for listing in [FILL, VERTEX, PIXEL, DEBUG] {
        let first = scratch.pipe("as - --validate", listing).bytes();
        let listed = scratch.pipe("dis -", &first).succeeds();
        assert_eq!(scratch.pipe("as -", &listed).bytes(), first);
        assert!(is_signed(&first));
    }
}

#[test]
fn bitcode_is_listed_and_assembled_like_text() {
    let scratch = scratch!();
    scratch.write("a.ll", FILL).run("as a.ll --emit bitcode -o a.bc").succeeds();
    assert!(scratch.run("dis a.bc").succeeds().contains("define void @fill()"));
    assert_eq!(scratch.run("as a.bc").bytes(), assembled(FILL));
}

#[test]
fn the_validator_version_picks_the_parts() {
    let cases = [
        (0, "ILDB DXIL", 24),
        (1, "ILDB ILDN DXIL", 36),
        (5, "HASH DXIL", 36),
        (6, "DXIL", 48),
        (9, "DXIL", 52),
        (10, "DXIL", 56),
    ];
    for (minor, last_parts, state_size) in cases {
        let container = assembled(&edited(DEBUG, "!{i32 1, i32 8}", &format!("!{{i32 1, i32 {minor}}}")));
        assert!(codes(&container).ends_with(last_parts), "1.{minor}");
        assert_eq!(part(&container, PartCode::PSV0)[0], state_size, "1.{minor}");
    }
}

#[test]
fn debug_info_goes_to_its_own_part() {
    let scratch = scratch!();
    scratch.write("a.ll", DEBUG).run("as a.ll -o a.dxil").succeeds();
    let container = scratch.read("a.dxil");
    let reflection = dixel::reflect(&container).unwrap();
    assert_eq!(reflection.debug_name.unwrap(), format!("{:032x}.pdb", u128::from_be_bytes(reflection.hash.unwrap())));

    scratch.run("parts a.dxil --extract ILDB -o a.pdb").succeeds();
    scratch.run("parts a.dxil --remove ILDB -o stripped.dxil").succeeds();
    let [whole, debug_file, stripped] =
        ["a.dxil", "a.pdb", "stripped.dxil"].map(|file| scratch.run(&format!("dis {file}")).succeeds());
    for word in ["llvm.dbg.value", "!dbg", "Debug Info Version", "dx.source.contents", "lucky"] {
        assert!(whole.contains(word) && debug_file.contains(word) && !stripped.contains(word), "{word}");
    }
}

#[test]
fn other_module_flags_outlive_the_debug_info() {
    let listing = edited(DEBUG, "!{!5, !6}", "!{!5, !8, !6}") + "!8 = !{i32 1, !\"kept\", i32 1}\n";
    let stripped = dixel::remove_part(&assembled(&listing), PartCode::ILDB).unwrap();
    assert!(dixel::disassemble(&stripped).unwrap().contains("!\"kept\""));
}

#[test]
fn parts_from_keeps_what_the_listing_lacks_and_nothing_stale() {
    let debug = assembled(DEBUG);
    let extras = [
        (PartCode::PRIV, &b"odd"[..]),
        (PartCode::RTS0, &root_uav(2)),
        (PartCode::ILDB, part(&debug, PartCode::ILDB)),
        (PartCode::ILDN, part(&debug, PartCode::ILDN)),
    ];
    let add = |container: Vec<u8>, &(code, data)| dixel::add_part(&container, code, data).unwrap();
    let original = extras.iter().fold(assembled(FILL), add);

    let scratch = scratch!();
    scratch.write("a.dxil", &original).write("a.ll", edited(FILL, "i32 64,", "i32 32,"));
    scratch.run("as a.ll --parts-from a.dxil --validate -o a.dxil").succeeds();
    let container = scratch.read("a.dxil");
    assert_eq!(codes(&container), "SFI0 ISG1 OSG1 PSV0 RTS0 ILDN HASH DXIL PRIV");
    for code in [PartCode::PRIV, PartCode::RTS0, PartCode::ILDN, PartCode::PSV0, PartCode::HASH] {
        let is_rebuilt = matches!(code, PartCode::PSV0 | PartCode::HASH);
        assert_eq!(part(&container, code) != part(&original, code), is_rebuilt, "{code}");
    }
}

#[test]
fn parts_from_keeps_reflection_data_only_while_it_describes_the_shader() {
    let scratch = scratch!();
    let keeps = |original: &str, old, new| {
        let container = assembled(original);
        scratch.write("a.dxil", dixel::add_part(&container, PartCode::STAT, part(&container, PartCode::DXIL)).unwrap());
        let outcome = scratch.pipe("as - --parts-from a.dxil --no-validate", edited(original, old, new));
        let is_warned = outcome.stderr.contains("warning[parts.stale]");
        let is_kept = codes(&outcome.bytes()).contains("STAT");
        assert_eq!(is_warned, !is_kept);
        is_kept
    };
    assert!(keeps(FILL, "shl i32 %id, 2", "shl i32 %id, 3"));
    assert!(keeps(FILL, "!\"values\"", "!\"\""));
    assert!(!keeps(FILL, "!\"values\"", "!\"others\""));
    assert!(!keeps(FILL, "!\"values\", i32 0", "!\"values\", i32 1"));
    assert!(!keeps(FILL, "i32 64,", "i32 32,"));
    assert!(!keeps(FILL, "!\"cs\", i32 6, i32 0", "!\"cs\", i32 6, i32 1"));
    assert!(!keeps(VERTEX, "SHADE", "COLOUR"));

    scratch.write("junk.dxil", framed(&[(PartCode::STAT, b"junk")]));
    assert!(!codes(&scratch.pipe("as - --parts-from junk.dxil", FILL).bytes()).contains("STAT"));
}

#[test]
fn a_root_signature_must_still_cover_the_edited_bindings() {
    let scratch = scratch!();
    scratch.write("root.rts", framed(&[(PartCode::RTS0, &root_uav(3))])).write("a.ll", FILL);
    let refusal = scratch.run("as a.ll --parts-from root.rts -o a.dxil").refuses("rootsig.uncovered");
    assert!(refusal.contains("`values` (u2 in space 0)"));
    assert_eq!(scratch.names(), ["a.ll", "root.rts"]);
}

#[test]
fn a_root_signature_in_metadata_becomes_a_part() {
    let container = assembled(&with_root_signature(FILL, &root_uav(2)));
    assert_eq!(part(&container, PartCode::RTS0), root_uav(2));
    assert_eq!(part(&container, PartCode::DXIL), part(&assembled(FILL), PartCode::DXIL));
}

#[test]
fn a_root_signature_of_version_1_2_is_kept_only_as_1_1() {
    let listing = |flags| {
        let sampler = [0, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, flags];
        with_root_signature(PIXEL, &bytes(&[&[3, 0, 24, 1, 24, 0][..], &sampler].concat()))
    };
    assert_eq!(part(&assembled(&listing(0)), PartCode::RTS0)[0], 2);
    scratch!().pipe("as -", listing(1)).refuses("rootsig.version");
}

#[test]
fn a_file_for_the_other_command_is_named_as_such() {
    let scratch = scratch!();
    scratch.write("a.ll", FILL).write("a.dxil", assembled(FILL));
    scratch.run("dis a.ll").refuses("container.not-binary");
    scratch.run("as a.dxil").refuses("container.assembled");
    scratch.run("sign a.ll").refuses("container.magic");
    assert!(scratch.write("b.ll", FILL).run("as a.ll --parts-from b.ll").refuses("container.magic").contains("b.ll"));
    scratch.run("as a.ll --parts-from a.dxil --emit bitcode").refuses("usage");
    scratch.run("dis a.dxil -o a.dxil").refuses("file.output-is-input");
}

#[test]
fn a_listing_may_be_utf_16() {
    let wide: Vec<u8> = format!("\u{feff}{FILL}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(scratch!().pipe("as -", wide).bytes(), assembled(FILL));
}

#[test]
fn the_debug_files_name_must_fit_its_part() {
    let name_in_container = |length| {
        let mut options = dixel::Options::default();
        (options.debug_info, options.debug_name) = (true, Some("n".repeat(length)));
        let container = dixel::Compiler::new().compile(b"@compute @workgroup_size(1) fn main() {}", &options)?;
        Ok::<_, dixel::Diagnostic>(dixel::reflect(&container)?.debug_name.map(|name| name.len()))
    };
    assert_eq!(name_in_container(65_535), Ok(Some(65_535)));
    assert_eq!(raised(name_in_container(65_536).unwrap_err().code()), "container.debug-name");
}

#[test]
fn a_name_stays_within_its_comment() {
    let listing = dixel::disassemble(&assembled(&edited(FILL, "!\"values\"", "!\"a\\0Adefine \\22b\\1B\""))).unwrap();
    assert!(listing.contains("\n; a\\ndefine \"b\\u{1b} "), "{listing}");
    assert!(listing.contains("  ; ThreadId(component)\n"), "{listing}");
}
