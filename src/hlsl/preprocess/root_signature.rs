//! Takes the text of a root signature from a macro, for `-rootsig-define` and for the profiles `rootsig_1_*`.
//! That of a binding table is taken in the same way.

use super::Run;
use super::expand::Context;
use super::literal::unquoted;
use super::macros::Meaning;
use crate::diagnostic::Result;
use crate::hlsl::source_map::Position;
use crate::hlsl::token::{Token, TokenFlags, TokenKind};
use crate::target::Profile;

/// What a macro that the options name says.
pub(crate) struct MacroText {
    pub text: String,
    /// The name in the macro's definition.
    pub at: Position,
}

impl Run<'_> {
    pub(super) fn root_signature(&mut self) -> Result<Option<MacroText>> {
        let name = match self.options.profile {
            Some(Profile::RootSignature(_)) => &self.options.entry,
            _ => &self.options.hlsl.root_signature_define,
        };
        self.macro_text(name.as_deref())
    }

    /// For the end of the unit, since the last definition counts. Strings lose their quotes, and other tokens stay.
    pub(super) fn macro_text(&mut self, name: Option<&str>) -> Result<Option<MacroText>> {
        let id = name.and_then(|name| self.macros.find(self.symbols.intern(name)));
        let Some(Meaning::Text(defined)) = id.map(|id| self.macros.all[id].meaning) else { return Ok(None) };
        let name = self.map.definition(defined).1.name;
        let at = name.at.plus(defined.shift);
        let mut text = String::new();
        for token in self.expanded(&[Token { at, ..name }], Context::Text)? {
            let spelling = self.spell(&[token])?;
            match token.kind {
                TokenKind::String => text += &unquoted(&spelling),
                _ if token.flags.contains(TokenFlags::AFTER_SPACE) => text.extend([" ", &spelling]),
                _ => text += &spelling,
            }
        }
        Ok(Some(MacroText { text, at }))
    }
}
