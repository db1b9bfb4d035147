//! What the validator says of each rule, one page for each family of names.
//!
//! A row becomes a struct, named after its rule, whose fields the message may name. Further messages of the same rule
//! follow a `|`. The text after `=>` says what would be right: it is the help of a finding, and what `explain` prints.

use crate::diagnostic::{Diagnostic, Explanation};
use crate::dxil::Rule;

macro_rules! rules {
    ($($rule:ident $fields:tt $message:literal $(| $row:ident $row_fields:tt $row_message:literal)* => $right:literal;)*) => {
        $(
            rules!(@row $rule $rule $fields $message $right);
            $(rules!(@row $rule $row $row_fields $row_message $right);)*
        )*

        pub(super) const PAGE: &[(super::Rule, &str)] = &[$((super::Rule::$rule, $right)),*];
    };
    (@row $rule:ident $row:ident { $($field:ident: $type:ty),* } $message:literal $right:literal) => {
        pub(crate) struct $row { $(pub $field: $type),* }

        impl From<$row> for super::Diagnostic {
            #[cold]
            fn from($row { $($field),* }: $row) -> Self {
                Self::new(super::Rule::$rule.name(), format!($message), $right.to_owned())
            }
        }
    };
}

mod container;
mod declaration;
mod instruction;
mod metadata;
mod model;

pub(super) use container::*;
pub(super) use declaration::*;
pub(super) use instruction::*;
pub(super) use metadata::*;
pub(super) use model::*;

const PAGES: &[&[(Rule, &str)]] = &[container::PAGE, declaration::PAGE, instruction::PAGE, metadata::PAGE, model::PAGE];

/// The rules that no input can break in Microsoft's validator, and that are therefore not checked here, with the reason.
const UNCHECKED: &[(Rule, &str)] = &[
    (
        Rule::InstrTGSMRaceCond,
        "Threads must not store different values to one fixed address of group-shared memory. Microsoft's validator takes \
         every value for uniform, so it never reports this, and neither does dixel.",
    ),
    (
        Rule::MetaSemaKindMatchesName,
        "A system value must carry its own name. Microsoft's validator replaces the name before it looks, so it never \
         reports this. dixel gives the warning `risk.semantic-name`.",
    ),
];

impl Explanation {
    /// Every rule of Microsoft's validator 1.8, by the name that a [`Finding`](crate::Finding) gives it.
    pub fn rules() -> impl Iterator<Item = Self> {
        PAGES.iter().copied().flatten().chain(UNCHECKED).map(|&(rule, text)| Self { code: rule.name(), text })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_is_explained_once() {
        let mut explained: Vec<_> = Explanation::rules().map(|explanation| explanation.code).collect();
        let mut all: Vec<_> = Rule::ALL.iter().map(|rule| rule.name()).collect();
        explained.sort_unstable();
        all.sort_unstable();
        assert_eq!(explained, all);
    }

    #[test]
    fn the_manual_lists_the_unchecked_rules() {
        let rows: String = UNCHECKED.iter().map(|(rule, reason)| format!("| `{rule}` | {reason} |\n")).collect();
        let table = format!("| Rule | Reason |\n| --- | --- |\n{rows}\n");
        assert!(include_str!("../../../docs/validation.md").contains(&table), "docs/validation.md needs:\n{table}");
    }
}
