//! The directives with which a file test runs its shader: `input`, `call`, `dispatch`, `wave` and `expect`.
//!
//! `CONTRIBUTING.md` describes them.

use crate::file_test::Directive;
use crate::interpreter::mesh::is_mesh_stage;
use crate::interpreter::{Dispatch, Register, Resources, Result, Scalar, ScalarType, graphics};

pub const KEYWORDS: [&str; 5] = ["input", "call", "dispatch", "wave", "expect"];

/// Fills the bytes that only an `expect` mentions. Zeros would hide a missing store of 0.
const UNWRITTEN: u8 = 0xCD;
/// The wave sizes of a test that names none. Small waves show a missing barrier, and large ones are what GPUs have.
const WAVE_SIZES: [usize; 2] = [4, 32];

/// One dispatch, with the values before it and those that must be there after it.
#[derive(Default)]
struct Execution {
    dispatch: Dispatch,
    /// The function of a library that runs in place of a dispatch.
    function: Option<String>,
    wave_sizes: Option<Vec<usize>>,
    inputs: Vec<Contents>,
    expected: Vec<Contents>,
}

/// What one `input` or `expect` says.
struct Contents {
    register: Register,
    /// Whether it is about the buffer's counter, as if that were a buffer of four bytes.
    is_counter: bool,
    items: Vec<Item>,
    /// Where the last value or `_` ends.
    length: usize,
}

/// One value in a buffer.
struct Item {
    offset: usize,
    value: Scalar,
    /// As it is written.
    text: String,
    /// For a float: how far the result may be off. Without it the bits must be equal.
    tolerance: Option<f64>,
}

/// Runs the shader in `listing` as `directives` say, and compares the results. Without an `expect` it does nothing.
pub fn check(directives: &[Directive], listing: &str) -> Result<()> {
    let executions = executions(directives)?;
    for (number, execution) in (1..).zip(&executions) {
        for &wave_size in execution.wave_sizes.as_deref().unwrap_or(&WAVE_SIZES) {
            let outcome = execution.check(listing, wave_size);
            outcome.map_err(|fault| format!("dispatch {number}, with waves of {wave_size}: {fault}"))?;
        }
    }
    Ok(())
}

/// Like `check`, for a test in Rust. `script` has directives such as `input: u0 1; expect: u0 2`.
pub fn check_script(script: &str, listing: &str) -> Result<()> {
    let directive = |text: &str| {
        let (word, text) = text.trim().split_once(": ").unwrap_or_default();
        let keyword = KEYWORDS.into_iter().find(|keyword| *keyword == word).ok_or("unknown directive")?;
        Ok(Directive { keyword, text: text.to_owned(), line: None })
    };
    check(&script.split(';').map(directive).collect::<Result<Vec<_>>>()?, listing)
}

/// Any directive but `expect` that follows an `expect` starts another execution.
fn executions(directives: &[Directive]) -> Result<Vec<Execution>> {
    let mut executions = Vec::<Execution>::new();
    for directive in directives.iter().filter(|directive| KEYWORDS.contains(&directive.keyword)) {
        if executions.last().is_none_or(|last| directive.keyword != "expect" && !last.expected.is_empty()) {
            executions.push(Execution::default());
        }
        let execution = executions.last_mut().expect("one was just added");
        let added = execution.add(directive.keyword, &directive.text);
        added.map_err(|error| format!("{error}, in `{}: {}`", directive.keyword, directive.text))?;
    }
    if executions.last().is_some_and(|last| last.expected.is_empty()) {
        return Err("a dispatch has no `expect:`".into());
    }
    Ok(executions)
}

impl Execution {
    fn add(&mut self, keyword: &str, text: &str) -> Result<()> {
        let counts = || text.split_whitespace().map(count).collect::<Result<Vec<_>>>();
        match keyword {
            "input" => self.inputs.push(Contents::read(text)?),
            "expect" => {
                let contents = Contents::read(text)?;
                if contents.items.is_empty() {
                    return Err("no value is expected".into());
                }
                self.expected.push(contents);
            }
            "call" => self.function = Some(text.to_owned()),
            "wave" => self.wave_sizes = Some(counts()?),
            _ => {
                for (axis, groups) in counts()?.into_iter().enumerate() {
                    *self.dispatch.groups.get_mut(axis).ok_or("there are three axes")? = groups as u32;
                }
            }
        }
        Ok(())
    }

    fn check(&self, listing: &str, wave_size: usize) -> Result<()> {
        let mut resources = self.resources();
        let dispatch = Dispatch { wave_size, ..self.dispatch };
        match &self.function {
            Some(name) if crate::nodes::is_node(listing, name)? => {
                crate::nodes::call(listing, name, dispatch, &mut resources)?
            }
            Some(name) => crate::libraries::call(listing, name, &mut resources)?,
            None if is_mesh_stage(listing) => crate::meshes::dispatch(&dispatch, listing, &mut resources)?,
            None if graphics::is_graphics_stage(listing) => {
                let handed = graphics::run(&dispatch, listing, &mut resources)?;
                crate::libraries::tell(handed.iter(), &mut resources)?
            }
            None => dispatch.run(listing, &mut resources)?,
        }
        let mut differences = Vec::new();
        for contents in &self.expected {
            let buffer = &resources[&contents.register];
            let bytes = if contents.is_counter { &buffer.counter.to_le_bytes()[..] } else { &buffer.bytes };
            let name = format!("{}{}", contents.register, if contents.is_counter { ".counter" } else { "" });
            let wrong = contents.items.iter().filter_map(|item| item.difference(bytes));
            differences.extend(wrong.map(|difference| format!("\n  {name} {difference}")));
        }
        if differences.is_empty() { Ok(()) } else { Err(format!("wrong results{}", differences.concat())) }
    }

