//! Statements that branch, loop and call. Every loop counts its rounds, so every program ends.

use super::generator::{Generator, HASH};
use super::types::{I1, I32, Type, Value};
use crate::common::{Style, joined};

/// A block that branches, with the variables as they are at its end.
#[derive(Clone)]
struct Edge {
    block: String,
    variables: Vec<Value>,
}

/// A block that is still to come, and the edges into it so far.
#[derive(Clone)]
struct Target {
    label: String,
    edges: Vec<Edge>,
}

#[derive(Clone)]
pub struct Loop {
    /// Where `continue` goes.
    next: Target,
    /// Where `break` goes.
    exit: Target,
}

impl Loop {
    fn target(&mut self, is_break: bool) -> &mut Target {
        if is_break { &mut self.exit } else { &mut self.next }
    }
}

/// A function takes the hash before its parameters, and returns it before its result.
#[derive(Clone)]
pub struct Signature {
    pub name: String,
    pub params: Vec<Type>,
    pub result: Type,
}

impl Generator {
    fn target(&mut self) -> Target {
        Target { label: self.name("b"), edges: Vec::new() }
    }

    fn edge(&self) -> Edge {
        Edge { block: self.function.block.clone(), variables: self.function.variables.clone() }
    }

    fn jump(&mut self, to: &mut Target) {
        self.line(format_args!("br label %{}", to.label));
        to.edges.push(self.edge());
    }

    fn fork(&mut self, condition: &Value, then: &mut Target, otherwise: &mut Target) {
        self.line(format_args!("br {condition}, label %{}, label %{}", then.label, otherwise.label));
        then.edges.push(self.edge());
        otherwise.edges.push(self.edge());
    }

    /// Starts a block, with a phi for each variable on which its edges disagree.
    fn enter(&mut self, Target { label, edges }: Target) {
        self.function.lines.push(format!("{label}:"));
        self.function.block = label;
        for number in 0..self.function.variables.len() {
            let first = edges[0].variables[number].clone();
            let is_same = edges.iter().all(|edge| edge.variables[number] == first);
            self.function.variables[number] = if is_same { first } else { self.emit(&first.ty, phi(&edges, number)) };
        }
    }

    fn arm(&mut self, start: Target, end: &mut Target) {
        self.enter(start);
        let statements = self.random.u32(..4);
        self.scope(statements);
        self.jump(end);
    }

    /// Where only control flow matters, a bit of the hash sends threads and iterations both ways.
    fn condition(&mut self) -> Value {
        if self.style == Style::Mixed {
            return self.comparison(&I1);
        }
        let bits = self.hash_bits();
        self.resize("zext", &bits, 1)
    }

    /// The hash without its lowest bits, which mix badly.
    fn hash_bits(&mut self) -> Value {
        let hash = self.read(HASH);
        let amount = self.random.u32(8..24);
        self.with_literal("lshr", &hash, amount)
    }

    pub fn branch(&mut self) {
        let condition = self.condition();
        let [mut then, mut otherwise, mut join] = [(); 3].map(|()| self.target());
        let has_else = self.random.bool();
        self.fork(&condition, &mut then, if has_else { &mut otherwise } else { &mut join });
        self.arm(then, &mut join);
        if has_else {
            self.arm(otherwise, &mut join);
        }
        self.enter(join);
    }

    pub fn switch(&mut self) {
        let ty = Type::Int(self.one_of(&[3, 8, 16, 32, 32, 64]));
        let arms = self.random.usize(1..5);
        let selector = if self.style == Style::Flow { self.hash_bits() } else { self.operand(&ty) };
        let selector = self.resize("zext", &selector, ty.bits());
        let selector = self.with_literal("srem", &selector, 3 + u8::from(ty.bits() > 3));
        // The last target is the block after the switch.
        let mut targets: Vec<_> = (0..=arms).map(|_| self.target()).collect();
        let mut numbers: Vec<i8> = (-3..4).collect();
        self.random.shuffle(&mut numbers);
        let mut labels = Vec::new();
        for position in 0..arms + self.random.usize(1..4) {
            let target = &mut targets[if position < arms { position } else { self.random.usize(..=arms) }];
            target.edges.push(self.edge());
            labels.push(format!("label %{}", target.label));
        }
        let default = labels.swap_remove(self.random.usize(..labels.len()));
        let cases: String =
            numbers.iter().zip(labels).map(|(number, label)| format!(" {ty} {number}, {label}")).collect();
        self.line(format_args!("switch {selector}, {default} [{cases} ]"));
        while targets.len() > 1 {
            let start = targets.remove(0);
            let end = if self.random.u8(..4) == 0 { 0 } else { targets.len() - 1 };
            self.arm(start, &mut targets[end]);
        }
        self.enter(targets.remove(0));
    }

