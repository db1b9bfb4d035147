//! Recognising a call as an operation, and the name and types that its callee must have.

use smallvec::{SmallVec, smallvec};

use super::{Op, OpType, SCALARS};
use crate::llvm::{Call, FunctionId, InstKind, Module, Type, TypeId, Value};

/// What the name of every operation's function starts with.
pub(crate) const OP_PREFIX: &str = "dx.op.";

/// A call of a `dx.op` function with a known opcode. Its arguments may still be wrong in number and type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OpCall<'m> {
    pub op: Op,
    /// The arguments after the opcode.
    pub arguments: &'m [Value],
}

impl<'m> OpCall<'m> {
    #[inline(always)]
    pub(crate) fn of(module: &'m Module, kind: &InstKind) -> Option<Self> {
        if let InstKind::Call(call) = kind { Self::of_call(module, call) } else { None }
    }

    fn of_call(module: &'m Module, call: &Call) -> Option<Self> {
        module.as_function(call.callee).filter(|&callee| is_op_function(module, callee))?;
        let (&code, arguments) = module[call.arguments].split_first()?;
        Some(Self { op: Op::from_code(module.constant_int(code)?)?, arguments })
    }

    /// The call whose result is `value`.
    pub(crate) fn of_value(module: &'m Module, value: Value) -> Option<Self> {
        if let Value::Inst(inst) = value { Self::of(module, &module[inst].kind) } else { None }
    }

    /// The argument at `position` after the opcode, if it is an integer constant.
    pub(crate) fn constant(&self, module: &Module, position: usize) -> Option<u64> {
        module.constant_int(*self.arguments.get(position)?)
    }
}

#[inline]
pub(crate) fn is_op_function(module: &Module, function: FunctionId) -> bool {
    module[module[function].header.name].starts_with(OP_PREFIX.as_bytes())
}

impl Op {
    /// Appends the name of the function to call. `overload` is `void` for an operation without overloads.
    pub(crate) fn write_callee_name(self, module: &Module, overload: TypeId, name: &mut Vec<u8>) {
        name.extend_from_slice(OP_PREFIX.as_bytes());
        name.extend_from_slice(self.class().as_bytes());
        if overload != TypeId::VOID {
            name.push(b'.');
            write_suffix(module, overload, name);
        }
    }
}

fn write_suffix(module: &Module, overload: TypeId, name: &mut Vec<u8>) {
    let ty = match module[overload] {
        Type::Pointer { pointee: Some(pointee), .. } => pointee,
        Type::Vector { element, len } => {
            name.push(b'v');
            name.extend_from_slice(itoa::Buffer::new().format(len).as_bytes());
            element
        }
        _ => overload,
    };
    name.extend_from_slice(match module[ty] {
        Type::Named(id) => &module[module[id].name],
        _ => SCALARS.iter().find(|scalar| scalar.1 == ty).map_or("", |scalar| scalar.2).as_bytes(),
    });
}

/// One of the structs `%dx.types.*`.
pub(crate) struct OpStruct {
    pub name: Vec<u8>,
    /// `TypeId::PTR` stands for `i8*`.
    pub fields: SmallVec<[TypeId; 8]>,
}

impl OpType {
    /// The type, if it is the same scalar in every overload.
    pub(crate) fn scalar(self) -> Option<TypeId> {
        Some(match self {
            Self::Void => TypeId::VOID,
            Self::I1 => TypeId::I1,
            Self::I8 => TypeId::I8,
            Self::I16 => TypeId::I16,
            Self::I32 => TypeId::I32,
            Self::I64 => TypeId::I64,
            Self::F16 => TypeId::HALF,
            Self::F32 => TypeId::FLOAT,
            Self::F64 => TypeId::DOUBLE,
            _ => return None,
        })
    }

    /// Whether it is a struct whose name and fields follow the overload.
    pub(crate) fn is_overloaded_struct(self) -> bool {
        matches!(self, Self::Four | Self::ResRet | Self::CBufRet)
    }

    /// A struct's name, after `dx.types.` and before any overload.
    pub(super) fn stem(self) -> &'static str {
        match self {
            Self::Handle => "Handle",
            Self::NodeHandle => "NodeHandle",
            Self::NodeRecordHandle => "NodeRecordHandle",
            Self::HitObject => "HitObject",
            Self::ResourceProperties => "ResourceProperties",
            Self::NodeInfo => "NodeInfo",
            Self::NodeRecordInfo => "NodeRecordInfo",
            Self::ResBind => "ResBind",
            Self::Dimensions => "Dimensions",
            Self::SamplePos => "SamplePos",
            Self::I32Carry => "i32c",
            Self::TwoI32 => "twoi32",
            Self::SplitDouble => "splitdouble",
            Self::FourI32 => "fouri32",
            Self::Four => "four",
            Self::ResRet => "ResRet.",
            Self::CBufRet => "CBufRet.",
            _ => "",
        }
    }

    /// The struct, if it is one. `native_16_bit` is the shader flag, which packs constant buffers more tightly.
    pub(crate) fn as_struct(self, module: &Module, overload: TypeId, native_16_bit: bool) -> Option<OpStruct> {
        const I32: TypeId = TypeId::I32;
        let is_packed = self == Self::CBufRet && native_16_bit && matches!(overload, TypeId::HALF | TypeId::I16);
        let fields = match self {
            Self::Handle | Self::NodeHandle | Self::NodeRecordHandle | Self::HitObject => smallvec![TypeId::PTR],
            Self::ResourceProperties | Self::NodeInfo | Self::NodeRecordInfo | Self::TwoI32 | Self::SplitDouble => {
                smallvec![I32; 2]
            }
            Self::ResBind => smallvec![I32, I32, I32, TypeId::I8],
            Self::Dimensions | Self::FourI32 => smallvec![I32; 4],
            Self::SamplePos => smallvec![TypeId::FLOAT; 2],
            Self::I32Carry => smallvec![I32, TypeId::I1],
            Self::ResRet if matches!(module[overload], Type::Vector { .. }) => smallvec![overload, I32],
            Self::ResRet => smallvec![overload, overload, overload, overload, I32],
            Self::CBufRet if is_packed => smallvec![overload; 8],
            Self::CBufRet if matches!(overload, TypeId::DOUBLE | TypeId::I64) => smallvec![overload; 2],
            Self::CBufRet | Self::Four => smallvec![overload; 4],
            _ => return None,
        };
        let mut name = Vec::with_capacity(32);
        name.extend_from_slice(b"dx.types.");
        name.extend_from_slice(self.stem().as_bytes());
        if self.is_overloaded_struct() {
            write_suffix(module, overload, &mut name);
        }
        if is_packed {
            name.extend_from_slice(b".8");
        }
        Some(OpStruct { name, fields })
    }
}
