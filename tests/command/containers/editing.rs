//! `sign` and `parts`.

use dixel::DigestState;
use dixel_testing::{raised, scratch};

use super::*;

#[test]
fn signing_replaces_any_digest_and_nothing_else() {
    let scratch = scratch!();
    let signed = [assembled(FILL), b"bytes past the end".into()].concat();
    let states = [DigestState::Unsigned, DigestState::Bypass, DigestState::PreviewBypass, DigestState::Wrong];
    for (byte, state) in (0..).zip(states) {
        let mut container = signed.clone();
        container[4..20].fill(byte);
        assert_eq!(dixel::reflect(&container).unwrap().digest, state);
        scratch.write("a.dxil", container).run("sign a.dxil").succeeds();
        assert_eq!(scratch.read("a.dxil"), signed);
    }
}

#[test]
fn parts_are_listed_and_extracted() {
    let scratch = scratch!();
    scratch.write("a.dxil", assembled(FILL));
    assert!(
        scratch
            .run("parts a.dxil")
            .succeeds()
            .starts_with("Part  Offset  Bytes  Holds\nSFI0  64      8      required features\n")
    );
    assert_eq!(scratch.run("parts a.dxil --extract ISG1").bytes(), bytes(&[0, 8]));
    scratch.run("parts a.dxil --extract RTS0").refuses("container.missing-part");
    scratch.run("parts a.dxil --extract ISG1 -o a.dxil").refuses("file.output-is-input");
}

#[test]
fn removing_signs_again() {
    let scratch = scratch!();
    scratch.write("a.dxil", assembled(DEBUG)).run("parts a.dxil --remove ILDB,ILDN").succeeds();
    assert_eq!(codes(&scratch.read("a.dxil")), "SFI0 ISG1 OSG1 PSV0 HASH DXIL");
    scratch.run("validate --strict a.dxil").succeeds();
    scratch.run("parts a.dxil --extract ILDB").refuses("container.missing-part");
    assert_eq!(
        scratch.run("parts a.dxil --remove ILDB,HASH -o -").bytes(),
        scratch.run("parts a.dxil --remove HASH -o -").bytes()
    );
    assert!(codes(&scratch.read("a.dxil")).contains("HASH"));
}

#[test]
fn a_root_signature_is_added_from_its_bytes_or_from_a_container() {
    let scratch = scratch!();
    scratch.write("a.dxil", assembled(FILL)).write("bytes", root_uav(2)).write("note", "v1");
    scratch.write("root.rts", framed(&[(PartCode::RTS0, &root_uav(2))]));
    scratch.run("parts a.dxil --add PRIV=note --add RTS0=bytes -o b.dxil").succeeds();
    scratch.run("parts a.dxil --add RTS0=root.rts --add PRIV=note -o c.dxil").succeeds();
    assert_eq!(scratch.read("b.dxil"), scratch.read("c.dxil"));
    assert!(codes(&scratch.read("b.dxil")).ends_with("DXIL RTS0 PRIV"));
    scratch.run("validate --strict b.dxil").succeeds();
}

#[test]
fn adding_replaces_a_part_where_it_stands() {
    let container = assembled(FILL);
    let changed = dixel::add_part(&container, PartCode::SFI0, &bytes(&[1, 0])).unwrap();
    assert_eq!((codes(&changed), part(&changed, PartCode::SFI0)[0]), (codes(&container), 1));
    let nested = dixel::add_part(&container, PartCode::PRIV, &changed).unwrap();
    assert_eq!(part(&nested, PartCode::PRIV), changed);
}

#[test]
fn a_part_that_would_break_the_container_is_refused() {
    let scratch = scratch!();
    scratch.write("a.dxil", assembled(FILL)).write("other", root_uav(1)).write("odd", "abc");
    assert!(scratch.run("parts a.dxil --add RTS0=other").refuses("rootsig.uncovered").contains("u2 in space 0"));
    scratch.run("parts a.dxil --add RTS0=odd").refuses("container.truncated");
    scratch.run("parts a.dxil --add STAT=odd").refuses("container.unaligned");
    scratch.run("parts a.dxil --add PRIV=odd -o odd").refuses("file.output-is-input");
    assert_eq!(scratch.read("a.dxil"), assembled(FILL));

    let mut program = part(&assembled(FILL), PartCode::DXIL).to_vec();
    program[2] = dixel::Stage::Library as u8;
    scratch.write("library.dxil", framed(&[(PartCode::DXIL, &program)]));
    scratch.run("parts library.dxil --add RTS0=other").refuses("rootsig.library");
}

#[test]
fn a_part_has_four_characters() {
    assert_eq!("DXIL".parse(), Ok(PartCode::DXIL));
    assert_eq!(raised("DX".parse::<PartCode>().unwrap_err().code()), "container.part-code");
    for arguments in ["--remove DX", "--add RTS0", "--extract DXIL --remove HASH", "-o b.dxil"] {
        scratch!().run(&format!("parts a.dxil {arguments}")).refuses("usage");
    }
}
