//! Recovers the indices that a pointer was made with, for memory that DXIL reaches by indices and not by bytes.
//!
//! ```text
//! %1: i32 = subscript.48 %i            struct { float a; struct { float4 b[3]; } c[8]; }
//! %2: i32 = subscript.16 %j
//! %3: i32 = add %1, %2           =>    c[%i].b[%j].y
//! %4: i32 = offset $0, %3, +8
//! ```
//!
//! The constant alone leads to the scalar that is meant if all computed indices are 0. One stride further on lies the
//! scalar that is meant if that index is 1, and how the two differ shows which array the index belongs to.

use smallvec::SmallVec;

use super::{BinaryOp, Declared, Function, Kind, PointerParts, Ty, Value};

/// A distance in bytes, as a constant and a sum of subscripts.
pub(crate) struct Subscripts {
    pub offset: u32,
    pub terms: SmallVec<[Subscript; 2]>,
}

#[derive(Clone, Copy)]
pub(crate) struct Subscript {
    pub index: Value,
    pub stride: u32,
}

/// A scalar of a declared variable.
pub(crate) struct Member {
    /// Among the variable's leaves, where all computed indices are 0.
    pub position: usize,
    pub ty: Ty,
    pub computed: SmallVec<[ComputedIndex; 2]>,
}

/// An index that replaces a step of a leaf's path.
pub(crate) struct ComputedIndex {
    pub step: usize,
    pub index: Value,
}

impl Function {
    /// `None` if anything but constants and subscripts was added to the pointer.
    pub(crate) fn subscripts(&self, place: PointerParts) -> Option<Subscripts> {
        /// No type nests this deeply, but an unrolled loop may add to a pointer without end.
        const MOST_STEPS: usize = 256;
        let mut found = Subscripts { offset: place.offset, terms: SmallVec::new() };
        let mut pending: SmallVec<[Value; 4]> = place.dynamic.into_iter().collect();
        for _ in 0..MOST_STEPS {
            let Some(term) = pending.pop() else { return Some(found) };
            match (self[term].kind, self.operands(term)) {
                (Kind::Const([bytes, _]), _) => found.offset = found.offset.wrapping_add(bytes),
                (Kind::Subscript(stride), &[index]) => found.terms.push(Subscript { index, stride }),
                (Kind::Binary(BinaryOp::Add), parts) => pending.extend_from_slice(parts),
                _ => return None,
            }
        }
        None
    }
}

impl Declared {
    /// The scalar that starts at a place, if one `getelementptr` can reach it.
    pub(crate) fn member(&self, function: &Function, place: PointerParts) -> Option<Member> {
        let Subscripts { offset, terms } = function.subscripts(place)?;
        let position_of = |offset| self.leaves.binary_search_by_key(&offset, |leaf| leaf.offset).ok();
        let position = position_of(offset)?;
        let first = &self.leaves[position];
        let compute = |&Subscript { index, stride }: &Subscript| {
            let second = &self.leaves[position_of(offset.checked_add(stride)?)?];
            let step = first.path.iter().zip(&second.path).position(|(one, other)| one != other)?;
            let is_next = [first.path[step], second.path[step]] == [0, 1];
            (is_next && first.path[step + 1..] == second.path[step + 1..]).then_some(ComputedIndex { step, index })
        };
        Some(Member { position, ty: first.ty, computed: terms.iter().map(compute).collect::<Option<_>>()? })
    }
}
