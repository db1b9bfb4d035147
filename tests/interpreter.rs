//! The interpreter that the other tests trust must itself fail where a shader is wrong, and only there.
//!
//! The witness tests check its results on DXC's containers.

use dixel_testing::execution::check_script;
use dixel_testing::interpreter::{Dispatch, Resources};

/// A compute shader of eight threads. `body` has `%id`, the raw buffer `%raw` at `u0`, the structured buffer `%pairs`
/// at `u1` with a stride of 8, and the typed buffer `%texels` at `t0` with two floats in each element.
fn listing(body: &str) -> String {
    let body: String = body.lines().map(|line| indented(line.trim())).collect();
    format!(
        r#"%dx.types.Handle = type {{ i8* }}
%Loaded = type {{ i32, i32, i32, i32, i32 }}
@table = internal constant [2 x i32] [i32 3, i32 5]
@shared = external addrspace(3) global [8 x i32]
define void @main() {{
start:
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)  ; ThreadId(component)
  %raw = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)  ; CreateHandle()
  %pairs = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)  ; CreateHandle()
  %texels = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 0, i32 0, i32 0, i1 false)  ; CreateHandle()
{body}  ret void
}}
!dx.shaderModel = !{{!0}}
!dx.entryPoints = !{{!1}}
!0 = !{{!"cs", i32 6, i32 0}}
!1 = !{{void ()* @main, !"main", null, !2, !3}}
!2 = !{{!5, !6, null, null}}
!3 = !{{i32 4, !4}}
!4 = !{{i32 8, i32 1, i32 1}}
!5 = !{{!7}}
!6 = !{{!8, !9}}
!7 = !{{i32 0, {{ <2 x float> }}* undef, !"", i32 0, i32 0, i32 1, i32 10, i32 0, null}}
!8 = !{{i32 0, {{ i32 }}* undef, !"", i32 0, i32 0, i32 1, i32 11, i1 false, i1 false, i1 false, null}}
!9 = !{{i32 1, {{ i32 }}* undef, !"", i32 0, i32 1, i32 1, i32 12, i1 false, i1 false, i1 false, !10}}
!10 = !{{i32 1, i32 8}}
"#
    )
}

/// Only a label starts its line.
fn indented(line: &str) -> String {
    if line.ends_with(':') { format!("{line}\n") } else { format!("  {line}\n") }
}

const BARRIER: &str = "call void @dx.op.barrier(i32 80, i32 9)  ; Barrier(barrierMode)";

fn store(buffer: &str, address: &str, value: &str) -> String {
    let values = format!("i32 {value}, i32 undef, i32 undef, i32 undef");
    let arguments = format!("i32 69, %dx.types.Handle {buffer}, {address}, {values}, i8 1");
    format!("call void @dx.op.bufferStore.i32({arguments})  ; BufferStore()")
}

/// Loads one component into `%result`.
fn load(buffer: &str, address: &str, component: usize) -> String {
    format!(
        "%loaded = call %Loaded @dx.op.bufferLoad.i32(i32 68, %dx.types.Handle {buffer}, {address})  ; BufferLoad()
        %result = extractvalue %Loaded %loaded, {component}"
    )
}

/// Runs `body`, and then stores each thread's `%result` in its word of `u0`.
fn run(body: &str, script: &str) -> Result<(), String> {
    let store = store("%raw", "i32 %own, i32 undef", "%result");
    check_script(script, &listing(&format!("{body}\n%own = shl i32 %id, 2\n{store}")))
}

#[track_caller]
fn assert_yields(body: &str, results: &str) {
    assert_eq!(run(body, &format!("input: u1 1..5; input: t0 1..5; expect: u0 {results}")), Ok(()));
}

#[track_caller]
fn assert_faults(body: &str, fault: &str) {
    let found = run(body, "input: u1 1..5; input: t0 1..5; expect: u0 0*8").expect_err("the run must fail");
    assert!(found.contains(fault), "{found}");
}

#[test]
fn an_undefined_value_may_not_decide_anything() {
    assert_faults("%result = add i32 %id, undef", "undefined value is used as a stored result");
    assert_faults("br i1 undef, label %on, label %on\non:", "undefined value is used as the condition of a branch");
    assert_faults("switch i32 undef, label %on [\n]\non:", "undefined value is used as the condition of a branch");
    assert_faults(&load("%raw", "i32 undef, i32 undef", 0), "undefined value is used as an address");
    let element = "%at = getelementptr [2 x i32], [2 x i32]* @table, i32 0, i32 undef\n%result = load i32, i32* %at";
    assert_faults(element, "undefined value is used as an address");
}

