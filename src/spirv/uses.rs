//! Which variables and functions each function uses, and which variables only ever hold one constant.

use hashbrown::HashMap;

use super::{GLOBAL, Id, Instruction, InstructionSet, Module, Opcode, Variable, malformed, origin};
use crate::diagnostic::{Limits, Result};

/// An instruction that names a function, or a variable outside all functions.
#[derive(Clone, Copy)]
pub(crate) struct Use {
    pub id: Id,
    pub at: u32,
}

/// A function whose callees are being visited.
struct Visit<'a> {
    function: Id,
    uses: std::slice::Iter<'a, Use>,
    /// With those of its callees so far.
    instructions: u64,
}

impl Module {
    #[inline]
    pub(super) fn note_uses(&mut self, inst: &Instruction) {
        use Opcode::*;
        match (inst.op, inst.operands) {
            (Load | ArrayLength, &[pointer, ..]) => _ = self.note_read(pointer, inst),
            (AccessChain | InBoundsAccessChain | PtrAccessChain | ImageTexelPointer, &[base, ..]) => {
                let variable = self.note_use(base, inst);
                let number = self.number(inst.result);
                self.definitions[number].index = if number == 0 { 0 } else { variable };
            }
            (Store, &[pointer, value, ..]) => {
                let is_whole_constant =
                    self.definition(pointer).op == Variable && self.definition(value).op.is_constant();
                let variable = self.note_use(pointer, inst);
                self.note_write(variable, if is_whole_constant { value } else { 0 });
                self.note_escape(value, inst);
            }
            (CopyMemory, &[to, from, ..]) => {
                let variable = self.note_use(to, inst);
                self.note_write(variable, 0);
                self.note_read(from, inst);
            }
            (FunctionCall, &[callee, ref arguments @ ..]) => {
                self.uses.push(Use { id: callee, at: inst.at });
                arguments.iter().for_each(|&argument| self.note_escape(argument, inst));
            }
            (ExtInst, &[set, _, ref arguments @ ..]) if self.instruction_set(set) == Ok(InstructionSet::Glsl) => {
                arguments.iter().for_each(|&argument| self.note_escape(argument, inst));
            }
            // These have literals among their operands, which may look like ids, and take no pointers.
            (ExtInst | CompositeExtract | CompositeInsert | VectorShuffle | Switch | BranchConditional, _) => {}
            (LoopMerge | SelectionMerge, _) => {}
            (Variable, _) => inst.rest(1).iter().for_each(|&initializer| self.note_escape(initializer, inst)),
            (op, _) if has_literals(op) => {}
            (_, operands) => operands.iter().for_each(|&operand| self.note_escape(operand, inst)),
        }
    }

    /// Gives the variable that `pointer` plainly leads into, or 0.
    #[inline]
    fn note_use(&mut self, pointer: Id, inst: &Instruction) -> Id {
        let definition = *self.definition(pointer);
        match definition.op {
            Opcode::Variable if definition.block == GLOBAL => self.uses.push(Use { id: pointer, at: inst.at }),
            Opcode::Variable | Opcode::AccessChain | Opcode::InBoundsAccessChain | Opcode::PtrAccessChain => {}
            _ => return 0,
        }
        definition.index
    }

    #[inline]
    fn note_read(&mut self, pointer: Id, inst: &Instruction) -> Id {
        let variable = self.note_use(pointer, inst);
        let number = self.number(variable);
        self.definitions[number].is_read |= variable != 0;
        variable
    }

    /// A pointer that goes anywhere but into a load or a store counts as read and written through.
    #[inline]
    fn note_escape(&mut self, pointer: Id, inst: &Instruction) {
        let variable = self.note_read(pointer, inst);
        self.note_write(variable, 0);
    }

    #[inline]
    fn note_write(&mut self, variable: Id, constant: Id) {
        if variable != 0 {
            let number = self.number(variable);
            self.definitions[number].writes += 1;
            self.definitions[number].stored = constant;
        }
    }

    pub(crate) fn may_be_read(&self, variable: Id) -> bool {
        self.definition(variable).is_read
    }

    /// The constant that a variable holds whenever it holds anything: its initializer, or what its one store writes.
    ///
    /// glslang makes such a variable for each place where a constant array is indexed at run time.
    pub(crate) fn only_value(&self, variable: &Variable) -> Option<Id> {
        let definition = self.definition(variable.id);
        match (definition.writes, variable.initializer) {
            (0, initializer) => initializer,
            (1, None) if definition.stored != 0 => Some(definition.stored),
            _ => None,
        }
    }

    /// The uses of variables by all functions, whichever entry point reaches them.
    pub(crate) fn all_uses(&self) -> impl Iterator<Item = &Use> {
        self.uses.iter().filter(|found| self.definition(found.id).op == Opcode::Variable)
    }

    /// The uses of variables by `root` and all that it calls, in the order of the variables, and how many instructions it
    /// has once every call is inlined.
    pub(crate) fn reach(&self, root: Id, limits: &Limits) -> Result<(Vec<Use>, u64)> {
        let visit = |id| {
            let function = self.function(id)?;
            Ok(Visit {
                function: id,
                uses: self.uses[function.uses.clone()].iter(),
                instructions: function.instructions.into(),
            })
        };
        let mut found = Vec::with_capacity(self.function(root)?.uses.len());
        // `None` while a function is being visited.
        let mut sizes = HashMap::new();
        let mut callers = Vec::new();
        let mut current: Visit = visit(root)?;
        loop {
            limits.check_instructions(current.instructions)?;
            match current.uses.next() {
                Some(&next) if self.definition(next.id).op == Opcode::Variable => found.push(next),
                Some(&Use { id, at }) => match sizes.get(&id).copied().or((id == root).then_some(None)) {
                    Some(Some(size)) => current.instructions += size,
                    Some(None) => return Err(malformed("a function calls itself").or_at(origin(at))),
                    None => {
                        sizes.insert(id, None);
                        let callee: Result<_> = visit(id);
                        callers.push(std::mem::replace(&mut current, callee.map_err(|error| error.or_at(origin(at)))?));
                    }
                },
                None => {
                    let Some(caller) = callers.pop() else { break };
                    let callee = std::mem::replace(&mut current, caller);
                    sizes.insert(callee.function, Some(callee.instructions));
                    current.instructions += callee.instructions;
                }
            }
        }
        found.sort_unstable_by_key(|found| (self.definition(found.id).at, found.at));
        Ok((found, current.instructions))
    }
}

/// The instructions on images, groups and packed vectors, whose masks and modes are literals.
fn has_literals(op: Opcode) -> bool {
    use Opcode::*;
    let ranges = [
        ImageSampleImplicitLod..=ImageWrite,
        ImageSparseSampleImplicitLod..=ImageSparseDrefGather,
        ImageSparseRead..=ImageSparseRead,
        GroupNonUniformElect..=GroupNonUniformQuadSwap,
        SDot..=SUDotAccSat,
    ];
    ranges.iter().any(|range| range.contains(&op))
}
