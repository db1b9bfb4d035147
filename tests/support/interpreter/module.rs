//! A shader as the interpreter runs it: the entry point's blocks, the variables, and what the metadata says.

use std::collections::HashMap;
use std::rc::Rc;

use super::memory::Bytes;
use super::resources::Range;
use super::value::{ScalarType, Value};

pub struct Module {
    /// The first is the entry block.
    pub blocks: Vec<Block>,
    /// How many named results the instructions have.
    pub locals: usize,
    /// The globals, and then one for each `alloca`.
    pub variables: Vec<Variable>,
    pub entry: Entry,
}

pub struct Entry {
    /// With its `@`.
    pub function: String,
    /// As in a profile, such as `cs`.
    pub stage: String,
    /// The 6 of model 6.6.
    pub minor_model: i64,
    /// Lists of numbers under DXIL's tags, such as the size of a group under 4.
    pub properties: HashMap<i64, Vec<i64>>,
    pub ranges: Vec<Range>,
}

pub struct Variable {
    pub name: String,
    pub storage: Storage,
    pub initial: Rc<Bytes>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Storage {
    Constant,
    /// Each thread has its own.
    Private,
    GroupShared,
}

#[derive(Default)]
pub struct Block {
    pub phis: Vec<Phi>,
    /// The last is a `Jump`, a `Return` or `Unreachable`.
    pub instructions: Vec<Instruction>,
}

pub struct Phi {
    pub result: usize,
    /// By the block that a thread comes from.
    pub incoming: HashMap<usize, Operand>,
}

pub struct Instruction {
    /// The local that takes the result.
    pub result: Option<usize>,
    pub action: Action,
    /// Its line in the listing, for faults.
    pub text: String,
}

pub enum Operand {
    Local(usize),
    Constant(Value),
}

/// Operators and predicates keep LLVM's spelling, such as `lshr` or `ult`.
pub enum Action {
    Binary {
        operator: String,
        promises: Promises,
        left: Operand,
        right: Operand,
    },
    Compare {
        predicate: String,
        left: Operand,
        right: Operand,
    },
    Cast {
        operator: String,
        value: Operand,
        to: ScalarType,
    },
    /// An `alloca`, or a cast of a pointer.
    Copy(Operand),
    Select {
        condition: Operand,
        if_true: Operand,
        if_false: Operand,
    },
    ExtractValue {
        aggregate: Operand,
        index: usize,
    },
    ElementPointer {
        base: Operand,
        steps: Vec<Step>,
    },
    Load {
        pointer: Operand,
        ty: ScalarType,
    },
    Store {
        pointer: Operand,
        value: Operand,
    },
    Atomic {
        operator: String,
        pointer: Operand,
        value: Operand,
    },
    CompareExchange {
        pointer: Operand,
        expected: Operand,
        value: Operand,
    },
    /// A `dx.op` call, under Microsoft's name for its opcode. `arguments` leaves the opcode out.
    Operation {
        name: String,
        returns: Type,
        arguments: Vec<Operand>,
    },
    /// A `br` or a `switch`. Without a `selector` it goes to `otherwise`.
    Jump {
        selector: Option<Operand>,
        cases: Vec<Case>,
        otherwise: usize,
    },
    Return,
    Unreachable,
}

/// The flags `nuw`, `nsw` and `exact`. A result that breaks its promise is undefined.
#[derive(Clone, Copy, Default)]
pub struct Promises {
    pub no_unsigned_wrap: bool,
    pub no_signed_wrap: bool,
    pub exact: bool,
}

/// One index of a `getelementptr`, which moves the pointer by `index * stride` bytes.
pub struct Step {
    pub index: Operand,
    pub stride: usize,
}

pub struct Case {
    pub value: u64,
    pub target: usize,
}

impl Block {
    pub fn successors(&self) -> Vec<usize> {
        match self.instructions.last().map(|last| &last.action) {
            Some(Action::Jump { cases, otherwise, .. }) => {
                cases.iter().map(|case| case.target).chain([*otherwise]).collect()
            }
            _ => Vec::new(),
        }
    }
}

#[derive(Clone, Debug)]
pub enum Type {
    Void,
    Scalar(ScalarType),
    Pointer,
    Array { length: usize, element: Box<Type> },
    Vector { length: usize, element: Box<Type> },
    Struct(Vec<Type>),
}

impl Type {
    pub fn bytes(&self) -> usize {
        match self {
            Type::Void => 0,
            Type::Scalar(scalar) => scalar.bytes(),
            Type::Pointer => 4,
            Type::Array { length, element } | Type::Vector { length, element } => length * element.bytes(),
            Type::Struct(members) => self.offset_of(members.len()).next_multiple_of(self.alignment()),
        }
    }

    fn alignment(&self) -> usize {
        match self {
            Type::Array { element, .. } | Type::Vector { element, .. } => element.alignment(),
            Type::Struct(members) => members.iter().map(Type::alignment).max().unwrap_or(1),
            other => other.bytes().max(1),
        }
    }

    /// The member or element at `index`.
    pub fn part(&self, index: usize) -> Option<&Type> {
        match self {
            Type::Array { element, .. } | Type::Vector { element, .. } => Some(element),
            Type::Struct(members) => members.get(index),
            _ => None,
        }
    }

    /// Where the member or element at `index` starts. One past the last, that is where the last ends.
    pub fn offset_of(&self, index: usize) -> usize {
        let Type::Struct(members) = self else { return index * self.part(0).map_or(0, Type::bytes) };
        let end_of = |end: usize, member: &Type| end.next_multiple_of(member.alignment()) + member.bytes();
        let end_of_previous = members[..index].iter().fold(0, end_of);
        end_of_previous.next_multiple_of(members.get(index).map_or(1, Type::alignment))
    }
}
