//! Reads a root signature as HLSL writes it:
//!
//! ```text
//! RootFlags(DENY_HULL_SHADER_ROOT_ACCESS), CBV(b0, space = 1),
//! DescriptorTable(SRV(t0, numDescriptors = unbounded), visibility = SHADER_VISIBILITY_PIXEL), StaticSampler(s0)
//! ```
//!
//! Every element is a name and a list of arguments in any order. So one loop reads them all into `Arguments`, and an
//! element only says which it takes. Case matters only in the letter of a register.

use std::str::FromStr;

use super::words::{self, Key, Words};
use super::{
    DescriptorRange, RootParameter, RootParameterKind, RootSignature, RootSignatureVersion, ShaderVisibility,
    StaticSampler,
};
use crate::diagnostic::table::RootSyntax;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::ResourceClass;
use crate::llvm::excerpt;

/// An unbounded number of descriptors, or an offset that follows the range before.
const OPEN: u32 = u32::MAX;

/// The arguments of any element. A static sampler takes the most, so it holds all those that it takes.
struct Arguments {
    common: StaticSampler,
    count: Option<u32>,
    offset: u32,
}

struct Parser<'a> {
    text: &'a str,
    /// Where the next token starts.
    at: usize,
    version: RootSignatureVersion,
}

impl RootSignature {
    /// Checks only the grammar. An error has no place, but quotes the text that leads up to it.
    pub(crate) fn parse(text: &str, version: RootSignatureVersion) -> Result<Self> {
        let mut parser = Parser { text: text.trim(), at: 0, version };
        let mut signature = Self { version, ..Self::default() };
        let mut has_flags = false;
        while !parser.peek().is_empty() {
            if !has_flags && parser.eat("RootFlags") {
                has_flags = true;
                parser.expect("(")?;
                signature.flags = parser.flags(words::ROOT_FLAGS)?;
                parser.expect(")")?;
            } else if parser.eat("StaticSampler") {
                let arguments =
                    parser.arguments(ResourceClass::Sampler, words::OF_STATIC_SAMPLER, words::SAMPLER_FLAGS)?;
                signature.static_samplers.push(arguments.common);
            } else {
                signature.parameters.push(parser.parameter()?);
            }
            if !parser.peek().is_empty() {
                parser.expect(",")?;
            }
        }
        Ok(signature)
    }

    /// Whether it is for ray tracing's shader records, which the root signature of an entry point must not be.
    pub(crate) fn is_local(&self) -> bool {
        self.flags & words::LOCAL != 0
    }

    pub(crate) fn make_local(&mut self) {
        self.flags |= words::LOCAL;
    }
}

