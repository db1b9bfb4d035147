//! What the ending of an output's name asks for.

use dixel_testing::scratch;

use crate::shaders::LLVM;

#[test]
fn each_command_writes_a_header_or_a_listing_by_its_ending() {
    let scratch = scratch!();
    scratch.write("a.ll", LLVM).run("compile a.ll").succeeds();
    scratch.run("dis a.dxil -o listing").succeeds();
    for command in ["compile a.ll", "link a.ll -T cs_6_0", "as listing", "sign a.dxil", "parts a.dxil --remove PRIV"] {
        let [container, header, listing] = ["x.bin", "x.h", "x.LL"].map(|name| {
            scratch.run(&format!("{command} -o {name}")).succeeds();
            scratch.read(name)
        });
        assert_eq!(header, dixel::dxc::c_array("g_x", &container).as_bytes(), "{command}");
        assert_eq!(listing, dixel::disassemble(&container).unwrap().as_bytes(), "{command}");
    }
}

#[test]
fn jobs_with_the_same_flags_have_their_own_forms_and_emit_wins() {
    let scratch = scratch!();
    scratch.write("a.ll", LLVM).pipe("batch - -j 1", "a.ll -o 1.h\na.ll -o 2\na.ll --emit container -o 3.h").succeeds();
    assert_eq!(["1.h", "2", "3.h"].map(|name| scratch.read(name)[..4].to_vec()), [b"cons", b"DXBC", b"DXBC"]);
    scratch.run("sign 3.h").succeeds();
    scratch.run("sign 3.h -o 3.h").refuses("file.output-is-input");
    assert!(scratch.read("3.h").starts_with(b"DXBC"));
}
