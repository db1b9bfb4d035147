//! The shortcuts that keep large modules of LLVM IR linear must not change what comes out.

use dixel_testing::scratch;

const HANDLE: &str = r#"target("dx.RawBuffer", i32, 1, 0)"#;
const SHADER: &str = r#""hlsl.shader"="compute" "hlsl.numthreads"="1,1,1""#;

fn repeated(count: usize, text: &str) -> String {
    (0..count).map(|number| text.replace('$', &number.to_string()) + "\n").collect()
}

/// Each function `e$` uses a handle that a helper makes, and one that the constructor copies from that.
fn module(count: usize, constructor_start: &str, function_start: &str) -> String {
    let globals = repeated(count, "@made$ = internal global HANDLE poison\n@copy$ = internal global HANDLE poison");
    let steps = "call void @make(ptr @made$, i32 $)\n%h$ = load HANDLE, ptr @made$\nstore HANDLE %h$, ptr @copy$";
    let function = format!(
        "define void @e$() {function_start}
          %h = load HANDLE, ptr @copy$
          %p = call ptr @llvm.dx.resource.getpointer(HANDLE %h, i32 1)
          store i32 $, ptr %p
          ret void
        }}"
    );
    let text = format!(
        r#"@llvm.global_ctors = appending global [1 x {{ i32, ptr, ptr }}] [{{ i32, ptr, ptr }} {{ i32 1, ptr @construct, ptr null }}]
        declare HANDLE @llvm.dx.resource.handlefrombinding(i32, i32, i32, i32, ptr)
        declare ptr @llvm.dx.resource.getpointer(HANDLE, i32)
        {globals}
        define internal void @make(ptr %to, i32 %register) {{
          %h = call HANDLE @llvm.dx.resource.handlefrombinding(i32 0, i32 %register, i32 1, i32 0, ptr null)
          store HANDLE %h, ptr %to
          ret void
        }}
        define internal void @construct() {{
          {constructor_start}
          {}
          ; Every function must do this, though none reads the variable.
          %seen = load HANDLE, ptr @made0
          %p = call ptr @llvm.dx.resource.getpointer(HANDLE %seen, i32 0)
          store i32 77, ptr %p
          ret void
        }}
        {}"#,
        repeated(count, steps),
        repeated(count, &function)
    );
    text.replace("HANDLE", HANDLE)
}

#[test]
fn a_function_runs_all_that_it_needs_of_a_large_constructor() {
    let library = "target triple = \"dxil-pc-shadermodel6.3-library\"\n";
    for (triple, start, flags) in [
        (library, "{".to_owned(), "-g"),
        (library, format!("{SHADER} {{\ncall void @construct()"), "-g"),
        ("", format!("{SHADER} {{"), "-T cs_6_0 -E e7"),
    ] {
        let scratch = scratch!();
        // A constructor with a branch is run whole.
        for (name, constructor_start) in [("cut", ""), ("whole", "br label %on\non:")] {
            let source = triple.to_owned() + &module(50, constructor_start, &start);
            scratch.pipe(&format!("compile - --validate {flags} -o {name}"), source).succeeds();
        }
        scratch.run("diff cut whole").succeeds();
        assert!(scratch.run("dis cut").succeeds().contains("i32 77"));
    }
}

#[test]
fn neither_constructors_nor_insertions_multiply_the_work() {
    let mut options = dixel::Options::default();
    options.profile = "lib_6_3".parse().ok();
    options.limits.instructions = 20_000;
    dixel::Compiler::new().compile(module(300, "", "{").as_bytes(), &options).unwrap();

    let chain: String =
        (0..1000).map(|n| format!("%a{} = insertvalue [1000 x i32] %a{n}, i32 %x, {n}\n", n + 1)).collect();
    let function = format!(
        "define i32 @f(i32 %x) {{\n%a0 = freeze [1000 x i32] zeroinitializer\n{chain}
        %y = extractvalue [1000 x i32] %a1000, 5\nret i32 %y\n}}"
    );
    dixel::Compiler::new().compile(function.as_bytes(), &options).unwrap();
}

#[test]
fn a_module_that_is_kept_gives_what_a_new_one_gives() {
    let scratch = scratch!();
    let source = module(50, "", &format!("{SHADER} {{"));
    scratch.write("a.ll", &source).write("b.ll", source.replace("i32 77", "i32 78"));
    let jobs =
        ["a.ll -E e3", "a.ll -E e4 -g", "a.ll -E none", "a.ll -E make", "a.ll -E e3", "b.ll -E e3", "a.ll -E e9"];
    let list: String = jobs.iter().enumerate().map(|(number, job)| format!("{job} -T cs_6_0 -o {number}\n")).collect();
    assert_eq!(scratch.pipe("batch - -j 1", list).stderr.matches("error[").count(), 2);
    for (number, job) in jobs.iter().enumerate().filter(|(number, _)| ![2, 3].contains(number)) {
        assert_eq!(
            scratch.read(number.to_string()),
            scratch.run(&format!("compile {job} -T cs_6_0 -o -")).bytes(),
            "{job}"
        );
    }
}
