//! Records: their memory, and the field that holds a dispatch's grid.

use crate::diagnostic::Result;
use crate::diagnostic::table::{BadNode, Raise};
use crate::dxil::{ComponentType, NodeIoFlags, RecordDispatchGrid};
use crate::front::common::layout::ShapeId;
use crate::front::common::node;
use crate::front::hlsl::Walk;
use crate::front::hlsl::layout::{Laid, Layout};
use crate::front::hlsl::place::{Owner, Place};
use crate::hlsl::tree::{Field, Numeric, Object, Scalar, Shape, Type, TypeId};
use crate::shader::{RecordAccess, Value};

impl Walk<'_, '_> {
    /// A record as the application sees it, which is as an element of a structured buffer.
    pub(super) fn laid_record(&mut self, ty: TypeId) -> Laid {
        self.layouts.of(ty, Layout::Packed, false)
    }

    /// `Get` and `[]`. Without an index it is the first record.
    pub(in crate::front::hlsl) fn record(
        &mut self,
        handle: Value,
        object: Object,
        index: Option<Value>,
    ) -> Result<Place> {
        let flags = self.node_info(object)?.flags;
        let (access, owner) = match flags.contains(NodeIoFlags::READ_WRITE) {
            false => (RecordAccess::Read, Owner::Nobody),
            true if flags.contains(NodeIoFlags::INPUT) && self.records.is_input_coherent => {
                (RecordAccess::Coherent, Owner::Many)
            }
            true => (RecordAccess::Write, Owner::Many),
        };
        let records = match self.records.slots.get(&(object.element, access)) {
            Some(&known) => known,
            None => {
                let ty = self.border.as_record(self.b.shader, object.element)?;
                let records = node::records(&mut self.b, ty, access)?;
                *self.records.slots.entry((object.element, access)).or_insert(records)
            }
        };
        let index = index.unwrap_or_else(|| self.b.i32(0));
        let pointer = node::record(&mut self.b, records, handle, index);
        Ok(Place::Memory(self.memory(pointer, object.element, Layout::Outer, false, owner)))
    }

    /// The field with `SV_DispatchGrid`, which may lie in a base or in another struct's field.
    pub(super) fn dispatch_grid(&mut self, record: TypeId) -> Result<Option<RecordDispatchGrid>> {
        self.leaves(record)?;
        let shape = self.laid_record(record).shape;
        let mut found = None;
        self.find_grid(record, shape, 0, &mut found).map(|()| found)
    }

    fn find_grid(&self, ty: TypeId, shape: ShapeId, start: u32, found: &mut Option<RecordDispatchGrid>) -> Result<()> {
        let has_numbers = |(_, field): &(u32, &Field)| self.types.contents(field.ty).leaves > 0;
        for (index, field) in (0..).zip(self.types.fields(ty)).filter(has_numbers) {
            let member = self.layouts.shapes.member(shape, index)?;
            let offset = start + member.offset;
            let semantic =
                field.semantic.filter(|semantic| self.text(semantic.name).eq_ignore_ascii_case("SV_DispatchGrid"));
            let Some(semantic) = semantic else {
                self.find_grid(field.ty, member.shape, offset, found)?;
                continue;
            };
            let refuse = |cause| BadNode { cause }.at(semantic.at);
            let grid = self.grid_at(field.ty, offset);
            let grid =
                grid.ok_or_else(|| refuse("`SV_DispatchGrid` is one to three unsigned integers of 16 or 32 bits"))?;
            if found.replace(grid).is_some() {
                return Err(refuse("a record has only one `SV_DispatchGrid`"));
            }
        }
        Ok(())
    }

    fn grid_at(&self, ty: TypeId, offset: u32) -> Option<RecordDispatchGrid> {
        let scalar = match self.types.get(ty) {
            Type::Numeric(Numeric { scalar, shape: Shape::Scalar | Shape::Vector(_) }) => scalar,
            Type::Array { element, .. } => element.numeric().filter(|numeric| numeric.shape == Shape::Scalar)?.scalar,
            _ => return None,
        };
        let component = match scalar {
            Scalar::Uint => ComponentType::U32,
            Scalar::Uint16 => ComponentType::U16,
            _ => return None,
        };
        let components = self.types.contents(ty).leaves;
        (components <= 3).then_some(RecordDispatchGrid { offset, component: component.code(), components })
    }
}
