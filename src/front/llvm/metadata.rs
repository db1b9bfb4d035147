//! Reads the operands of a metadata tuple in order, and refuses those of the wrong kind.

use crate::diagnostic::table::BadShaderMetadata;
use crate::diagnostic::{Diagnostic, Result};
use crate::llvm::{ConstKind, FunctionId, GlobalId, MetadataId, Module, TypeId, Value};

#[derive(Clone, Copy)]
pub(super) struct Operands<'a> {
    module: &'a Module,
    /// The named metadata that the tuple belongs to.
    name: &'static str,
    rest: &'a [Option<MetadataId>],
}

impl<'a> Operands<'a> {
    /// The tuples of `!name`.
    pub(super) fn of_named(module: &'a Module, name: &'static str) -> impl Iterator<Item = Result<Self>> {
        module.named_metadata(name).iter().map(move |&node| Self::new(module, name, node))
    }

    pub(super) fn new(module: &'a Module, name: &'static str, node: MetadataId) -> Result<Self> {
        let rest = module.as_tuple(node).ok_or(BadShaderMetadata { name, wanted: "a tuple" })?;
        Ok(Self { module, name, rest })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.is_empty()
    }

    pub(super) fn lacks(&self, wanted: &'static str) -> Diagnostic {
        BadShaderMetadata { name: self.name, wanted }.into()
    }

    /// Takes the next operand if it is `null`.
    pub(super) fn null(&mut self) -> bool {
        self.rest.strip_prefix(&[None]).map(|rest| self.rest = rest).is_some()
    }

    fn next<T>(&mut self, wanted: &'static str, read: impl FnOnce(MetadataId) -> Option<T>) -> Result<T> {
        self.rest.split_off_first().and_then(|&node| read(node?)).ok_or_else(|| self.lacks(wanted))
    }

    pub(super) fn int(&mut self) -> Result<u32> {
        let module = self.module;
        self.next("a 32-bit integer", |node| module.as_int(node)?.try_into().ok())
    }

    /// An integer that is one of an enumeration's codes.
    pub(super) fn code<T>(&mut self, wanted: &'static str, from_code: fn(u64) -> Option<T>) -> Result<T> {
        let module = self.module;
        self.next(wanted, |node| from_code(module.as_int(node)?))
    }

    pub(super) fn float(&mut self) -> Result<f32> {
        self.constant("a float", |ty, kind| match kind {
            ConstKind::Float(bits) if ty == TypeId::FLOAT => Some(f32::from_bits(bits as u32)),
            _ => None,
        })
    }

    pub(super) fn function(&mut self) -> Result<FunctionId> {
        self.constant("a function", |_, kind| if let ConstKind::Function(found) = kind { Some(found) } else { None })
    }

    pub(super) fn global(&mut self) -> Result<GlobalId> {
        self.constant("a variable", |_, kind| if let ConstKind::Global(found) = kind { Some(found) } else { None })
    }

    /// The type of a constant, such as `%Payload poison`.
    pub(super) fn ty(&mut self) -> Result<TypeId> {
        self.constant("a constant of the type", |ty, _| Some(ty))
    }

    fn constant<T>(&mut self, wanted: &'static str, read: fn(TypeId, ConstKind) -> Option<T>) -> Result<T> {
        let module = self.module;
        self.next(wanted, |node| match module.as_value(node)? {
            Value::Const(constant) => read(module[constant].ty, module[constant].kind),
            _ => None,
        })
    }

    pub(super) fn string(&mut self) -> Result<&'a [u8]> {
        let module = self.module;
        self.next("a string", |node| module.as_string(node))
    }

    /// `null` counts as an empty tuple.
    pub(super) fn tuple(&mut self) -> Result<Self> {
        let module = self.module;
        let rest = if self.null() { &[] } else { self.next("a tuple", |node| module.as_tuple(node))? };
        Ok(Self { rest, ..*self })
    }

    /// Reads each remaining operand as a tuple.
    pub(super) fn tuples<T>(mut self, mut read: impl FnMut(Self) -> Result<T>) -> Result<Vec<T>> {
        (0..self.rest.len()).map(|_| read(self.tuple()?)).collect()
    }
}
