//! Registers that the caller chooses.

use std::collections::BTreeMap;
use std::str::FromStr;

use crate::diagnostic::table::{BadBindingMap, BadRegister, Raise};
use crate::diagnostic::{Diagnostic, Result, Span};
use crate::dxil::ResourceClass;
use crate::source;

/// A register in its space. What is bound there gives its class.
///
/// That of a constant buffer can be parsed from text:
///
/// ```
/// assert_eq!("b3,space1".parse(), Ok(dixel::Register::new(1, 3)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Register {
    /// The register space.
    pub space: u32,
    /// The register's number, or the first one of an array.
    pub number: u32,
}

impl Register {
    /// The register `number` in `space`. The [type](Self) has an example.
    pub const fn new(space: u32, number: u32) -> Self {
        Self { space, number }
    }

    /// Reads `t3` or `t3,space1`.
    fn with_class(text: &str) -> Option<(ResourceClass, Self)> {
        let (register, space) = text.split_once(",space").unwrap_or((text, "0"));
        let class = ResourceClass::ALL.iter().copied().find(|class| register.starts_with(class.letter()))?;
        Some((class, Self::new(space.parse().ok()?, register[1..].parse().ok()?)))
    }
}

impl FromStr for Register {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        match Self::with_class(text) {
            Some((ResourceClass::CBuffer, register)) => Ok(register),
            _ => Err(BadRegister { found: text.to_owned() }.into()),
        }
    }
}

/// The registers of each binding, for [`Bindings::Map`](crate::Bindings::Map).
///
/// A combined image sampler needs a `t` and an `s` register. A storage buffer or a SPIR-V storage image that the shader
/// declares read-only may have a `t` or a `u` register.
///
/// For DXIL, the set is a space and the binding a register of the same class. What the map lacks stays where it is.
///
/// In text, each line is a set, a binding and its registers, and `#` starts a comment:
///
/// ```
/// use dixel::{BindingMap, Register, ResourceClass};
///
/// let mut map = BindingMap::default();
/// map.insert(0, 1, ResourceClass::Srv, Register::new(2, 7));
/// map.insert(0, 1, ResourceClass::Sampler, Register::new(0, 0));
/// assert_eq!("0 1 t7,space2 s0  # the albedo".parse(), Ok(map));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BindingMap(BTreeMap<(u32, u32, ResourceClass), Register>);

impl BindingMap {
    /// Gives a binding its register of one class, and returns the one that it had. The [type](Self) has an example.
    pub fn insert(&mut self, set: u32, binding: u32, class: ResourceClass, register: Register) -> Option<Register> {
        self.0.insert((set, binding, class), register)
    }

    pub(crate) fn get(&self, set: u32, binding: u32, class: ResourceClass) -> Option<Register> {
        self.0.get(&(set, binding, class)).copied()
    }

    fn add_line(&mut self, words: &[&str]) -> Option<()> {
        let [set, binding, registers @ ..] = words else { return None };
        for word in registers {
            let (class, register) = Register::with_class(word)?;
            self.insert(set.parse().ok()?, binding.parse().ok()?, class, register).is_none().then_some(())?;
        }
        (!registers.is_empty()).then_some(())
    }
}

impl FromStr for BindingMap {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self> {
        let mut map = Self::default();
        read_lines(text, |words| map.add_line(words), |number, line| BadBindingMap { number, line })?;
        Ok(map)
    }
}

/// Hands `add` the words of each line that has any outside its comment. If it gives `None`, `fault` of the line's number
/// and text is raised there.
pub(super) fn read_lines<F: Raise>(
    text: &str,
    mut add: impl FnMut(&[&str]) -> Option<()>,
    fault: impl FnOnce(usize, String) -> F,
) -> Result<()> {
    let text = source::decode(text.as_bytes()).replace("\r\n", "\n").replace('\r', "\n");
    let mut start = 0;
    for (number, line) in (1..).zip(text.split('\n')) {
        let words: Vec<_> = line.split('#').next().unwrap_or_default().split_whitespace().collect();
        if !words.is_empty() && add(&words).is_none() {
            let fault = fault(number, line.trim().chars().take(80).collect());
            return Err(fault.at(Span::from(start..start + line.len())).located(Some(&text)));
        }
        start += line.len() + 1;
    }
    Ok(())
}
