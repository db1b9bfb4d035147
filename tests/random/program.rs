//! A whole program, twice: as a compute shader, and for `lli`, which prints what each of the shader's threads writes.

use fastrand::Rng;

use crate::flow::Signature;
use crate::generator::{Function, Generator};
use crate::memory::{Kind, Object};
use crate::types::{GROUP_SHARED, I32, Type, Value, joined};

/// Each group has one thread, and one row of the constant buffer as its input.
const GROUPS: u32 = 8;

/// Those of Clang 21, 22 and 23.
const LAYOUTS: [(&str, &str); 3] = [("", ""), ("", "-v48:16:16-v96:32:32-v192:64:64"), ("-ve", "")];

pub struct Program {
    /// It reads `b0`, works in the zeroed buffers `u1` and `u2`, and writes a word for each group to `u0`.
    pub shader: String,
    pub host: String,
    pub constants: Vec<u32>,
    pub statements: Vec<u32>,
}

struct Variable {
    object: Object,
    initial: Value,
}

impl Program {
    pub fn new(seed: u64, omitted: &[u32]) -> Self {
        let mut generator = Generator { random: Rng::with_seed(seed), omitted: omitted.into(), ..Generator::default() };
        let random = &mut generator.random;
        let constants: Vec<u32> = (0..4 * GROUPS).map(|_| random.u32(..) >> (random.u32(..4) / 3 * 27)).collect();
        let wide_number = |random: &mut Rng| [Type::Int, Type::Float][random.usize(..2)](32 << random.u32(..2));
        let record = Type::Struct((0..3).map(|_| Type::data(random, 1, wide_number)).collect());
        let mut variables = generator.variables();
        let code = generator.functions(&record);
        variables.retain(|variable| mentions(&code, &variable.object.address.text));
        let shader = shader(&mut generator.random, &record, &variables, &code);
        Self {
            shader,
            host: host(&record, &variables, &constants) + &code,
            constants,
            statements: generator.statements,
        }
    }
}

pub fn mentions(code: &str, name: &str) -> bool {
    code.match_indices(name).any(|(at, _)| !code[at + name.len()..].starts_with(|next: char| next.is_ascii_digit()))
}

fn words() -> Type {
    Type::Array(8, I32.into())
}

fn rows() -> Type {
    Type::Array(GROUPS, Type::Vector(4, I32.into()).into())
}

/// Defines the variables, and gives the stores that set those for which `needs_store` holds.
fn definitions(variables: &[Variable], needs_store: fn(Kind) -> bool) -> (String, String) {
    let mut definitions = String::new();
    let mut stores = String::new();
    for Variable { object: Object { address, ty, kind }, initial } in variables {
        let definition = match kind {
            Kind::Shared => format!("addrspace(3) global {ty} undef"),
            Kind::Constant => format!("constant {initial}"),
            _ => format!("global {initial}"),
        };
        definitions += &format!("{} = internal {definition}, align 32\n", address.text);
        if needs_store(*kind) {
            stores += &format!("  store {initial}, {address}\n");
        }
    }
    (definitions, stores)
}

fn shader(random: &mut Rng, record: &Type, variables: &[Variable], code: &str) -> String {
    let (definitions, stores) = definitions(variables, |kind| kind == Kind::Shared);
    let model = random.choice([0, 0, 5, 6, 8]).unwrap();
    let (early, late) = random.choice(LAYOUTS).unwrap();
    let model = if code.contains("half") || definitions.contains("half") { model.max(2) } else { model };
    let flags = if model >= 2 && random.bool() { "!2" } else { "" };
    let buffer = |element: &dyn std::fmt::Display| format!("target(\"dx.RawBuffer\", {element}, 1, 0)");
    let rows = rows();
    let out = buffer(&"i32");
    let records = buffer(record);
    let bytes = buffer(&"i8");
    let constants = "target(\"dx.CBuffer\", %Constants)";
    format!(
        r#"target datalayout = "e-m:e{early}-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64{late}"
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
  %offset = mul i32 %id, 32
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
    let (definitions, stores) = definitions(variables, |kind| kind != Kind::Constant);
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
            let (name, ty) =
                if number < 2 { (format!("@anchor{space}"), words()) } else { (self.name("@g"), self.object_type()) };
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
            let statements = self.random.u32(2..8);
            helpers.push((signature.name.clone(), self.function(&signature, statements, |_| {})));
            self.callees.push(signature);
        }
        let signature = Signature { name: "@work".into(), params: Vec::new(), result: I32 };
        let statements = self.random.u32(15..45);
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
