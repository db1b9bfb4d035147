//! Random compute shaders in WGSL, with their inputs. Threads share nothing but what they read between two barriers.
//!
//! Statements and expressions are numbered *parts*. Choices never depend on a part's text, so one can be left out and
//! the rest of the program stays the same.

mod expression;
mod flow;
#[rustfmt::skip]
mod forms;
mod model;
mod statement;
mod types;

use dixel_testing::interpreter::Resources;
use fastrand::Rng;

use crate::common::{self, Style, compare_words, joined, mentions, one_of};
use types::{Scalar, Type, U32};

const THREADS: usize = 16;

/// The registers of bindings 0 to 3: a uniform buffer, a read-only one and two writable ones.
const REGISTERS: [&str; 4] = ["b0", "t1", "u2", "u3"];

pub struct Program {
    shader: String,
    profile: String,
    group_size: usize,
    /// What each binding holds at first.
    buffers: [Vec<u8>; 4],
    parts: Vec<u32>,
}

/// A variable, or a value with a name.
#[derive(Clone)]
struct Object {
    text: String,
    ty: Type,
    is_writable: bool,
    /// Whether an index into it may be out of range.
    is_clamped: bool,
    is_local: bool,
}

impl Object {
    /// A `let`, a parameter or a loop's counter.
    fn value(text: impl Into<String>, ty: Type) -> Self {
        Self { text: text.into(), ty, is_writable: false, is_clamped: true, is_local: true }
    }

    fn variable(text: impl Into<String>, ty: Type) -> Self {
        Self { is_writable: true, ..Self::value(text, ty) }
    }

    fn at_module_scope(self) -> Self {
        Self { is_local: false, ..self }
    }

    /// For what is, or may be, in a buffer. There the result of an index out of range is left open.
    fn in_buffer(self) -> Self {
        Self { is_clamped: false, ..self.at_module_scope() }
    }
}

/// Something at module scope, which the shader has only if it mentions its name.
struct Declaration {
    name: String,
    text: String,
}

#[derive(Clone)]
struct Signature {
    name: String,
    params: Vec<Type>,
    pointee: Option<Type>,
    result: Type,
}

#[derive(Clone)]
enum Exit {
    Break,
    Continue,
    Return(Type),
}

#[derive(Default)]
struct Generator {
    random: Rng,
    style: Style,
    omitted: Vec<u32>,
    parts: Vec<u32>,
    next_part: u32,
    next_name: u32,
    /// The numbers and the composite types in use. They are few, so that values meet.
    scalars: Vec<Scalar>,
    composites: Vec<Type>,
    /// Declarations at module scope, each after those that it uses.
    declarations: Vec<Declaration>,
    callees: Vec<Signature>,
    objects: Vec<Object>,
    /// Counters, and values that a branch has tested.
    favourites: Vec<String>,
    exits: Vec<Exit>,
    depth: u32,
}

impl common::Program for Program {
    const ENDING: &str = "wgsl";

    fn new(seed: u64, style: Style, omitted: &[u32]) -> Self {
        let random = Rng::with_seed(seed);
        let mut generator = Generator { random, style, omitted: omitted.into(), ..Generator::default() };
        generator.choose_types();
        let lanes = generator.one_of(&[1, 1, 4]);
        let buffers = generator.buffers();
        let shared = generator.variables(lanes);
        // Only a helper returns early.
        let helpers = generator.random.u8(if style == Style::Flow { 1..3 } else { 0..3 });
        (0..helpers).for_each(|_| generator.helper());
        let mut shader = generator.entry_point(lanes, &shared);
        for Declaration { name, text } in generator.declarations.iter().rev() {
            if mentions(&shader, name) {
                shader.insert_str(0, text);
            }
        }
        let has = |scalar| generator.scalars.contains(&scalar);
        for (scalar, extension) in [(Scalar::F16, "f16"), (Scalar::F64, "wgpu_f64")] {
            if has(scalar) {
                shader.insert_str(0, &format!("enable {extension};\n"));
            }
        }
        let has_halves = has(Scalar::F16);
        let profile = format!("cs_6_{}", generator.one_of(&[0, 2, 3, 4, 6, 8, 9, 9][has_halves.into()..]));
        Self { shader: indented(&shader), group_size: lanes, buffers, parts: generator.parts, profile }
    }

    fn shader(&self) -> &str {
        &self.shader
    }

    fn parts(&self) -> &[u32] {
        &self.parts
    }

    fn profile(&self) -> Option<&str> {
        Some(&self.profile)
    }

    fn groups(&self) -> u32 {
        (THREADS / self.group_size) as u32
    }

    fn inputs(&self) -> Resources {
        let bound = REGISTERS.iter().zip(self.buffers.clone());
        bound.map(|(register, bytes)| (register.parse().unwrap(), bytes.into())).collect()
    }

    fn compare(&self, results: &Resources) -> Result<(), String> {
        for outcome in model::run(&self.shader, self.group_size, &self.buffers) {
            let register = REGISTERS[outcome.binding];
            let found = outcome.normalised(&results[&register.parse()?].bytes);
            compare_words(register, &found, &outcome.expected(&self.buffers[outcome.binding]))?;
        }
        Ok(())
    }

