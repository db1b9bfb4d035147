//! The table of types.

use super::super::records::{block, types};
use super::super::stream::is_char6;
use super::{Writer, abbreviations};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::diagnostic::table::NoOlderForm;
use crate::llvm::{FloatKind, NamedStruct, Type, TypeId};

impl Writer<'_> {
    pub(super) fn types(&mut self) -> Result<()> {
        let open = self.bits.enter(block::TYPES, 4);
        self.bits.define(abbreviations::function_type(self.type_width));
        self.bits.define(abbreviations::char6_struct_name(self.type_width));
        self.bits.define(abbreviations::named_struct(self.type_width));
        self.bits.record(types::COUNT, &[self.numbers.types.order.len() as u64]);
        for &ty in &self.numbers.types.order {
            self.ty(ty)?;
            self.fields.clear();
        }
        self.bits.leave(open);
        Ok(())
    }

    fn ty(&mut self, ty: TypeId) -> Result<()> {
        let lacking = |what: &str| Err(NoOlderForm { what: what.to_owned() }.into());
        match self.module[ty] {
            Type::Void => self.flush(types::VOID),
            Type::Label => self.flush(types::LABEL),
            Type::Metadata => self.flush(types::METADATA),
            Type::Int(bits) => self.bits.record(types::INTEGER, &[bits.into()]),
            Type::Float(FloatKind::Half) => self.flush(types::HALF),
            Type::Float(FloatKind::Float) => self.flush(types::FLOAT),
            Type::Float(FloatKind::Double) => self.flush(types::DOUBLE),
            Type::Float(FloatKind::X86Fp80) => self.flush(types::X86_FP80),
            Type::Float(FloatKind::Fp128) => self.flush(types::FP128),
            Type::Float(FloatKind::PpcFp128) => self.flush(types::PPC_FP128),
            Type::Pointer { pointee: Some(pointee), space } => {
                self.bits.record(types::POINTER, &[self.type_number(pointee), space.into()]);
            }
            Type::Vector { element, len } => self.bits.record(types::VECTOR, &[len.into(), self.type_number(element)]),
            Type::Array { element, len } => self.bits.record(types::ARRAY, &[len, self.type_number(element)]),
            Type::Struct(body) => {
                self.fields.push(body.packed.into());
                self.push_types(body.fields);
                self.flush(types::STRUCT);
            }
            Type::Named(id) => self.named_struct(self.module[id]),
            Type::Function { result, params, variadic } => {
                self.fields.push(self.type_number(result));
                self.push_types(params);
                self.bits.abbreviated(abbreviations::function_type(self.type_width), &[variadic.into()], &self.fields);
            }
            Type::Float(FloatKind::BFloat) => return lacking("the type `bfloat`"),
            Type::Token => return lacking("the type `token`"),
            Type::Pointer { pointee: None, .. } => return lacking("the type `ptr`"),
            Type::Target { .. } => return lacking("a `target` type"),
        }
        Ok(())
    }

    fn named_struct(&mut self, NamedStruct { name, body }: NamedStruct) {
        match &self.module[name] {
            [] => {}
            name if is_char6(name) => {
                self.bits.abbreviated(abbreviations::char6_struct_name(self.type_width), &[], name)
            }
            name => self.bits.text_record(types::NAME, &[], name),
        }
        let Some(body) = body else { return self.bits.record(types::OPAQUE, &[0]) };
        self.push_types(body.fields);
        self.bits.abbreviated(abbreviations::named_struct(self.type_width), &[body.packed.into()], &self.fields);
    }

    fn push_types(&mut self, types: List<TypeId>) {
        self.fields.extend(self.module[types].iter().map(|&ty| self.numbers.types.of(ty)));
    }
}
