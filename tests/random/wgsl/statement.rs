//! Statements that declare, read and write. Results are mixed into a hash, which the program writes out.

use super::expression::hidden;
use super::types::{BOOL, Scalar, Type, U32};
use super::{Exit, Generator, Object};
use crate::common::{Style, joined, mentions};

const ATOMICS: [&str; 8] = ["Add", "Sub", "Min", "Max", "And", "Or", "Xor", "Exchange"];

impl Generator {
    /// Statements, then a look at the variables that they declare, which are gone afterwards.
    pub fn block(&mut self, statements: u32) -> String {
        let outer_objects = self.objects.len();
        let outer_favourites = self.favourites.len();
        self.depth += 1;
        let mut lines = Vec::new();
        for _ in 0..statements {
            match self.style {
                Style::Mixed => lines.push(self.statement()),
                Style::Flow => lines.extend([self.mark(), self.flow_statement()]),
            }
        }
        if self.style == Style::Flow {
            lines.push(self.mark());
        }
        self.depth -= 1;
        self.favourites.truncate(outer_favourites);
        for object in self.objects.split_off(outer_objects).iter().filter(|object| object.is_writable) {
            lines.push(self.observe(&object.text, &object.ty, usize::MAX));
        }
        // From the last line up, drops each declaration that nothing after it uses.
        lines.iter().rev().fold(String::new(), |rest, line| {
            let declared =
                line.strip_prefix("let ").or(line.strip_prefix("var ")).and_then(|rest| rest.split(' ').next());
            let is_unused = line.lines().count() == 1 && declared.is_some_and(|name| !mentions(&rest, name));
            if is_unused { rest } else { line.clone() + &rest }
        })
    }

    fn statement(&mut self) -> String {
        let may_nest = self.depth < 4;
        let write: fn(&mut Self) -> String = match self.random.u8(..100) {
            0..12 => return self.declare("var"),
            12..22 => return self.declare("let"),
            22..26 => return self.declare_pointer(),
            26..30 if !self.callees.is_empty() => return self.call(),
            30..36 if may_nest => Self::branch,
            36..39 if may_nest => Self::guard,
            39..46 if may_nest => Self::repeat,
            46..49 if may_nest => Self::switch,
            49..53 => Self::sweep,
            53..59 => Self::diamond,
            59..65 if !self.exits.is_empty() => Self::leave,
            65..68 => Self::atomic,
            68..78 => Self::look,
            _ => |this| this.assign(2),
        };
        self.part(write).unwrap_or_default()
    }

    fn flow_statement(&mut self) -> String {
        let may_nest = self.depth < 6;
        let enclosing_loops = self.exits.iter().filter(|exit| matches!(exit, Exit::Continue)).count();
        let write: fn(&mut Self) -> String = match self.random.u8(..if self.exits.is_empty() { 70 } else { 110 }) {
            0..15 if self.depth < 3 && enclosing_loops < 2 && !self.callees.is_empty() => return self.call(),
            15..27 if may_nest => Self::branch,
            27..52 if may_nest && enclosing_loops < 3 => Self::repeat,
            52..66 if may_nest => Self::switch,
            66..70 => return self.declare("var"),
            ..102 if !self.exits.is_empty() => Self::leave,
            _ => |this| this.assign(0),
        };
        self.part(write).unwrap_or_default()
    }

    /// Lets the hash show that this place was reached.
    fn mark(&mut self) -> String {
        self.part(|this| format!("see({}u);\n", this.random.u32(..))).unwrap_or_default()
    }

    /// Mixes up to `most` members of each level into the hash.
    pub fn observe(&mut self, value: &str, ty: &Type, most: usize) -> String {
        let members = ty.members();
        let mut positions: Vec<_> = (0..members.len()).collect();
        while positions.len() > most {
            positions.remove(self.random.usize(..positions.len()));
        }
        let lines = self.part(|this| match *ty {
            Type::Atomic(_) => format!("see(u32(atomicLoad(&{value})));\n"),
            Type::Scalar(scalar) if scalar.is_float() => format!("see(u32(i32({value} * 2.0)));\n"),
            Type::Scalar(scalar) if scalar.bits() == 64 => format!("see(u32({value} ^ ({value} >> 29u)));\n"),
            Type::Scalar(_) => format!("see(u32({value}));\n"),
            _ => positions
                .iter()
                .map(|&at| this.observe(&(value.to_owned() + &ty.accessor(at)), &members[at], most))
                .collect(),
        });
        lines.unwrap_or_default()
    }

    /// The type of some part of an object, most often a small one.
    fn part_type(&mut self, is_written: bool) -> Type {
        let objects: Vec<_> = self.objects.iter().filter(|object| object.is_writable || !is_written).collect();
        let mut ty = self.random.choice(objects).unwrap().ty.clone();
        while (!ty.is_constructible() || self.random.u8(..4) > 0)
            && let Some(member) = self.random.choice(ty.members())
        {
            ty = member;
        }
        if ty.is_constructible() { ty } else { U32 }
    }

