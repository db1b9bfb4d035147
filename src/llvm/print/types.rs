//! Spells types, for listings and for messages.

use super::names::{EXCERPT_BYTES, excerpt, push_name, push_number, push_string};
use crate::arena::Arena;
use crate::diagnostic::NESTING;
use crate::llvm::{Module, StructBody, StructId, Type, TypeId};

impl Module {
    /// A type as a message shows it.
    pub(crate) fn type_name(&self, ty: TypeId) -> String {
        let mut out = String::new();
        TypeWriter { module: self, out: &mut out, numbers: None, room: EXCERPT_BYTES }.ty(ty, 0);
        excerpt(out.as_bytes())
    }
}

pub(super) struct TypeWriter<'a> {
    pub module: &'a Module,
    pub out: &'a mut String,
    /// The numbers of the structs that have no name.
    pub numbers: Option<&'a Arena<StructId, u32>>,
    /// Writing stops once `out` is longer. Types share their parts, so a few of them can spell out to any length.
    pub room: usize,
}

impl TypeWriter<'_> {
    pub(super) fn ty(&mut self, ty: TypeId, depth: u32) {
        if self.out.len() > self.room || depth > NESTING {
            return;
        }
        let (module, depth) = (self.module, depth + 1);
        match module[ty] {
            Type::Void => self.out.push_str("void"),
            Type::Label => self.out.push_str("label"),
            Type::Metadata => self.out.push_str("metadata"),
            Type::Token => self.out.push_str("token"),
            Type::Int(bits) => {
                self.out.push('i');
                push_number(self.out, bits);
            }
            Type::Float(kind) => self.out.push_str(kind.name()),
            Type::Pointer { pointee, space } => {
                match pointee {
                    Some(pointee) => self.ty(pointee, depth),
                    None => self.out.push_str("ptr"),
                }
                if space != 0 {
                    self.out.push_str(" addrspace(");
                    push_number(self.out, space);
                    self.out.push(')');
                }
                self.out.extend(pointee.map(|_| '*'));
            }
            Type::Vector { element, len } => self.sequence(['<', '>'], len.into(), element, depth),
            Type::Array { element, len } => self.sequence(['[', ']'], len, element, depth),
            Type::Struct(body) => self.body(body, depth),
            Type::Named(id) => {
                self.out.push('%');
                match &module[module[id].name] {
                    [] => push_number(self.out, self.numbers.map_or(id.index() as u32, |numbers| numbers[id])),
                    name => push_name(self.out, name),
                }
            }
            Type::Function { result, params, variadic } => {
                self.ty(result, depth);
                self.out.push_str(" (");
                self.list(&module[params], depth);
                if variadic {
                    self.out.push_str(if params.is_empty() { "..." } else { ", ..." });
                }
                self.out.push(')');
            }
            Type::Target { name, types, integers } => {
                self.out.push_str("target(");
                push_string(self.out, &module[name]);
                self.out.push_str(if types.is_empty() { "" } else { ", " });
                self.list(&module[types], depth);
                for &integer in &module.types.integers[integers] {
                    self.out.push_str(", ");
                    push_number(self.out, integer);
                }
                self.out.push(')');
            }
        }
    }

    pub(super) fn body(&mut self, body: StructBody, depth: u32) {
        let gap = if body.fields.is_empty() { "" } else { " " };
        self.out.extend([if body.packed { "<{" } else { "{" }, gap]);
        self.list(&self.module[body.fields], depth);
        self.out.extend([gap, if body.packed { "}>" } else { "}" }]);
    }

    fn sequence(&mut self, [open, close]: [char; 2], len: u64, element: TypeId, depth: u32) {
        self.out.push(open);
        push_number(self.out, len);
        self.out.push_str(" x ");
        self.ty(element, depth);
        self.out.push(close);
    }

    fn list(&mut self, types: &[TypeId], depth: u32) {
        for (position, &ty) in types.iter().enumerate() {
            self.out.push_str(if position == 0 { "" } else { ", " });
            self.ty(ty, depth);
        }
    }
}
