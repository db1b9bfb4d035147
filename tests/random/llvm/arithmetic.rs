//! Statements that compute a value. Each guards the operands for which LLVM would leave its result undefined.

use super::generator::Generator;
use super::types::{I1, I32, Type, Value};
use crate::common::joined;

impl Generator {
    pub fn compute(&mut self) {
        let integer = Type::integer(&mut self.random).spread(&mut self.random);
        let float = Type::float(&mut self.random).spread(&mut self.random);
        let result = match self.random.u8(..20) {
            0..6 => self.integer_operation(&integer),
            6..9 => self.integer_intrinsic(&integer),
            9 => self.overflow(&integer),
            10 => self.conversion(&integer, &float),
            11 => self.bitcast(),
            12 | 13 => self.float_operation(&float),
            14 => self.rounded_operation(&integer),
            15 => self.comparison(&integer),
            16 => {
                let ty = Type::any(&mut self.random);
                let shape = if self.random.bool() { ty.with(I32) } else { I32 };
                let condition = self.comparison(&shape);
                let [then, otherwise] = self.operands(&ty);
                self.select(&condition, &then, &otherwise)
            }
            17 => {
                let ty = Type::any(&mut self.random);
                let value = self.operand(&ty);
                self.emit(&ty, format_args!("freeze {value}"))
            }
            _ => self.vector_operation(),
        };
        self.keep(result);
    }

    fn operands<const N: usize>(&mut self, ty: &Type) -> [Value; N] {
        std::array::from_fn(|_| self.operand(ty))
    }

    /// Compares numbers of any type that has this shape.
    pub fn comparison(&mut self, shape: &Type) -> Value {
        let ty = shape.with(Type::number(&mut self.random));
        let [left, right] = self.operands(&ty);
        let operation = match ty.scalar() {
            Type::Int(_) => {
                format!("icmp {}", self.one_of(&["eq", "ne", "ult", "ule", "ugt", "uge", "slt", "sle", "sgt", "sge"]))
            }
            _ => format!(
                "fcmp {}",
                self.one_of(&["oeq", "one", "olt", "ole", "ogt", "oge", "ueq", "une", "ult", "uge", "ord", "uno"])
            ),
        };
        self.binary(&operation, &left, &right)
    }

    fn shift_amount(&mut self, amount: &Value) -> Value {
        let bits = amount.ty.bits();
        if self.random.bool() {
            amount.ty.all(self.random.u32(..bits))
        } else {
            self.with_literal("urem", amount, bits)
        }
    }

    fn integer_operation(&mut self, ty: &Type) -> Value {
        let [mut left, mut right] = self.operands(ty);
        let operation = match self.random.u8(..10) {
            0 | 1 => {
                right = self.shift_amount(&right);
                self.one_of(&["shl", "lshr", "ashr"])
            }
            2 if ty.bits() > 2 => {
                // Neither 0 nor -1.
                let next = self.with_literal("add", &right, 1);
                let is_unsafe = self.with_literal("icmp ult", &next, 2);
                right = self.select(&is_unsafe, &ty.all(3), &right);
                self.one_of(&["udiv", "urem", "sdiv", "srem"])
            }
            3 if ty.bits() > 2 => {
                [left, right] = [left, right].map(|operand| self.with_literal("lshr", &operand, 2));
                "add nuw nsw"
            }
            _ => self.one_of(&["add", "sub", "mul", "and", "or", "xor"]),
        };
        self.binary(operation, &left, &right)
    }

    fn integer_intrinsic(&mut self, ty: &Type) -> Value {
        let [a, b, c] = self.operands(ty);
        let (names, arguments): (&[&str], _) = match self.random.u8(..12) {
            0 | 1 => (&["abs", "ctlz", "cttz"], vec![a, I1.value("false")]),
            2 if ty.bits().is_multiple_of(16) => (&["bswap"], vec![a]),
            2 | 3 => (&["ctpop", "bitreverse"], vec![a]),
            4 | 5 => (&["fshl", "fshr"], vec![a, b, c]),
            6 => (&["ushl.sat", "sshl.sat"], vec![a, self.shift_amount(&b)]),
            7 => {
                let name = self.one_of(&["scmp", "ucmp"]);
                let result = ty.with(Type::Int(self.one_of(&[2, 8, 32])));
                return self.intrinsic(&format!("{name}.{}", result.mangled()), &result, &[&a, &b]);
            }
            _ => (&["smin", "smax", "umin", "umax", "uadd.sat", "sadd.sat", "usub.sat", "ssub.sat"], vec![a, b]),
        };
        let name = self.one_of(names);
        self.intrinsic(name, ty, &arguments.iter().collect::<Vec<_>>())
    }

    fn overflow(&mut self, ty: &Type) -> Value {
        let [left, right] = self.operands(ty);
        let name = self.one_of(&["uadd", "sadd", "usub", "ssub", "umul", "smul"]);
        self.intrinsic(&format!("{name}.with.overflow"), &Type::Struct(vec![ty.clone(), ty.with(I1)]), &[&left, &right])
    }

