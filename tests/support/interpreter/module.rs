//! A shader as the interpreter runs it: the entry point's blocks, the variables, and what the metadata says.

use std::collections::HashMap;
use std::rc::Rc;

use super::memory::Bytes;
use super::resources::{Range, Register};
use super::value::{Pointer, ScalarType, Value};
use super::whole::Whole;

pub struct Module {
    /// The first is the entry block.
    pub blocks: Vec<Block>,
    /// How many named results the instructions have.
    pub locals: usize,
    /// The globals, and then one for each `alloca`.
    pub variables: Vec<Variable>,
    pub entry: Entry,
    pub parameters: Vec<Parameter>,
    /// The local that holds what the function returns.
    pub result: usize,
}

pub struct Parameter {
    pub local: usize,
    /// For a pointer, what it leads to.
    pub ty: Type,
    /// For a pointer, a variable to which it can lead.
    pub pointer: Option<Pointer>,
}

/// Each function is a module of its own, and all have the same variables.
pub struct Library {
    pub functions: Vec<Module>,
}

impl Library {
    /// By its name in the listing, or by the plain name inside that.
    pub fn function(&self, name: &str) -> Option<&Module> {
        let names = [name.to_owned(), format!("@{name}")];
        let mangled = format!("@\"\\01?{name}@");
        self.functions.iter().find(|it| names.contains(&it.entry.function) || it.entry.function.starts_with(&mangled))
    }

    pub fn constructor(&self) -> Option<&Module> {
        self.functions.iter().find(|function| function.entry.function.contains("_GLOBAL__sub_I_"))
    }

    pub fn offered(&self) -> impl Iterator<Item = &str> {
        self.functions.iter().filter(|it| !it.entry.is_internal).map(|it| it.entry.function.as_str())
    }

    /// The first `most` registers of each resource.
    pub fn registers(&self, most: u32) -> impl Iterator<Item = Register> {
        let ranges = self.functions.iter().take(1).flat_map(|function| &function.entry.ranges);
        ranges.flat_map(move |Range { first, count, .. }| {
            (0..most.min(*count)).map(|index| Register { number: first.number + index, ..*first })
        })
    }
}

pub struct Entry {
    /// With its `@`.
    pub function: String,
    /// False for an export, and for a function that only its library calls.
    pub is_entry_point: bool,
    pub is_internal: bool,
    /// As in a profile, such as `cs`.
    pub stage: String,
    /// The 6 of model 6.6.
    pub minor_model: i64,
    /// Lists of numbers under DXIL's tags, such as the size of a group under 4.
    pub properties: HashMap<i64, Vec<i64>>,
    pub ranges: Vec<Range>,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub storage: Storage,
    pub initial: Rc<Bytes>,
    /// Its size without its array dimensions.
    pub element_bytes: usize,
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

impl Operand {
    pub fn value(&self, locals: &[Value]) -> Value {
        match self {
            Operand::Local(local) => locals[*local].clone(),
            Operand::Constant(constant) => constant.clone(),
        }
    }
}

pub struct Argument {
    pub value: Operand,
    /// What it points to, if it is a pointer.
    pub pointee: Option<Type>,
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
    /// Of a function, whose name has its `@`, or of an operation on a ray's payload or attributes.
    Call {
        name: String,
        returns: Type,
        arguments: Vec<Argument>,
    },
    Whole(Whole),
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

    /// The type without its array dimensions.
    pub fn innermost(&self) -> &Type {
        if let Type::Array { element, .. } = self { element.innermost() } else { self }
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
