//! Calls, and the debug records that the model holds as calls.

use smallvec::SmallVec;

use super::attribute::Owner;
use super::{Name, Parser};
use crate::diagnostic::{Result, Span};
use crate::llvm::{AttributeSet, Call, Dialect, Flags, Inst, InstId, InstKind, Type, TypeId, Value};

/// A name's type follows from the arguments after it.
enum Callee {
    Global(Name, Span),
    Local(Name, Span),
    Known(Value),
}

impl Parser<'_> {
    pub(super) fn call(&mut self, tail: Flags) -> Result<Inst> {
        let flags = tail | self.flags(Flags::FAST);
        let calling_convention = self.calling_convention()?;
        let result_attributes = self.result_attributes()?;
        let written = self.ty()?;
        let callee = self.callee()?;
        let param_attributes = self.call_arguments()?;
        let arguments = self.module.values.add(self.arguments.drain(..));
        let (signature, result) = match self.module[written] {
            Type::Function { result, .. } => (written, result),
            _ => (self.module.types.function(written, &self.argument_types), written),
        };
        let callee = match callee {
            Callee::Global(name, span) => self.function_address(name, signature, span)?,
            Callee::Local(name, span) => {
                let pointer = self.pointer_to(signature, 0);
                self.local_value(name, pointer, span)?
            }
            Callee::Known(value) => value,
        };
        let function_attributes = self.function_attributes(Owner::Call(self.module.insts.next_id()))?;
        let attributes = self.module.attributes.intern(function_attributes, result_attributes, &param_attributes);
        let convergence = self.bundles()?;
        let call = Call { callee, signature, arguments, attributes, calling_convention, convergence };
        Ok(Inst { flags, ..Inst::new(InstKind::Call(call), result) })
    }

    fn callee(&mut self) -> Result<Callee> {
        let start = self.scan.here();
        Ok(match self.scan.peek() {
            b'@' => Callee::Global(self.name()?, self.scan.since(start)),
            b'%' => Callee::Local(self.name()?, self.scan.since(start)),
            _ if self.module.dialect == Dialect::Modern => Callee::Known(self.constant(TypeId::PTR)?.into()),
            _ => {
                let word = self.scan.word();
                Callee::Known(self.expression(word, start)?.into())
            }
        })
    }

    fn function_address(&mut self, name: Name, signature: TypeId, span: Span) -> Result<Value> {
        let (pointer, known) = (self.pointer_to(signature, 0), self.globals.len());
        let address = self.global_address(name, pointer, span)?;
        if self.globals.len() > known && self.module[name.symbol()].starts_with(b"llvm.") {
            self.intrinsics.push((name, signature));
        }
        Ok(address.into())
    }

    /// Leaves the arguments and their types in the scratch lists.
    fn call_arguments(&mut self) -> Result<SmallVec<[AttributeSet; 12]>> {
        let mut attributes = SmallVec::new();
        self.argument_types.clear();
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            let ty = parser.ty()?;
            let value = if ty == TypeId::METADATA {
                Value::Metadata(parser.metadata_argument()?)
            } else {
                let set = parser.param_attributes()?;
                if !set.is_empty() {
                    attributes.resize(parser.arguments.len(), AttributeSet::EMPTY);
                    attributes.push(set);
                }
                parser.value(ty)?
            };
            parser.argument_types.push(ty);
            parser.arguments.push(value);
            Ok(())
        })?;
        Ok(attributes)
    }

    /// Reads the operand bundles, and gives the instruction that `convergencectrl` names.
    fn bundles(&mut self) -> Result<Option<InstId>> {
        let mut token = None;
        if self.scan.eat(b'[') {
            self.suggests(Dialect::Modern)?;
            self.list(b']', |parser| {
                let is_convergence = *parser.scan.string()? == *b"convergencectrl";
                parser.scan.expect(b'(')?;
                parser.list(b')', |parser| {
                    match parser.ty()? {
                        TypeId::METADATA => drop(parser.metadata_argument()?),
                        ty => match parser.value(ty)? {
                            Value::Inst(inst) if is_convergence => token = Some(inst),
                            _ => {}
                        },
                    }
                    Ok(())
                })
            })?;
        }
        Ok(token)
    }

    /// `#dbg_value(...)` and its kin. A label's record has no counterpart, and is dropped.
    pub(super) fn debug_record(&mut self) -> Result<Option<Inst>> {
        self.suggests(Dialect::Modern)?;
        let start = self.scan.here();
        self.scan.expect(b'#')?;
        let (intrinsic, count) = match self.scan.word() {
            "dbg_value" | "dbg_declare_value" => ("llvm.dbg.value", 4),
            "dbg_assign" => ("llvm.dbg.value", 7),
            "dbg_declare" => ("llvm.dbg.declare", 4),
            "dbg_label" => ("", 2),
            _ => return Err(self.scan.expected_at(start, "an instruction")),
        };
        let span = self.scan.since(start);
        let mut operands = SmallVec::<[_; 7]>::new();
        for position in 0..count {
            self.scan.expect(if position == 0 { b'(' } else { b',' })?;
            operands.push(self.metadata_argument()?);
        }
        self.scan.expect(b')')?;
        let [value, variable, expression, .., location] = operands[..] else { return Ok(None) };
        let signature = self.module.types.function(TypeId::VOID, &[TypeId::METADATA; 3]);
        let name = Name::Text(self.module.symbol(intrinsic));
        let callee = self.function_address(name, signature, span)?;
        let arguments = self.module.values.add([value, variable, expression].map(Value::Metadata));
        let call = Call { callee, signature, arguments, attributes: None, calling_convention: 0, convergence: None };
        Ok(Some(Inst { location: Some(location), ..Inst::new(InstKind::Call(call), TypeId::VOID) }))
    }
}
