//! The payload that an amplification shader hands to its mesh shaders. It keeps its type, with arrays for vectors and
//! matrices.
//!
//! A variable that is given to `DispatchMesh`, whole or in part, is made with such a type from the start, so that nothing is copied.

use hashbrown::HashMap;

use crate::diagnostic::Result;
use crate::diagnostic::table::BadStage;
use crate::front::common::border;
use crate::front::common::resource::wait_for_group;
use crate::front::common::stage::mesh;
use crate::front::hlsl::convert::ty_of;
use crate::front::hlsl::layout::Layout;
use crate::front::hlsl::place::{Memory, Owner, Place};
use crate::front::hlsl::{Walk, malformed, origin_of};
use crate::hlsl::builtin::Intrinsic;
use crate::hlsl::tree::*;
use crate::shader::{Home, OuterType, OuterTypeId, Values};
use crate::target::Stage;

/// A variable, or a field or an element that lies `depth` levels inside one.
struct Part {
    variable: VariableId,
    depth: u32,
}

impl Part {
    fn of(tree: &Tree, mut expr: ExprId) -> Option<Self> {
        for depth in 0.. {
            expr = match tree[expr].kind {
                ExprKind::Variable(variable) => return Some(Self { variable, depth }),
                ExprKind::Member { base, .. } | ExprKind::Index { base, .. } => base,
                _ => break,
            };
        }
        None
    }
}

impl Walk<'_, '_> {
    pub(super) fn mesh_payload(&mut self, parameter: &Variable) -> Result<Place> {
        if self.is_repeated(parameter) {
            return Err(self.bad_parameter(parameter, "an earlier parameter is the payload"));
        }
        self.note_payload(parameter.ty)?;
        self.payload(parameter.ty, Home::MeshPayload, Owner::Nobody).map(Place::Memory)
    }

    /// Notes the variables that any `DispatchMesh` of the source is given.
    pub(super) fn find_payloads(&mut self) {
        if self.b.function().header.stage != Stage::Amplification {
            return;
        }
        let tree = self.tree;
        // What a function that is not inlined does to group memory must reach the variable that all know.
        let is_alone = self.b.shader.target.stage != Stage::Library || !self.border.has_calls();
        let named = |expr: &Expr| {
            let ExprKind::Intrinsic { intrinsic: Intrinsic::DispatchMesh, arguments } = expr.kind else { return None };
            let Part { variable, depth } = Part::of(tree, tree[arguments].last()?.value)?;
            let is_kept = match tree[variable].storage {
                Storage::GroupShared => is_alone,
                // The rest of a local variable is better kept in registers.
                Storage::Local => depth == 0,
                _ => false,
            };
            Some(variable).filter(|_| is_kept && !tree.types.contents(tree[variable].ty).has_objects)
        };
        self.staged.payloads = tree.expressions.items().iter().filter_map(named).collect();
        self.staged.payloads.sort_unstable();
    }

    pub(in crate::front::hlsl) fn is_dispatched(&self, id: VariableId) -> bool {
        self.staged.payloads.binary_search(&id).is_ok()
    }

    pub(in crate::front::hlsl) fn dispatch_mesh(&mut self, arguments: &[Argument], expr: &Expr) -> Result<Values> {
        let &[x, y, z, Argument { value, ty, .. }] = arguments else { return Err(malformed("a dispatch")) };
        let place = self.place(value)?;
        let [z, y, x] = [self.scalar(z.value)?, self.scalar(y.value)?, self.scalar(x.value)?];
        self.b.origin = origin_of(expr.at);
        self.note_payload(ty)?;
        let payload = match (&place, Part::of(self.tree, value)) {
            (&Place::Memory(memory), Some(part)) if self.is_dispatched(part.variable) => {
                self.b.part_of_declared(memory.pointer, part.depth)
            }
            _ => None,
        };
        let payload = payload.map_or_else(|| self.copied_payload(&place, ty).map(|copy| copy.pointer), Ok)?;
        mesh::dispatch(&mut self.b, [x, y, z], payload);
        Ok(Values::new())
    }

    fn copied_payload(&mut self, place: &Place, ty: TypeId) -> Result<Memory> {
        // `DispatchMesh` waits for what the other threads write, and so must the copy before it.
        if let Place::Memory(Memory { pointer, owner: Owner::Many, .. }) = *place
            && self.b.function().slot_of(pointer).is_some()
        {
            wait_for_group(&mut self.b);
        }
        let values = self.load(place, ty)?;
        let copy = self.payload(ty, Home::Local, Owner::Function)?;
        self.store(&Place::Memory(copy), ty, &values).map(|()| copy)
    }

    fn note_payload(&mut self, ty: TypeId) -> Result<()> {
        if !is_payload(self.types, ty) {
            let stage = self.b.function().header.stage.name();
            return Err(BadStage { stage, cause: "a payload is a struct of numbers" }.into());
        }
        // A scalar of minimum precision takes a word there.
        self.staged.payload_size = self.layouts.of(ty, Layout::Packed, false).size;
        Ok(())
    }

    /// New memory that is a payload.
    pub(in crate::front::hlsl) fn payload(&mut self, ty: TypeId, home: Home, owner: Owner) -> Result<Memory> {
        self.leaves(ty)?;
        let outer = self.payload_type(ty, Modifiers::empty(), &mut HashMap::new())?;
        let pointer = border::variable(&mut self.b, home, outer)?;
        Ok(self.memory(pointer, ty, Layout::Outer, false, owner))
    }

    /// `structs` are those that have been made, which a type may hold many times over.
    fn payload_type(
        &mut self,
        ty: TypeId,
        modifiers: Modifiers,
        structs: &mut HashMap<TypeId, OuterTypeId>,
    ) -> Result<OuterTypeId> {
        let types = self.types;
        let outer = match (types.get(ty), types.arithmetic(ty)) {
            (_, Some(Numeric { scalar, shape })) => {
                let lengths: &[usize] = match shape {
                    Shape::Scalar => &[],
                    Shape::Matrix(..) if modifiers.contains(Modifiers::ROW_MAJOR) => &[shape.columns(), shape.rows()],
                    Shape::Matrix(..) => &[shape.rows(), shape.columns()],
                    _ => &[shape.len()],
                };
                let all = &mut self.b.shader.outer_types;
                let scalar = all.push(OuterType::Scalar(ty_of(Layout::Outer.stored(scalar))));
                let array = |element, &len: &usize| all.push(OuterType::Array { element, len: len as u64 });
                return Ok(lengths.iter().fold(scalar, array));
            }
            (Type::Array { element, len: Some(len) }, _) => {
                OuterType::Array { element: self.payload_type(element, modifiers, structs)?, len: len.into() }
            }
            (Type::Struct(_), _) if structs.contains_key(&ty) => return Ok(structs[&ty]),
            (Type::Struct(id), _) => {
                let fields = types[id].fields.iter().map(|field| self.payload_type(field.ty, field.modifiers, structs));
                let fields = fields.collect::<Result<_>>()?;
                OuterType::Struct { name: Some(self.border.unique_name(ty, "")?), fields, is_packed: false }
            }
            _ => return Err(malformed("a payload that holds more than numbers")),
        };
        let outer = self.b.shader.outer_types.push(outer);
        structs.insert(ty, outer);
        Ok(outer)
    }
}

fn is_payload(types: &Types, ty: TypeId) -> bool {
    types.as_struct(ty).is_some() && !types.contents(ty).has_objects
}
