//! Sizes, alignments and field offsets of a module's types, by its data layout string.

use smallvec::SmallVec;

use super::{Dialect, Module, StructBody, Type, TypeId};
use crate::arena::{Arena, List, Pool};
use crate::diagnostic::Result;
use crate::diagnostic::table::BadDataLayout;

/// What Clang writes for DXIL. It holds for a module that names no layout.
pub(crate) const DEFAULT: &str = "e-m:e-p:32:32-i1:32-i8:8-i16:16-i32:32-i64:64-f16:16-f32:32-f64:64-n8:16:32:64";

/// The measures, in bytes, of the types that a module had when this was made.
///
/// A type has none if it is not sized, or if its size passes 64 bits.
#[derive(Clone, Debug)]
pub(crate) struct DataLayout {
    rules: Rules,
    measures: Arena<TypeId, Option<Option<Measure>>>,
    offsets: Pool<u64>,
}

#[derive(Clone, Copy, Debug)]
struct Measure {
    store_size: u64,
    size: u64,
    align: u64,
    offsets: List<u64>,
}

/// Pairs of a width in bits and an alignment in bytes. A later pair overrides an earlier one.
type Alignments = SmallVec<[(u32, u32); 12]>;

#[derive(Clone, Debug)]
struct Rules {
    integers: Alignments,
    floats: Alignments,
    vectors: Alignments,
    /// Address space, bits, alignment.
    pointers: SmallVec<[(u32, u32, u32); 4]>,
    aggregate_align: u32,
    vectors_align_as_elements: bool,
}

impl Rules {
    /// No target needs more, and each lookup goes through them.
    const MOST_PARTS: usize = 256;

    fn parse(text: &[u8]) -> Result<Self> {
        let mut rules = Self {
            integers: Alignments::from_slice(&[(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)]),
            floats: Alignments::new(),
            vectors: Alignments::new(),
            pointers: SmallVec::new(),
            aggregate_align: 1,
            vectors_align_as_elements: false,
        };
        for (count, part) in text.split(|&byte| byte == b'-').enumerate() {
            if count == Self::MOST_PARTS || rules.add(part).is_none() {
                return Err(BadDataLayout { part: super::excerpt(part) }.into());
            }
        }
        Ok(rules)
    }

    fn add(&mut self, part: &[u8]) -> Option<()> {
        let (letter, rest) = part.split_first()?;
        let append = |number: u32, &digit| number.checked_mul(10)?.checked_add(char::from(digit).to_digit(10)?);
        let mut fields = rest.split(|&byte| byte == b':');
        let mut next = || fields.next()?.iter().try_fold(0, append);
        let bytes = |bits: u32| (bits >= 8 && bits.is_power_of_two()).then_some(bits / 8);
        match letter {
            b'v' if rest == b"e" => self.vectors_align_as_elements = true,
            b'i' => self.integers.push((next()?, bytes(next()?)?)),
            b'f' => self.floats.push((next()?, bytes(next()?)?)),
            b'v' => self.vectors.push((next()?, bytes(next()?)?)),
            b'p' => self.pointers.push((next()?, next().filter(|&bits| bits > 0)?, bytes(next()?)?)),
            b'a' => self.aggregate_align = bytes(next().and(next())?.max(8))?,
            b'e' | b'm' | b'n' | b's' | b'S' | b'P' | b'A' | b'G' | b'F' => {}
            _ => return None,
        }
        Some(())
    }

    fn pointer(&self, space: u32) -> (u32, u32) {
        let of = |space| self.pointers.iter().rfind(|rule| rule.0 == space);
        of(space).or_else(|| of(0)).map_or((64, 8), |&(_, bits, align)| (bits, align))
    }

    /// That of the next width that has a rule, or else of the widest.
    fn integer_align(&self, bits: u32) -> u32 {
        let wider = self.integers.iter().rev().filter(|rule| rule.0 >= bits).min_by_key(|rule| rule.0);
        wider.or_else(|| self.integers.iter().max_by_key(|rule| rule.0)).map_or(1, |rule| rule.1)
    }
}