    fn described(&self) -> serde_json::Value {
        serde_json::json!({
            "shader": self.shader,
            "profile": self.profile,
            "groups": self.groups(),
            "buffers": self.buffers,
            "parts": self.parts,
        })
    }
}

fn indented(code: &str) -> String {
    let mut depth = 0;
    let indent = |line: &str| {
        depth -= usize::from(line.starts_with('}'));
        let text = "  ".repeat(depth) + line + "\n";
        depth += usize::from(line.ends_with('{'));
        text
    };
    code.lines().map(indent).collect()
}

impl Generator {
    fn one_of<T: Clone>(&mut self, choices: &[T]) -> T {
        one_of(&mut self.random, choices)
    }

    fn name(&mut self, prefix: &str) -> String {
        self.next_name += 1;
        format!("{prefix}{}", self.next_name)
    }

    /// What `write` gives, unless that part is left out.
    fn part(&mut self, write: impl FnOnce(&mut Self) -> String) -> Option<String> {
        let number = self.next_part;
        let listed = self.parts.len();
        self.next_part += 1;
        self.parts.push(number);
        let text = Some(write(self)).filter(|_| !self.omitted.contains(&number));
        if text.is_none() {
            self.parts.truncate(listed);
        }
        text
    }

    fn choose_types(&mut self) {
        self.scalars = vec![Scalar::I32, Scalar::U32, Scalar::U32, Scalar::F32];
        for rare in [&[Scalar::I64, Scalar::U64][..], &[Scalar::F16], &[Scalar::F64]] {
            if self.random.u8(..4) == 0 {
                self.scalars.extend(rare);
            }
        }
        for scalar in self.scalars.clone().into_iter().chain([Scalar::Bool]) {
            let name = format!("same_{scalar}");
            let text = format!("fn {name}(x: {scalar}) -> {scalar} {{ return x; }}\n");
            if self.declarations.iter().all(|declared| declared.name != name) {
                self.declarations.push(Declaration { name, text });
            }
        }
        self.composites = (0..5).map(|_| self.data_type(2, true)).collect();
    }

    fn any_type(&mut self) -> Type {
        match self.random.u8(..10) {
            0 => types::BOOL,
            1..6 => Type::Scalar(self.one_of(&self.scalars.clone())),
            _ => self.one_of(&self.composites.clone()),
        }
    }

    fn data_type(&mut self, depth: u32, has_booleans: bool) -> Type {
        let is_boolean = has_booleans && self.random.u8(..10) == 0;
        let scalar = if is_boolean { Scalar::Bool } else { self.one_of(&self.scalars.clone()) };
        let len = self.random.usize(2..5);
        let rows = self.random.usize(2..4);
        match self.random.u8(if depth > 0 { 1..9 } else { 0..3 }) {
            0 | 1 => Type::Scalar(scalar),
            // naga's HLSL loses stores to a struct's matrix of two rows.
            3 if scalar.is_float() && scalar != Scalar::F64 => Type::Matrix(len, rows + usize::from(depth < 2), scalar),
            2 | 3 => Type::Vector(len, scalar),
            4 | 5 => Type::Array(self.one_of(&[1, 2, 3, 4, 4, 5, 8, 9]), Type::Scalar(scalar).into()),
            6 => Type::Array(rows, self.data_type(depth - 1, has_booleans).into()),
            _ => {
                let members = (0..rows).map(|_| self.data_type(depth - 1, has_booleans)).collect();
                self.structure(members)
            }
        }
    }

    fn structure(&mut self, members: Vec<Type>) -> Type {
        let name = self.name("S");
        let fields = members.iter().enumerate().map(|(at, ty)| format!("m{at}: {ty}"));
        let text = format!("struct {name} {{ {} }}\n", joined(fields));
        self.declarations.push(Declaration { name: name.clone(), text });
        Type::Struct(name, members)
    }

    /// A struct for memory that takes atomics.
    fn record(&mut self, has_booleans: bool) -> Type {
        let mut members: Vec<_> = (0..self.random.u8(1..4)).map(|_| self.data_type(1, has_booleans)).collect();
        let atomic = Type::Atomic(self.one_of(&[Scalar::I32, Scalar::U32]));
        members.extend(self.one_of(&[None, Some(atomic.clone()), Some(Type::Array(2, atomic.into()))]));
        self.random.shuffle(&mut members);
        self.structure(members)
    }

    fn declare_global(&mut self, prefix: &str, name: &str, rest: impl std::fmt::Display) {
        self.declarations.push(Declaration { name: name.into(), text: format!("{prefix} {name}: {rest};\n") });
    }