    fn conversion(&mut self, integer: &Type, float: &Type) -> Value {
        let whole = self.operand(integer);
        let real = self.operand(float);
        let other_float = float.with(Type::float(&mut self.random));
        let other_integer = Type::integer(&mut self.random);
        match self.random.u8(..5) {
            0 => self.cast(if other_float.bits() < float.bits() { "fptrunc" } else { "fpext" }, &real, &other_float),
            1 => {
                let name = self.one_of(&["fptosi", "fptoui"]);
                let result = float.with(other_integer);
                let scaled = self.with_literal("fmul", &real, "64.0");
                self.intrinsic(&format!("{name}.sat.{}", result.mangled()), &result, &[&scaled])
            }
            2 => {
                let small = self.resize("zext", &whole, 3);
                let operation = self.one_of(&["sitofp", "uitofp"]);
                self.cast(operation, &small, &integer.with(float.scalar().clone()))
            }
            _ => {
                let extension = self.one_of(&["zext", "sext"]);
                self.resize(extension, &whole, other_integer.bits())
            }
        }
    }

    fn bitcast(&mut self) -> Value {
        let total: u32 = self.one_of(&[4, 16, 24, 32, 32, 48, 64, 64, 96, 128]);
        let fits = |bits: &u32| total.is_multiple_of(*bits) && total / bits <= 16;
        let widths: Vec<u32> = [1, 4, 8, 12, 16, 24, 32, 48, 64].into_iter().filter(fits).collect();
        let first = self.one_of(&widths);
        // LLVM 22 itself gets some casts wrong whose lanes straddle each other, such as `<3 x i16>` to `<2 x i24>`.
        let second = Some(self.one_of(&widths))
            .filter(|bits| first.is_multiple_of(*bits) || bits.is_multiple_of(first))
            .unwrap_or(first);
        let [from, to] = [first, second].map(|bits| match bits {
            bits if bits == total => Type::Int(bits),
            bits => Type::Vector(total / bits, Type::Int(bits).into()),
        });
        let value = self.operand(&from);
        self.cast("bitcast", &value, &to)
    }

    fn float_operation(&mut self, ty: &Type) -> Value {
        let [a, b, c] = self.operands(ty);
        let flags = self.one_of(&["", " fast", " reassoc nnan ninf nsz arcp afn"]);
        let unbounded = match self.random.u8(..10) {
            0 => return self.emit(ty, format_args!("fneg{flags} {a}")),
            1 | 2 => {
                let name = self.one_of(&["fabs", "floor", "ceil", "trunc", "roundeven", "rint", "round"]);
                return self.intrinsic(name, ty, &[&a]);
            }
            3 => {
                // The sign of a zero may differ, so the second operand is none.
                let name = self.one_of(&["minnum", "maxnum", "minimum", "maximum", "copysign"]);
                let b = self.with_literal("fadd", &b, "0.125");
                self.intrinsic(name, ty, &[&a, &b])
            }
            4 => {
                // DXIL fuses only doubles.
                let name = self.one_of(&["fmuladd", if ty.bits() == 64 { "fma" } else { "fmuladd" }]);
                self.intrinsic(name, ty, &[&a, &b, &c])
            }
            5 => {
                let operation = self.one_of(&["fdiv", "frem"]);
                let divisor = self.one_of(&["2.0", "-4.0", "0.5"]);
                self.with_literal(operation, &a, divisor)
            }
            _ => {
                let operation = self.one_of(&["fadd", "fsub", "fmul"]);
                self.binary(&format!("{operation}{flags}"), &a, &b)
            }
        };
        self.observe(&unbounded);
        let whole = self.cast("fptosi", &unbounded, &ty.with(Type::Int(8)));
        let small = self.with_literal("srem", &whole, 9);
        self.cast("sitofp", &small, ty)
    }

    /// One operation that rounds, on positive normal numbers, with all bits of its result.
    fn rounded_operation(&mut self, integer: &Type) -> Value {
        let float = integer.with(Type::Float(self.one_of(&[32, 64])));
        let [left, right] = self.operands(integer).map(|operand| {
            let word = self.resize("zext", &operand, 32);
            let odd = self.with_literal("or", &word, 1);
            self.cast("uitofp", &odd, &float)
        });
        let operation = self.one_of(&["fadd", "fsub", "fmul"]);
        let result = self.binary(operation, &left, &right);
        self.cast("bitcast", &result, &float.with(Type::Int(float.bits())))
    }

    fn vector_operation(&mut self) -> Value {
        let len = self.random.u32(1..6);
        let element = Type::number(&mut self.random);
        let ty = Type::Vector(len, element.clone().into());
        let [left, right] = self.operands(&ty);
        match self.random.u8(..4) {
            0 => {
                let index = self.index(len as usize);
                self.emit(&element, format_args!("extractelement {left}, {index}"))
            }
            1 => {
                let index = self.index(len as usize);
                let new = self.operand(&element);
                self.emit(&ty, format_args!("insertelement {left}, {new}, {index}"))
            }
            2 => {
                let is_float = matches!(element, Type::Float(_));
                let names: &[&str] = if is_float {
                    &["fmin", "fmax"]
                } else {
                    &["add", "mul", "and", "or", "xor", "smin", "smax", "umin", "umax"]
                };
                let name = self.one_of(names);
                self.intrinsic(&format!("vector.reduce.{name}"), &element, &[&left])
            }
            _ => {
                let count = self.random.u32(1..7);
                let mask = joined((0..count).map(|_| I32.value(self.random.u32(..2 * len))));
                self.emit(
                    &Type::Vector(count, element.into()),
                    format_args!("shufflevector {left}, {right}, <{count} x i32> <{mask}>"),
                )
            }
        }
    }
}
