//! Random compute shaders in LLVM IR.
//!
//! Each program is written twice around the same functions: as a shader, and as a *host* program that prints what each
//! of the shader's threads writes. The model evaluates the second, and so can `lli`.

mod arithmetic;
mod flow;
mod generator;
mod memory;
mod model;
mod types;

use dixel_testing::interpreter::Resources;
use fastrand::Rng;

use crate::common::{self, Style, compare_words, joined, mentions};
use flow::Signature;
use generator::{Function, Generator};
use memory::{Kind, Object};
use types::{GROUP_SHARED, I32, Type, Value};

/// Each group has one thread, and one row of the constant buffer as its input.
const GROUPS: u32 = 8;

/// The bytes that each group has in `u1`, which no record exceeds.
const RECORD_BYTES: u32 = 2048;
/// The bytes that each group has in `u2`.
const WORD_BYTES: u32 = 32;

/// The data layouts of Clang 21, 22 and 23.
const LAYOUTS: [&str; 3] = [
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64",
    "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64-v48:16:16-v96:32:32-v192:64:64",
    "e-m:e-ve-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64",
];

pub struct Program {
    /// It reads `b0`, works in the zeroed buffers `u1` and `u2`, and writes a word for each group to `u0`.
    shader: String,
    host: String,
    constants: Vec<u32>,
    statements: Vec<u32>,
}

struct Variable {
    object: Object,
    initial: Value,
}

impl common::Program for Program {
    const ENDING: &str = "ll";

    fn new(seed: u64, style: Style, omitted: &[u32]) -> Self {
        let random = Rng::with_seed(seed);
        let mut generator = Generator { random, style, omitted: omitted.into(), ..Generator::default() };
        let random = &mut generator.random;
        // One in four is small.
        let constants: Vec<u32> = (0..4 * GROUPS).map(|_| random.u32(..) >> (random.u32(..4) / 3 * 27)).collect();
        let wide_number = |random: &mut Rng| [Type::Int, Type::Float][random.usize(..2)](32 << random.u32(..2));
        let record = Type::Struct((0..3).map(|_| Type::data(random, 1, wide_number)).collect());
        let mut variables = generator.variables();
        let code = generator.functions(&record);
        variables.retain(|variable| mentions(&code, &variable.object.address.text));
        let shader = shader(&mut generator.random, &record, &variables, &code);
        let host = host(&record, &variables, &constants) + &code;
        Self { shader, host, constants, statements: generator.statements }
    }

    fn shader(&self) -> &str {
        &self.shader
    }

    fn parts(&self) -> &[u32] {
        &self.statements
    }

    fn profile(&self) -> Option<&str> {
        None
    }

    fn groups(&self) -> u32 {
        GROUPS
    }

    fn inputs(&self) -> Resources {
        let zeros = |bytes_of_group: u32| vec![0; (GROUPS * bytes_of_group) as usize];
        let buffers = [
            ("b0", bytes_of(&self.constants)),
            ("u0", zeros(4)),
            ("u1", zeros(RECORD_BYTES)),
            ("u2", zeros(WORD_BYTES)),
        ];
        buffers.into_iter().map(|(register, bytes)| (register.parse().unwrap(), bytes.into())).collect()
    }

    /// The layout of the records in `u1` is the compiler's to choose, so they count only through the hashes.
    fn compare(&self, results: &Resources) -> Result<(), String> {
        let machine = model::Machine::run(&self.host);
        compare_words("u0", &results[&"u0".parse()?].bytes, &bytes_of(&machine.printed))?;
        compare_words("u2", &results[&"u2".parse()?].bytes, machine.bytes_of("@bytes", (GROUPS * WORD_BYTES) as usize))
    }

    fn described(&self) -> serde_json::Value {
        let Self { shader, host, constants, statements } = self;
        serde_json::json!({ "shader": shader, "host": host, "constants": constants, "parts": statements })
    }
}

