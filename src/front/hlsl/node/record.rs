//! Records: their memory, and the field that holds a dispatch's grid.

use crate::diagnostic::Result;
use crate::dxil::{NodeIoFlags, RecordDispatchGrid};
use crate::front::common::node;
use crate::front::hlsl::Walk;
use crate::front::hlsl::layout::{Laid, Layout};
use crate::front::hlsl::place::{Owner, Place};
use crate::hlsl::tree::{GridField, Object, TypeId};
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

    pub(super) fn dispatch_grid(&mut self, record: TypeId) -> Result<Option<RecordDispatchGrid>> {
        let Some(GridField { path, component, components }) = self.types.grid_field(record, self.source.symbols)?
        else {
            return Ok(None);
        };
        let mut shape = self.laid_record(record).shape;
        let mut offset = 0;
        for index in path {
            let member = self.layouts.shapes.member(shape, index)?;
            offset += member.offset;
            shape = member.shape;
        }
        Ok(Some(RecordDispatchGrid { offset, component: component.code(), components }))
    }
}
