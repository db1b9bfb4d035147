//! Calls, and the debug records that the model holds as calls.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::attribute::Owner;
use super::{Name, Parser};
use crate::diagnostic::{Result, Span};
use crate::llvm::{AttributeSet, Call, Dialect, Flags, Inst, InstId, InstKind, Type, TypeId, Value};

/// A name's type follows from the arguments after it.
#[derive(Clone, Copy)]
enum Callee {
    Global(Name, Span),
    Local(Name, Span),
    Known(Value),
}

/// All of a call up to its arguments.
#[derive(Clone, Copy)]
struct Head {
    flags: Flags,
    calling_convention: u16,
    result_attributes: AttributeSet,
    /// The result's type, or the function's.
    written: TypeId,
    callee: Callee,
}

/// Earlier calls of global names, by the text of their heads.
pub(super) struct Heads<'a> {
    positions: HashMap<&'a [u8], usize>,
    known: Vec<(Head, Call)>,
}

impl Heads<'_> {
    /// Where each call has another head, remembering more would only cost memory.
    const MOST: usize = 256;

    pub(super) fn new() -> Self {
        Self { positions: HashMap::with_capacity(28), known: Vec::with_capacity(28) }
    }
}

impl Parser<'_> {
    pub(super) fn call(&mut self, tail: Flags) -> Result<Inst> {
        let start = self.scan.here();
        let len = self.scan.distance_to(b'@', 0).and_then(|name| self.scan.distance_to(b'(', name));
        let text = &self.scan.rest()[..len.unwrap_or(0)];
        let mut earlier = self.call_heads.positions.get(text).map(|&position| self.call_heads.known[position]);
        let head = match earlier {
            Some((head, _)) => {
                self.scan.advance(text.len());
                head
            }
            None => self.call_head()?,
        };
        let is_new = earlier.is_none() && self.scan.here() == start + text.len();
        let param_attributes = self.call_arguments()?;
        earlier.take_if(|(_, call)| self.module.type_parts(call.signature).1 != self.argument_types);
        let (signature, callee) = match earlier {
            Some((_, call)) => (call.signature, call.callee),
            None => self.resolve_callee(&head)?,
        };
        let arguments = self.module.values.add(self.arguments.drain(..));
        let function_attributes = self.function_attributes(Owner::Call(self.module.insts.next_id()))?;
        let attributes = self.module.attributes.intern(function_attributes, head.result_attributes, &param_attributes);
        let calling_convention = head.calling_convention;
        let convergence = self.bundles()?;
        let call = Call { callee, signature, arguments, attributes, calling_convention, convergence };
        let Heads { positions, known } = &mut self.call_heads;
        if is_new && matches!(head.callee, Callee::Global(..)) && known.len() < Heads::MOST {
            positions.insert(text, known.len());
            known.push((head, call));
        }
        let result = self.module.type_parts(signature).0.unwrap_or(TypeId::VOID);
        Ok(Inst { flags: head.flags | tail, ..Inst::new(InstKind::Call(call), result) })
    }

    fn call_head(&mut self) -> Result<Head> {
        Ok(Head {
            flags: self.flags(Flags::FAST),
            calling_convention: self.calling_convention()?,
            result_attributes: self.result_attributes()?,
            written: self.ty()?,
            callee: self.callee()?,
        })
    }

    /// The signature and the callee, once the arguments are read.
    fn resolve_callee(&mut self, head: &Head) -> Result<(TypeId, Value)> {
        let signature = match self.module[head.written] {
            Type::Function { .. } => head.written,
            _ => self.module.types.function(head.written, &self.argument_types),
        };
        let callee = match head.callee {
            Callee::Global(name, span) => self.function_address(name, signature, span)?,
            Callee::Local(name, span) => {
                let pointer = self.pointer_to(signature, 0);
                self.local_value(name, pointer, span)?
            }
            Callee::Known(value) => value,
        };
        Ok((signature, callee))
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
        let pointer = self.pointer_to(signature, 0);
        let known = self.globals.len();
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
                let is_convergence = parser.scan.eat_text("\"convergencectrl\"");
                if !is_convergence {
                    parser.scan.string()?;
                }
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
