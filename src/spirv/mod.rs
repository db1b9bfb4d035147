//! SPIR-V's binary form, versions 1.0 to 1.6: words to a checked and indexed module. It knows nothing of DXIL.
//!
//! The words are kept as they are. One pass over them notes where each id is defined, parses the types, and gathers the
//! decorations, the blocks and what each function uses. An instruction is decoded when someone asks for it, and whoever
//! does so checks its operands.

mod decorations;
mod instruction;
mod lines;
mod read;
mod types;
mod uses;

use std::ops::{Index, Range};

pub(crate) use decorations::{Decorations, Flags};
use hashbrown::HashMap;
pub(crate) use instruction::Instruction;
pub(crate) use lines::Sources;
pub(crate) use read::is_terminator;
pub(crate) use spirv_grammar::{self as grammar, Op as Opcode};
pub(crate) use types::{Image, Type, TypeId};
pub(crate) use uses::Use;

use self::grammar::{Capability, ExecutionModel, StorageClass};
use crate::arena::{Arena, Pool};
use crate::diagnostic::table::BadSpirV;
use crate::diagnostic::{Diagnostic, Origin, Result};

/// An id, as the module spells it. 0 is none.
pub(crate) type Id = u32;

/// The `block` of a definition outside all functions.
pub(crate) const GLOBAL: u32 = u32::MAX;

/// What is known of an id.
#[derive(Clone, Copy)]
pub(crate) struct Definition {
    /// `Nop` if only names or decorations mention the id.
    pub op: Opcode,
    /// The word at which its instruction starts.
    pub at: u32,
    /// Among all blocks of the module.
    pub block: u32,
    /// The position of a type or a function in its list. For a pointer, the id of the variable that it plainly leads into.
    index: u32,
    /// The word at which its `OpName` starts, or 0.
    name: u32,
    decorations: u32,
    /// Of a variable: how many instructions may write it, and the constant that the last one stores in all of it.
    writes: u32,
    stored: Id,
    /// Of a variable: whether any instruction may read it.
    is_read: bool,
}

pub(crate) struct Function {
    /// The word at which its `OpFunction` starts.
    pub at: u32,
    pub blocks: Range<u32>,
    uses: Range<usize>,
    instructions: u32,
}

/// The words at which a block's parts start.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub label: u32,
    /// Of its `OpLoopMerge` or `OpSelectionMerge`.
    pub merge: Option<u32>,
    pub terminator: u32,
}

pub(crate) struct EntryPoint {
    pub model: ExecutionModel,
    pub function: Id,
    pub name: String,
    pub at: u32,
    /// The words that list its variables.
    interface: Range<usize>,
}

/// An `OpVariable`.
#[derive(Clone, Copy)]
pub(crate) struct Variable {
    pub id: Id,
    pub origin: Origin,
    pub class: StorageClass,
    pub pointer: TypeId,
    pub pointee: TypeId,
    pub initializer: Option<Id>,
}

/// A set of extended instructions.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum InstructionSet {
    Glsl,
    TrinaryMinMax,
    DebugInfo,
    /// Its instructions may be left out.
    NonSemantic,
    Unknown,
}

#[derive(Default)]
pub(crate) struct Module {
    words: Vec<u32>,
    /// For each id, its place in `definitions`, whose first stands for all that are unknown.
    numbers: Vec<u32>,
    definitions: Vec<Definition>,
    /// The first has none.
    decorations: Vec<Decorations>,
    /// The decorations of a struct's members.
    members: HashMap<(Id, u32), u32>,
    /// Each comes after its parts.
    pub types: Arena<TypeId, (Id, Type)>,
    fields: Pool<TypeId>,
    /// Each with the word at which it is declared.
    pub capabilities: Vec<(Capability, u32)>,
    sets: Vec<InstructionSet>,
    /// Whether one of those is the non-semantic debug info.
    pub has_debug_info: bool,
    pub entry_points: Vec<EntryPoint>,
    /// A function and the word of one of its execution modes, sorted.
    modes: Vec<(Id, u32)>,
    /// Those outside functions.
    pub variables: Vec<Id>,
    /// The scalars that a pipeline can set.
    pub specialization_constants: Vec<Id>,
    /// The constant that is the built-in `WorkgroupSize`.
    pub workgroup_size: Option<Id>,
    /// The flags that any decoration has.
    pub all_flags: Flags,
    pub functions: Vec<Function>,
    pub blocks: Vec<Block>,
    uses: Vec<Use>,
}

/// The origin of an instruction is the word at which it starts.
pub(crate) fn origin(word: u32) -> Origin {
    Origin(word)
}

#[cold]
pub(crate) fn malformed(reason: impl ToString) -> Diagnostic {
    BadSpirV { reason: reason.to_string() }.into()
}

impl Module {
    /// A small number for each id, below [`Self::numbers`].
    #[inline]
    pub(crate) fn number(&self, id: Id) -> usize {
        self.numbers.get(id as usize).map_or(0, |&number| number as usize)
    }

    pub(crate) fn numbers(&self) -> usize {
        self.definitions.len()
    }

    #[inline]
    pub(crate) fn definition(&self, id: Id) -> &Definition {
        &self.definitions[self.number(id)]
    }

    /// The definition of an id that must be made by `op`.
    pub(crate) fn defined_by(&self, id: Id, op: Opcode) -> Result<&Definition> {
        let definition = self.definition(id);
        if definition.op == op { Ok(definition) } else { Err(malformed(format_args!("%{id} is no `Op{op:?}`"))) }
    }

    pub(crate) fn function(&self, id: Id) -> Result<&Function> {
        Ok(&self.functions[self.defined_by(id, Opcode::Function)?.index as usize])
    }

    pub(crate) fn instruction_set(&self, id: Id) -> Result<InstructionSet> {
        Ok(self.sets[self.defined_by(id, Opcode::ExtInstImport)?.index as usize])
    }

    pub(crate) fn variable(&self, id: Id) -> Result<Variable> {
        let instruction = self.instruction(self.defined_by(id, Opcode::Variable)?.at);
        let origin = origin(instruction.at);
        let Type::Pointer { class, pointee } = self[instruction.ty] else {
            return Err(malformed("the type of a variable is no pointer").or_at(origin));
        };
        let initializer = instruction.operands.get(1).copied();
        Ok(Variable { id, origin, class, pointer: instruction.ty, pointee, initializer })
    }

    /// The variables that an entry point lists.
    pub(crate) fn interface(&self, entry: &EntryPoint) -> &[Id] {
        &self.words[entry.interface.clone()]
    }

    pub(crate) fn execution_modes(&self, entry: &EntryPoint) -> impl Iterator<Item = Instruction<'_>> {
        let first = self.modes.partition_point(|&(function, _)| function < entry.function);
        let function = entry.function;
        self.modes[first..]
            .iter()
            .take_while(move |&&(owner, _)| owner == function)
            .map(|&(_, at)| self.instruction(at))
    }

    pub(crate) fn has_capability(&self, wanted: Capability) -> bool {
        self.capabilities.iter().any(|&(capability, _)| capability == wanted)
    }

    /// Empty if it has none.
    pub(crate) fn name(&self, id: Id) -> String {
        self.text_at(self.definition(id).name, 1)
    }

    /// The string that starts at an operand of the instruction at the word `at`; empty if that is 0.
    fn text_at(&self, at: u32, operand: usize) -> String {
        if at == 0 { String::new() } else { self.instruction(at).text(operand) }
    }
}

impl Index<TypeId> for Module {
    type Output = Type;

    #[inline]
    fn index(&self, ty: TypeId) -> &Type {
        &self.types[ty].1
    }
}
