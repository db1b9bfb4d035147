//! Spells a legal shader as an LLVM 3.7 module, choosing the form of each handle for the DXIL version.

mod aggregate;
mod body;
pub(crate) mod debug;
mod flow;
mod handle;
mod variable;

use hashbrown::HashMap;

use crate::arena::{Arena, List};
use crate::diagnostic::Origin;
use crate::dxil::{self, Callee, Declarations, Denormals, Op, Program, ResourceVariable, ShaderFlags};
use crate::llvm::{self, Attachment, Attribute, FunctionId, Module, TypeId};
use crate::shader::{Legal, ResourceId, Shader, SlotId};

const TRIPLE: &str = "dxil-ms-dx";
/// Without native 16-bit types, the narrow ones take a word each.
const LAYOUT_OF_WORDS: &str = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64";

/// How the module relates to the input, which is what debug info is made from.
#[derive(Default)]
pub(crate) struct Trace {
    /// Each function that has a body, with its own origin.
    pub functions: Vec<(FunctionId, Origin)>,
    /// For each instruction of the module.
    pub origins: Vec<Origin>,
    /// The debug values that survived.
    pub values: Vec<TracedValue>,
}

pub(crate) struct TracedValue {
    pub variable: u32,
    pub value: llvm::Value,
}

/// What the functions of a module share.
struct Emitter<'a> {
    module: &'a mut Module,
    shader: &'a Shader,
    declarations: Declarations,
    /// By opcode, the latest operations with their overloads. Most calls repeat one.
    recent: [Option<(Op, TypeId, Callee)>; 16],
    variables: HashMap<SlotId, variable::Variable>,
    /// Equal tables are one global.
    tables: HashMap<llvm::ConstId, variable::Variable>,
    /// Empty outside libraries.
    resource_variables: Arena<ResourceId, Option<ResourceVariable>>,
    break_condition: Option<llvm::ConstId>,
    precise: Option<List<Attachment>>,
    trace: Option<&'a mut Trace>,
}

/// Gives the module's declared functions their bodies, and completes `program` and writes it into the module.
pub(crate) fn write(legal: Legal, module: &mut Module, program: &mut Program, trace: Option<&mut Trace>) {
    let Legal { shader, functions, resources } = legal;
    module.triple = module.symbol(TRIPLE);
    module.data_layout = module.symbol(if shader.native_16_bit { llvm::layout::DEFAULT } else { LAYOUT_OF_WORDS });
    program.flags.set(ShaderFlags::NATIVE_LOW_PRECISION, shader.native_16_bit);
    let (variables, tables, resource_variables, break_condition, precise) = Default::default();
    let declarations = Declarations::new(shader.native_16_bit);
    let mut emitter = Emitter {
        module,
        shader: &shader,
        declarations,
        recent: [None; _],
        variables,
        tables,
        resource_variables,
        break_condition,
        precise,
        trace,
    };
    if program.is_library() {
        // No name of our own may take the place of one that other libraries see.
        for name in shader.slots.items().iter().filter_map(|slot| slot.exported_as.as_ref()) {
            emitter.module.symbol(name);
        }
        emitter.declare_resource_variables(&resources, program);
    }
    for function in functions {
        body::write(&mut emitter, &function);
        if let Some(mode) = function.header.floats.denormals.filter(|_| shader.target.has_model(2)) {
            add_attribute(emitter.module, function.header.declaration, Denormals::ATTRIBUTE, mode.name());
        }
    }
    let name = emitter.module.md_string(env!("CARGO_PKG_NAME"));
    let producer = emitter.module.md_tuple(&[Some(name)]);
    emitter.module.add_named_metadata("llvm.ident", vec![producer]);
    dxil::complete(emitter.module, program, &mut emitter.declarations);
}

impl Emitter<'_> {
    #[inline]
    fn callee(&mut self, op: Op, overload: TypeId) -> Callee {
        let recent = &mut self.recent[op.code() as usize % 16];
        match *recent {
            Some((known, ty, callee)) if (known, ty) == (op, overload) => callee,
            _ => recent.insert((op, overload, self.declarations.function(self.module, op, overload))).2,
        }
    }

    /// `name`, or that with a number if something in the module has it. Only a library has names of the user's.
    fn unique_name(&mut self, name: &str) -> llvm::Symbol {
        let mut candidate = name.to_owned();
        while candidate.is_empty() || self.module.symbols.find(candidate.as_bytes()).is_some() {
            candidate = format!("{candidate}.{}", self.module.globals.len());
        }
        self.module.symbol(candidate)
    }
}

/// Gives a function the attribute `"key"="value"`.
fn add_attribute(module: &mut Module, function: FunctionId, key: &str, value: &str) {
    let mut attributes = module.attributes.get(module[function].attributes);
    let mut set = module[attributes.function].to_vec();
    set.push(Attribute::Text(module.symbol(key), module.symbol(value)));
    attributes.function = module.attributes.sets.intern(&set);
    module.functions[function].attributes = Some(module.attributes.interned.intern(attributes));
}

/// The attachment `!name !{i32 1}`.
fn flag(module: &mut Module, name: &str) -> List<Attachment> {
    let kind = module.symbol(name);
    let one = module.md_i32(1);
    let node = module.md_tuple(&[Some(one)]);
    module.attachments.add([Attachment { kind, node }])
}