    fn buffers(&mut self) -> [Vec<u8>; 4] {
        let mut members: Vec<_> = (0..3).map(|_| self.data_type(0, false)).collect();
        members.retain(|member| member.align() <= 16);
        members.push(Type::Array(3, Type::Vector(4, self.one_of(&[Scalar::U32, Scalar::F32])).into()));
        members.push(Type::Matrix(self.random.usize(2..5), self.random.usize(2..5), Scalar::F32));
        let constants = self.structure(members);
        let members = vec![Type::Vector(4, Scalar::U32), Type::Scalar(Scalar::I32), self.data_type(2, false)];
        let input = self.structure(members);
        let record = self.record(false);
        self.declare_global("@group(0) @binding(0) var<uniform>", "constants", &constants);
        self.declare_global("@group(0) @binding(1) var<storage>", "inputs", format!("array<{input}>"));
        self.declare_global("@group(0) @binding(2) var<storage, read_write>", "records", format!("array<{record}>"));
        self.declare_global("@group(0) @binding(3) var<storage, read_write>", "hashes", "array<u32>");
        self.objects.extend([
            Object::value("constants", constants.clone()).in_buffer(),
            Object::value("inputs[id]", input.clone()).in_buffer(),
            Object::variable("records[id]", record.clone()).in_buffer(),
        ]);
        let for_each_thread = |ty: Type| Type::Array(THREADS, ty.into());
        [constants, for_each_thread(input), for_each_thread(record), for_each_thread(U32)]
            .map(|ty| ty.random_bytes(&mut self.random))
    }

    /// Declares the private variables and the workgroup's, and gives the type of a thread's share of that.
    fn variables(&mut self, lanes: usize) -> Type {
        self.declare_global("var<private>", "id", U32);
        self.declare_global("var<private>", "hash", U32);
        let text = "fn see(word: u32) { hash = hash * 16777619u + word; }\n".into();
        self.declarations.push(Declaration { name: "see".into(), text });
        let shared = self.record(true);
        self.declare_global("var<workgroup>", "group", Type::Array(lanes, shared.clone().into()));
        let share = if lanes == 1 { "group[0]".into() } else { format!("group[id % {lanes}]") };
        self.objects.push(Object::variable(share, shared.clone()).at_module_scope());
        for ty in [U32, self.any_type(), self.one_of(&self.composites.clone())] {
            let name = self.name("own");
            let initial = if self.random.bool() { format!(" = {}", self.literal(&ty)) } else { String::new() };
            self.declare_global("var<private>", &name, format!("{ty}{initial}"));
            self.objects.push(Object::variable(name, ty).at_module_scope());
        }
        self.objects.push(Object::value("hash", U32).at_module_scope());
        shared
    }

    /// The value of every thread's input, which also makes sure that there is a vector to loop over.
    fn prologue(&mut self) -> String {
        self.objects.push(Object::value("input", Type::Vector(4, Scalar::U32)));
        "let input = inputs[id].m0;\n".into()
    }

    fn helper(&mut self) {
        let params: Vec<_> = (0..self.random.u8(..3)).map(|_| self.any_type()).collect();
        let pointee = self.random.bool().then(|| self.any_type());
        let signature = Signature { name: self.name("f_"), params, pointee, result: self.any_type() };
        let globals = self.objects.len();
        let prologue = self.prologue();
        let mut params = Vec::new();
        for ty in &signature.params {
            let name = self.name("a");
            params.push(format!("{name}: {ty}"));
            self.objects.push(Object::value(name, ty.clone()));
        }
        if let Some(ty) = &signature.pointee {
            params.push(format!("target_: ptr<function, {ty}>"));
            self.objects.push(Object::variable("(*target_)", ty.clone()));
        }
        let Signature { name, result, .. } = &signature;
        // One level down, so that loops around calls around loops stay short.
        self.depth = 1;
        self.exits = vec![Exit::Return(result.clone())];
        let statements = self.random.u32(if self.style == Style::Flow { 1..3 } else { 2..6 });
        let body = self.block(statements);
        let last = self.expression(result, 2);
        let text = format!("fn {name}({}) -> {result} {{\n{prologue}{body}return {last};\n}}\n", joined(params));
        self.depth = 0;
        self.exits.clear();
        self.objects.truncate(globals);
        self.declarations.push(Declaration { name: name.clone(), text });
        self.callees.push(signature);
    }

    fn entry_point(&mut self, lanes: usize, shared: &Type) -> String {
        let globals = self.objects.clone();
        let mut body = self.prologue();
        if self.style == Style::Flow {
            body += "see(input.x + id * 2654435761u);\n";
            body += &self.call();
        }
        for _ in 0..self.random.u8(1..3) {
            let statements = self.random.u32(if self.style == Style::Flow { 1..3 } else { 4..10 });
            body += &format!("{{\n{}}}\n", self.block(statements));
            let seen = self.observe(&format!("group[(id + 1) % {lanes}]"), shared, 3);
            body += &self.part(|_| format!("workgroupBarrier();\n{seen}workgroupBarrier();\n")).unwrap_or_default();
        }
        for object in globals.iter().filter(|object| object.text.starts_with("own")) {
            body += &self.observe(&object.text, &object.ty, 4);
        }
        format!(
            "@compute @workgroup_size({lanes})\nfn main(@builtin(global_invocation_id) thread: vec3<u32>) {{\n\
             id = thread.x;\n{body}hashes[id] = hash;\n}}\n"
        )
    }
}
