//! The table of types. Only a named struct may be used before its record.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::super::records::{block, types};
use super::fields::{address_space, decode};
use super::{Fields, Reader};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadReference, MisplacedType, UnreadableFeature};
use crate::llvm::*;

const WIDEST_INTEGER: u64 = 1 << 23;

#[derive(Default)]
struct Table {
    /// The name of the next struct or target type.
    name: Symbol,
    /// The structs that have been used but not defined, by number.
    expected: HashMap<u64, StructId>,
}

impl Reader<'_> {
    pub(super) fn type_table(&mut self) -> Result<()> {
        let mut table = Table::default();
        self.records(block::TYPES, |this, code, fields| {
            match code {
                types::COUNT => {}
                types::NAME => table.name = this.symbol(fields.0),
                _ => {
                    let ty = this.parse_type(&mut table, code, fields)?;
                    this.types.push(this.module.types.intern(ty));
                }
            }
            Ok(())
        })?;
        if let Some(&number) = table.expected.keys().min() {
            return Err(BadReference { what: "type", number }.into());
        }
        self.spend(self.module.types.interned.arena().len() as u64)?;
        self.module.check_type_nesting(&self.limits)
    }

    fn parse_type(&mut self, table: &mut Table, code: u32, mut fields: Fields) -> Result<Type> {
        let modern = self.is_modern();
        Ok(match code {
            types::VOID => Type::Void,
            types::LABEL => Type::Label,
            types::METADATA => Type::Metadata,
            types::HALF => Type::Float(FloatKind::Half),
            types::FLOAT => Type::Float(FloatKind::Float),
            types::DOUBLE => Type::Float(FloatKind::Double),
            types::X86_FP80 => Type::Float(FloatKind::X86Fp80),
            types::FP128 => Type::Float(FloatKind::Fp128),
            types::PPC_FP128 => Type::Float(FloatKind::PpcFp128),
            types::INTEGER => {
                let valid = |bits| (1..=WIDEST_INTEGER).contains(&bits).then_some(bits as u32);
                Type::Int(decode("width of integer", fields.next()?, valid)?)
            }
            types::POINTER => {
                let pointee =
                    self.part(table, fields.next()?, |ty| is_storable(ty) || matches!(ty, Type::Function { .. }))?;
                Type::Pointer { pointee: (!modern).then_some(pointee), space: address_space(fields.optional())? }
            }
            types::ARRAY => {
                Type::Array { len: fields.next()?, element: self.part(table, fields.next()?, is_storable)? }
            }
            types::VECTOR => {
                let len =
                    decode("length of vector", fields.next()?, |len| u32::try_from(len).ok().filter(|&len| len > 0))?;
                let is_scalar = |ty| matches!(ty, Type::Int(_) | Type::Float(_) | Type::Pointer { .. });
                let element = self.part(table, fields.next()?, is_scalar)?;
                if modern && fields.optional() != 0 {
                    return Err(UnreadableFeature { what: "a scalable vector".into() }.into());
                }
                Type::Vector { element, len }
            }
            types::STRUCT => Type::Struct(self.struct_body(table, fields)?),
            types::NAMED_STRUCT => {
                let body = self.struct_body(table, fields)?;
                self.named_struct(table, Some(body))
            }
            types::OPAQUE => self.named_struct(table, None),
            types::FUNCTION => {
                let variadic = fields.next()? != 0;
                let result =
                    self.part(table, fields.next()?, |ty| is_storable(ty) || matches!(ty, Type::Void | Type::Token))?;
                let params = self.parts(table, fields.0, |ty| !matches!(ty, Type::Void | Type::Function { .. }))?;
                Type::Function { result, params, variadic }
            }
            types::TOKEN if modern => Type::Token,
            types::BFLOAT if modern => Type::Float(FloatKind::BFloat),
            types::OPAQUE_POINTER if modern => Type::Pointer { pointee: None, space: address_space(fields.next()?)? },
            types::TARGET if modern => self.target_type(table, fields)?,
            _ => return Err(UnreadableFeature { what: format!("a type with the code {code}") }.into()),
        })
    }

    fn struct_body(&mut self, table: &mut Table, mut fields: Fields) -> Result<StructBody> {
        Ok(StructBody { packed: fields.next()? != 0, fields: self.parts(table, fields.0, is_storable)? })
    }

    fn named_struct(&mut self, table: &mut Table, body: Option<StructBody>) -> Type {
        let definition = NamedStruct { name: std::mem::take(&mut table.name), body };
        let expected = table.expected.remove(&(self.types.len() as u64));
        let id = expected.unwrap_or_else(|| self.module.types.structs.push(definition));
        self.module.types.structs[id] = definition;
        Type::Named(id)
    }

    fn target_type(&mut self, table: &mut Table, mut fields: Fields) -> Result<Type> {
        let count = fields.next()?;
        let all = fields.0;
        fields.skip(count)?;
        let types = self.parts(table, &all[..count as usize], |ty| !matches!(ty, Type::Function { .. }))?;
        let integer = |&number| decode("parameter of a target type", number, |number| u32::try_from(number).ok());
        let integers = fields.0.iter().map(integer).collect::<Result<SmallVec<[u32; 8]>>>()?;
        Ok(Type::Target {
            name: std::mem::take(&mut table.name),
            types,
            integers: self.module.types.integers.intern(&integers),
        })
    }

    fn part(&mut self, table: &mut Table, number: u64, allowed: fn(Type) -> bool) -> Result<TypeId> {
        let ty = if number < self.types.len() as u64 {
            self.types[number as usize]
        } else {
            let undefined = NamedStruct { name: Symbol::EMPTY, body: None };
            let id = *table.expected.entry(number).or_insert_with(|| self.module.types.structs.push(undefined));
            self.module.types.intern(Type::Named(id))
        };
        if allowed(self.module[ty]) { Ok(ty) } else { Err(BadReference { what: "type", number }.into()) }
    }

    fn parts(&mut self, table: &mut Table, numbers: &[u64], allowed: fn(Type) -> bool) -> Result<List<TypeId>> {
        let mut parts = SmallVec::<[TypeId; 16]>::new();
        for &number in numbers {
            parts.push(self.part(table, number, allowed)?);
        }
        Ok(self.module.types.lists.intern(&parts))
    }

    #[cold]
    pub(super) fn misplaced(&self, ty: TypeId) -> crate::diagnostic::Diagnostic {
        MisplacedType { found: self.module.type_name(ty) }.into()
    }
}

/// Whether memory can hold a value of the type.
pub(super) fn is_storable(ty: Type) -> bool {
    !matches!(ty, Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function { .. })
}
