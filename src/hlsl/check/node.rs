//! The objects of work graphs: which records they may hold, and the methods that give records or further objects.

use super::Checker;
use crate::diagnostic::Result;
use crate::diagnostic::table::{BadNode, Raise};
use crate::hlsl::builtin::{MethodId, NodeMethod};
use crate::hlsl::tree::*;
use crate::hlsl::{Position, Token};

impl Checker<'_> {
    pub(super) fn can_be_record(&self, ty: TypeId) -> bool {
        let contents = self.tree.types.contents(ty);
        self.tree.types.as_struct(ty).is_some() && contents.is_complete && !contents.has_objects && contents.leaves > 0
    }

    /// What a struct that [can be a record](Self::can_be_record) may still break.
    pub(super) fn check_record(&self, ty: TypeId, at: Position) -> Result<()> {
        let leaves = self.tree.types.contents(ty).leaves;
        self.settings.limits.check_scalars(leaves.into()).map_err(|error| error.or_at(at))?;
        self.tree.types.grid_field(ty, self.symbols).map(drop)
    }

    /// `base[index]`: a record, or one node of an array. `None` for an object that has neither.
    pub(super) fn node_element(
        &mut self,
        base: ExprId,
        object: Object,
        index: ExprId,
        bracket: Token,
    ) -> Option<Result<ExprId>> {
        object.node_flags()?;
        MethodId::all().find(|method| method.row().name == "[]" && (method.row().is_of)(object))?;
        let name = Token { symbol: self.symbols.intern("[]"), ..bracket };
        Some(self.call_method(base, object, name, None, &[index]))
    }

    /// The call of a method whose arguments are checked; `None` if it needs nothing of its own.
    pub(super) fn node_method(
        &mut self,
        method: NodeMethod,
        resource: ExprId,
        object: Object,
        arguments: &[Argument],
        at: Position,
    ) -> Result<Option<ExprId>> {
        match method {
            NodeMethod::Record => {
                let coordinates = arguments.first().map(|index| index.value);
                Ok(Some(self.push(ExprKind::Element { resource, coordinates, plane: None }, object.element, at)))
            }
            NodeMethod::FinishedSharing if !self.tree.types.tracks_sharing(object.element) => {
                Err(BadNode { cause: "`FinishedCrossGroupSharing` needs a record with `[NodeTrackRWInputSharing]`" }
                    .at(at))
            }
            _ => Ok(None),
        }
    }
}
