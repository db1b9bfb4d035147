//! Variables that hold long vectors keep their types, so that one instruction can load or store a whole vector.

use super::Walk;
use super::layout::Layout;
use super::place::{Memory, Owner};
use crate::diagnostic::Result;
use crate::front::common::border;
use crate::hlsl::tree::{Type, TypeId};
use crate::shader::{Home, Initial, OuterType};

impl Walk<'_, '_> {
    /// New memory; `None` for a variable that is better off as plain bytes.
    pub(super) fn with_long_vectors(
        &mut self,
        ty: TypeId,
        home: Home,
        owner: Owner,
        initial: &Initial,
    ) -> Result<Option<Memory>> {
        let contents = self.types.contents(ty);
        // The type's scalars are listed, as a value's are.
        if !contents.has_long_vectors || contents.has_objects || home == Home::Constant || self.leaves(ty).is_err() {
            return Ok(None);
        }
        // A first value is in the layout of variables. Minimum precision takes a word there, and only there.
        let has_content = matches!(initial, Initial::Bytes(content) if !content.is_empty());
        let [plain, outer] = [Layout::Variable, Layout::Outer].map(|layout| self.layouts.of(ty, layout, true).size);
        if has_content || plain != outer {
            return Ok(None);
        }
        let mut outer = self.border.in_memory(self.b.shader, ty)?;
        // DXIL has arrays of arrays only inside a struct.
        if matches!(self.types.get(ty), Type::Array { element, .. } if element != self.types.innermost(ty)) {
            outer =
                self.b.shader.outer_types.push(OuterType::Struct { name: None, fields: vec![outer], is_packed: false });
        }
        let pointer = border::with_vectors(&mut self.b, home, outer, initial.clone())?;
        Ok(Some(self.memory(pointer, ty, Layout::Outer, true, owner)))
    }
}