fn exact_align(rules: &Alignments, bits: u64) -> Option<u64> {
    rules.iter().rfind(|rule| u64::from(rule.0) == bits).map(|rule| rule.1.into())
}

impl Measure {
    fn new(store_size: u64, align: u64) -> Option<Self> {
        Some(Self { store_size, size: store_size.checked_next_multiple_of(align)?, align, offsets: List::EMPTY })
    }
}

impl DataLayout {
    pub(crate) fn new(module: &Module) -> Result<Self> {
        Self::with_rules(module, &module[module.data_layout])
    }

    /// Passes over the byte order, which changes no size, and over a layout string that cannot be read.
    pub(crate) fn or_default(module: &Module) -> Result<Self> {
        let text = module.text(module.data_layout).replace('E', "e");
        Self::with_rules(module, text.as_bytes()).or_else(|_| Self::with_rules(module, DEFAULT.as_bytes()))
    }

    fn with_rules(module: &Module, text: &[u8]) -> Result<Self> {
        let mut rules = Rules::parse(if text.is_empty() { DEFAULT.as_bytes() } else { text })?;
        rules.vectors_align_as_elements |= module.dialect == Dialect::Dxil;
        let types = module.types.interned.arena();
        let mut layout = Self { rules, measures: Arena::filled(types.len(), None), offsets: Pool::default() };
        for ty in types.ids() {
            layout.measure(module, ty);
        }
        Ok(layout)
    }

    /// The distance between elements of an array.
    #[inline]
    pub(crate) fn size(&self, ty: TypeId) -> Option<u64> {
        Some(self.get(ty)?.size)
    }

    /// The bytes that a store writes.
    #[inline]
    pub(crate) fn store_size(&self, ty: TypeId) -> Option<u64> {
        Some(self.get(ty)?.store_size)
    }

    #[inline]
    pub(crate) fn align(&self, ty: TypeId) -> Option<u64> {
        Some(self.get(ty)?.align)
    }

    /// Where each field of a struct starts. Empty for any other type.
    #[inline]
    pub(crate) fn offsets(&self, ty: TypeId) -> &[u64] {
        self.get(ty).map_or(&[], |measure| &self.offsets[measure.offsets])
    }

    #[inline]
    fn get(&self, ty: TypeId) -> Option<Measure> {
        (*self.measures.get(ty)?)?
    }

    fn measure(&mut self, module: &Module, ty: TypeId) -> Option<Measure> {
        if let Some(known) = self.measures[ty] {
            return known;
        }
        let pointer = |(bits, align): (u32, u32)| Measure::new(bits.div_ceil(8).into(), align.into());
        let measure = match module[ty] {
            Type::Int(bits) => Measure::new(bits.div_ceil(8).into(), self.rules.integer_align(bits).into()),
            Type::Float(kind) => {
                let bits = u64::from(kind.bits());
                Measure::new(bits / 8, exact_align(&self.rules.floats, bits).unwrap_or((bits / 8).next_power_of_two()))
            }
            Type::Pointer { space, .. } => pointer(self.rules.pointer(space)),
            Type::Vector { element, len } => self.vector(module, element, len),
            Type::Array { element, len } => {
                self.measure(module, element).and_then(|one| Measure::new(one.size.checked_mul(len)?, one.align))
            }
            Type::Struct(_) | Type::Named(_) => module.types.body(ty).and_then(|body| self.structure(module, body)),
            Type::Target { name, integers, .. } => match (&module[name], &module.types.integers[integers]) {
                (b"dx.Padding", &[bytes]) => Measure::new(bytes.into(), 1),
                (b"dx.Layout", &[bytes, ..]) => Measure::new(bytes.into(), 1),
                _ => pointer(self.rules.pointer(0)),
            },
            Type::Void | Type::Label | Type::Metadata | Type::Token | Type::Function { .. } => None,
        };
        self.measures[ty] = Some(measure);
        measure
    }