#[test]
fn what_llvm_leaves_open_is_undefined() {
    for instruction in [
        "udiv i32 7, %id",
        "srem i32 -2147483648, -1",
        "shl i32 1, 32",
        "add nsw i32 2147483647, %id",
        "sub nuw i32 3, %id",
        "lshr exact i32 %id, 1",
        "fptoui float -1.000000e+00 to i32",
        "fptosi float 0x41E0000000000000 to i32",
        "fptosi float 0x7FF8000000000000 to i32",
        "select i1 undef, i32 1, i32 2",
        "load i32, i32 addrspace(3)* getelementptr ([8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 1)",
        "call i32 @dx.op.waveReadLaneAt.i32(i32 117, i32 %id, i32 9)  ; WaveReadLaneAt(value,lane)",
    ] {
        assert_faults(&format!("%result = {instruction}"), "undefined value is used as a stored result");
    }
}

#[test]
fn undefined_bits_that_are_masked_off_do_no_harm() {
    let byte_in_a_fresh_word = "%cell = alloca i32
        %old = load i32, i32* %cell
        %kept = and i32 %old, -256
        %new = or i32 %kept, %id
        store i32 %new, i32* %cell
        %word = load i32, i32* %cell";
    assert_yields(&format!("{byte_in_a_fresh_word}\n%result = and i32 %word, 255"), "0..8");
    assert_faults(&format!("{byte_in_a_fresh_word}\n%result = and i32 %word, 511"), "undefined");
    assert_yields("%result = select i1 true, i32 %id, i32 undef", "0..8");
}

#[test]
fn variables_have_bounds() {
    let load_at = |index| {
        format!("%at = getelementptr [2 x i32], [2 x i32]* @table, i32 0, i32 {index}\n%result = load i32, i32* %at")
    };
    assert_yields(&load_at("1"), "5*8");
    assert_faults(&load_at("%id"), "byte 8 is out of range for @table, which has 8, in thread [2, 0, 0]");
    assert_faults(&load_at("-1"), "out of range");
    assert_faults(&load_at("1073741824"), "out of range");
    assert_faults(&format!("{}\nstore i32 1, i32* %at", load_at("0")), "a store to the constant @table");
    let local = "%cells = alloca [4 x i32]\n%at = getelementptr [4 x i32], [4 x i32]* %cells, i32 0, i32 %id";
    assert_faults(&format!("{local}\nstore i32 1, i32* %at\n%result = load i32, i32* %at"), "out of range for %cells");
}

#[test]
fn buffers_follow_direct3d_out_of_bounds() {
    assert_yields(&load("%pairs", "i32 %id, i32 4", 0), "2 4 0*6");
    assert_yields(&load("%raw", "i32 -4, i32 undef", 1), "0*8");
    assert_yields(&load("%texels", "i32 %id, i32 undef", 1), "2 4 0*6");
    assert_yields(&load("%texels", "i32 0, i32 undef", 3), "1*8");
    let dropped = format!("{}\n%result = add i32 %id, 0", store("%pairs", "i32 %id, i32 0", "9"));
    assert_eq!(run(&dropped, "input: u1 1..5; expect: u1 9 2 9 4; expect: u0 0"), Ok(()));

    assert_faults(&load("%pairs", "i32 0, i32 4", 1), "undefined");
    assert_faults(&store("%pairs", "i32 0, i32 8", "1"), "a store is past the stride");
    assert_faults(&store("%raw", "i32 2, i32 undef", "1"), "a store is misaligned");
    assert_faults(&store("%texels", "i32 0, i32 undef", "1"), "only for reading");
}

#[test]
fn a_handle_must_name_a_bound_buffer() {
    let beyond =
        "%other = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 1, i1 false)  ; CreateHandle()";
    assert_faults(&format!("{beyond}\n{}", store("%other", "i32 0, i32 0", "1")), "out of range for its array");
    assert!(run("%result = add i32 1, 1", "expect: u1 0").unwrap_err().contains("nothing is bound to u0"));
}

