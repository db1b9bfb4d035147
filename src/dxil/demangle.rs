//! Reads the symbol of a library's function back as HLSL. DXC mangles as Microsoft's C++ compiler does.
//!
//! ```text
//! \01?shade@Light@@YA?AV?$vector@M$02@@UHit@@0AIAI@Z      float3 Light::shade(Hit, Hit, inout uint)
//! ```
//!
//! A symbol does not tell `out` from `inout`, and says neither of a struct.

use super::{MANGLED, unmangled};

/// A digit can refer to the first ten names, and another to the first ten types of parameters.
const REMEMBERED: usize = 10;
/// Those references let a short symbol stand for a text of any length.
const MOST_BYTES: usize = 1 << 14;
const MOST_DEPTH: u32 = 64;

#[rustfmt::skip]
const BUILT_IN: &[(&str, &str)] = &[
    ("X", "void"), ("_N", "bool"), ("F", "int16_t"), ("G", "uint16_t"), ("H", "int"), ("I", "uint"), ("_J", "int64_t"),
    ("_K", "uint64_t"), ("M", "float"), ("N", "double"), ("$f16@", "float16_t"), ("$halff@", "half"),
    ("$min12i@", "min12int"), ("$min16i@", "min16int"), ("$min16ui@", "min16uint"), ("$min10f@", "min10float"),
    ("$min16f@", "min16float"), ("$i8_4pk@", "int8_t4_packed"), ("$ui8_4pk@", "uint8_t4_packed"),
];

/// What stands before a type, and what HLSL writes for it.
#[rustfmt::skip]
const QUALIFIERS: &[(&str, &str)] = &[
    ("AIA", "inout "), ("AA", "inout "), ("AIB", ""), ("AB", ""), ("?A", ""), ("?B", ""), ("$$B", ""), ("$$CA", ""),
    ("$$CB", "const "),
];

#[derive(Debug, PartialEq)]
pub(crate) struct Demangled {
    /// With its namespaces and structs.
    pub name: String,
    /// `None` for a symbol that is not mangled, or in a way that HLSL does not need.
    pub declaration: Option<String>,
}

pub(crate) fn demangle(symbol: &str) -> Demangled {
    let mut reader = Reader { rest: symbol, names: Vec::new(), depth: 0 };
    match reader.eat(MANGLED).then(|| reader.qualified_name()).flatten() {
        Some(name) => Demangled { declaration: reader.declaration(&name), name },
        None => {
            Demangled { name: String::from_utf8_lossy(unmangled(symbol.as_bytes())).into_owned(), declaration: None }
        }
    }
}

struct Reader<'a> {
    rest: &'a str,
    names: Vec<String>,
    depth: u32,
}

