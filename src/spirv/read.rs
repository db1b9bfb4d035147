//! The one pass over a module's words.

use super::grammar::{self, BuiltIn, Capability, ExecutionModel};
use super::{
    Block, Decorations, Definition, EntryPoint, Function, GLOBAL, Id, Instruction, InstructionSet, Module, Opcode,
    Type, malformed, origin,
};
use crate::diagnostic::{Fixed, Result};

pub(super) const HEADER_WORDS: u32 = 5;
const LATEST_MINOR: u8 = 6;

const UNKNOWN: Definition = Definition {
    op: Opcode::Nop,
    at: 0,
    block: GLOBAL,
    index: 0,
    name: 0,
    decorations: 0,
    writes: 0,
    stored: 0,
    is_read: false,
};

/// Where in a function the reader is.
#[derive(Clone, Copy, PartialEq)]
enum State {
    Outside,
    /// After `OpFunction` or a terminator.
    BetweenBlocks,
    InBlock,
}

impl Module {
    /// An error is placed at an origin.
    pub(crate) fn read(bytes: &[u8]) -> Result<Self> {
        let words = words_of(bytes)?;
        let &[_, version, _, bound, _, ..] = &words[..] else { return Err(malformed("the header is cut off")) };
        let [_, minor, major, _] = version.to_le_bytes();
        if major != 1 || minor > LATEST_MINOR {
            return Err(malformed(format_args!("version {major}.{minor} is not among 1.0 to 1.{LATEST_MINOR}")));
        }
        Fixed::SPIRV_IDS.check(bound as usize)?;
        let mut module = Self {
            numbers: vec![0; bound as usize],
            definitions: Vec::with_capacity(words.len().min(bound as usize) + 1),
            decorations: Vec::with_capacity(32),
            blocks: Vec::with_capacity(16),
            uses: Vec::with_capacity(32),
            variables: Vec::with_capacity(16),
            ..Self::default()
        };
        module.definitions.push(UNKNOWN);
        module.decorations.push(Decorations::default());
        module.types.items_mut().reserve(32);
        module.types.push((0, Type::Void));
        let mut state = State::Outside;
        let mut at = HEADER_WORDS;
        while (at as usize) < words.len() {
            let add = |inst: Instruction| module.add(&inst, &mut state).map(|()| inst.end);
            at = Instruction::read(&words, at).and_then(add).map_err(|error| error.or_at(origin(at)))?;
        }
        if state != State::Outside {
            return Err(malformed("the module ends inside a function").or_at(origin(at)));
        }
        module.words = words;
        module.has_debug_info = module.sets.contains(&InstructionSet::DebugInfo);
        module.modes.sort_unstable();
        module.all_flags = module.decorations.iter().map(|decorations| decorations.flags).collect();
        Ok(module)
    }

    /// The entry of an id, which is made if this is its first mention.
    #[inline]
    pub(super) fn mention(&mut self, id: Id) -> Result<&mut Definition> {
        let number = self.numbers.get_mut(id as usize).filter(|_| id != 0);
        let number = number.ok_or_else(|| malformed(format_args!("%{id} is outside the header's bound")))?;
        if *number == 0 {
            *number = self.definitions.len() as u32;
            self.definitions.push(UNKNOWN);
        }
        Ok(&mut self.definitions[*number as usize])
    }

    #[inline]
    fn define(&mut self, inst: &Instruction, id: Id, block: u32, index: usize) -> Result<()> {
        let definition = self.mention(id)?;
        if definition.at != 0 {
            return Err(malformed(format_args!("%{id} is defined twice")));
        }
        *definition = Definition { op: inst.op, at: inst.at, block, index: index as u32, ..*definition };
        Ok(())
    }

