//! Spells types, for listings and for messages.

use super::names::{EXCERPT_BYTES, excerpt, push_name, push_number, push_string};
use crate::arena::Arena;
use crate::diagnostic::NESTING;
use crate::llvm::{Module, StructBody, StructId, Type, TypeId};

impl Module {
    /// A type as a message shows it.
    pub(crate) fn type_name(&self, ty: TypeId) -> String {
        let mut out = Vec::new();
        TypeWriter { module: self, out: &mut out, numbers: None, room: EXCERPT_BYTES }.ty(ty, 0);
        excerpt(&out)
    }
}

pub(super) struct TypeWriter<'a> {
    pub module: &'a Module,
    pub out: &'a mut Vec<u8>,
    /// The numbers of the structs that have no name.
    pub numbers: Option<&'a Arena<StructId, u32>>,
    /// Writing stops once `out` is longer. Types share their parts, so a few of them can spell out to any length.
    pub room: usize,
}

impl TypeWriter<'_> {
    fn is_full(&self) -> bool {
        self.out.len() > self.room
    }

    #[inline]
    fn text(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }

    /// Enough of the items to fill all the room, so that a message costs the same however long a name is.
    fn fitting<'i, T>(&self, items: &'i [T]) -> &'i [T] {
        items.get(..=self.room).unwrap_or(items)
    }

    pub(super) fn ty(&mut self, ty: TypeId, depth: u32) {
        if self.is_full() || depth > NESTING {
            return;
        }
        let module = self.module;
        let depth = depth + 1;
        match module[ty] {
            Type::Void => self.text("void"),
            Type::Label => self.text("label"),
            Type::Metadata => self.text("metadata"),
            Type::Token => self.text("token"),
            Type::Int(bits) => {
                self.out.push(b'i');
                push_number(self.out, bits);
            }
            Type::Float(kind) => self.text(kind.name()),
            Type::Pointer { pointee, space } => {
                match pointee {
                    Some(pointee) => self.ty(pointee, depth),
                    None => self.text("ptr"),
                }
                if space != 0 {
                    self.text(" addrspace(");
                    push_number(self.out, space);
                    self.out.push(b')');
                }
                self.out.extend(pointee.map(|_| b'*'));
            }
            Type::Vector { element, len } => self.sequence(*b"<>", len.into(), element, depth),
            Type::Array { element, len } => self.sequence(*b"[]", len, element, depth),
            Type::Struct(body) => self.body(body, depth),
            Type::Named(id) => {
                self.out.push(b'%');
                match &module[module[id].name] {
                    [] => push_number(self.out, self.numbers.map_or(id.index() as u32, |numbers| numbers[id])),
                    name => {
                        let name = self.fitting(name);
                        push_name(self.out, name);
                    }
                }
            }
            Type::Function { result, params, variadic } => {
                self.ty(result, depth);
                self.text(" (");
                self.list(&module[params], depth);
                if variadic {
                    self.text(if params.is_empty() { "..." } else { ", ..." });
                }
                self.out.push(b')');
            }
            Type::Target { name, types, integers } => {
                self.text("target(");
                let name = self.fitting(&module[name]);
                push_string(self.out, name);
                self.text(if types.is_empty() { "" } else { ", " });
                self.list(&module[types], depth);
                for &integer in self.fitting(&module.types.integers[integers]) {
                    self.text(", ");
                    push_number(self.out, integer);
                }
                self.out.push(b')');
            }
        }
    }

    pub(super) fn body(&mut self, body: StructBody, depth: u32) {
        let gap = if body.fields.is_empty() { "" } else { " " };
        self.text(if body.packed { "<{" } else { "{" });
        self.text(gap);
        self.list(&self.module[body.fields], depth);
        self.text(gap);
        self.text(if body.packed { "}>" } else { "}" });
    }

    fn sequence(&mut self, [open, close]: [u8; 2], len: u64, element: TypeId, depth: u32) {
        self.out.push(open);
        push_number(self.out, len);
        self.text(" x ");
        self.ty(element, depth);
        self.out.push(close);
    }

    fn list(&mut self, types: &[TypeId], depth: u32) {
        for (position, &ty) in types.iter().enumerate() {
            if self.is_full() {
                return;
            }
            if position > 0 {
                self.text(", ");
            }
            self.ty(ty, depth);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A message may be made for each instruction, so it must not cost as much as the type is large.
    #[test]
    fn spelling_stops_soon_after_the_room_is_full() {
        let mut module = Module::default();
        let name = module.symbol("a".repeat(10_000));
        let types = [module.types.named_struct(name, &[]), module.types.function(TypeId::VOID, &[TypeId::I8; 10_000])];
        for ty in types {
            let mut out = Vec::new();
            TypeWriter { module: &module, out: &mut out, numbers: None, room: 100 }.ty(ty, 0);
            assert!((101..300).contains(&out.len()), "{}", out.len());
        }
    }
}
