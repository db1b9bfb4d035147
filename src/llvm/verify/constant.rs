//! Checks constants, global variables and aliases.

use smallvec::SmallVec;

use super::{Checker, Class, placed};
use crate::diagnostic::table::{BadPart, ElementCount};
use crate::diagnostic::{Result, Span};
use crate::llvm::{ConstId, ConstKind, Constant, Header, Type, TypeId, Value};

impl Checker<'_> {
    pub(super) fn constants(&self) -> Result<()> {
        let mut constants = self.module.constants.interned.arena().iter();
        constants
            .try_for_each(|(id, constant)| self.constant(constant).map_err(|error| placed(error, self.first_use(id))))
    }

    /// An instruction or variable that has the constant as an operand.
    #[cold]
    fn first_use(&self, constant: ConstId) -> Span {
        let module = self.module;
        let user = module.insts.items().iter().find(|inst| {
            let mut found = false;
            module.for_each_operand(&inst.kind, |operand| found |= operand == constant.into());
            found
        });
        let variable = || module.globals.items().iter().find(|global| global.initializer == Some(constant));
        user.map(|inst| inst.span).or_else(|| variable().map(|global| global.header.span)).unwrap_or_default()
    }

    fn constant(&self, &Constant { ty, kind }: &Constant) -> Result<()> {
        use ConstKind::*;
        let module = self.module;
        let address = |header: &Header| self.pointer("the address", ty, header.ty).map(drop);
        match kind {
            Undef | Poison | Zero => self.require("the constant", ty, Class::VALUE, "the type of a value"),
            Int(_) => self.require("the constant", ty, Class::INTEGER, "an integer"),
            Float(_) => self.require("the constant", ty, Class::FLOAT, "a float"),
            Wide(_) => self.require("the constant", ty, Class::INTEGER | Class::FLOAT, "a number"),
            Aggregate(elements) => {
                self.element_count(ty, elements.len())?;
                module[elements].iter().zip(0..).try_for_each(|(&element, index)| {
                    self.same("an element", module[element].ty, module.types.member(ty, index).unwrap_or(TypeId::VOID))
                })
            }
            Bytes(text) => match module[ty] {
                Type::Array { element: TypeId::I8, .. } => self.element_count(ty, text.len()),
                _ => Err(self.wrong("the string", ty, "an array of `i8`")),
            },
            Global(global) => address(&module[global].header),
            Function(function) => address(&module[function].header),
            Alias(alias) => address(&module[alias].header),
            Cast { op, value } => self.cast(ty, op, value.into()),
            Gep { source, operands, .. } => {
                let operands: SmallVec<[Value; 4]> = module[operands].iter().map(|&operand| operand.into()).collect();
                let (&base, indices) =
                    operands.split_first().ok_or_else(|| self.wrong("the base", TypeId::VOID, "a pointer"))?;
                self.gep(ty, source, base, indices)
            }
            Binary { op, left, right, .. } => self.binary(ty, op, left.into(), right.into()),
            Compare { predicate, left, right } => self.compare(ty, predicate, left.into(), right.into()),
            Select { condition, then, otherwise } => self.select(ty, condition.into(), then.into(), otherwise.into()),
            ExtractElement { vector, index } => self.extract_element(ty, vector.into(), index.into()),
            InsertElement { vector, element, index } => {
                self.insert_element(ty, vector.into(), element.into(), index.into())
            }
            ShuffleVector { left, right, mask } => self.shuffle(ty, left.into(), right.into(), mask.into()),
        }
    }

    fn element_count(&self, ty: TypeId, found: usize) -> Result<()> {
        let wanted = match (self.module[ty], self.module.types.fields(ty)) {
            (Type::Array { len, .. }, _) => len,
            (Type::Vector { len, .. }, _) => len.into(),
            (_, Some(fields)) => fields.len() as u64,
            _ => return Err(self.wrong("the constant", ty, "an array, a vector or a struct")),
        };
        if found as u64 == wanted {
            Ok(())
        } else {
            Err(ElementCount { ty: self.module.type_name(ty), found, wanted }.into())
        }
    }

    pub(super) fn globals(&self) -> Result<()> {
        let module = self.module;
        for global in module.globals.items() {
            let Header { ty, span, .. } = global.header;
            if !self.is(ty, if global.initializer.is_some() { Class::SIZED } else { Class::VALUE }) {
                return Err(placed(BadPart { found: module.type_name(ty), role: "the type of a variable" }, span));
            }
            let found = global.initializer.map_or(ty, |initializer| module[initializer].ty);
            self.same("the initializer", found, ty).map_err(|error| placed(error, span))?;
        }
        module.aliases.items().iter().try_for_each(|alias| {
            let Header { ty, span, .. } = alias.header;
            if !self.is(ty, Class::VALUE) && !matches!(module[ty], Type::Function { .. }) {
                return Err(placed(BadPart { found: module.type_name(ty), role: "the type of an alias" }, span));
            }
            let found = module[alias.target].ty;
            let wanted = module[alias.header.address].ty;
            self.same("the alias's target", found, wanted).map_err(|error| placed(error, span))
        })
    }
}
