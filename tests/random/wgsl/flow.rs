//! Branches, switches and loops. Nothing but its loop writes a counter, so every loop ends.

use super::types::{BOOL, Scalar, Type};
use super::{Exit, Generator, Object};
use crate::common::Style;

const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "!=", "=="];

/// The parts of a counted loop.
struct Count {
    first: String,
    test: String,
    step: String,
}

impl Generator {
    /// A block in which `name` is a value that expressions and indices prefer.
    fn block_with(&mut self, name: &str, scalar: Scalar, write: impl FnOnce(&mut Self) -> String) -> String {
        self.objects.push(Object::value(name, Type::Scalar(scalar)));
        self.favourites.push(name.into());
        let lines = write(self);
        self.favourites.pop();
        self.objects.pop();
        lines
    }

    fn small_block(&mut self) -> String {
        let statements = self.random.u32(1..4);
        self.block(statements)
    }

    /// Where only control flow matters, bits of the hash send threads and iterations both ways.
    fn condition(&mut self, depth: u32) -> String {
        match self.style {
            Style::Mixed => self.expression(&BOOL, depth),
            Style::Flow => format!("{} % {}u == 0u", self.hash_bits(), self.random.u8(2..5)),
        }
    }

    /// The hash without its lowest bits, which mix badly.
    fn hash_bits(&mut self) -> String {
        format!("(hash >> {}u)", self.random.u8(8..24))
    }

    pub fn branch(&mut self) -> String {
        let condition = self.condition(2);
        let then = self.small_block();
        let otherwise = if self.random.bool() { self.small_block() } else { String::new() };
        format!("if {condition} {{\n{then}}} else {{\n{otherwise}}}\n")
    }

    /// A branch that says something of a value, which both ways then use.
    pub fn guard(&mut self) -> String {
        let name = self.name("g");
        let scalar = self.integer();
        let form = self.one_of(&["$T", "$T & 15", "$T % 8", "$T * 2", "$T * #T", "$T + #T"]);
        let value = self.spell(form, &Type::Scalar(scalar), 1);
        let comparison = self.one_of(&COMPARISONS);
        let bound = self.random.u8(..9);
        let more = if self.random.u8(..4) == 0 {
            format!(" {} {}", self.one_of(&["&", "|"]), self.expression(&BOOL, 1))
        } else {
            String::new()
        };
        let [then, otherwise] = [(); 2].map(|()| self.block_with(&name, scalar, Self::small_block));
        format!("let {name} = {value};\nif ({name} {comparison} {bound}){more} {{\n{then}}} else {{\n{otherwise}}}\n")
    }

    /// A branch that is small enough to become selects.
    pub fn diamond(&mut self) -> String {
        let condition = self.expression(&BOOL, 1);
        let all = self.objects.clone();
        if all.iter().any(|object| object.is_local && object.is_writable) {
            self.objects.iter_mut().for_each(|object| object.is_writable &= object.is_local);
        }
        let then = self.assign(1);
        let otherwise = if self.random.bool() { self.assign(1) } else { String::new() };
        self.objects = all;
        format!("if {condition} {{\n{then}}} else {{\n{otherwise}}}\n")
    }

    /// Perhaps breaks, continues or returns.
    pub fn leave(&mut self) -> String {
        let condition = self.condition(1);
        let before = if self.style == Style::Flow { 0 } else { self.random.u32(..2) };
        let before = self.block(before);
        let exit = match self.one_of(&self.exits.clone()) {
            Exit::Break => "break".into(),
            Exit::Continue => "continue".into(),
            Exit::Return(ty) => format!("return {}", self.expression(&ty, 1)),
        };
        format!("if {condition} {{\n{before}{exit};\n}}\n")
    }

    pub fn switch(&mut self) -> String {
        let ty = Type::Scalar(self.one_of(&[Scalar::I32, Scalar::U32]));
        let form = self.one_of(&["$T & 3", "$T % 5", "$T"]);
        let selector = match self.style {
            Style::Mixed => self.spell(form, &ty, 1),
            Style::Flow => format!("{ty}({} % 5u)", self.hash_bits()),
        };
        let mut text = format!("switch {selector} {{\n");
        let mut labels: Vec<_> =
            (-1..4).filter(|_| self.random.u8(..3) > 0).map(|label| ty.scalar().literal(label)).collect();
        labels.push("default".into());
        self.random.shuffle(&mut labels);
        self.exits.push(Exit::Break);
        for labels in labels.chunks(self.random.usize(1..4)) {
            let statements = self.random.u32(..3);
            text += &format!("case {}: {{\n{}}}\n", labels.join(", "), self.block(statements));
        }
        self.exits.pop();
        text + "}\n"
    }