fn bytes_of(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn words() -> Type {
    Type::Array(8, I32.into())
}

fn rows() -> Type {
    Type::Array(GROUPS, Type::Vector(4, I32.into()).into())
}

fn definitions(variables: &[Variable]) -> String {
    let define = |Variable { object: Object { address, ty, kind }, initial }: &Variable| {
        let definition = match kind {
            Kind::Shared => format!("addrspace(3) global {ty} undef"),
            Kind::Constant => format!("constant {initial}"),
            Kind::Private | Kind::Buffer => format!("global {initial}"),
        };
        format!("{} = internal {definition}, align 32\n", address.text)
    };
    variables.iter().map(define).collect()
}

/// The stores that give the variables of these `kinds` their first values.
fn initial_stores(variables: &[Variable], kinds: &[Kind]) -> String {
    let stored = variables.iter().filter(|variable| kinds.contains(&variable.object.kind));
    stored.map(|variable| format!("  store {}, {}\n", variable.initial, variable.object.address)).collect()
}

fn shader(random: &mut Rng, record: &Type, variables: &[Variable], code: &str) -> String {
    let definitions = definitions(variables);
    let stores = initial_stores(variables, &[Kind::Shared]);
    let model = random.choice([0, 0, 5, 6, 8, 9]).unwrap();
    let layout = random.choice(LAYOUTS).unwrap();
    let model = if code.contains("half") || definitions.contains("half") { model.max(2) } else { model };
    let flags = if model >= 2 && random.bool() { "!2" } else { "" };
    let buffer = |element: &dyn std::fmt::Display| format!("target(\"dx.RawBuffer\", {element}, 1, 0)");
    let rows = rows();
    let out = buffer(&"i32");
    let records = buffer(record);
    let bytes = buffer(&"i8");
    let constants = "target(\"dx.CBuffer\", %Constants)";
    format!(
        r#"target datalayout = "{layout}"
target triple = "dxil-unknown-shadermodel6.{model}-compute"
%Constants = type <{{ {rows} }}>
@constants = internal global {constants} poison
@rows = external addrspace(2) global {rows}
{definitions}
define void @main() "hlsl.numthreads"="1,1,1" "hlsl.shader"="compute" {{
  %constants = call {constants} @llvm.dx.resource.handlefrombinding.tdx.constants(i32 0, i32 0, i32 1, i32 0, ptr null)
  store {constants} %constants, ptr @constants
  %id = call i32 @llvm.dx.thread.id(i32 0)
{stores}  %pair = call {{ i32, i32 }} @work(i32 %id)
  %hash = extractvalue {{ i32, i32 }} %pair, 0
  %out = call {out} @llvm.dx.resource.handlefrombinding.tdx.out(i32 0, i32 0, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer.tdx.out({out} %out, i32 %id)
  store i32 %hash, ptr %at
  ret void
}}
define internal ptr @record(i32 %id) {{
  %buffer = call {records} @llvm.dx.resource.handlefrombinding.tdx.records(i32 0, i32 1, i32 1, i32 0, ptr null)
  %at = call ptr @llvm.dx.resource.getpointer.tdx.records({records} %buffer, i32 %id)
  ret ptr %at
}}
define internal ptr @words(i32 %id) {{
  %buffer = call {bytes} @llvm.dx.resource.handlefrombinding.tdx.bytes(i32 0, i32 2, i32 1, i32 0, ptr null)
  %offset = mul i32 %id, {WORD_BYTES}
  %at = call ptr @llvm.dx.resource.getpointer.tdx.bytes({bytes} %buffer, i32 %offset)
  ret ptr %at
}}
!hlsl.cbs = !{{!0}}
!llvm.module.flags = !{{{flags}}}
!0 = !{{ptr @constants, ptr addrspace(2) @rows}}
!2 = !{{i32 1, !"dx.nativelowprec", i32 1}}
{code}"#
    )
}

fn host(record: &Type, variables: &[Variable], constants: &[u32]) -> String {
    let definitions = definitions(variables);
    // Each group starts afresh.
    let stores = initial_stores(variables, &[Kind::Private, Kind::Shared]);
    let row = |row: &[u32]| format!("<4 x i32> <{}>", joined(row.iter().map(|&word| I32.value(word))));
    let rows = rows();
    let words = words();
    let values = joined(constants.chunks(4).map(row));
    format!(
        r#"@rows = addrspace(2) constant {rows} [{values}]
@records = global [{GROUPS} x {record}] zeroinitializer
@bytes = global [{GROUPS} x {words}] zeroinitializer, align 32
@format = constant [4 x i8] c"%u\0A\00"
{definitions}
declare i32 @printf(ptr, ...)
define i32 @main() {{
entry:
  br label %group
group:
  %id = phi i32 [ 0, %entry ], [ %next, %group ]
{stores}  %pair = call {{ i32, i32 }} @work(i32 %id)
  %hash = extractvalue {{ i32, i32 }} %pair, 0
  call i32 (ptr, ...) @printf(ptr @format, i32 %hash)
  %next = add i32 %id, 1
  %more = icmp ult i32 %next, {GROUPS}
  br i1 %more, label %group, label %done
done:
  ret i32 0
}}
define ptr @record(i32 %id) {{
  %at = getelementptr {record}, ptr @records, i32 %id
  ret ptr %at
}}
define ptr @words(i32 %id) {{
  %at = getelementptr {words}, ptr @bytes, i32 %id
  ret ptr %at
}}
"#
    )
}

impl Generator {
    /// An array of at least 16 bytes that may be reinterpreted, or any other type.
    fn object_type(&mut self) -> Type {
        let bits = self.one_of(&[8, 16, 32, 32, 64]);
        let integers = Type::Array(128 / bits + self.random.u32(..4), Type::Int(bits).into());
        let other = Type::Struct(vec![Type::data(&mut self.random, 2, Type::number)]);
        let nested = Type::Array(self.random.u32(1..4), other.clone().into());
        self.one_of(&[integers.clone(), integers, other, nested])
    }

    fn variables(&mut self) -> Vec<Variable> {
        let mut variables = Vec::new();
        for (number, kind) in [Kind::Private, Kind::Shared, Kind::Constant].repeat(3).into_iter().enumerate() {
            let space = if kind == Kind::Shared { GROUP_SHARED } else { 0 };
            // The constant pointers of each address space point to its anchor.
            let is_anchor = number < 2;
            let name = if is_anchor { format!("@anchor{space}") } else { self.name("@g") };
            let ty = if is_anchor { words() } else { self.object_type() };
            let initial = ty.constant(&mut self.random);
            variables
                .push(Variable { object: Object { address: Type::Pointer(space).value(name), ty, kind }, initial });
        }
        self.objects = variables.iter().map(|variable| variable.object.clone()).collect();
        self.objects.push(Object { address: Type::Pointer(2).value("@rows"), ty: rows(), kind: Kind::Constant });
        variables
    }

    fn functions(&mut self, record: &Type) -> String {
        let mut helpers = Vec::new();
        for _ in 0..self.random.u8(..4) {
            let params = (0..self.random.u8(..4)).map(|_| Type::any(&mut self.random)).collect();
            // A pointer could outlive its local.
            let result = Some(Type::any(&mut self.random)).filter(|ty| *ty != Type::Pointer(0)).unwrap_or(I32);
            let signature = Signature { name: self.name("@f"), params, result };
            let statements = self.random.u32(if self.style == Style::Flow { 1..3 } else { 2..8 });
            helpers.push((signature.name.clone(), self.function(&signature, statements, |_| {})));
            self.callees.push(signature);
        }
        let signature = Signature { name: "@work".into(), params: Vec::new(), result: I32 };
        let statements = self.random.u32(if self.style == Style::Flow { 2..4 } else { 15..45 });
        let mut code = self.function(&signature, statements, |generator| generator.inputs(record));
        for (name, text) in helpers.iter().rev() {
            if mentions(&code, name) {
                code += text;
            }
        }
        code
    }

    /// The first hash is the group's number.
    fn inputs(&mut self, record: &Type) {
        let pointer = Type::Pointer(0);
        for (function, ty) in [("@record", record.clone()), ("@words", words())] {
            let address = self.emit(&pointer, format_args!("call ptr {function}(i32 %hash)"));
            self.objects.push(Object { address, ty, kind: Kind::Buffer });
        }
        let ty = Type::Vector(4, I32.into());
        let address =
            self.emit(&Type::Pointer(2), format_args!("getelementptr {ty}, ptr addrspace(2) @rows, i32 %hash"));
        let row = self.emit(&ty, format_args!("load {ty}, {address}"));
        for index in 0..4 {
            let word = self.member(&row, index);
            self.keep(word);
        }
    }

    fn function(&mut self, signature: &Signature, statements: u32, prepare: impl FnOnce(&mut Self)) -> String {
        let result = Some(signature.result.clone());
        let is_in_memory = self.random.u8(..3) == 0;
        self.function = Function { result, is_in_memory, block: "entry".into(), ..Function::default() };
        self.function.pool = signature.params.iter().map(|ty| ty.value(self.name("%p"))).collect();
        let params = joined([I32.value("%hash")].iter().chain(&self.function.pool));
        let outer_objects = self.objects.len();
        self.declare_variable(I32.value("%hash"));
        prepare(self);
        self.locals();
        (0..statements).for_each(|_| self.statement());
        for number in 1..self.function.variables.len() {
            let value = self.read(number);
            self.observe(&value);
        }
        self.finish();
        self.objects.truncate(outer_objects);
        let Function { allocas, lines, .. } = &self.function;
        let body = [&allocas[..], lines].concat().join("\n");
        format!("define internal {{ i32, {} }} {}({params}) {{\nentry:\n{body}\n}}\n", signature.result, signature.name)
    }

    fn locals(&mut self) {
        for _ in 0..self.random.u8(..3) {
            let ty = self.object_type();
            let address = Type::Pointer(0).value(self.alloca(&ty));
            self.function.allocas.last_mut().unwrap().push_str(", align 32");
            let initial = ty.constant(&mut self.random);
            self.line(format_args!("store {initial}, {address}"));
            self.objects.push(Object { address, ty, kind: Kind::Private });
        }
        for _ in 0..self.random.u8(1..5) {
            let initial = Type::any(&mut self.random).constant(&mut self.random);
            self.declare_variable(initial);
        }
    }
}
