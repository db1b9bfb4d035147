//! Spells what a work graph's node has of its own: the annotations and the types of its handles, and pointers to records.

use hashbrown::HashMap;

use super::body::Body;
use crate::diagnostic::Result;
use crate::dxil::{NODE_RECORD_SPACE, Op, OpType};
use crate::llvm::{self, ConstKind, TypeId};
use crate::shader::{Kind, Live, Value};
use crate::target::Stage;

/// The parameters and selects that pass a handle on, with its type. Only passes that reshape control flow make them.
pub(super) fn passed_handles(function: &Live) -> HashMap<Value, OpType> {
    let mut passed = HashMap::new();
    if function.header.stage != Stage::Node {
        return passed;
    }
    let mut pending: Vec<_> = function.instructions().filter_map(|user| function.node_operand(user)).collect();
    while let Some((handle, ty)) = pending.pop() {
        let sources: Vec<_> = match function[handle].kind {
            Kind::Param => {
                function.incoming(function[handle].block).map(|edge| function.argument(edge, handle)).collect()
            }
            Kind::Select => function.operands(handle)[1..].to_vec(),
            _ => continue,
        };
        if passed.insert(handle, ty).is_none() {
            pending.extend(sources.into_iter().map(|source| (source, ty)));
        }
    }
    passed
}

impl Body<'_, '_> {
    /// The type of a parameter or select that passes a handle on.
    pub(super) fn handle_type(&mut self, value: Value) -> Option<TypeId> {
        let &ty = self.passed_handles.get(&value)?;
        Some(self.emitter.declarations.ty(self.emitter.module, ty, TypeId::VOID))
    }

    /// What is passed for a handle. A constant stands for none.
    pub(super) fn passed_handle(&mut self, value: Value, ty: TypeId) -> Result<llvm::Value> {
        if self.function[value].kind.is_blockless() {
            Ok(self.constant(ty, ConstKind::Undef))
        } else {
            self.value(value)
        }
    }

    pub(super) fn annotate_node(&mut self, op: Op, operands: &[Value]) -> Result<llvm::Value> {
        let words = self.function.constant(operands[1]).ok_or_else(|| self.broken("an annotation is no constant"))?;
        let module = &mut *self.emitter.module;
        let ty = self.emitter.declarations.ty(module, op.params()[1].ty, TypeId::VOID);
        let words = [words as u32, (words >> 32) as u32].map(|word| module.constants.i32(word));
        let info = module.aggregate(ty, &words).into();
        let handle = self.value(operands[0])?;
        Ok(self.call(op, TypeId::VOID, &[handle, info]))
    }

    /// `Kind::Element`, of which only those of records are left.
    pub(super) fn record(&mut self, operands: &[Value]) -> Result<llvm::Value> {
        let slot = self.function.slot_of(operands[0]).map(|slot| &self.emitter.shader.slots[slot]);
        let (Some(declared), &[_, handle, index]) = (slot.and_then(|slot| slot.declared.as_ref()), operands) else {
            return Err(self.broken("a pointer to an element is left"));
        };
        let pointer = self.emitter.module.types.pointer_to(self.emitter.border.types[declared.ty], NODE_RECORD_SPACE);
        let arguments = [self.value(handle)?, self.value(index)?];
        Ok(self.call(Op::GetNodeRecordPtr, pointer, &arguments))
    }
}