impl<'a> Parser<'a> {
    /// A word, a number or any other character. It is empty at the end.
    fn peek(&self) -> &'a str {
        let rest = &self.text[self.at..];
        let is_in_word = |c: char| c.is_alphanumeric() || matches!(c, '_' | '.' | '+' | '-');
        let word = rest.find(|c| !is_in_word(c)).unwrap_or(rest.len());
        &rest[..word.max(rest.chars().next().map_or(0, char::len_utf8))]
    }

    /// Takes the next token if `read` makes something of it.
    fn take<T>(&mut self, read: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let token = self.peek();
        let value = read(token)?;
        self.at = self.text.len() - self.text[self.at + token.len()..].trim_start().len();
        Some(value)
    }

    fn eat(&mut self, word: &str) -> bool {
        self.take(|token| token.eq_ignore_ascii_case(word).then_some(())).is_some()
    }

    fn expect(&mut self, word: &str) -> Result<()> {
        if self.eat(word) { Ok(()) } else { Err(self.expected(format!("`{word}`"))) }
    }

    #[cold]
    fn expected(&self, expected: impl Into<String>) -> Diagnostic {
        const SHOWN: usize = 60;
        let token = self.peek();
        let found = if token.is_empty() { "its end".into() } else { format!("`{}`", excerpt(token.as_bytes())) };
        let error = Diagnostic::from(RootSyntax { expected: expected.into(), found });
        let before = self.text[..self.at].trim_end();
        let start = before.char_indices().nth_back(SHOWN).map_or(0, |(start, _)| start);
        if before.is_empty() { error } else { error.with_note(format_args!("after `{}`", &before[start..])) }
    }

    fn parameter(&mut self) -> Result<RootParameter> {
        if self.eat("DescriptorTable") {
            return self.table();
        }
        if self.eat("RootConstants") {
            let Arguments { common, count, .. } = self.arguments(ResourceClass::CBuffer, words::OF_CONSTANTS, &[])?;
            let count = count.ok_or_else(|| self.expected("`num32BitConstants` among the arguments before this"))?;
            let kind = RootParameterKind::Constants { register: common.register, space: common.space, count };
            return Ok(RootParameter { visibility: common.visibility, kind });
        }
        let class =
            self.take(|name| words::find(words::CLASSES, name).filter(|&class| class != ResourceClass::Sampler));
        let class = class.ok_or_else(|| {
            self.expected(
                "`CBV`, `SRV`, `UAV`, `RootConstants`, `DescriptorTable`, `StaticSampler` or a single `RootFlags`",
            )
        })?;
        let StaticSampler { register, space, flags, visibility, .. } =
            self.arguments(class, words::OF_DESCRIPTOR, words::DESCRIPTOR_FLAGS)?.common;
        Ok(RootParameter { visibility, kind: RootParameterKind::Descriptor { class, register, space, flags } })
    }

    fn table(&mut self) -> Result<RootParameter> {
        let mut ranges = Vec::new();
        let mut visibility = None;
        self.expect("(")?;
        loop {
            if visibility.is_none() && self.eat("visibility") {
                self.expect("=")?;
                visibility = Some(self.visibility()?);
            } else {
                let class = self.take(|name| words::find(words::CLASSES, name));
                let class =
                    class.ok_or_else(|| self.expected("`CBV`, `SRV`, `UAV`, `Sampler` or a single `visibility`"))?;
                let Arguments { common, count, offset } = self.arguments(class, words::OF_RANGE, words::RANGE_FLAGS)?;
                let StaticSampler { register, space, flags, .. } = common;
                ranges.push(DescriptorRange { class, count: count.unwrap_or(1), register, space, flags, offset });
            }
            if !ranges.is_empty() && self.eat(")") {
                return Ok(RootParameter {
                    visibility: visibility.unwrap_or_default(),
                    kind: RootParameterKind::Table(ranges),
                });
            }
            self.expect(",")?;
        }
    }

    /// Reads `(...)`, which must hold one register of the class, and may hold each of `keys` once.
    fn arguments(&mut self, class: ResourceClass, keys: Words<Key>, flags: Words<u32>) -> Result<Arguments> {
        let mut arguments = Arguments { common: words::DEFAULTS, count: None, offset: OPEN };
        let mut has_register = false;
        let first_with_flags =
            if keys == words::OF_STATIC_SAMPLER { RootSignatureVersion::V1_2 } else { RootSignatureVersion::V1_1 };
        let mut left: Vec<_> =
            keys.iter().copied().filter(|&(_, key)| key != Key::Flags || self.version >= first_with_flags).collect();
        self.expect("(")?;
        loop {
            if let Some(key) = self.take(|name| words::find(&left, name)) {
                left.retain(|&(_, other)| other != key);
                self.expect("=")?;
                self.value(key, flags, &mut arguments)?;
            } else if !has_register && let Some(register) = self.take(|name| register(name, class)) {
                has_register = true;
                arguments.common.register = register;
            } else {
                let register =
                    if has_register { String::new() } else { format!("a register such as `{}0`, or ", class.letter()) };
                let names = if left.is_empty() { "no further argument".into() } else { one_of(&left) };
                return Err(self.expected(register + &names));
            }
            if !has_register && self.peek() == ")" {
                return Err(self.expected(format!("a register such as `{}0`", class.letter())));
            }
            if !self.eat(",") {
                return self.expect(")").map(|()| arguments);
            }
        }
    }

    fn value(&mut self, key: Key, flags: Words<u32>, arguments: &mut Arguments) -> Result<()> {
        let common = &mut arguments.common;
        match key {
            Key::Space => common.space = self.integer()?,
            Key::Visibility => common.visibility = self.visibility()?,
            Key::Flags => common.flags = self.flags(flags)?,
            Key::Constants => arguments.count = Some(self.integer()?),
            Key::Descriptors => arguments.count = Some(if self.eat("unbounded") { OPEN } else { self.integer()? }),
            Key::Offset => {
                arguments.offset = if self.eat("DESCRIPTOR_RANGE_OFFSET_APPEND") { OPEN } else { self.integer()? }
            }
            Key::Filter => {
                common.filter = self
                    .take(words::filter)
                    .ok_or_else(|| self.expected("a filter such as `FILTER_MIN_MAG_MIP_LINEAR`"))?;
            }
            Key::Address(axis) => common.address[axis] = self.word(words::ADDRESS_MODES)?,
            Key::MipBias => common.mip_bias = self.float()?,
            Key::MaxAnisotropy => common.max_anisotropy = self.integer()?,
            Key::Comparison => common.comparison = self.word(words::COMPARISONS)?,
            Key::BorderColor => common.border_color = self.word(words::BORDER_COLORS)?,
            Key::MinLod => common.min_lod = self.float()?,
            Key::MaxLod => common.max_lod = self.float()?,
        }
        Ok(())
    }

    fn word<T: Copy>(&mut self, choices: Words<T>) -> Result<T> {
        self.take(|name| words::find(choices, name)).ok_or_else(|| self.expected(one_of(choices)))
    }

    /// `0`, or names with `|` between them.
    fn flags(&mut self, choices: Words<u32>) -> Result<u32> {
        if self.take(|token| u32::from_str(token).ok().filter(|&value| value == 0)).is_some() {
            return Ok(0);
        }
        let mut flags = self.word(choices)?;
        while self.eat("|") {
            flags |= self.word(choices)?;
        }
        Ok(flags)
    }

    fn visibility(&mut self) -> Result<ShaderVisibility> {
        let read =
            |token: &str| ShaderVisibility::from_name(token.to_ascii_lowercase().strip_prefix("shader_visibility_")?);
        self.take(read)
            .ok_or_else(|| self.expected("`SHADER_VISIBILITY_ALL`, or a stage as in `SHADER_VISIBILITY_PIXEL`"))
    }

    fn integer(&mut self) -> Result<u32> {
        self.take(|token| token.parse().ok()).ok_or_else(|| self.expected("a decimal number from 0 to 4294967295"))
    }

    fn float(&mut self) -> Result<f32> {
        let read = |token: &str| {
            let value = f64::from_str(token.strip_suffix(['f', 'F']).unwrap_or(token)).ok()?;
            (value.abs() <= f32::MAX.into()).then_some(value as f32)
        };
        self.take(read).ok_or_else(|| self.expected("a number that a float can hold"))
    }
}

fn register(token: &str, class: ResourceClass) -> Option<u32> {
    token.strip_prefix(class.letter()).filter(|number| !number.starts_with('+'))?.parse().ok()
}

fn one_of<T>(choices: &[(&str, T)]) -> String {
    let names: Vec<_> = choices.iter().map(|(name, _)| format!("`{name}`")).collect();
    format!("one of {}", names.join(", "))
}
