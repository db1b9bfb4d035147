//! Evaluates the LLVM IR that the generator writes, straight from its text.
//!
//! It knows only what the generator uses, and panics at anything else. It shares the arithmetic of scalars with the
//! interpreter of DXIL, and nothing with the compiler.

mod data;
mod instructions;
mod intrinsics;

use std::collections::HashMap;

use dixel_testing::interpreter::Tokens;

use super::types::Type;
use data::{Datum, Memory};

/// Where a function starts, and where its blocks do, as indices of lines.
struct Function<'a> {
    heading: usize,
    blocks: HashMap<&'a str, usize>,
}

pub struct Machine<'a> {
    lines: Vec<Tokens<'a>>,
    functions: HashMap<&'a str, Function<'a>>,
    /// The address of each variable.
    globals: HashMap<&'a str, Datum>,
    memory: Memory,
    /// The numbers that `printf` was given.
    pub printed: Vec<u32>,
}

/// The values of one call, by name.
type Frame<'a> = HashMap<&'a str, Datum>;

/// The next token. The generator writes whole lines.
fn word<'a>(tokens: &mut Tokens<'a>) -> &'a str {
    tokens.take().unwrap()
}

impl<'a> Machine<'a> {
    /// Runs `@main`.
    pub fn run(module: &'a str) -> Self {
        let mut machine = Machine {
            lines: module.lines().map(Tokens::new).collect(),
            functions: HashMap::new(),
            globals: HashMap::new(),
            memory: Memory::default(),
            printed: Vec::new(),
        };
        let mut current = "";
        for (index, line) in module.lines().enumerate() {
            if line.starts_with("define ") {
                current = Tokens::new(&line[line.find('@').unwrap()..]).peek();
                machine.functions.insert(current, Function { heading: index, blocks: HashMap::new() });
            } else if let Some(label) = line.strip_suffix(':') {
                machine.functions.get_mut(current).unwrap().blocks.insert(label, index);
            } else if line.starts_with('@') {
                machine.define_variable(Tokens::new(line));
            }
        }
        machine.call("@main", Vec::new());
        machine
    }

    /// The first bytes of a variable.
    pub fn bytes_of(&self, name: &str, length: usize) -> &[u8] {
        self.memory.bytes(self.globals[name].address(), length)
    }

    fn define_variable(&mut self, mut tokens: Tokens<'a>) {
        let name = word(&mut tokens);
        while !matches!(word(&mut tokens), "global" | "constant") {}
        let ty = data::read_type(&mut tokens);
        let address = self.memory.allocate(&ty);
        // The only string is the format of `printf`, and a shared variable gets its value from a store.
        if !tokens.peek().starts_with("c\"") && tokens.peek() != "undef" {
            let initial = self.operand(&Frame::new(), &ty, &mut tokens);
            self.memory.store(address, &initial);
        }
        self.globals.insert(name, Datum::pointer(address));
    }

    fn call(&mut self, name: &str, arguments: Vec<Datum>) -> Datum {
        let mut at = self.functions[name].heading;
        let mut heading = self.lines[at].clone();
        let parameters = std::iter::from_fn(|| heading.take().ok()).filter(|token| token.starts_with('%'));
        let mut frame: Frame = parameters.zip(arguments).collect();
        let mut block = "entry";
        loop {
            at += 1;
            let tokens = &mut self.lines[at].clone();
            let first = word(tokens);
            match first {
                "entry" => {}
                "ret" => return self.typed(&frame, tokens),
                "br" | "switch" => {
                    let target = self.target(&frame, first, tokens);
                    at = self.enter(&mut frame, self.functions[name].blocks[target], block);
                    block = target;
                }
                _ if tokens.eat("=") => {
                    let result = self.instruction(&frame, word(tokens), tokens);
                    frame.insert(first, result);
                }
                _ => drop(self.instruction(&frame, first, tokens)),
            }
        }
    }

    /// The label to which a `br` or a `switch` goes.
    fn target(&self, frame: &Frame, opcode: &str, tokens: &mut Tokens<'a>) -> &'a str {
        let label = |tokens: &mut Tokens<'a>| {
            tokens.eat_all(&[",", "label"]);
            &word(tokens)[1..]
        };
        if tokens.peek() == "label" {
            return label(tokens);
        }
        let selector = self.typed(frame, tokens).bits();
        let first = label(tokens);
        if opcode == "br" {
            return if selector == 1 { first } else { label(tokens) };
        }
        tokens.expect("[").unwrap();
        while !tokens.eat("]") {
            let case = self.typed(frame, tokens).bits();
            let target = label(tokens);
            if case == selector {
                return target;
            }
        }
        first
    }

    /// Gives the phis under the label at line `at` their values, all at once. Returns the last line that it has read.
    fn enter(&self, frame: &mut Frame<'a>, mut at: usize, from: &str) -> usize {
        let mut results = Vec::new();
        loop {
            let tokens = &mut self.lines[at + 1].clone();
            let name = word(tokens);
            if !(tokens.eat("=") && tokens.eat("phi")) {
                frame.extend(results);
                return at;
            }
            let ty = data::read_type(tokens);
            let mut value = loop {
                tokens.expect("[").unwrap();
                let value = tokens.take_item().unwrap();
                tokens.expect(",").unwrap();
                if &word(tokens)[1..] == from {
                    break value;
                }
                tokens.eat_all(&["]", ","]);
            };
            results.push((name, self.operand(frame, &ty, &mut value)));
            at += 1;
        }
    }

    fn typed(&self, frame: &Frame, tokens: &mut Tokens) -> Datum {
        let ty = data::read_type(tokens);
        if tokens.eat("align") {
            word(tokens);
        }
        self.operand(frame, &ty, tokens)
    }

    /// Typed operands, up to `closer`.
    fn typed_list(&self, frame: &Frame, closer: &str, tokens: &mut Tokens) -> Vec<Datum> {
        let mut items = Vec::new();
        while !tokens.eat(closer) {
            items.push(self.typed(frame, tokens));
        }
        items
    }

    /// Reads a value, and any comma after it.
    fn operand(&self, frame: &Frame, ty: &Type, tokens: &mut Tokens) -> Datum {
        let value = match word(tokens) {
            name if name.starts_with('%') => frame[name].clone(),
            name if name.starts_with('@') => self.globals[name].clone(),
            "<" => Datum::Aggregate(self.typed_list(frame, ">", tokens)),
            "[" => Datum::Aggregate(self.typed_list(frame, "]", tokens)),
            "{" => Datum::Aggregate(self.typed_list(frame, "}", tokens)),
            "splat" => {
                tokens.expect("(").unwrap();
                let element = self.typed_list(frame, ")", tokens).remove(0);
                Datum::Aggregate(vec![element; ty.members().len()])
            }
            literal => Datum::literal(ty, literal),
        };
        tokens.eat(",");
        value
    }
}
