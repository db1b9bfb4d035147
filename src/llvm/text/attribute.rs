//! Attributes, and the groups that stand for them.

use hashbrown::HashMap;
use smallvec::SmallVec;

use super::Parser;
use super::constant::is_constant_word;
use super::types::is_type_word;
use crate::diagnostic::{Fixed, Result};
use crate::llvm::{
    Attribute, AttributeKind, AttributeSet, AttributesId, DENORMAL_MODE, DENORMAL_MODE_OF_FLOAT, Dialect, FunctionId,
    InstId, InstKind,
};

/// Function attributes that LLVM 3.7 lacks. Outside a group only this list tells one from the next statement's first word.
#[rustfmt::skip]
const NEWER_FUNCTION_ATTRIBUTES: &[&str] = &[
    "allockind", "allocsize", "coro_elide_safe", "coro_only_destroy_when_complete", "denormal_fpenv",
    "disable_sanitizer_instrumentation", "flatten", "fn_ret_thunk_extern", "hot", "hybrid_patchable",
    "inaccessiblemem_or_argmemonly", "inaccessiblememonly", "memory", "mustprogress", "nocallback", "nocf_check",
    "nocreateundeforpoison", "nodivergencesource", "nofree", "noipa", "nomerge", "nooutline", "noprofile", "norecurse",
    "nosanitize_bounds", "nosanitize_coverage", "nosync", "null_pointer_is_valid", "optdebug", "optforfuzzing",
    "preallocated", "presplitcoroutine", "sanitize_alloc_token", "sanitize_hwaddress", "sanitize_memtag",
    "sanitize_numerical_stability", "sanitize_realtime", "sanitize_realtime_blocking", "sanitize_type",
    "shadowcallstack", "skipprofile", "speculatable", "speculative_load_hardening", "strictfp", "vscale_range",
    "willreturn", "writeonly",
];

type Set = SmallVec<[Attribute; 16]>;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Owner {
    Function(FunctionId),
    Call(InstId),
}

/// Groups come at the end of a file, so their uses wait for it.
pub(super) struct Groups {
    defined: HashMap<u32, AttributeSet>,
    uses: Vec<(Owner, u32)>,
}

impl Groups {
    pub(super) fn new() -> Self {
        Self { defined: HashMap::with_capacity(14), uses: Vec::with_capacity(64) }
    }
}

