//! `dixel ops`.

use dixel_testing::scratch;

/// The words of the row that `dixel ops ARGUMENTS` lists for an operation.
fn row(arguments: &str, name: &str) -> Option<String> {
    let table = scratch!().run(&format!("ops {arguments}")).succeeds();
    let words = table.lines().map(|line| line.split_whitespace().collect::<Vec<_>>()).find(|words| words[1] == name);
    Some(words?.join(" "))
}

#[test]
fn a_profile_lists_what_it_can_use() {
    assert_eq!(row("", "Sin").unwrap(), "13 Sin 6.0 f16 f32 vf16 vf32 all");
    assert_eq!(row("-T cs_6_0", "AtomicBinOp").unwrap(), "78 AtomicBinOp 6.0 i32 all");
    assert_eq!(row("-T cs_6_6", "AtomicBinOp").unwrap(), "78 AtomicBinOp 6.0 i32 i64 all");
    assert_eq!(row("-T cs_6_5", "DerivFineX"), None);
    assert!(row("-T cs_6_6", "DerivFineX").is_some());
    assert_eq!(row("-T cs_6_4", "WaveMatch"), None);
    assert!(row("-T lib_6_3", "IgnoreHit").unwrap().ends_with(" anyhit"));
}

#[test]
fn an_expansion_reaches_older_models() {
    assert_eq!(row("-T cs_6_0", "QuadVote").unwrap(), "222 QuadVote 6.7 6.0 i1 pixel compute");
}

#[test]
fn an_operation_is_found_by_name_opcode_or_function() {
    let scratch = scratch!();
    let description = scratch.run("ops cbufferloadlegacy").succeeds();
    assert!(description.contains(
        "%dx.types.CBufRet.T @dx.op.cbufferLoadLegacy.T(i32 59, %dx.types.Handle %handle, i32 %regIndex) nounwind readonly"
    ));
    assert_eq!(scratch.run("ops 59").succeeds(), description);
    assert_eq!(scratch.run("ops @dx.op.cbufferLoadLegacy.f32").succeeds(), description);
    assert!(scratch.run("ops Discard -T cs_6_0").succeeds().ends_with("In cs_6_0    no\n"));
    assert!(scratch.run("ops Barrier").succeeds().contains("(i32 80, i32 immarg %barrierMode)"));
    scratch.run("ops Sine").refuses("ops.name");
    scratch.run("ops -T cs_5_0").refuses("target.model");
}
