//! What the preprocessor hands to the parser: tokens of twelve bytes.

use super::source_map::Position;
use super::symbol::Symbol;

/// A word, literal or punctuator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub flags: TokenFlags,
    /// The spelling. Every token has one, and a literal's includes its quotes and suffix.
    pub symbol: Symbol,
    pub at: Position,
}

bitflags::bitflags! {
    /// What only the preprocessor needs to know of a token.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct TokenFlags: u8 {
        /// White space or a comment stands before it.
        const AFTER_SPACE = 1;
        const STARTS_LINE = 2;
        /// It named a macro inside that macro's own expansion, so it is never expanded. C's authors say "painted blue".
        const NEVER_EXPAND = 4;
    }
}

macro_rules! token_kinds {
    ($($name:ident $spelling:literal)*) => {
        /// The class of a token. The punctuators come first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum TokenKind {
            $($name,)*
            /// A name or a keyword: compare its symbol with the constants of [`Symbol`].
            Word,
            /// Anything that starts as a number does, such as `1`, `0x1Fu`, `.5e-3h`, `1.#INF`, and the malformed `1x.2`.
            Number,
            String,
            Character,
            /// A character that HLSL has no use for, or a quote that is never closed.
            Stray,
            /// After the last token.
            End,
        }

        impl TokenKind {
            /// In the order of the enumeration, which is also that of the first symbols.
            pub(super) const PUNCTUATORS: &[&str] = &[$($spelling),*];
        }
    };
}

token_kinds! {
    OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
    Comma "," Semicolon ";" Colon ":" ColonColon "::" Question "?" Dot "." Ellipsis "..." Arrow "->"
    Plus "+" Minus "-" Star "*" Slash "/" Percent "%" PlusPlus "++" MinusMinus "--"
    And "&" Or "|" Caret "^" Tilde "~" Not "!" AndAnd "&&" OrOr "||" ShiftLeft "<<" ShiftRight ">>"
    Less "<" Greater ">" LessEqual "<=" GreaterEqual ">=" EqualEqual "==" NotEqual "!="
    Equal "=" PlusEqual "+=" MinusEqual "-=" StarEqual "*=" SlashEqual "/=" PercentEqual "%="
    AndEqual "&=" OrEqual "|=" CaretEqual "^=" ShiftLeftEqual "<<=" ShiftRightEqual ">>="
    Hash "#" HashHash "##"
}

impl TokenKind {
    /// How a punctuator is written.
    pub(crate) fn spelling(self) -> Option<&'static str> {
        Self::PUNCTUATORS.get(self as usize).copied()
    }
}
