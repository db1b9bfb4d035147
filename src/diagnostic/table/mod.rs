//! The table of diagnostics, one page for each subject.
//!
//! A row becomes a struct whose fields the message and help may name. Codes never change once released.

use super::{Diagnostic, Place};

/// What a code means, for people who want more than its message.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// The code, as in [`Diagnostic::code`].
    pub code: &'static str,
    /// The cause and the way out.
    pub text: &'static str,
}

impl Explanation {
    /// Every code of the library's own. Those of Microsoft's validator are in [`rules`](Self::rules).
    ///
    /// ```
    /// let error = "cs_5_0".parse::<dixel::Profile>().unwrap_err();
    /// let explanation = dixel::Explanation::diagnostics().find(|known| known.code == error.code());
    /// assert!(explanation.is_some_and(|explanation| explanation.text.contains("shader model 6.0")));
    /// ```
    pub fn diagnostics() -> impl Iterator<Item = Self> {
        PAGES.iter().flat_map(|page| page.iter().copied())
    }
}

/// Lets a row be raised at a place: `NoModel {}.at(span)`. Without a place, use `into`.
pub(crate) trait Raise: Into<Diagnostic> {
    #[cold]
    fn at(self, place: impl Into<Place>) -> Diagnostic {
        self.into().moved_to(place)
    }
}

macro_rules! diagnostics {
    ($($code:literal $name:ident { $($field:ident: $type:ty),* $(,)? } {
        message: $message:literal,
        help: $help:literal,
        explain: $explain:literal $(,)?
    })*) => {
        $(
            pub(crate) struct $name { $(pub $field: $type),* }

            impl From<$name> for $crate::diagnostic::Diagnostic {
                #[cold]
                fn from($name { $($field),* }: $name) -> Self {
                    Self::new($code, format!($message), format!($help))
                }
            }

            impl super::Raise for $name {}
        )*

        pub(super) const PAGE: &[super::Explanation] = &[$(super::Explanation { code: $code, text: $explain }),*];
    };
}

macro_rules! pages {
    ($($(#[$condition:meta])? $page:ident)*) => {
        $($(#[$condition])? pub(crate) use $page::*;)*
        const PAGES: &[&[Explanation]] = &[$($(#[$condition])? $page::PAGE),*];
    };
}

#[cfg(feature = "batch")]
mod batch;
mod bindings;
mod bitcode;
mod container;
#[cfg(feature = "dxc")]
mod dxc;
mod dxil;
mod front_llvm;
#[cfg_attr(not(feature = "naga-31"), path = "without_naga.rs")]
mod front_naga;
#[cfg(feature = "hlsl")]
mod hlsl;
#[cfg(feature = "hlsl")]
mod hlsl_library;
mod input;
mod library;
mod link;
mod linker;
mod pipeline;
#[cfg(feature = "hlsl")]
mod preprocess;
mod risk;
mod shader;
#[cfg_attr(not(feature = "spirv"), path = "without_spirv.rs")]
mod spirv;
mod stage;
mod target;
mod text;
#[cfg(feature = "naga-31")]
mod wgsl;

pages! {
    input target text bitcode dxil container front_llvm front_naga spirv bindings shader stage risk link
    library linker pipeline
    #[cfg(feature = "naga-31")] wgsl
    #[cfg(feature = "hlsl")] preprocess
    #[cfg(feature = "hlsl")] hlsl
    #[cfg(feature = "hlsl")] hlsl_library
    #[cfg(feature = "dxc")] dxc
    #[cfg(feature = "batch")] batch
}