    /// Defines the result of an instruction whose first operand is a type, and gives the instruction without those two.
    ///
    /// Annotations aside, only an instruction with a result starts with a type. So no table of operands is needed.
    #[inline]
    fn define_result<'a>(&mut self, inst: &Instruction<'a>, block: u32) -> Result<Instruction<'a>> {
        let [ty, result, ref operands @ ..] = *inst.operands else { return Ok(*inst) };
        let Some(ty) = self.as_type(ty) else { return Ok(*inst) };
        let index = match inst.op {
            Opcode::Function => self.functions.len(),
            Opcode::Variable => result as usize,
            _ => 0,
        };
        self.define(inst, result, block, index)?;
        Ok(Instruction { ty, result, operands, ..*inst })
    }

    #[inline]
    fn add(&mut self, inst: &Instruction, state: &mut State) -> Result<()> {
        match (*state, inst.op) {
            (_, Opcode::Line | Opcode::NoLine | Opcode::Nop) => {}
            (State::Outside, Opcode::Function) => {
                self.define_result(inst, GLOBAL)?;
                let block = self.blocks.len() as u32;
                let uses = self.uses.len()..self.uses.len();
                self.functions.push(Function { at: inst.at, blocks: block..block, uses, instructions: 0 });
                *state = State::BetweenBlocks;
            }
            (State::Outside, _) => self.add_global(inst)?,
            (State::BetweenBlocks, Opcode::FunctionParameter | Opcode::ExtInst) => {
                self.define_result(inst, self.blocks.len() as u32)?;
            }
            (State::BetweenBlocks, Opcode::Label) => {
                self.define(inst, inst.word(0)?, self.blocks.len() as u32, 0)?;
                self.blocks.push(Block { label: inst.at, merge: None, terminator: 0 });
                *state = State::InBlock;
            }
            (State::BetweenBlocks, Opcode::FunctionEnd) => {
                if let Some(function) = self.functions.last_mut() {
                    function.blocks.end = self.blocks.len() as u32;
                    function.uses.end = self.uses.len();
                }
                *state = State::Outside;
            }
            (State::BetweenBlocks, op) => return Err(malformed(format_args!("`Op{op:?}` stands outside a block"))),
            (State::InBlock, Opcode::Label | Opcode::Function | Opcode::FunctionEnd) => {
                return Err(malformed("a block has no terminator"));
            }
            (State::InBlock, _) => self.add_to_block(inst, state)?,
        }
        Ok(())
    }

    #[inline]
    fn add_to_block(&mut self, inst: &Instruction, state: &mut State) -> Result<()> {
        use Opcode::*;
        if inst.op.is_type() || inst.op.is_constant() || inst.op == ExtInstImport {
            return Err(malformed(format_args!("`Op{:?}` stands inside a function", inst.op)));
        }
        let position = self.blocks.len() - 1;
        let inst = self.define_result(inst, position as u32)?;
        self.note_uses(&inst);
        self.functions.last_mut().into_iter().for_each(|function| function.instructions += 1);
        let block = &mut self.blocks[position];
        match inst.op {
            LoopMerge | SelectionMerge => block.merge = Some(inst.at),
            op if is_terminator(op) => {
                block.terminator = inst.at;
                *state = State::BetweenBlocks;
            }
            _ => {}
        }
        Ok(())
    }

    fn add_global(&mut self, inst: &Instruction) -> Result<()> {
        match inst.op {
            Opcode::Name => self.mention(inst.word(0)?)?.name = inst.at,
            Opcode::MemberName => self.decorations_mut(inst.word(0)?, Some(inst.word(1)?))?.name = inst.at,
            Opcode::Capability => self.add_capability(inst)?,
            Opcode::ExtInstImport => {
                self.define(inst, inst.word(0)?, GLOBAL, self.sets.len())?;
                self.sets.push(instruction_set(&inst.text(1)));
            }
            Opcode::String | Opcode::DecorationGroup => self.define(inst, inst.word(0)?, GLOBAL, 0)?,
            Opcode::EntryPoint => self.entry_points.push(EntryPoint {
                model: inst.code(0, ExecutionModel::from_u32)?,
                function: inst.word(1)?,
                name: inst.text(2),
                at: inst.at,
                interface: inst.at as usize + 3 + inst.text_words(2)..inst.end as usize,
            }),
            Opcode::ExecutionMode | Opcode::ExecutionModeId => self.modes.push((inst.word(0)?, inst.at)),
            Opcode::Source | Opcode::SourceContinued | Opcode::SourceExtension | Opcode::ModuleProcessed => {}
            Opcode::Extension | Opcode::MemoryModel | Opcode::DecorateId | Opcode::MemberDecorateIdEXT => {}
            Opcode::Label | Opcode::FunctionEnd => return Err(malformed("a part of a function stands outside one")),
            op if op.is_annotation() => self.add_annotation(inst)?,
            op if op.is_type() => self.add_type(inst)?,
            _ => self.add_global_value(inst)?,
        }
        Ok(())
    }

    fn add_capability(&mut self, inst: &Instruction) -> Result<()> {
        let capability = inst.code(0, Capability::from_u32)?;
        if !self.has_capability(capability) {
            self.capabilities.push((capability, inst.at));
        }
        Ok(())
    }

    fn add_annotation(&mut self, inst: &Instruction) -> Result<()> {
        let target = inst.word(0)?;
        let group = *self.decorations(target);
        let mut apply = |id, member| self.decorations_mut(id, member).map(|own| *own = own.or(&group));
        match inst.op {
            Opcode::GroupDecorate => inst.rest(1).iter().try_for_each(|&id| apply(id, None)),
            Opcode::GroupMemberDecorate => {
                inst.rest(1).chunks_exact(2).try_for_each(|pair| apply(pair[0], Some(pair[1])))
            }
            Opcode::Decorate => self.decorations_mut(target, None)?.add(&inst.shifted(inst.op, 1)),
            Opcode::MemberDecorate => self.decorations_mut(target, Some(inst.word(1)?))?.add(&inst.shifted(inst.op, 2)),
            _ => Ok(()),
        }
    }

    fn add_type(&mut self, inst: &Instruction) -> Result<()> {
        let id = inst.word(0)?;
        if self.definition(id).op == Opcode::TypeForwardPointer {
            return Ok(());
        }
        let ty = self.parse_type(&inst.shifted(inst.op, 1))?;
        self.define(inst, id, GLOBAL, self.types.len())?;
        self.types.push((id, ty));
        Ok(())
    }

    fn add_global_value(&mut self, inst: &Instruction) -> Result<()> {
        let Instruction { op, result, .. } = self.define_result(inst, GLOBAL)?;
        let decorations = *self.decorations(result);
        match op {
            _ if result == 0 => {
                return Err(malformed(format_args!("`Op{op:?}` lacks a type, or stands outside a function")));
            }
            Opcode::Variable => self.variables.push(result),
            _ if decorations.specialization_id.is_some() => self.specialization_constants.push(result),
            _ if decorations.built_in == Some(BuiltIn::WorkgroupSize) => self.workgroup_size = Some(result),
            _ => {}
        }
        Ok(())
    }
}