    fn vector(&mut self, module: &Module, element: TypeId, len: u32) -> Option<Measure> {
        let one = self.measure(module, element)?;
        // LLVM packs a vector's elements bit by bit. DXC spaces them as in an array.
        let element_bits = match module[element] {
            _ if module.dialect == Dialect::Dxil => one.size.checked_mul(8)?,
            Type::Int(bits) => bits.into(),
            _ => one.store_size.checked_mul(8)?,
        };
        let bits = element_bits.checked_mul(len.into())?;
        let bytes = bits.div_ceil(8);
        let natural = if self.rules.vectors_align_as_elements { one.align } else { bytes.next_power_of_two() };
        Measure::new(bytes, exact_align(&self.rules.vectors, bits).unwrap_or(natural))
    }

    fn structure(&mut self, module: &Module, body: StructBody) -> Option<Measure> {
        let mut offsets = SmallVec::<[u64; 16]>::new();
        let mut end = 0u64;
        let mut align = 1;
        for &field in &module[body.fields] {
            let field = self.measure(module, field)?;
            if !body.packed {
                end = end.checked_next_multiple_of(field.align)?;
                align = align.max(field.align);
            }
            offsets.push(end);
            end = end.checked_add(field.size)?;
        }
        let least = if body.packed { 1 } else { self.rules.aggregate_align.into() };
        let measure = Measure::new(end.checked_next_multiple_of(align)?, align.max(least))?;
        Some(Measure { offsets: self.offsets.add(offsets), ..measure })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::diagnostic::Limits;

    /// The size, alignment and field offsets of a type under DXIL's layout with `extra` added.
    fn measured(extra: &str, ty: &str) -> Result<Option<(u64, u64, Vec<u64>)>> {
        let text = format!("target datalayout = \"{DEFAULT}{extra}\"\n@g = external global {ty}");
        let module = crate::llvm::text::parse(&text, &Limits::default())?;
        let layout = DataLayout::new(&module)?;
        let ty = module.globals.items()[0].header.ty;
        Ok(layout.size(ty).zip(layout.align(ty)).map(|(size, align)| (size, align, layout.offsets(ty).to_vec())))
    }

    #[test]
    fn types_follow_the_modules_own_layout() {
        let cases: &[(&str, &str, u64, u64, &[u64])] = &[
            ("", "{ <3 x float>, float }", 32, 16, &[0, 16]),
            ("-v96:32:32", "{ <3 x float>, float }", 16, 4, &[0, 12]),
            ("-ve", "{ i16, <4 x double> }", 40, 8, &[0, 8]),
            ("", "<{ i8, double }>", 9, 1, &[0, 1]),
            ("", "{ i1, i24, ptr, i72 }", 32, 8, &[0, 4, 8, 16]),
            ("", "<9 x i1>", 2, 2, &[]),
            ("-p3:64:64", "[2 x ptr addrspace(3)]", 16, 8, &[]),
            ("", "<{ float, target(\"dx.Padding\", 12), target(\"dx.Sampler\", 0) }>", 20, 1, &[0, 4, 16]),
        ];
        for &(extra, ty, size, align, offsets) in cases {
            assert_eq!(measured(extra, ty), Ok(Some((size, align, offsets.to_vec()))), "{ty}");
        }
    }

    #[test]
    fn a_size_past_64_bits_is_none() {
        assert_eq!(measured("", "[4294967296 x [4294967296 x i8]]"), Ok(None));
    }

    #[test]
    fn a_layout_that_no_gpu_has_is_refused() {
        for extra in ["-E", "-i32:24", "-p:0:32", "-", "-é"] {
            assert_eq!(measured(extra, "i32").unwrap_err().code(), "llvm.data-layout");
        }
    }
}
