//! Attributes in square brackets, whose names ignore case.

use std::ops::RangeInclusive;

use super::Parser;
use super::call::Arguments;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::messages::EMPTY_WAVE_RANGE;
use crate::hlsl::tree::{Attribute, BranchHint, EntryAttribute, ExprId, LoopHint};
use crate::hlsl::{Token, TokenKind};

/// What stands before a statement or a declaration.
#[derive(Default)]
pub(super) struct Attributes {
    pub branch: Option<BranchHint>,
    /// The `branch` or `flatten` that contradicts the other. It is the statement that cannot have both.
    contradiction: Option<Token>,
    /// It counts only for a `switch` without another hint.
    pub cases: Option<BranchHint>,
    pub looping: Option<LoopHint>,
    pub entry: Vec<Attribute<EntryAttribute>>,
    /// `[raypayload]`.
    pub is_payload: bool,
    /// `[NodeTrackRWInputSharing]`.
    pub tracks_sharing: bool,
}

/// Those that change nothing in a compute, vertex or pixel shader.
const WITHOUT_EFFECT: &[&str] = &["allow_uav_condition", "call"];

impl Parser<'_> {
    #[inline]
    pub(super) fn attributes(&mut self) -> Result<Attributes> {
        let mut attributes = Attributes::default();
        while self.kind() == TokenKind::OpenBracket {
            self.attribute_group(&mut attributes)?;
        }
        match attributes.contradiction {
            Some(name) => Err(self.bad_attribute(name, "contradicts another one").moved_to(self.cursor.token.at)),
            None => Ok(attributes),
        }
    }

    fn attribute_group(&mut self, attributes: &mut Attributes) -> Result<()> {
        if self.ahead(1).kind == TokenKind::OpenBracket {
            let what = "an attribute in double brackets".to_owned();
            self.check.warn("ignored-attributes", IgnoredHlsl { what }.at(self.cursor.token.at));
            return self.skip_group();
        }
        self.advance();
        self.comma_list(TokenKind::CloseBracket, |parser| parser.attribute(attributes))
    }

    fn attribute(&mut self, attributes: &mut Attributes) -> Result<()> {
        if self.kind() != TokenKind::Word {
            return Err(self.unexpected("an attribute"));
        }
        let name = self.advance();
        let text = self.check.symbols.text(name.symbol).to_ascii_lowercase();
        if let Some(attribute) = self.stage_attribute(name, &text)? {
            attributes.entry.push(Attribute { meaning: EntryAttribute::Staged(attribute), at: name.at });
            return Ok(());
        }
        if let Some(attribute) = self.node_attribute(name, &text)? {
            attributes
                .entry
                .push(Attribute { meaning: EntryAttribute::Node { attribute, parameter: None }, at: name.at });
            return Ok(());
        }
        let meaning = match text.as_str() {
            "branch" => return self.branch_hint(name, attributes, BranchHint::Branch),
            "flatten" => return self.branch_hint(name, attributes, BranchHint::Flatten),
            "forcecase" => return self.hint(name, &mut attributes.cases, BranchHint::ForceCase),
            "loop" | "fastopt" => return self.hint(name, &mut attributes.looping, LoopHint::Keep),
            "unroll" => {
                let rounds = self.rounds(name)?;
                return self.hint(name, &mut attributes.looping, LoopHint::Unroll(rounds));
            }
            "raypayload" => return self.numbers(name, 0..=0).map(|_| attributes.is_payload = true),
            "nodetrackrwinputsharing" => return self.numbers(name, 0..=0).map(|_| attributes.tracks_sharing = true),
            "numthreads" => match self.threads(name)? {
                Some(threads) => EntryAttribute::Threads(threads),
                None => return Ok(()),
            },
            "wavesize" => EntryAttribute::WaveSize(self.wave_sizes(name, attributes)?),
            "earlydepthstencil" => self.numbers(name, 0..=0).map(|_| EntryAttribute::EarlyDepthStencil)?,
            "waveopsincludehelperlanes" => {
                self.numbers(name, 0..=0).map(|_| EntryAttribute::WaveOpsIncludeHelperLanes)?
            }
            "noinline" => self.numbers(name, 0..=0).map(|_| EntryAttribute::NoInline)?,
            "rootsignature" => EntryAttribute::RootSignature(self.string_argument()?),
            "shader" => EntryAttribute::Stage(self.string_argument()?),
            "clipplanes" => EntryAttribute::ClipPlanes(self.arguments()?.to_vec()),
            other => {
                if !WITHOUT_EFFECT.contains(&other) {
                    let what = format!("the unknown attribute `{}`", self.check.text(name.symbol));
                    self.check.warn("unknown-attributes", IgnoredHlsl { what }.at(name.at));
                }
                return if self.kind() == TokenKind::OpenParen { self.skip_group() } else { Ok(()) };
            }
        };
        attributes.entry.push(Attribute { meaning, at: name.at });
        Ok(())
    }

    #[cold]
    pub(super) fn bad_attribute(&self, name: Token, cause: &'static str) -> Diagnostic {
        BadAttribute { name: self.check.text(name.symbol), cause }.at(name.at)
    }

    fn hint<T: PartialEq + Copy>(&mut self, name: Token, place: &mut Option<T>, hint: T) -> Result<()> {
        self.numbers(name, 0..=0)?;
        match place.replace(hint) {
            Some(earlier) if earlier != hint => Err(self.bad_attribute(name, "contradicts an earlier one")),
            _ => Ok(()),
        }
    }

    fn branch_hint(&mut self, name: Token, attributes: &mut Attributes, hint: BranchHint) -> Result<()> {
        if attributes.branch.replace(hint).is_some_and(|earlier| earlier != hint) {
            attributes.contradiction = Some(name);
        }
        self.numbers(name, 0..=0).map(drop)
    }

    /// An attribute's arguments, which are so many constants. Without any, the parentheses may go too.
    pub(super) fn numbers(&mut self, name: Token, counts: RangeInclusive<usize>) -> Result<Vec<u32>> {
        let arguments = self.counted_arguments(name, counts)?;
        self.as_numbers(name, &arguments)
    }

    fn counted_arguments(&mut self, name: Token, counts: RangeInclusive<usize>) -> Result<Arguments> {
        let arguments = if self.kind() == TokenKind::OpenParen { self.arguments()? } else { Default::default() };
        if !counts.contains(&arguments.len()) {
            return Err(self.bad_attribute(name, "takes another number of arguments"));
        }
        Ok(arguments)
    }

    fn as_numbers(&self, name: Token, arguments: &[ExprId]) -> Result<Vec<u32>> {
        let number = |&argument| {
            let value = self.check.integer(argument, "an attribute's argument")?;
            u32::try_from(value).map_err(|_| self.bad_attribute(name, "takes no number that is negative or that large"))
        };
        arguments.iter().map(number).collect()
    }

    /// The number after `unroll`. As in DXC, 0 and anything that is no constant integer count as none.
    fn rounds(&mut self, name: Token) -> Result<Option<u32>> {
        let arguments = self.counted_arguments(name, 0..=1)?;
        if self.is_ignored(name, &arguments) {
            return Ok(None);
        }
        Ok(self.as_numbers(name, &arguments)?.pop().filter(|&rounds| rounds > 0))
    }

    /// As in DXC, a constant that is no integer only makes the attribute void.
    fn threads(&mut self, name: Token) -> Result<Option<[u32; 3]>> {
        let arguments = self.counted_arguments(name, 3..=3)?;
        if arguments.iter().all(|&argument| self.check.known(argument).is_some()) && self.is_ignored(name, &arguments) {
            return Ok(None);
        }
        Ok(self.as_numbers(name, &arguments)?.try_into().ok())
    }

    /// Warns if an argument is no constant integer.
    fn is_ignored(&mut self, name: Token, arguments: &[ExprId]) -> bool {
        let is_ignored = arguments.iter().any(|&argument| self.check.integer(argument, "").is_err());
        if is_ignored {
            let what = "an attribute's argument that is no constant integer".to_owned();
            self.check.warn("attribute-type", IgnoredHlsl { what }.at(name.at));
        }
        is_ignored
    }

    fn wave_sizes(&mut self, name: Token, earlier: &Attributes) -> Result<Vec<u32>> {
        let sizes = self.numbers(name, 1..=3)?;
        let differs =
            |other: &&Attribute<_>| matches!(&other.meaning, EntryAttribute::WaveSize(those) if *those != sizes);
        if let Some(other) = earlier.entry.iter().find(differs) {
            return Err(self.bad_attribute(name, "contradicts another one").moved_to(other.at));
        }
        if !sizes.iter().all(|size| (4..=128).contains(size) && size.is_power_of_two()) {
            return Err(self.bad_attribute(name, "takes powers of two from 4 to 128"));
        }
        match *sizes {
            [least, most, ..] if least > most => Err(self.bad_attribute(name, "takes the least size before the most")),
            [least, most, preferred] if !(least..=most).contains(&preferred) => {
                Err(self.bad_attribute(name, "prefers a size outside its range"))
            }
            [least, most, ..] if least == most => {
                self.check.warn(EMPTY_WAVE_RANGE, self.bad_attribute(name, "has a range of one size"));
                Ok(sizes)
            }
            _ => Ok(sizes),
        }
    }

    pub(super) fn string_argument(&mut self) -> Result<String> {
        self.expect(TokenKind::OpenParen)?;
        let text = self.string()?;
        self.expect(TokenKind::CloseParen)?;
        Ok(text)
    }
}
