//! The intrinsics that LLVM 3.7 declares otherwise, or does without. All others stay as they are.

use crate::llvm::*;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Intrinsic {
    /// `llvm.dbg.declare`, or else one that gives a variable's value.
    Debug { declares: bool },
    /// Labels, and convergence tokens, which refine the attribute `convergent`.
    Dropped,
    /// `memcpy`, `memmove` or `memset`. LLVM 3.7 has the alignment as an argument.
    Memory(&'static str),
    /// LLVM 3.7 always has a size, and only the address space 0.
    Lifetime(&'static str),
}

impl Intrinsic {
    pub(super) fn of(source: &Module, function: &Function) -> Option<Self> {
        let name = str::from_utf8(&source[function.header.name]).ok().filter(|_| function.is_declaration())?;
        let Type::Function { result, params, .. } = source[function.header.ty] else { return None };
        let mut words = name.strip_prefix("llvm.")?.split('.');
        let is_pointer = |ty: TypeId| matches!(source[ty], Type::Pointer { .. });
        let found = match (words.next()?, words.next()?, &source[params]) {
            ("experimental", "convergence", _) if source[result] == Type::Token => return Some(Self::Dropped),
            ("dbg", "label", _) => Self::Dropped,
            ("dbg", "declare", _) => Self::Debug { declares: true },
            ("dbg", "value" | "assign", _) => Self::Debug { declares: false },
            ("memcpy", _, &[to, from, _, TypeId::I1]) if is_pointer(to) && is_pointer(from) => Self::Memory("memcpy"),
            ("memmove", _, &[to, from, _, TypeId::I1]) if is_pointer(to) && is_pointer(from) => Self::Memory("memmove"),
            ("memset", _, &[to, TypeId::I8, _, TypeId::I1]) if is_pointer(to) => Self::Memory("memset"),
            ("lifetime", "start", [TypeId::I64, TypeId::PTR] | [TypeId::PTR]) => Self::Lifetime("start"),
            ("lifetime", "end", [TypeId::I64, TypeId::PTR] | [TypeId::PTR]) => Self::Lifetime("end"),
            _ => return None,
        };
        (result == TypeId::VOID).then_some(found)
    }

    /// The name and the parameters in LLVM 3.7, from the target's types for today's. `None` if it is not declared so.
    pub(super) fn declaration(self, target: &Module, params: &[TypeId]) -> Option<(String, Vec<TypeId>)> {
        let suffix = |ty: TypeId| match target[ty] {
            Type::Pointer { space, .. } => format!(".p{space}i8"),
            _ => format!(".{}", target.type_name(ty)),
        };
        match (self, params) {
            (Self::Memory(name), &[to, from, len, volatile]) => {
                let from_suffix = if from == TypeId::I8 { String::new() } else { suffix(from) };
                Some((
                    format!("llvm.{name}{}{from_suffix}{}", suffix(to), suffix(len)),
                    vec![to, from, len, TypeId::I32, volatile],
                ))
            }
            (Self::Lifetime(name), &[.., pointer]) => {
                Some((format!("llvm.lifetime.{name}"), vec![TypeId::I64, pointer]))
            }
            _ => None,
        }
    }

    /// The argument that a call lacks for LLVM 3.7, and its position.
    pub(super) fn extra_argument(self, source: &Module, call: Call) -> Option<(usize, Constant)> {
        let align = |param| match source
            .attributes
            .find(source.attributes.of_param(call.attributes, param), AttributeKind::Align)
        {
            Some(Attribute::Number(_, bytes)) => bytes.min(1 << 29),
            _ => 1,
        };
        let (position, ty, value) = match self {
            Self::Memory("memset") => (3, TypeId::I32, align(0)),
            Self::Memory(_) => (3, TypeId::I32, align(0).min(align(1))),
            // A size of -1 is the whole object.
            Self::Lifetime(_) if call.arguments.len() == 1 => (0, TypeId::I64, u64::MAX),
            _ => return None,
        };
        Some((position, Constant { ty, kind: ConstKind::Int(value) }))
    }
}

/// What LLVM 3.7 says of each intrinsic that has a [`Intrinsic::declaration`]. Only a copy's source is `readonly`.
pub(super) fn attributes(target: &mut Module, params: &[TypeId]) -> Option<AttributesId> {
    let [no_unwind, no_capture, read_only] =
        [AttributeKind::NoUnwind, AttributeKind::NoCapture, AttributeKind::ReadOnly].map(Attribute::Flag);
    let source = [no_capture, read_only];
    let mut sets = Vec::new();
    let mut next = &source[..1];
    for &param in params {
        let is_pointer = matches!(target[param], Type::Pointer { .. });
        sets.push(target.attributes.sets.intern(if is_pointer { std::mem::replace(&mut next, &source) } else { &[] }));
    }
    let function = target.attributes.sets.intern(&[no_unwind]);
    target.attributes.intern(function, AttributeSet::EMPTY, &sets)
}
