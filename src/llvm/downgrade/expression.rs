//! Debug expressions. Those of LLVM 3.7 can only add a constant, follow a pointer, and select a piece of the variable.

use smallvec::SmallVec;

use crate::llvm::debug::dwarf::{OP_BIT_PIECE, OP_DEREF, OP_LLVM_FRAGMENT, OP_PLUS};
use crate::llvm::{Metadata, MetadataId, Module};

const OP_CONSTU: u64 = 0x10;
const OP_PLUS_UCONST: u64 = 0x23;
const OP_STACK_VALUE: u64 = 0x9f;
const OP_LLVM_ARG: u64 = 0x1005;

/// What LLVM 3.7 can say of one of today's expressions.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expression {
    steps: SmallVec<[u64; 4]>,
    /// The offset and the size, in bits, of the piece of the variable that the value is.
    pub piece: Option<(u64, u64)>,
    is_lost: bool,
}

impl Expression {
    pub(crate) fn of(source: &Module, node: MetadataId) -> Self {
        let Metadata::Expression(words) = source[node] else { return Self { is_lost: true, ..Self::default() } };
        let (mut rest, piece) = match &source.metadata.words[words] {
            [rest @ .., OP_LLVM_FRAGMENT | OP_BIT_PIECE, offset, size] => (rest, Some((*offset, *size))),
            all => (all, None),
        };
        rest = rest.strip_prefix(&[OP_LLVM_ARG, 0]).unwrap_or(rest);
        let mut steps = SmallVec::new();
        loop {
            rest = match rest {
                [] => return Self { steps, piece, is_lost: false },
                [OP_STACK_VALUE] if steps.is_empty() => &[],
                [OP_DEREF, rest @ ..] => {
                    steps.push(OP_DEREF);
                    rest
                }
                [OP_PLUS_UCONST, addend, rest @ ..] | [OP_CONSTU, addend, OP_PLUS, rest @ ..] => {
                    steps.extend([OP_PLUS, *addend]);
                    rest
                }
                _ => return Self { steps: SmallVec::new(), piece, is_lost: true },
            };
        }
    }

    pub(crate) fn of_piece(piece: Option<(u64, u64)>) -> Self {
        Self { piece, ..Self::default() }
    }

    /// Otherwise only the piece is left, and the value that goes with it must be `undef`.
    pub(crate) fn is_exact(&self) -> bool {
        !self.is_lost
    }

    /// Whether the value itself is the variable, or its piece.
    pub(crate) fn is_plain(&self) -> bool {
        self.is_exact() && self.steps.is_empty()
    }

    pub(super) fn content(&self, target: &mut Module) -> Metadata {
        let mut words = self.steps.clone();
        words.extend(self.piece.into_iter().flat_map(|(offset, size)| [OP_BIT_PIECE, offset, size]));
        Metadata::Expression(target.metadata.words.intern(&words))
    }

    pub(super) fn node(&self, target: &mut Module) -> MetadataId {
        let content = self.content(target);
        target.metadata.add(content)
    }
}