    pub fn repeat(&mut self) {
        let rounds = self.index(4);
        let counter = self.declare_variable(I32.value(0));
        let [mut header, mut body, next, mut exit] = [(); 4].map(|()| self.target());
        self.jump(&mut header);
        self.enter(header.clone());
        let first_phi = self.function.lines.len();
        let mut phis = Vec::new();
        if !self.function.is_in_memory {
            phis = self.function.variables.clone().iter().map(|variable| self.emit(&variable.ty, "")).collect();
            self.function.variables = phis.clone();
        }
        let tests_first = self.random.bool();
        if tests_first {
            let round = self.read(counter);
            let goes_on = self.binary("icmp ult", &round, &rounds);
            self.fork(&goes_on, &mut body, &mut exit);
            self.enter(body);
        }
        let Loop { next, mut exit } = self.loop_body(Loop { next, exit });
        self.enter(next);
        let round = self.read(counter);
        let following = self.with_literal("add nuw nsw", &round, 1);
        self.assign(counter, following);
        if tests_first {
            self.jump(&mut header);
        } else {
            let is_last = self.binary("icmp eq", &round, &rounds);
            self.fork(&is_last, &mut exit, &mut header);
        }
        for number in 0..phis.len() {
            self.function.lines[first_phi + number] += &phi(&header.edges, number);
        }
        self.function.variables.pop();
        self.enter(exit);
    }

    fn loop_body(&mut self, targets: Loop) -> Loop {
        self.function.loops.push(targets);
        let statements = self.random.u32(1..6);
        self.scope(statements);
        let mut targets = self.function.loops.pop().unwrap();
        self.jump(&mut targets.next);
        targets
    }

    /// Perhaps returns, or breaks or continues one of the enclosing loops.
    pub fn leave(&mut self) {
        let condition = self.condition();
        let [mut away, mut stay] = [(); 2].map(|()| self.target());
        let level = self.function.loops.len().checked_sub(self.one_of(&[1, 1, 1, 1, 2, 3]));
        if let Some(level) = level {
            let is_break = self.random.usize(..2) == 1;
            let mut target = self.function.loops[level].target(is_break).clone();
            self.fork(&condition, &mut target, &mut stay);
            *self.function.loops[level].target(is_break) = target;
        } else {
            // Rarely taken, so that the rest of the function still runs.
            let hash = self.read(HASH);
            let is_rare = self.with_literal("icmp ult", &hash, 1 << 30);
            let condition = self.binary("and", &condition, &is_rare);
            self.fork(&condition, &mut away, &mut stay);
            self.enter(away);
            self.finish();
        }
        self.enter(stay);
    }

    pub fn finish(&mut self) {
        let ty = self.function.result.clone().unwrap();
        let result = self.operand(&ty);
        let hash = self.read(HASH);
        let pair = self.with_member(&Type::Struct(vec![I32, ty]).value("poison"), 0, &hash);
        let pair = self.with_member(&pair, 1, &result);
        self.line(format_args!("ret {pair}"));
    }

    pub fn call(&mut self) {
        let Signature { name, params, result } = self.one_of(&self.callees.clone());
        let mut arguments: Vec<_> = params.iter().map(|ty| self.operand(ty)).collect();
        arguments.insert(0, self.read(HASH));
        let ty = Type::Struct(vec![I32, result]);
        let pair = self.emit(&ty, format_args!("call {ty} {name}({})", joined(arguments)));
        let hash = self.member(&pair, 0);
        let result = self.member(&pair, 1);
        self.assign(HASH, hash);
        self.keep(result);
    }
}

fn phi(edges: &[Edge], number: usize) -> String {
    let entries = edges.iter().map(|Edge { block, variables }| format!("[ {}, %{block} ]", variables[number].text));
    format!("phi {} {}", edges[0].variables[number].ty, joined(entries))
}