/// Whether an instruction ends its block.
#[inline]
pub(crate) fn is_terminator(op: Opcode) -> bool {
    use Opcode::*;
    matches!(op, Branch | BranchConditional | Switch | Return | ReturnValue | Unreachable | Kill | TerminateInvocation)
        || matches!(op, IgnoreIntersectionKHR | TerminateRayKHR | EmitMeshTasksEXT)
}

fn words_of(bytes: &[u8]) -> Result<Vec<u32>> {
    let (chunks, rest) = bytes.as_chunks::<4>();
    let words = match chunks.first() {
        Some(&magic) if magic == grammar::MAGIC_NUMBER.to_le_bytes() => {
            chunks.iter().copied().map(u32::from_le_bytes).collect()
        }
        Some(&magic) if magic == grammar::MAGIC_NUMBER.to_be_bytes() => {
            chunks.iter().copied().map(u32::from_be_bytes).collect()
        }
        _ => return Err(malformed("it does not start with the magic number of the binary form")),
    };
    if rest.is_empty() {
        Ok(words)
    } else {
        Err(malformed("its last word is cut off").or_at(origin(chunks.len() as u32)))
    }
}

fn instruction_set(name: &str) -> InstructionSet {
    match name {
        "GLSL.std.450" => InstructionSet::Glsl,
        "SPV_AMD_shader_trinary_minmax" => InstructionSet::TrinaryMinMax,
        "DebugInfo" | "OpenCL.DebugInfo.100" => InstructionSet::NonSemantic,
        _ if name.starts_with("NonSemantic.Shader.DebugInfo.") => InstructionSet::DebugInfo,
        _ if name.starts_with("NonSemantic.") => InstructionSet::NonSemantic,
        _ => InstructionSet::Unknown,
    }
}
