//! Views: structs and arrays that only give new names to what the application supplies. Nothing is read until it is used,
//! nor copied. A copy of an array would have to stay in memory if it were indexed at run time.
//!
//! ```hlsl
//! static const struct { float3 origin; float4 planes[6]; } view = { View_Origin, View_Planes };
//! Material material = materials[id];
//! Camera camera = get_camera();    // which is `return cameras[index];`
//! ```

use super::Walk;
use super::place::{Memory, Place};
use crate::diagnostic::Result;
use crate::hlsl::tree::{Argument, Direction, ExprId, ExprKind, Field, FunctionId, Stmt, Storage, TypeId, Variable};

impl Walk<'_, '_> {
    /// The place that a variable is another name for, if there is one.
    pub(super) fn view(&mut self, variable: &Variable) -> Result<Option<Place>> {
        let Variable { ty, initialiser, is_assigned, .. } = *variable;
        let Some(value) = initialiser.filter(|_| !is_assigned && ty.numeric().is_none()) else { return Ok(None) };
        let tree = self.tree;
        let has_arrays = self.types.contents(ty).has_arrays;
        match tree[value].kind {
            ExprKind::Construct(items) => self.gathered(&tree[items], ty),
            ExprKind::Convert(source)
                if matches!(tree[source].kind, ExprKind::Variable(_)) && self.is_supplied(source, has_arrays) =>
            {
                self.reinterpreted(source, ty)
            }
            ExprKind::Call { function, this: None, arguments } if has_arrays => {
                self.returned(function, &tree[arguments])
            }
            _ => self.is_supplied(value, has_arrays).then(|| self.place(value)).transpose(),
        }
    }

    /// Whether a variable's initialiser only names members of constant buffers, so that its view is the same everywhere.
    pub(super) fn gathers_globals(&self, variable: &Variable) -> bool {
        variable.initialiser.is_some_and(|value| match self.tree[value].kind {
            ExprKind::Construct(items) => self.tree[items].iter().all(|&item| self.is_supplied(item, false)),
            _ => self.is_supplied(value, false),
        })
    }

    /// Whether `expr` names part of a constant buffer. For the sake of arrays, an element of any read-only buffer counts.
    fn is_supplied(&self, mut expr: ExprId, has_arrays: bool) -> bool {
        loop {
            expr = match self.tree[expr].kind {
                ExprKind::Variable(id) => {
                    return matches!(self.tree[id].storage, Storage::Uniform(_)) && !self.tree[id].is_assigned;
                }
                ExprKind::Member { base, .. } | ExprKind::Element { resource: base, coordinates: None, .. } => base,
                ExprKind::Index { base, .. } if has_arrays => base,
                ExprKind::Element { resource, .. } => {
                    let object = self.types.object(self.tree[resource].ty);
                    return has_arrays && object.is_some_and(|object| !object.is_writable());
                }
                _ => return false,
            };
        }
    }

    /// A struct with one supplied item for each field.
    fn gathered(&mut self, items: &[ExprId], ty: TypeId) -> Result<Option<Place>> {
        let fields = self.types.fields(ty);
        let has_arrays = self.types.contents(ty).has_arrays;
        let fills = |(&item, field): (&ExprId, &Field)| {
            self.tree[item].ty == field.ty && field.bit_fields.is_empty() && self.is_supplied(item, has_arrays)
        };
        if fields.len() != items.len() || !items.iter().zip(fields).all(fills) {
            return Ok(None);
        }
        Ok(Some(Place::Fields(items.iter().map(|&item| self.place(item)).collect::<Result<_>>()?)))
    }

    /// What a call gives, if the function only declares variables and returns something supplied.
    fn returned(&mut self, id: FunctionId, arguments: &[Argument]) -> Result<Option<Place>> {
        let tree = self.tree;
        let Some(Stmt::Block(statements)) = tree[id].body.map(|body| tree[body]) else { return Ok(None) };
        let Some((&last, before)) = tree[statements].split_last() else { return Ok(None) };
        let Stmt::Return(Some(value)) = tree[last] else { return Ok(None) };
        let is_getter = self.is_supplied(value, true)
            && before.iter().all(|&statement| matches!(tree[statement], Stmt::Declare(_)))
            && arguments.iter().all(|argument| argument.direction == Direction::In);
        if !is_getter || self.is_running[id] {
            return Ok(None);
        }
        self.check_size()?;
        self.pass(id, arguments, None)?;
        self.is_running[id] = true;
        before.iter().try_for_each(|&statement| self.nested(|walk| walk.statement(statement)))?;
        let place = self.place(value)?;
        self.is_running[id] = false;
        Ok(Some(place))
    }

    /// A member of a constant buffer as another type with the same scalars in the same places, such as `float4[2][3]`
    /// for `float4[6]`.
    fn reinterpreted(&mut self, source: ExprId, ty: TypeId) -> Result<Option<Place>> {
        let Place::Memory(memory) = self.place(source)? else { return Ok(None) };
        let scalars = [self.tree[source].ty, ty].map(|ty| self.types.only_scalar(ty));
        let shape = self.layouts.of(ty, memory.layout, true).shape;
        let [old, new] = [self.layouts.shapes.leaves(memory.shape)?, self.layouts.shapes.leaves(shape)?];
        let is_same =
            scalars[0].is_some() && scalars[0] == scalars[1] && self.layouts.shapes[old] == self.layouts.shapes[new];
        Ok(is_same.then_some(Place::Memory(Memory { shape, ..memory })))
    }
}
