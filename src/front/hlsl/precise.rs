//! Marks the values that go into something `precise`. The pass `shader::precise` follows the marks back.

use super::Walk;
use crate::hlsl::tree::{ExprId, ExprKind, Modifiers, Tree, Type, TypeId};
use crate::shader::Value;

/// Whether anything in the source has the keyword.
pub(super) fn is_said(tree: &Tree) -> bool {
    let fields =
        tree.types.structs.items().iter().flat_map(|definition| &definition.fields).map(|field| field.modifiers);
    let variables = tree.variables.items().iter().map(|variable| variable.modifiers);
    let results =
        tree.functions.items().iter().filter(|function| function.body.is_some()).map(|function| function.modifiers);
    fields.chain(variables).chain(results).any(|modifiers| modifiers.contains(Modifiers::PRECISE))
}

impl Walk<'_, '_> {
    /// Marks values that go into a variable, field or result with these modifiers: all, or those of its precise fields.
    #[inline]
    pub(super) fn mark_precise(&mut self, values: &mut [Value], ty: TypeId, modifiers: Modifiers) {
        if self.b.shader.marks_precise {
            self.mark_leaves(values, ty, modifiers.contains(Modifiers::PRECISE));
        }
    }

    fn mark_leaves(&mut self, values: &mut [Value], ty: TypeId, is_precise: bool) {
        let types = self.types;
        match types.get(ty) {
            _ if values.is_empty() => {}
            Type::Numeric(_) if is_precise => {
                values.iter_mut().for_each(|value| *value = self.b.arithmetic_fence(*value))
            }
            Type::Array { element, .. } => {
                let leaves = types.contents(element).leaves as usize;
                values.chunks_mut(leaves).for_each(|values| self.mark_leaves(values, element, is_precise));
            }
            Type::Struct(id) => {
                for field in &types[id].fields {
                    let values =
                        &mut values[field.leaves_before as usize..][..types.contents(field.ty).leaves as usize];
                    self.mark_leaves(values, field.ty, is_precise || field.modifiers.contains(Modifiers::PRECISE));
                }
            }
            _ => {}
        }
    }

    /// `PRECISE` if `target` is part of a variable or field that is.
    pub(super) fn precision_of(&self, mut target: ExprId) -> Modifiers {
        let mut found = Modifiers::empty();
        if !self.b.shader.marks_precise {
            return found;
        }
        loop {
            target = match self.tree[target].kind {
                ExprKind::Variable(id) => return (found | self.tree[id].modifiers) & Modifiers::PRECISE,
                ExprKind::Member { base, field } => {
                    found |= self.types.fields(self.tree[base].ty)[field as usize].modifiers;
                    base
                }
                ExprKind::Index { base, .. } | ExprKind::Swizzle { base, .. } => base,
                _ => break,
            };
        }
        found & Modifiers::PRECISE
    }
}