#[test]
fn every_thread_must_reach_a_barrier() {
    // The first divides a wave, and the second divides the group between its waves of four.
    for bound in [1, 4] {
        let branch = format!("%is_low = icmp ult i32 %id, {bound}\nbr i1 %is_low, label %low, label %high");
        let end = "br label %end\nend:\n%result = add i32 0, 0";
        assert_faults(&format!("{branch}\nlow:\n{BARRIER}\nbr label %high\nhigh:\n{end}"), "not all threads reach");
        assert_faults(&format!("{branch}\nlow:\nret void\nhigh:\n{BARRIER}\n{end}"), "not all threads reach");
        let apart = format!("{branch}\nlow:\n{BARRIER}\nbr label %end\nhigh:\n{BARRIER}\n{end}");
        assert_faults(&apart, "not all threads reach");
    }
}

#[test]
fn a_missing_barrier_shows() {
    let exchange = |between| {
        format!(
            "%mine = getelementptr [8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 %id
            store i32 %id, i32 addrspace(3)* %mine
            %other = xor i32 %id, 4
            {between}
            %theirs = getelementptr [8 x i32], [8 x i32] addrspace(3)* @shared, i32 0, i32 %other
            %result = load i32, i32 addrspace(3)* %theirs"
        )
    };
    assert_yields(&exchange(BARRIER), "4..8 0..4");
    assert_faults(&exchange("%unused = add i32 0, 0"), "undefined");
}

#[test]
fn lanes_finish_an_iteration_together_though_a_loop_has_two_latches() {
    let body = "br label %header
        header:
        %round = phi i32 [ 0, %start ], [ %next, %early ], [ %next, %late ]
        %result = call i32 @dx.op.waveAllOp(i32 135, i1 true)  ; WaveAllBitCount(value)
        %next = add i32 %round, 1
        %is_odd = trunc i32 %id to i1
        switch i32 %round, label %split [
          i32 2, label %end
        ]
        split:
        br i1 %is_odd, label %early, label %late
        early:
        br label %header
        late:
        br label %header
        end:";
    assert_eq!(run(body, "wave: 8; expect: u0 8*8; wave: 4; expect: u0 4*8"), Ok(()));
}

#[test]
fn a_run_must_end() {
    let dispatch = Dispatch { step_limit: 100, ..Dispatch::default() };
    let fault = dispatch.run(&listing("br label %again\nagain:\nbr label %again\nnever:"), &mut Resources::new());
    assert!(fault.unwrap_err().contains("does not end within 100 instructions"));
    assert_faults("unreachable\nnever:", "`unreachable` is reached");
}

#[test]
fn what_it_does_not_know_is_refused() {
    assert_faults("%result = call i32 @dx.op.coverage.i32(i32 91)  ; Coverage()", "unknown operation `Coverage`");
    assert_faults("%result = call i32 @helper()", "`@helper` lies outside the shader");
    assert_faults("%result = freeze i32 %id", "unknown instruction `freeze`");
    let tangle = "br i1 true, label %a, label %b\na:\nbr label %b\nb:\nbr label %a\nnever:";
    assert_faults(tangle, "irreducible");
    let fault = Dispatch::default().run(&listing("").replace("\"cs\"", "\"ps\""), &mut Resources::new());
    assert!(fault.unwrap_err().contains("only a compute shader"));
}

#[test]
fn expected_values_are_compared_strictly() {
    let stores = |bits: u32, script| run(&format!("%result = add i32 0, {}", bits as i32), script);
    assert!(stores(7, "expect: u0 7 8").unwrap_err().contains("u0 @4: expected 8, found 7"));
    assert!(stores(0, "expect: u0 0*9").unwrap_err().contains("@32"), "no thread writes the ninth word");
    assert!(stores(0x8000_0000, "expect: u0 f32 0").is_err());
    assert!(stores(0x7fc0_0001, "expect: u0 f32 nan").is_ok());
    assert!(stores(0x7fc0_0001, "expect: u0 f32 0x7fc00000").is_err());
    assert!(stores(0x7fc0_0001, "expect: u0 f32 ~1e9 0").is_err());
    assert!(stores(1.25f32.to_bits(), "expect: u0 f32 ~0.3 1").is_ok());
    assert!(stores(1.25f32.to_bits(), "expect: u0 f32 ~0.2 1").is_err());
    for malformed in ["input: u0 1", "expect: u0 _", "expect: x0 0", "expect: u0 u8 256", "expect: u0 0.0"] {
        assert!(stores(0, malformed).is_err(), "{malformed}");
    }
}
