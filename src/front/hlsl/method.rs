//! Calls of methods, and those of buffers.

use smallvec::SmallVec;

use super::intrinsic::Operands;
use super::layout::Layout;
use super::place::{Owner, Place};
use super::{Walk, malformed, origin_of};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::resource::dimensions;
use crate::front::common::texture::channels;
use crate::hlsl::builtin::{Method, Role};
use crate::hlsl::tree::{Expr, ExprKind, Object, ObjectKind, Takes, TypeId};
use crate::shader::{Ty, Value, Values, expand};

/// A method's call, once its object and arguments are evaluated.
pub(super) struct MethodCall<'a> {
    pub handle: Value,
    pub object: Object,
    pub operands: Operands<'a>,
    roles: SmallVec<[Role; 12]>,
    pub result: TypeId,
}

impl MethodCall<'_> {
    pub(super) fn position(&self, role: Role) -> Option<usize> {
        self.roles.iter().position(|&found| found == role)
    }

    pub(super) fn has(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    /// The argument in this role; nothing if the call has none.
    pub(super) fn get(&self, role: Role) -> &[Value] {
        self.position(role).map_or(&[], |position| &self.operands.values[position])
    }

    pub(super) fn scalar(&self, role: Role) -> Option<Value> {
        self.get(role).first().copied()
    }
}

impl Walk<'_, '_> {
    pub(super) fn method(&mut self, expr: &Expr) -> Result<Values> {
        let ExprKind::Method { method, object, arguments, is_row_major } = expr.kind else {
            return Err(malformed("a method"));
        };
        if method.row().method == Method::Hit {
            return self.hit_object_method(method.row().name, object, &self.tree[arguments], expr);
        }
        let handle = self.scalar(object)?;
        let object = self.object(self.tree[object].ty)?;
        let operands = self.operands(&self.tree[arguments])?;
        let call = MethodCall {
            handle,
            object,
            operands,
            roles: method.roles(object).take(arguments.len()).collect(),
            result: expr.ty,
        };
        self.b.origin = origin_of(expr.at);
        match method.row().method {
            Method::Sample => self.sample(&call, false),
            Method::SampleCmpLevelZero => self.sample(&call, true),
            Method::Gather(channel) => self.gather(&call, Some(channel)),
            Method::GatherRaw => self.gather(&call, None),
            Method::LevelOfDetail { is_clamped } => Ok(self.level_of_detail(&call, is_clamped)),
            Method::WriteFeedback => Ok(self.write_feedback(&call)),
            Method::Load if object.kind == ObjectKind::Structured => self.load_structured(&call),
            Method::Load => self.load_texel(&call),
            Method::Dimensions => self.dimensions(&call),
            Method::SamplePosition => {
                let position =
                    self.b.op(Op::Texture2DMSGetSamplePosition, Ty::Void, &[handle, call.operands.values[0][0]]);
                Ok(channels(&mut self.b, position, Ty::F32, 2).collect())
            }
            Method::Node(method) => self.node_method(method, &call),
            Method::Query => self.ray_query(method.row().name, &call),
            Method::Stream => self.stream_method(&call),
            other => self.buffer_method(other, &call, is_row_major),
        }
    }

    fn buffer_method(&mut self, method: Method, call: &MethodCall, is_row_major: bool) -> Result<Values> {
        let &MethodCall { handle, object, ref operands, result, .. } = call;
        let address = call.scalar(Role::Address);
        let pointer = address.map_or(handle, |address| self.b.offset(handle, address));
        let owner = if object.is_writable() { Owner::Many } else { Owner::Nobody };
        match method {
            Method::LoadBytes => {
                let unused = self.b.unused(Ty::I32);
                // DXC reads a matrix row by row here, whatever its order. Programs have their data laid out for that.
                let bytes = self.memory(pointer, result, Layout::Packed, true, owner);
                let values = self.load(&Place::Memory(bytes), result)?;
                self.give_buffer_status(call, [address.unwrap_or(unused), unused])?;
                return Ok(values);
            }
            Method::StoreBytes => {
                let ty = operands.arguments[1].ty;
                let bytes = self.memory(pointer, ty, Layout::Packed, is_row_major, owner);
                self.store(&Place::Memory(bytes), ty, &operands.values[1])?;
            }
            Method::Atomic(intrinsic) => self.atomic(intrinsic, pointer, operands)?,
            Method::Counter(step) => return Ok(Values::from_elem(self.count(handle, step), 1)),
            Method::Append => {
                let index = self.count(handle, 1);
                let element = self.element(handle, object, &[index], None)?;
                self.store(&element, object.element, &operands.values[0])?;
            }
            Method::Consume => {
                let index = self.count(handle, -1);
                let element = self.element(handle, object, &[index], None)?;
                return self.load(&element, result);
            }
            _ => return Err(malformed("this method of a buffer")),
        }
        Ok(Values::new())
    }