    /// Each buffer is as long as the longest `input` or `expect` of it.
    fn resources(&self) -> Resources {
        let mut resources = Resources::new();
        for (all_contents, filler) in [(&self.inputs, 0), (&self.expected, UNWRITTEN)] {
            for contents in all_contents {
                let bytes = &mut resources.entry(contents.register).or_default().bytes;
                if !contents.is_counter && bytes.len() < contents.length {
                    bytes.resize(contents.length, filler);
                }
            }
        }
        for contents in &self.inputs {
            let buffer = resources.entry(contents.register).or_default();
            for Item { offset, value, .. } in &contents.items {
                if contents.is_counter {
                    buffer.counter = value.bits as u32;
                } else {
                    let size = value.ty.bytes();
                    buffer.bytes[*offset..][..size].copy_from_slice(&value.bits.to_le_bytes()[..size]);
                }
            }
        }
        resources
    }
}

impl Contents {
    fn read(text: &str) -> Result<Self> {
        let mut words = text.split_whitespace();
        let target = words.next().ok_or("the register is missing")?;
        let register = target.trim_end_matches(".counter").parse()?;
        let mut contents =
            Contents { register, is_counter: target.ends_with(".counter"), items: Vec::new(), length: 0 };
        let mut ty = ScalarType::I32;
        let mut tolerance = None;
        let mut offset = 0;
        for word in words {
            if let Some(named) = scalar_type(word) {
                ty = named;
            } else if let Some(number) = word.strip_prefix('~') {
                tolerance = Some(number.parse().map_err(|_| format!("`{word}` is not a tolerance"))?);
            } else if let Some(number) = word.strip_prefix('@') {
                offset = number.parse().map_err(|_| format!("`{word}` is not an offset"))?;
            } else {
                for text in spelled_out(word)? {
                    if text != "_" {
                        let value = scalar(ty, &text).ok_or_else(|| format!("`{text}` does not fit its type"))?;
                        contents.items.push(Item { offset, value, text, tolerance });
                    }
                    offset += ty.bytes();
                    contents.length = contents.length.max(offset);
                }
            }
        }
        Ok(contents)
    }
}

impl Item {
    /// What is there in place of this value, if it is not.
    fn difference(&self, bytes: &[u8]) -> Option<String> {
        let ty = self.value.ty;
        let found = Scalar::from_bytes(ty, &bytes[self.offset..][..ty.bytes()]);
        let is_near = |tolerance| (found.float() - self.value.float()).abs() <= tolerance;
        let is_right_float = || self.text == "nan" && found.float().is_nan() || self.tolerance.is_some_and(is_near);
        if found == self.value || ty.is_float() && is_right_float() {
            return None;
        }
        let number = if ty.is_float() { format!("{:?}", found.float()) } else { found.signed().to_string() };
        Some(format!("@{}: expected {}, found {number} ({:#x})", self.offset, self.text, found.bits))
    }
}

fn count(word: &str) -> Result<usize> {
    word.parse().ok().filter(|&count| count > 0).ok_or_else(|| format!("`{word}` is not a count"))
}

fn scalar_type(word: &str) -> Option<ScalarType> {
    match word.split_at_checked(1)? {
        ("u" | "i", width @ ("8" | "16" | "32" | "64")) => width.parse().ok().map(ScalarType::Int),
        ("f", width @ ("16" | "32" | "64")) => width.parse().ok().map(ScalarType::Float),
        _ => None,
    }
}

/// `7*3` is `7 7 7`, and `1..4` is `1 2 3`.
fn spelled_out(word: &str) -> Result<Vec<String>> {
    if let Some((value, times)) = word.split_once('*') {
        return Ok(vec![value.to_owned(); count(times)?]);
    }
    let Some((start, end)) = word.split_once("..") else { return Ok(vec![word.to_owned()]) };
    match (start.parse::<i64>(), end.parse()) {
        (Ok(start), Ok(end)) if start < end => Ok((start..end).map(|number| number.to_string()).collect()),
        _ => Err(format!("`{word}` is not a range of integers")),
    }
}

/// Hexadecimal digits give the bits, of a float too. An integer may be written signed or unsigned.
fn scalar(ty: ScalarType, text: &str) -> Option<Scalar> {
    let number = match text.strip_prefix("0x") {
        Some(digits) => i128::from_str_radix(digits, 16).ok()?,
        None if ty.is_float() => return Some(Scalar::from_float(ty, text.parse().ok()?)),
        None => text.parse().ok()?,
    };
    let value = Scalar::new(ty, number as u64);
    (number == value.bits.into() || number == value.signed().into()).then_some(value)
}
