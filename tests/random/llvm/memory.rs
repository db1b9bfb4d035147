//! Statements that read and write memory. Every index is in bounds, and all memory has a value before it is read.

use super::generator::Generator;
use super::types::{GROUP_SHARED, I32, Type, Value};

/// A variable, a local or a buffer's element.
#[derive(Clone)]
pub struct Object {
    pub address: Value,
    pub ty: Type,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Constant,
    Private,
    /// Other threads could see it, so it has atomics.
    Shared,
    /// As `Shared`, but written only in whole words.
    Buffer,
}

impl Object {
    /// The size of an array of integers. Only these have the same layout on every target, and may be reinterpreted.
    fn plain_bytes(&self) -> Option<u32> {
        match &self.ty {
            Type::Array(len, element) if matches!(**element, Type::Int(8 | 16 | 32 | 64)) => {
                Some(len * element.bits() / 8)
            }
            _ => None,
        }
    }

    fn has_words(&self) -> bool {
        self.kind != Kind::Constant && matches!(&self.ty, Type::Array(_, element) if **element == I32)
    }
}

impl Generator {
    fn object(&mut self, fits: impl Fn(&Object) -> bool) -> Object {
        let fitting: Vec<_> = self.objects.iter().filter(|object| fits(object)).cloned().collect();
        self.one_of(&fitting)
    }

    pub fn access(&mut self) {
        match self.random.u8(..16) {
            0..5 => {
                let object = self.object(|_| true);
                let (address, ty) = self.descend(&object);
                let value = self.emit(&ty, format_args!("load {ty}, {address}"));
                self.keep(value);
            }
            5..10 => {
                let object = self.object(|object| object.kind != Kind::Constant);
                let (address, ty) = self.descend(&object);
                let value = self.operand(&ty);
                self.line(format_args!("store {value}, {address}"));
            }
            10 | 11 => {
                let ty = Type::Pointer(self.one_of(&[0, 0, GROUP_SHARED]));
                let address = self.operand(&ty);
                let value = self.operand(&I32);
                self.observe(&address);
                self.line(format_args!("store {value}, {address}"));
                self.function.pool.push(address);
            }
            12 | 13 => self.reinterpret(),
            14 => self.copy_or_fill(),
            _ => self.atomic(),
        }
    }

    /// The address and type of some part of an object.
    fn descend(&mut self, object: &Object) -> (Value, Type) {
        let mut base = object.address.clone();
        let mut source = object.ty.clone();
        let mut ty = object.ty.clone();
        let mut indices = String::new();
        loop {
            let members = ty.members();
            let is_last = members.is_empty() || members.len() <= 4 && self.random.u8(..5) == 0;
            if !indices.is_empty() && (is_last || self.random.bool()) {
                base = self.emit(&base.ty, format_args!("getelementptr inbounds {source}, {base}, i32 0{indices}"));
                source = ty.clone();
                indices.clear();
            }
            if is_last {
                return (base, ty);
            }
            let field = self.random.usize(..members.len());
            let index = if let Type::Struct(_) = ty { I32.value(field) } else { self.index(members.len()) };
            let is_wide = !matches!(ty, Type::Struct(_)) && self.random.u8(..4) == 0;
            indices += &format!(", {}", if is_wide { self.resize("zext", &index, 64) } else { index });
            ty = members[field].clone();
        }
    }

    pub fn pointer_to_word(&mut self, space: u32) -> Value {
        let object = self.object(|object| object.has_words() && object.address.ty == Type::Pointer(space));
        self.offset(&object, 4, 4)
    }

    /// An address in an array of integers: a multiple of `step`, with `size` bytes after it.
    fn offset(&mut self, object: &Object, step: u32, size: u32) -> Value {
        let bytes = object.plain_bytes().unwrap();
        let index = self.index(((bytes - size) / step + 1) as usize);
        let base = &object.address;
        if self.random.bool() {
            return self.emit(&base.ty, format_args!("getelementptr [{step} x i8], {base}, {index}"));
        }
        let bytes = self.with_literal("mul", &index, step);
        self.emit(&base.ty, format_args!("getelementptr inbounds nuw i8, {base}, {bytes}"))
    }

    /// Loads or stores part of an array of integers as another type.
    fn reinterpret(&mut self) {
        let object = self.object(|object| object.plain_bytes().is_some());
        let widths: &[u32] = if object.kind == Kind::Buffer { &[32, 64] } else { &[8, 16, 32, 64] };
        let bits = self.one_of(widths);
        let len = self.one_of(&[1, 1, 2]);
        let ty = if len == 1 { Type::Int(bits) } else { Type::Vector(len, Type::Int(bits).into()) };
        let address = self.offset(&object, bits / 8, len * bits / 8);
        let align = bits / 8;
        if object.kind == Kind::Constant || self.random.bool() {
            let value = self.emit(&ty, format_args!("load {ty}, {address}, align {align}"));
            self.keep(value);
        } else {
            let value = self.operand(&ty);
            self.line(format_args!("store {value}, {address}, align {align}"));
        }
    }

    fn copy_or_fill(&mut self) {
        let target = self.object(|object| object.plain_bytes().is_some() && object.kind != Kind::Constant);
        let source = self.object(|object| object.plain_bytes().is_some());
        let step = if [target.kind, source.kind].contains(&Kind::Buffer) { 4 } else { self.one_of(&[1, 2, 4, 4, 8]) };
        let size = step * self.random.u32(1..=16 / step);
        let to = self.offset(&target, step, size);
        let from = self.offset(&source, step, size);
        let aligned = |address: &Value| format!("{} align {step} {}", address.ty, address.text);
        let (name, second) = match self.random.u8(..3) {
            0 => (format!("memset.{}", to.ty.mangled()), self.operand(&Type::Int(8)).to_string()),
            choice => {
                let may_overlap = choice == 1 || target.address == source.address;
                let name = if may_overlap { "memmove" } else { "memcpy" };
                (format!("{name}.{}.{}", to.ty.mangled(), from.ty.mangled()), aligned(&from))
            }
        };
        self.line(format_args!("call void @llvm.{name}.i32({}, {second}, i32 {size}, i1 false)", aligned(&to)));
    }

    fn atomic(&mut self) {
        let object = self.object(|object| object.has_words() && object.kind != Kind::Private);
        let address = self.offset(&object, 4, 4);
        let value = self.operand(&I32);
        let result = if self.random.u8(..4) == 0 {
            let expected = self.operand(&I32);
            let ty = Type::Struct(vec![I32, Type::Int(1)]);
            self.emit(&ty, format_args!("cmpxchg {address}, {expected}, {value} seq_cst seq_cst"))
        } else {
            let operation = self.one_of(&["xchg", "add", "sub", "and", "or", "xor", "min", "max", "umin", "umax"]);
            self.emit(&I32, format_args!("atomicrmw {operation} {address}, {value} monotonic"))
        };
        self.keep(result);
    }
}