    /// A loop over a whole array, vector or matrix, which unrolling can free of its index.
    pub fn sweep(&mut self) -> String {
        let is_indexed = |object: &&Object| matches!(object.ty, Type::Array(..) | Type::Vector(..) | Type::Matrix(..));
        let objects: Vec<_> =
            self.objects.iter().filter(is_indexed).filter(|object| object.ty.is_constructible()).collect();
        let object = self.random.choice(objects).unwrap().clone();
        let name = self.name("n");
        let scalar = self.one_of(&[Scalar::I32, Scalar::U32]);
        let members = object.ty.members();
        let element = format!("{}[{name}]", object.text);
        let body = self.block_with(&name, scalar, |this| match this.random.u8(..3) {
            1.. if object.is_writable => this.update(&element, &members[0], 1),
            _ => this.observe(&element, &members[0], 2),
        });
        match (members.len(), self.random.u8(..4)) {
            (len, 0) if scalar.is_signed() => {
                format!("for (var {name} = {}; {name} >= 0; {name}--) {{\n{body}}}\n", len - 1)
            }
            (len, _) => format!("for (var {name} = {scalar}(); {name} < {len}; {name}++) {{\n{body}}}\n"),
        }
    }

    pub fn repeat(&mut self) -> String {
        let name = self.name("n");
        let scalar = self.integer();
        let form = self.random.u8(..5);
        let Count { first, mut test, step } = if self.random.u8(..3) == 0 {
            self.varying_count(&name, scalar)
        } else {
            self.fixed_count(&name, scalar, form == 0)
        };
        let outer = self.exits.clone();
        self.exits.extend([Exit::Break, Exit::Continue]);
        let body = self.block_with(&name, scalar, Self::small_block);
        self.exits.clear();
        let statements = self.random.u32(..2);
        let continuing = self.block_with(&name, scalar, |this| this.block(statements));
        self.exits = outer;
        if self.style == Style::Mixed && self.random.u8(..5) == 0 {
            test = format!("({test}) {} {}", self.one_of(&["&&", "&"]), self.expression(&BOOL, 1));
        }
        let step = format!("{name} {step}");
        let looped = match form {
            0 => format!("loop {{\n{body}continuing {{\n{continuing}{step};\nbreak if !({test});\n}}\n}}\n"),
            1 => format!("loop {{\nif !({test}) {{ break; }}\n{body}continuing {{\n{continuing}{step};\n}}\n}}\n"),
            2 => format!("while {test} {{\n{step};\n{body}}}\n"),
            _ => return format!("for (var {name} = {first}; {test}; {step}) {{\n{body}}}\n"),
        };
        let after = if self.random.bool() { self.observe(&name, &Type::Scalar(scalar), 1) } else { String::new() };
        format!("var {name} = {first};\n{looped}{after}")
    }

    /// Tries counts, which may wrap around, until one ends soon.
    fn fixed_count(&mut self, name: &str, scalar: Scalar, steps_first: bool) -> Count {
        let least = if self.style == Style::Flow { 2 } else { self.random.i128(0..3) };
        let most = if self.style == Style::Mixed && self.depth == 1 && self.random.u8(..8) == 0 { 70 } else { 6 };
        loop {
            let first = if self.random.bool() { self.random.i128(0..9) } else { scalar.number(&mut self.random) };
            let step = if self.random.u8(..6) > 0 {
                self.one_of(&[1, 1, 1, -1, -1, 2, 3, -2, -3, 5])
            } else {
                scalar.number(&mut self.random)
            };
            let bias = self.one_of(&[0, 0, 0, 1, -1, 2]);
            let comparison = self.one_of(&COMPARISONS);
            let bound = scalar.wrap(first + step * self.random.i128(0..most) + self.random.i128(-1..2));
            let goes_on = |round: i128| {
                let order = scalar.wrap(first + step * (round + i128::from(steps_first)) + bias).cmp(&bound);
                let signs = if comparison == "!=" { "<>" } else { comparison };
                signs.contains(['<', '=', '>'][(order as i8 + 1) as usize])
            };
            if (0..most).find(|&round| !goes_on(round)).is_some_and(|rounds| rounds >= least) {
                let [first, step, bias, bound] = [first, step, bias, bound].map(|number| scalar.literal(number));
                return Count {
                    first,
                    test: format!("({name} + {bias}) {comparison} {bound}"),
                    step: format!("+= {step}"),
                };
            }
        }
    }

    fn varying_count(&mut self, name: &str, scalar: Scalar) -> Count {
        let small = self.spell("$T & 7", &Type::Scalar(scalar), 1);
        let zero = scalar.literal(0);
        let one = scalar.literal(1);
        match self.random.u8(..7) {
            0 | 1 => Count { first: zero, test: format!("{name} < {small}"), step: "+= 1".into() },
            2 => Count { first: one, test: format!("{name} <= {small}"), step: "+= 2".into() },
            3 => Count { first: format!("{small} + 1"), test: format!("{name} > 0"), step: "-= 1".into() },
            4 => Count { first: small, test: format!("{name} < 9"), step: "+= 3".into() },
            5 => Count { first: small, test: format!("{name} != 0"), step: ">>= 1u".into() },
            _ => Count { first: one, test: format!("{name} < {small}"), step: "*= 2".into() },
        }
    }
}