    /// Moves a buffer's counter. It gives the index before a step up, and the one after a step down.
    fn count(&mut self, handle: Value, step: i8) -> Value {
        let step = self.b.i8(step as u32);
        self.b.op(Op::BufferUpdateCounter, Ty::Void, &[handle, step])
    }

    fn load_structured(&mut self, call: &MethodCall) -> Result<Values> {
        let index = call.get(Role::Location);
        let pointer = self.b.element(call.handle, index);
        // Unlike `[]`, it too reads a matrix row by row.
        let element = self.memory(pointer, call.result, Layout::Packed, true, Owner::Many);
        let values = self.load(&Place::Memory(element), call.result)?;
        let start = self.b.i32(0);
        self.give_buffer_status(call, [index[0], start])?;
        Ok(values)
    }

    /// A pointer's loads have no status, so a load of the first word stands in for them.
    fn give_buffer_status(&mut self, call: &MethodCall, [index, offset]: [Value; 2]) -> Result<()> {
        if !call.has(Role::Status) {
            return Ok(());
        }
        let mask = self.b.i8(1);
        let align = self.b.i32(4);
        let loaded =
            expand::operation(&mut self.b, Op::RawBufferLoad, Ty::I32, &[call.handle, index, offset, mask, align]);
        self.give_status(call, &[loaded])
    }

    /// DXIL lets a status go only into `CheckAccessFullyMapped`. So, as in DXC, the argument gets the answer: 1 if all that
    /// these operations read was mapped.
    pub(super) fn give_status(&mut self, call: &MethodCall, operations: &[Value]) -> Result<()> {
        const STATUS: u32 = 4;
        let Some(position) = call.position(Role::Status) else { return Ok(()) };
        let mut is_mapped = self.b.bool(true);
        for &operation in operations {
            let status = self.b.extract(operation, STATUS);
            let checked = self.b.apply(Op::CheckAccessFullyMapped, &[status]);
            is_mapped = self.b.and(is_mapped, checked);
        }
        let word = self.b.resize(is_mapped, Ty::I32, false);
        self.give(&call.operands, position, &[word])
    }

    fn dimensions(&mut self, call: &MethodCall) -> Result<Values> {
        /// The result that holds the number of mip levels or of samples.
        const PLANES: u32 = 3;
        let kind = call.object.kind;
        let has_levels = kind.takes() == Takes::Texel && kind != ObjectKind::Buffer && !kind.is_multisampled();
        let level = has_levels.then(|| call.scalar(Role::Mip).unwrap_or_else(|| self.b.i32(0)));
        let sizes = dimensions(&mut self.b, call.handle, level);
        let first = call.position(Role::Size).unwrap_or(0);
        let count = call.operands.arguments.len();
        for (index, position) in (0..).zip(first..count) {
            let is_last = position + 1 == count;
            let value = match kind {
                ObjectKind::Structured | ObjectKind::Append | ObjectKind::Consume if is_last => {
                    let stride = self.layouts.of(call.object.element, Layout::Packed, false).size;
                    self.b.i32(stride)
                }
                _ if is_last && (first > 0 || kind.is_multisampled()) => self.b.extract(sizes, PLANES),
                _ => self.b.extract(sizes, index),
            };
            self.give(&call.operands, position, &[value])?;
        }
        Ok(Values::new())
    }
}