impl Parser<'_> {
    /// The attributes before a result's type.
    #[inline]
    pub(super) fn result_attributes(&mut self) -> Result<AttributeSet> {
        self.attributes_before(is_type_word)
    }

    /// The attributes between a parameter's type and its name or value.
    #[inline(always)]
    pub(super) fn param_attributes(&mut self) -> Result<AttributeSet> {
        if matches!(self.scan.peek(), b'a'..=b'z' | b'"') {
            self.attributes_before(is_constant_word)
        } else {
            Ok(AttributeSet::EMPTY)
        }
    }

    /// Each release of LLVM adds attributes, so any word counts as one until `ends` says otherwise.
    #[inline(never)]
    fn attributes_before(&mut self, ends: impl Fn(&str) -> bool) -> Result<AttributeSet> {
        let mut set = Set::new();
        loop {
            match self.scan.peek() {
                b'"' => self.text_attribute(&mut set)?,
                b'a'..=b'z' if self.scan.eat_word("noundef") => {}
                b'a'..=b'z' => match self.scan.eat_with(|word| (!ends(word)).then_some(word)) {
                    Some(word) => self.word_attribute(word, &mut set)?,
                    None => break,
                },
                _ => break,
            }
        }
        self.intern_set(&set)
    }

    /// The attributes after a function's parameters or a call's arguments.
    #[inline(always)]
    pub(super) fn function_attributes(&mut self, owner: Owner) -> Result<AttributeSet> {
        if matches!(self.scan.peek(), b'%' | b'[' | b',') {
            Ok(AttributeSet::EMPTY)
        } else {
            self.attributes_after(owner)
        }
    }

    #[inline(never)]
    fn attributes_after(&mut self, owner: Owner) -> Result<AttributeSet> {
        let is_attribute = |word: &&str| {
            *word != "align"
                && (AttributeKind::from_name(word).is_some() || NEWER_FUNCTION_ATTRIBUTES.binary_search(word).is_ok())
        };
        let mut set = Set::new();
        loop {
            match self.scan.peek() {
                b'#' => match self.scan.eat_number(1) {
                    Some(group) => self.groups.uses.push((owner, group)),
                    None => break,
                },
                b'"' => self.text_attribute(&mut set)?,
                b'a'..=b'z' if self.scan.is_word("declare") || self.scan.is_word("store") => break,
                b'a'..=b'z' => match self.scan.eat_with(|word| Some(word).filter(is_attribute)) {
                    Some(word) => self.word_attribute(word, &mut set)?,
                    None => break,
                },
                _ => break,
            }
        }
        self.intern_set(&set)
    }

    pub(super) fn group_definition(&mut self) -> Result<()> {
        let number = if self.scan.peek() == b'#' { self.scan.eat_number(1) } else { None };
        let number = number.ok_or_else(|| self.scan.expected("the number of a group"))?;
        self.scan.expect(b'=')?;
        self.scan.expect(b'{')?;
        let earlier = self.groups.defined.get(&number).copied().unwrap_or_default();
        let mut set = Set::from_slice(&self.module[earlier]);
        while !self.scan.eat(b'}') {
            match self.scan.peek() {
                b'"' => self.text_attribute(&mut set)?,
                b'a'..=b'z' => {
                    let word = self.scan.word();
                    self.word_attribute(word, &mut set)?;
                }
                _ => return Err(self.scan.expected("an attribute or `}`")),
            }
        }
        let set = self.intern_set(&set)?;
        self.groups.defined.insert(number, set);
        Ok(())
    }

    #[inline]
    fn intern_set(&mut self, set: &[Attribute]) -> Result<AttributeSet> {
        Fixed::ATTRIBUTES.check(set.len())?;
        Ok(self.module.attributes.sets.intern(set))
    }

    fn text_attribute(&mut self, set: &mut Set) -> Result<()> {
        let key = self.string()?;
        let value = if self.scan.eat(b'=') { self.string()? } else { Default::default() };
        set.push(Attribute::Text(key, value));
        Ok(())
    }

    fn word_attribute(&mut self, word: &str, set: &mut Set) -> Result<()> {
        use AttributeKind::*;
        match AttributeKind::from_name(word) {
            Some(kind @ (Align | AlignStack | Dereferenceable | DereferenceableOrNull)) => {
                let number = if self.scan.peek() == b'(' {
                    self.scan.bracketed()?
                } else {
                    self.scan.eat(b'=');
                    self.alignment()?.into()
                };
                set.push(Attribute::Number(kind, number));
            }
            Some(kind @ (ByVal | StructRet | InAlloca)) if self.scan.eat(b'(') => {
                self.suggests(Dialect::Modern)?;
                set.push(Attribute::Typed(kind, self.ty()?));
                self.scan.expect(b')')?;
            }
            Some(kind) => {
                set.push(Attribute::Flag(kind));
                self.scan.skip_argument()?;
            }
            None if word == "memory" => self.memory_attribute(set)?,
            None if word == "denormal_fpenv" => self.denormal_attribute(set)?,
            None => {
                if word == "captures" && self.scan.eat_text("(none)") {
                    set.push(Attribute::Flag(NoCapture));
                } else {
                    self.scan.skip_argument()?;
                }
            }
        }
        Ok(())
    }

    /// Spells LLVM 23's `denormal_fpenv(ieee, float: preservesign|ieee)` with the two text attributes of older versions.
    fn denormal_attribute(&mut self, set: &mut Set) -> Result<()> {
        let mode = |parser: &mut Self| {
            let mode = parser.scan.eat_with(|word| match word {
                "ieee" | "dynamic" => Some(word),
                "preservesign" => Some("preserve-sign"),
                "positivezero" => Some("positive-zero"),
                _ => None,
            });
            mode.ok_or_else(|| parser.scan.expected("`ieee`, `preservesign`, `positivezero` or `dynamic`"))
        };
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            let is_of_float = parser.scan.eat_word("float");
            if is_of_float {
                parser.scan.expect(b':')?;
            }
            let results = mode(parser)?;
            let operands = if parser.scan.eat(b'|') { mode(parser)? } else { results };
            let key = parser.module.symbol(if is_of_float { DENORMAL_MODE_OF_FLOAT } else { DENORMAL_MODE });
            set.push(Attribute::Text(key, parser.module.symbol(format!("{results},{operands}"))));
            Ok(())
        })
    }

    fn memory_attribute(&mut self, set: &mut Set) -> Result<()> {
        const READS: u8 = 1;
        const WRITES: u8 = 2;
        let mut arguments = 0;
        let mut elsewhere = 0;
        self.scan.expect(b'(')?;
        self.list(b')', |parser| {
            let mut after = parser.scan;
            let location = Some(after.word()).filter(|_| after.eat(b':'));
            if location.is_some() {
                parser.scan = after;
            }
            let effect = parser
                .scan
                .eat_with(|word| ["none", "read", "write", "readwrite"].iter().position(|&known| known == word));
            let effect = effect.ok_or_else(|| parser.scan.expected("`none`, `read`, `write` or `readwrite`"))? as u8;
            *(if location == Some("argmem") { &mut arguments } else { &mut elsewhere }) |= effect;
            Ok(())
        })?;
        let all = arguments | elsewhere;
        set.extend(Attribute::for_memory(all & READS != 0, all & WRITES != 0, elsewhere == 0));
        Ok(())
    }

    /// Like LLVM, this takes a group without a definition for an empty one.
    pub(super) fn apply_groups(&mut self) -> Result<()> {
        let mut known = HashMap::with_capacity(28);
        for (owner, group) in std::mem::take(&mut self.groups.uses) {
            let Some(&before) = self.attributes_of(owner).as_deref() else { continue };
            let after = match known.get(&(before, group)) {
                Some(&after) => after,
                None => self.with_group(before, group)?,
            };
            known.insert((before, group), after);
            if let Some(attributes) = self.attributes_of(owner) {
                *attributes = after;
            }
        }
        Ok(())
    }

    fn attributes_of(&mut self, owner: Owner) -> Option<&mut Option<AttributesId>> {
        match owner {
            Owner::Function(function) => Some(&mut self.module.functions[function].attributes),
            Owner::Call(inst) => match &mut self.module.insts[inst].kind {
                InstKind::Call(call) => Some(&mut call.attributes),
                _ => None,
            },
        }
    }

    fn with_group(&mut self, before: Option<AttributesId>, group: u32) -> Result<Option<AttributesId>> {
        let Some(&added) = self.groups.defined.get(&group).filter(|added| !added.is_empty()) else { return Ok(before) };
        let mut attributes = self.module.attributes.get(before);
        attributes.function = match &self.module[attributes.function] {
            [] => added,
            own => {
                let new = self.module[added].iter().filter(|attribute| !own.contains(attribute));
                let merged: Set = own.iter().chain(new).copied().collect();
                self.intern_set(&merged)?
            }
        };
        Ok(Some(self.module.attributes.interned.intern(attributes)))
    }
}
