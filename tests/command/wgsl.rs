//! WGSL that is long or deep, on a stack as small as Windows gives; and the call for wgpu.

use dixel::naga_31::{Request, naga};
use dixel::{Compiler, Diagnostic, Options};

fn compile(input: impl AsRef<[u8]> + Send) -> Result<Vec<u8>, Diagnostic> {
    let work = move || Compiler::new().compile(input.as_ref(), &Options::default());
    std::thread::scope(|scope| {
        std::thread::Builder::new().stack_size(1 << 20).spawn_scoped(scope, work).unwrap().join().unwrap()
    })
}

fn shader(declarations: &str, body: &str) -> String {
    format!(
        "@group(0) @binding(0) var<storage, read_write> out: array<u32>;
        @compute @workgroup_size(8) fn main(@builtin(local_invocation_index) x: u32) {{ {body} }}
        {declarations}"
    )
}

/// Every kind of chain, with about `depth` links.
fn deep_shaders(depth: usize) -> Vec<String> {
    let value = |expression: String| shader("", &format!("out[0] = {expression};"));
    vec![
        value(format!("x{}", " + x".repeat(depth))),
        value(format!("x{}", " /* ; /* , */ } */ ^ // ;\u{2028} x".repeat(depth))),
        value(format!("x{}", " | array<u32, 1>(x)[0]".repeat(depth / 4))),
        value(format!("{}x", "~".repeat(depth))),
        value(format!("vec2(x){}.x", ".yx".repeat(depth))),
        shader("", &format!("if x == 0 {{}}{}", " /**/ else if x == 1 { out[0] = 1; }".repeat(depth / 3))),
    ]
}

#[test]
fn long_chains_compile_and_endless_ones_are_refused() {
    for text in deep_shaders(1500) {
        assert!(dixel::validate(&compile(text).unwrap()).unwrap().is_valid());
    }
    for text in deep_shaders(20_000) {
        assert_eq!(compile(text).unwrap_err().code(), "limit");
    }
}

#[test]
fn nesting_works_up_to_its_limit() {
    let loops =
        |depth| shader("", &format!("{}out[x] = 1;{}", "for (; out[x] == 0;) {".repeat(depth), "}".repeat(depth)));
    let calls = |depth| shader("", &format!("out[0] = {}x{};", "reverseBits(".repeat(depth), ")".repeat(depth)));
    let sums = |depth| shader("", &format!("out[0] = {}x{};", "x + max(x, x * ".repeat(depth), ")".repeat(depth)));
    let types = |depth| shader("", &format!("var a: {}u32{};", "array<".repeat(depth), ", 1>".repeat(depth)));
    for nested in [loops, calls, sums, types] {
        compile(nested(126)).unwrap();
        assert_eq!(compile(nested(200)).unwrap_err().code(), "limit");
    }
}

#[test]
fn a_chain_of_branches_is_dropped_without_recursion() {
    let chain = format!("if x == 0 {{}}{}", " else if x == 1 {}".repeat(4000));
    compile(shader("", &chain)).unwrap();
    assert_eq!(compile(shader("", &format!("loop {{ {chain} missing(); }}"))).unwrap_err().code(), "wgsl.name");
}

#[test]
fn huge_arrays_are_copied_without_being_spelt_out() {
    let copies = "b = a; b[x] = 1; a = f(b); ".repeat(10);
    let huge = "alias Huge = array<u32, 60000>; fn f(a: Huge) -> Huge { return a; }";
    let mut options = Options::default();
    options.limits.instructions = 5000;
    let source = shader(huge, &format!("var a: Huge; var b: Huge; {copies} out[x] = a[x];"));
    Compiler::new().compile(source.as_bytes(), &options).unwrap();
}

#[test]
fn a_long_list_is_not_a_chain() {
    for items in ["-1.5 * 2 + 4, -2.5 * 2 + 7, ", "1 << 2 | 1 << 3, 1 << 4 | 1 << 5, "] {
        let table = format!("const TABLE = array({});", items.repeat(1000));
        compile(shader(&table, "out[0] = u32(TABLE[x]);")).unwrap();
    }
}

#[test]
fn an_array_is_copied_once_however_often_it_is_indexed() {
    let reads: String = (0..200).map(|at| format!(" ^ values[x + {at}]")).collect();
    let source = shader("var<workgroup> tile: array<u32, 500>;", &format!("let values = tile; out[x] = 0{reads};"));
    let mut options = Options::default();
    options.limits.instructions = 10_000;
    Compiler::new().compile(source.as_bytes(), &options).unwrap();
}

#[test]
fn calls_are_inlined_to_any_depth_but_not_to_any_size() {
    let chain = |len, body: fn(usize) -> String| {
        let callers: String =
            (0..len).map(|at| format!("fn f{at}(x: u32) -> u32 {{ return {}; }}\n", body(at + 1))).collect();
        shader(&format!("{callers} fn f{len}(x: u32) -> u32 {{ return x * x; }}"), "out[0] = f0(x);")
    };
    compile(chain(2000, |next| format!("f{next}(x) * x"))).unwrap();
    assert_eq!(compile(chain(60, |next| format!("f{next}(f{next}(x))"))).unwrap_err().code(), "limit");
}

#[test]
fn a_request_is_refused_at_its_line_and_for_a_model_without_dxil() {
    use naga::back::hlsl::{self, ShaderModel};

    let source = shader("", "out[x] = 1;");
    let module = naga::front::wgsl::parse_str(&source).unwrap();
    let info = naga::valid::Validator::new(Default::default(), Default::default()).validate(&module).unwrap();
    let refusal = |shader_model| {
        let options = hlsl::Options { shader_model, fake_missing_bindings: false, ..Default::default() };
        let mut request = Request::new(&module, &info, naga::ShaderStage::Compute, "main", &options);
        request.source = Some(&source);
        let error = request.compile(&mut Compiler::new()).unwrap_err();
        (error.code(), error.location().map(|place| place.line))
    };
    assert_eq!(refusal(ShaderModel::V6_0), ("bindings.missing", Some(1)));
    assert_eq!(refusal(ShaderModel::V5_1), ("target.model", None));
}

#[test]
fn a_compiler_that_has_just_read_a_file_gives_what_a_new_one_gives() {
    let source = |step: u32| {
        format!(
            "@group(0) @binding(0) var<storage, read_write> out: u32; override factor = 2u;
            @compute @workgroup_size(1) fn scale() {{ out *= (((factor))); }}
            @compute @workgroup_size(1) fn add() {{ out += {step}; }}"
        )
    };
    let options = |entry: &str, change: fn(&mut Options)| {
        let mut options = Options::default();
        options.entry = Some(entry.into());
        change(&mut options);
        options
    };
    let jobs = [
        (source(1), options("scale", |options| options.overrides = vec![("factor".into(), 3.0)])),
        (source(1), options("scale", |_| {})),
        (source(1), options("add", |_| {})),
        (source(2), options("add", |_| {})),
        (source(2), options("add", |options| options.language = Some(dixel::Language::SpirV))),
        (source(3), options("add", |_| {})),
        (source(3), options("add", |options| options.limits.nesting = 3)),
    ];
    let mut compiler = Compiler::new();
    let mut outcomes = Vec::new();
    for (source, options) in jobs {
        let outcome = compiler.compile(source.as_bytes(), &options);
        assert_eq!(outcome, Compiler::new().compile(source.as_bytes(), &options));
        assert!(!outcomes.contains(&outcome));
        outcomes.push(outcome);
    }
}