    fn declare(&mut self, keyword: &str) -> String {
        let name = self.name("v");
        let ty = self.any_type();
        let is_writable = keyword == "var";
        let mut lines = match self.random.u8(..6) {
            0 if is_writable => format!("var {name} : {ty};\n"),
            1 if is_writable => format!("var {name} = {};\n", self.literal(&ty)),
            _ => format!("{keyword} {name} = {};\n", self.expression(&ty, 3)),
        };
        if !is_writable {
            lines += &self.observe(&name, &ty, 2);
        }
        self.objects.push(Object { is_writable, ..Object::value(name, ty) });
        lines
    }

    /// Later statements then use one place again and again, whatever becomes of its indices.
    fn declare_pointer(&mut self) -> String {
        let name = self.name("p");
        let ty = self.part_type(true);
        // WGSL has no pointer to a component of a vector.
        let whole = if let Type::Scalar(_) = ty { self.holder_of(&ty) } else { ty };
        let Some(place) = self.place(&whole, true, 2).filter(|_| !self.is_in_vectors(&whole)) else {
            return String::new();
        };
        self.objects.push(Object::variable(format!("(*{name})"), whole).in_buffer());
        format!("let {name} = &{place};\n")
    }

    fn holder_of(&mut self, scalar: &Type) -> Type {
        let vector = Type::Vector(self.random.usize(2..5), scalar.scalar());
        if self.is_in_vectors(scalar) { vector } else { scalar.clone() }
    }

    fn is_in_vectors(&self, ty: &Type) -> bool {
        let &Type::Scalar(scalar) = ty else { return false };
        let writable = || self.objects.iter().filter(|object| object.is_writable);
        (2..5).any(|len| writable().any(|object| object.ty.contains(&Type::Vector(len, scalar))))
    }

    fn look(&mut self) -> String {
        let name = self.name("v");
        let ty = self.part_type(false);
        format!("let {name} = {};\n{}", self.expression(&ty, 2), self.observe(&name, &ty, 3))
    }

    pub fn assign(&mut self, depth: u32) -> String {
        let ty = self.part_type(true);
        let place = self.place(&ty, true, depth).unwrap();
        self.update(&place, &ty, depth)
    }

    pub fn update(&mut self, place: &str, ty: &Type, depth: u32) -> String {
        let is_integer = matches!(ty, Type::Scalar(scalar) | Type::Vector(_, scalar) if scalar.is_integer());
        let operator = if is_integer { self.one_of(&["", "", "", "+", "+", "-", "^", "*", "|", "/"]) } else { "" };
        format!("{place} {operator}= {};\n", self.expression(ty, depth))
    }

    fn atomic(&mut self) -> String {
        let ty = Type::Scalar(self.one_of(&[Scalar::U32, Scalar::I32]));
        let Some(place) = self.place(&Type::Atomic(ty.scalar()), true, 1) else { return String::new() };
        let value = self.expression(&ty, 1);
        let operation = self.one_of(&ATOMICS);
        match self.random.u8(..6) {
            0 => format!("atomicStore(&{place}, {value});\n"),
            1 => format!("see(u32(atomicLoad(&{place})));\n"),
            2 => {
                let expected = if self.random.bool() { format!("atomicLoad(&{place})") } else { self.literal(&ty) };
                let member = self.one_of(&["old_value", "exchanged"]);
                format!("see(u32(atomicCompareExchangeWeak(&{place}, {expected}, {value}).{member}));\n")
            }
            3 => format!("atomic{operation}(&{place}, {value});\n"),
            _ => format!("see(u32(atomic{operation}(&{place}, {value})));\n"),
        }
    }

    /// A function takes at most one pointer, and to nothing that it can name itself, since WGSL forbids aliases.
    pub fn call(&mut self) -> String {
        let callee = self.one_of(&self.callees.clone());
        let name = self.name("v");
        let mut arguments: Vec<_> = callee.params.iter().map(|ty| self.expression(ty, 1)).collect();
        let mut lines = String::new();
        if let Some(ty) = &callee.pointee {
            let locals = self.objects.iter().filter(|object| object.is_local).cloned().collect();
            let all = std::mem::replace(&mut self.objects, locals);
            let place = self.place(ty, true, 1).filter(|_| !self.is_in_vectors(ty));
            self.objects = all;
            let place = place.unwrap_or_else(|| {
                let variable = self.name("v");
                lines = format!("var {variable} = {};\n", self.expression(ty, 1));
                self.objects.push(Object::variable(&variable, ty.clone()));
                variable
            });
            arguments.push(format!("&{place}"));
        }
        let call = format!("{}({})", callee.name, joined(arguments));
        let call = match self.random.u8(..3) {
            0 if callee.result == BOOL => format!("{} && {call}", self.expression(&BOOL, 1)),
            _ => call,
        };
        let value = self.part(|_| call).unwrap_or_else(|| hidden(&callee.result, &mut |_| 1));
        lines += &format!("let {name} = {value};\n{}", self.observe(&name, &callee.result, 2));
        self.objects.push(Object::value(name, callee.result));
        lines
    }
}