impl Reader<'_> {
    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn word(&mut self, table: &[(&str, &'static str)]) -> Option<&'static str> {
        table.iter().find(|(code, _)| self.eat(code)).map(|&(_, word)| word)
    }

    fn digit(&mut self) -> Option<usize> {
        let digit = self.rest.chars().next()?.to_digit(10)?;
        self.rest = &self.rest[1..];
        Some(digit as usize)
    }

    /// Reads items up to an `@`.
    fn list(&mut self, mut item: impl FnMut(&mut Self) -> Option<String>) -> Option<Vec<String>> {
        let mut items = Vec::new();
        let mut bytes = 0;
        while !self.eat("@") {
            let next = item(self)?;
            bytes += next.len() + 1;
            items.push((bytes < MOST_BYTES).then_some(next)?);
        }
        Some(items)
    }

    /// A digit is one less than its number. Other numbers are hexadecimal, in the letters from `A`.
    fn number(&mut self) -> Option<i128> {
        let sign = if self.eat("?") { -1 } else { 1 };
        if let Some(digit) = self.digit() {
            return Some(sign * (digit as i128 + 1));
        }
        let (digits, rest) = self.rest.split_once('@')?;
        self.rest = rest;
        let append = |number: u64, letter: u8| number.checked_mul(16)?.checked_add(letter.checked_sub(b'A')?.into());
        Some(sign * i128::from(digits.bytes().try_fold(0, append)?))
    }

    /// The innermost name comes first.
    fn qualified_name(&mut self) -> Option<String> {
        let mut names = self.list(Self::name)?;
        names.reverse();
        Some(names.join("::"))
    }

    fn name(&mut self) -> Option<String> {
        if let Some(earlier) = self.digit() {
            return self.names.get(earlier).cloned();
        }
        let name = if self.eat("?$") { self.instance()? } else { self.identifier()? };
        if self.names.len() < REMEMBERED {
            self.names.push(name.clone());
        }
        Some(name)
    }

    fn identifier(&mut self) -> Option<String> {
        let (name, rest) = self.rest.split_once('@').filter(|(name, _)| !name.starts_with('?'))?;
        self.rest = rest;
        Some(name.to_owned())
    }

    /// The name and the arguments of a template's instance count their earlier names apart.
    fn instance(&mut self) -> Option<String> {
        let name = self.identifier()?;
        let outer = std::mem::replace(&mut self.names, vec![name.clone()]);
        let arguments = self.list(|this| if this.eat("$0") { Some(this.number()?.to_string()) } else { this.ty() })?;
        self.names = outer;
        Some(match (name.as_str(), &arguments[..]) {
            ("vector", [scalar, len]) if len.len() == 1 => format!("{scalar}{len}"),
            ("matrix", [scalar, rows, columns]) => format!("{scalar}{rows}x{columns}"),
            _ => format!("{name}<{}>", arguments.join(", ")),
        })
    }

    fn ty(&mut self) -> Option<String> {
        self.depth = Some(self.depth + 1).filter(|&depth| depth < MOST_DEPTH)?;
        let ty = if let Some(qualifier) = self.word(QUALIFIERS) {
            [qualifier, &self.ty()?].concat()
        } else if self.eat("U") || self.eat("V") || self.eat("W4") {
            self.qualified_name()?
        } else if self.eat("Y") {
            let dimensions = self.number()?;
            let lengths: String =
                (0..dimensions).map(|_| Some(format!("[{}]", self.number()?))).collect::<Option<_>>()?;
            let direction = if self.eat("$$CA") { "inout " } else { "" };
            [direction, &self.ty()?, &lengths].concat()
        } else {
            self.word(BUILT_IN)?.to_owned()
        };
        self.depth -= 1;
        Some(ty)
    }

    fn declaration(&mut self, name: &str) -> Option<String> {
        let keyword = self.word(&[("YA", ""), ("QAA", ""), ("SA", "static ")])?;
        let result = self.ty()?;
        let mut earlier = Vec::new();
        let parameters = if self.eat("X") { Vec::new() } else { self.list(|this| this.parameter(&mut earlier))? };
        (self.rest == "Z").then(|| format!("{keyword}{result} {name}({})", parameters.join(", ")))
    }

    fn parameter(&mut self, earlier: &mut Vec<String>) -> Option<String> {
        if let Some(position) = self.digit() {
            return earlier.get(position).cloned();
        }
        let before = self.rest.len();
        let ty = self.ty()?;
        if before - self.rest.len() > 1 && earlier.len() < REMEMBERED {
            earlier.push(ty.clone());
        }
        Some(ty)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_read_as_declarations() {
        let cases = [
            ("main@@YAXXZ", "void main()"),
            ("shade@Light@@YA?AV?$vector@M$02@@UHit@@0AIAI@Z", "float3 Light::shade(Hit, Hit, inout uint)"),
            (
                "Map@Tone@@YA?AV?$vector@M$02@@V2@AIAV?$matrix@M$01$01@@AIAI@Z",
                "float3 Tone::Map(float3, inout float2x2, inout uint)",
            ),
            ("sum@@YAMY11BA@$$CAH@Z", "float sum(inout int[2][16])"),
            ("read@@YA_NU?$Pair@I$0?0@N@@@Z", "bool read(N::Pair<uint, -1>)"),
        ];
        for (symbol, declaration) in cases {
            assert_eq!(demangle(&[MANGLED, symbol].concat()).declaration.as_deref(), Some(declaration));
        }
    }

    #[test]
    fn what_cannot_be_read_keeps_its_plain_name() {
        let deep = format!("{MANGLED}deep@@YAX{}", "U?$a@".repeat(1000));
        for (symbol, name) in
            [("plain", "plain"), ("\u{1}?cut@@YA", "cut"), ("\u{1}?odd@7@YAXXZ", "odd"), (&deep, "deep")]
        {
            assert_eq!(demangle(symbol), Demangled { name: name.to_owned(), declaration: None });
        }
    }
}
