//! The tokens of WGSL.

use naga::BinaryOperator;

use crate::diagnostic::Span;

/// The number of a name. Names that are spelt alike share one.
pub(in crate::wgsl) type Symbol = u32;

#[derive(Clone, Copy)]
pub(in crate::wgsl) struct Token {
    pub kind: Kind,
    /// Only a name has one.
    pub symbol: Symbol,
    pub span: Span,
}

macro_rules! kinds {
    (keywords { $($keyword:ident $word:literal)* } signs { $($sign:ident $spelling:literal)* }) => {
        /// `++` and `--` are two tokens each, since `a--b` is a difference.
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(in crate::wgsl) enum Kind {
            Name,
            Number,
            /// Text in quotes, which only `debugPrintf` takes.
            Quoted,
            /// A binary operator. `-`, `*` and `&` are unary ones too.
            Operator(BinaryOperator),
            /// Such as `+=`.
            Update(BinaryOperator),
            End,
            $($keyword,)*
            $($sign,)*
        }

        impl Kind {
            pub(in crate::wgsl) const KEYWORDS: &[(&str, Self)] = &[$(($word, Self::$keyword)),*];

            /// For "expected ...".
            pub(in crate::wgsl) fn description(self) -> &'static str {
                match self {
                    Self::Name => "a name",
                    Self::Number => "a number",
                    Self::Quoted => "text in quotes",
                    Self::Operator(_) | Self::Update(_) => "an operator",
                    Self::End => "the end of the text",
                    $(Self::$keyword => concat!("`", $word, "`"),)*
                    $(Self::$sign => concat!("`", $spelling, "`"),)*
                }
            }
        }
    };
}

kinds! {
    keywords {
        Alias "alias" Break "break" Case "case" Const "const" ConstAssert "const_assert" Continue "continue"
        Continuing "continuing" Default "default" Diagnostic "diagnostic" Discard "discard" Else "else" Enable "enable"
        False "false" Fn "fn" For "for" If "if" Let "let" Loop "loop" Override "override" Requires "requires"
        Return "return" Struct "struct" Switch "switch" True "true" Var "var" While "while" Underscore "_"
    }
    signs {
        OpenParen "(" CloseParen ")" OpenBracket "[" CloseBracket "]" OpenBrace "{" CloseBrace "}"
        OpenTemplate "<" CloseTemplate ">" Arrow "->" At "@" Bang "!" Tilde "~" Colon ":" Comma "," Dot "." Equals "="
        Semicolon ";"
    }
}
