//! The library inside another program: on the stack that Windows gives, and with limits that the host has lowered.

use dixel::{Compiler, Diagnostic, Limits, Options};
use dixel_testing::raised;

const BUFFER: &str = r#"target("dx.RawBuffer", i32, 1, 0)"#;

/// A shader that stores `%result`, which `body` computes from `%id`.
fn shader(body: &str, rest: &str) -> String {
    format!(
        r#"target triple = "dxil-pc-shadermodel6.0-compute"
        define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,1,1" {{
          %id = call i32 @llvm.dx.thread.id(i32 0)
          {body}
          %out = call {BUFFER} @llvm.dx.resource.handlefrombinding(i32 0, i32 0, i32 1, i32 0, ptr null)
          %to = call ptr @llvm.dx.resource.getpointer({BUFFER} %out, i32 %id)
          store i32 %result, ptr %to
          ret void
        }}
        {rest}"#
    )
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|number| line(number) + "\n").collect()
}

/// Compiles, validates and lists on a thread of 1 MiB, to which the compiler is sent.
fn compile(text: String, limits: Limits) -> Result<(), Diagnostic> {
    let mut compiler = Compiler::new();
    let mut options = Options::default();
    options.limits = limits;
    let work = move || {
        let container = compiler.compile(text.as_bytes(), &options)?;
        assert!(dixel::validate(&container)?.is_valid());
        dixel::disassemble(&container).map(drop)
    };
    std::thread::Builder::new().stack_size(1 << 20).spawn(work).unwrap().join().unwrap()
}

fn nested_array(depth: usize) -> String {
    let ty = format!("{}i32{}", "[1 x ".repeat(depth), "]".repeat(depth));
    let body = format!("%cell = alloca {ty}\nstore {ty} zeroinitializer, ptr %cell\n%result = load i32, ptr %cell");
    shader(&body, "")
}

#[test]
fn depth_costs_no_stack() {
    const DEPTH: usize = 5000;
    let calls = lines(DEPTH, |n| {
        format!(
            "define internal i32 @f{}(i32 %x) {{\n%y = call i32 @f{n}(i32 %x)\n%z = mul i32 %y, %x\nret i32 %z\n}}",
            n + 1
        )
    });
    let first = "define internal i32 @f0(i32 %x) {\nret i32 %x\n}\n";
    let branches = lines(DEPTH, |n| {
        format!("b{n}:\n%c{n} = icmp eq i32 %id, {n}\nbr i1 %c{n}, label %b{DEPTH}, label %b{}", n + 1)
    });
    let constant = format!("%result = add i32 %id, {}1{}", "add (i32 1, i32 ".repeat(120), ")".repeat(120));
    for text in [
        shader(&format!("%result = call i32 @f{DEPTH}(i32 %id)"), &(calls + first)),
        shader(&format!("br label %b0\n{branches}b{DEPTH}:\n%result = add i32 %id, 1"), ""),
        shader(&constant, ""),
        nested_array(120),
    ] {
        compile(text, Limits::default()).unwrap();
    }
}

#[test]
fn each_limit_can_be_lowered_and_is_named() {
    let chain = lines(50, |n| format!("%v{} = mul i32 %v{n}, %id", n + 1));
    type Lower = fn(&mut Limits);
    let cases: [(Lower, String, &str); 5] = [
        (|limits| limits.input_bytes = 100, shader("%result = add i32 %id, 1", ""), "100 bytes of input"),
        (|limits| limits.nesting = 8, nested_array(9), "8 levels of nesting"),
        (
            |limits| limits.instructions = 40,
            shader(&format!("%v0 = add i32 %id, 1\n{chain}%result = add i32 %v50, 1"), ""),
            "40 instructions",
        ),
        (
            |limits| limits.scalars = 8,
            shader("%result = extractelement <9 x i32> zeroinitializer, i32 %id", ""),
            "8 scalars",
        ),
        (
            |limits| limits.memory_bytes = 64,
            shader("%cell = alloca [17 x i32]\n%result = load i32, ptr %cell", ""),
            "64 bytes of local",
        ),
    ];
    for (lower, text, named) in cases {
        let mut limits = Limits::default();
        compile(text.clone(), limits).unwrap();
        lower(&mut limits);
        let error = compile(text, limits).unwrap_err();
        assert_eq!(error.code(), "limit");
        assert!(error.message().contains(named), "{error}");
    }
}

#[test]
fn a_pointer_has_a_bounded_number_of_roots() {
    let choices = lines(300, |n| {
        format!("%a{n} = alloca i32\n%c{n} = icmp eq i32 %id, {n}\n%p{} = select i1 %c{n}, ptr %a{n}, ptr %p{n}", n + 1)
    });
    let text = shader(&format!("%p0 = alloca i32\n{choices}%result = load i32, ptr %p300"), "");
    assert_eq!(raised(compile(text, Limits::default()).unwrap_err().code()), "pointer.roots");
}
