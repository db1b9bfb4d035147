//! What the functions of a module share while they are spelt.

use hashbrown::HashMap;

use super::declare::Border;
use super::trace::Trace;
use crate::arena::{Arena, List};
use crate::dxil::{Callee, Declarations, Op};
use crate::llvm::{Attachment, ConstId, Module, Symbol, TypeId};
use crate::shader::{ResourceId, Shader, SlotId};

pub(super) struct Emitter<'a> {
    pub module: &'a mut Module,
    pub shader: &'a Shader,
    pub border: Border,
    pub declarations: Declarations,
    /// By opcode, the latest operations with their overloads. Most calls repeat one.
    recent: [Option<(Op, TypeId, Callee)>; 16],
    /// The address of each slot that is a global.
    pub variables: HashMap<SlotId, ConstId>,
    /// The address of each constant table, by its content.
    pub tables: HashMap<ConstId, ConstId>,
    /// The address of each resource's variable. Empty outside libraries.
    pub resource_variables: Arena<ResourceId, Option<ConstId>>,
    /// The address of `dx.break.cond`, once it is needed.
    pub break_condition: Option<ConstId>,
    /// The attachment `dx.precise`, once it is needed.
    pub precise: Option<List<Attachment>>,
    pub trace: Option<&'a mut Trace>,
}

impl<'a> Emitter<'a> {
    pub(super) fn new(
        module: &'a mut Module,
        shader: &'a Shader,
        border: Border,
        declarations: Declarations,
        trace: Option<&'a mut Trace>,
    ) -> Self {
        Self {
            module,
            shader,
            border,
            declarations,
            recent: [None; _],
            variables: HashMap::new(),
            tables: HashMap::new(),
            resource_variables: Arena::default(),
            break_condition: None,
            precise: None,
            trace,
        }
    }

    #[inline]
    pub(super) fn callee(&mut self, op: Op, overload: TypeId) -> Callee {
        let recent = &mut self.recent[op.code() as usize % self.recent.len()];
        match *recent {
            Some((known, ty, callee)) if (known, ty) == (op, overload) => callee,
            _ => {
                let callee = self.declarations.function(self.module, op, overload);
                *recent = Some((op, overload, callee));
                callee
            }
        }
    }

    /// `name`, or that with a number if something in the module has it. Only a library has names of the user's.
    pub(super) fn unique_name(&mut self, name: &str) -> Symbol {
        let mut candidate = name.to_owned();
        while candidate.is_empty() || self.module.symbols.find(candidate.as_bytes()).is_some() {
            candidate = format!("{candidate}.{}", self.module.globals.len());
        }
        self.module.symbol(candidate)
    }
}

/// The attachment `!name !{i32 1}`.
pub(super) fn flag(module: &mut Module, name: &str) -> List<Attachment> {
    let kind = module.symbol(name);
    let one = module.md_i32(1);
    let node = module.md_tuple(&[Some(one)]);
    module.attachments.add([Attachment { kind, node }])
}
