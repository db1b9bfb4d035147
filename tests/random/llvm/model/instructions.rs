//! Every instruction but those that end a block.

use dixel_testing::interpreter::arithmetic::{cast, combine, compare};
use dixel_testing::interpreter::{Scalar, Tokens};

use super::data::{Datum, VOID, read_type, scalar_type, size_of};
use super::{Frame, Machine, intrinsics, word};
use crate::llvm::types::Type;

/// The generator keeps what these promise, so they change no result.
const FLAGS: [&str; 10] = ["nuw", "nsw", "inbounds", "fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "afn"];

impl Machine<'_> {
    pub(super) fn instruction(&mut self, frame: &Frame, opcode: &str, tokens: &mut Tokens) -> Datum {
        tokens.eat_all(&FLAGS);
        match opcode {
            "alloca" => Datum::pointer(self.memory.allocate(&read_type(tokens))),
            "load" => {
                let ty = type_and_comma(tokens);
                self.memory.load(self.typed(frame, tokens).address(), &ty)
            }
            "store" => {
                let value = self.typed(frame, tokens);
                self.memory.store(self.typed(frame, tokens).address(), &value);
                VOID
            }
            "getelementptr" => self.element_pointer(frame, tokens),
            "atomicrmw" => {
                let operator = word(tokens);
                let address = self.typed(frame, tokens).address();
                let operand = self.typed(frame, tokens).scalar();
                self.update_word(address, |old| combine(operator, old, operand).unwrap())
            }
            "cmpxchg" => {
                let address = self.typed(frame, tokens).address();
                let expected = self.typed(frame, tokens).scalar();
                let new = self.typed(frame, tokens).scalar();
                let old = self.update_word(address, |old| if old == expected { new } else { old });
                let is_exchanged = Scalar::boolean(old.scalar() == expected);
                Datum::Aggregate(vec![old, Datum::Scalar(is_exchanged)])
            }
            "call" => self.call_instruction(frame, tokens),
            _ => self.computation(frame, opcode, tokens),
        }
    }

    /// Returns the old word.
    fn update_word(&mut self, address: usize, change: impl FnOnce(Scalar) -> Scalar) -> Datum {
        let old = self.memory.load(address, &Type::Int(32));
        self.memory.store(address, &Datum::Scalar(change(old.scalar())));
        old
    }

    fn element_pointer(&self, frame: &Frame, tokens: &mut Tokens) -> Datum {
        let mut ty = type_and_comma(tokens);
        let mut address = self.typed(frame, tokens).address();
        address += self.typed(frame, tokens).address() * size_of(&ty);
        while !tokens.peek().is_empty() {
            let index = self.typed(frame, tokens).address();
            let mut members = ty.members();
            address += members[..index].iter().map(size_of).sum::<usize>();
            ty = members.swap_remove(index);
        }
        Datum::pointer(address)
    }

    fn call_instruction(&mut self, frame: &Frame, tokens: &mut Tokens) -> Datum {
        let result = read_type(tokens);
        tokens.eat_all(&["(", "ptr", ",", "...", ")"]);
        let callee = word(tokens);
        tokens.expect("(").unwrap();
        let arguments = self.typed_list(frame, ")", tokens);
        if callee == "@printf" {
            self.printed.push(arguments[1].bits() as u32);
            return VOID;
        }
        let Some(mangled) = callee.strip_prefix("@llvm.") else { return self.call(callee, arguments) };
        // Only the types at the end of a name have digits.
        let words: Vec<_> = mangled.split('.').take_while(|word| !word.contains(char::is_numeric)).collect();
        let bytes = match &*words.join(".") {
            "memset" => vec![arguments[1].bits() as u8; arguments[2].address()],
            "memcpy" | "memmove" => self.memory.bytes(arguments[1].address(), arguments[2].address()).to_vec(),
            name => return intrinsics::evaluate(name, &result, &arguments),
        };
        self.memory.write(arguments[0].address(), &bytes);
        VOID
    }

    /// An instruction that does not touch memory.
    fn computation(&self, frame: &Frame, opcode: &str, tokens: &mut Tokens) -> Datum {
        let predicate = if opcode.ends_with("cmp") { word(tokens) } else { "" };
        let ty = read_type(tokens);
        let first = self.operand(frame, &ty, tokens);
        match opcode {
            "freeze" => first,
            "fneg" => Datum::lanewise(&[first], &|x| Scalar::from_float(x[0].ty, -x[0].float())),
            "select" => {
                let if_true = self.typed(frame, tokens);
                let if_false = self.typed(frame, tokens);
                match first {
                    Datum::Scalar(_) if first.bits() == 1 => if_true,
                    Datum::Scalar(_) => if_false,
                    _ => Datum::lanewise(&[first, if_true, if_false], &|x| if x[0].bits == 1 { x[1] } else { x[2] }),
                }
            }
            "extractvalue" | "extractelement" => first.into_members().swap_remove(self.position(frame, tokens)),
            "insertvalue" | "insertelement" => {
                let member = self.typed(frame, tokens);
                let mut members = first.into_members();
                members[self.position(frame, tokens)] = member;
                Datum::Aggregate(members)
            }
            "shufflevector" => {
                let lanes = [first.into_members(), self.typed(frame, tokens).into_members()].concat();
                let mask = self.typed(frame, tokens).into_members();
                Datum::Aggregate(mask.iter().map(|index| lanes[index.address()].clone()).collect())
            }
            _ if tokens.eat("to") => match read_type(tokens) {
                to if opcode == "bitcast" => regrouped(&first, &to),
                to => Datum::lanewise(&[first], &|x| cast(opcode, x[0], scalar_type(&to)).unwrap()),
            },
            _ => {
                let operands = [first, self.operand(frame, &ty, tokens)];
                Datum::lanewise(&operands, &|x| match predicate {
                    "" => combine(opcode, x[0], x[1]).unwrap(),
                    _ => compare(predicate, x[0], x[1]).unwrap(),
                })
            }
        }
    }

    /// The bare number of a member, or the typed index of a lane.
    fn position(&self, frame: &Frame, tokens: &mut Tokens) -> usize {
        tokens.peek().parse().unwrap_or_else(|_| self.typed(frame, tokens).address())
    }
}

fn type_and_comma(tokens: &mut Tokens) -> Type {
    let ty = read_type(tokens);
    tokens.expect(",").unwrap();
    ty
}

/// The same bits as another type. The first lane holds the lowest.
fn regrouped(value: &Datum, to: &Type) -> Datum {
    let lanes = value.scalars();
    assert!(lanes.iter().all(|lane| lane.is_defined()));
    let mut bits = lanes.iter().flat_map(|lane| (0..lane.ty.width()).map(|place| lane.bits >> place & 1));
    Datum::filled(to, &mut |ty| Scalar::new(ty, (0..ty.width()).map(|place| bits.next().unwrap() << place).sum()))
}
