//! Variables in a shader's own memory, and the values that they start with.

use hashbrown::HashMap;

use super::context::{Context, Operand, Place};
use super::{debug, invalid, memory, ray, ray_query, resource, unsupported};
use crate::diagnostic::Result;
use crate::front::common::layout::Shape;
use crate::front::common::value;
use crate::shader::{Home, Initial, SlotId, Value, expand};
use crate::spirv::grammar::StorageClass;
use crate::spirv::{Decorations, Id, Instruction, Module, Opcode, Type, Use, Variable};
use crate::target::Stage;

/// The slots that several variables share.
#[derive(Default)]
pub(super) struct SharedSlots {
    /// By the constant that each holds.
    tables: HashMap<Id, SlotId>,
    /// All workgroup variables with a layout of their own start at the same byte.
    workgroup_blocks: Option<SlotId>,
}

/// The variables that `uses` names, each once.
pub(super) fn used(module: &Module, uses: &[Use]) -> Result<Vec<Variable>> {
    uses.chunk_by(|one, other| one.id == other.id).map(|same| module.variable(same[0].id)).collect()
}

/// Gives a value to each variable that all invocations of a function share, inputs and outputs aside.
pub(super) fn declare_globals(cx: &mut Context, variables: &[Variable]) -> Result<()> {
    use StorageClass::*;
    resource::survey(cx, variables)?;
    for variable in variables {
        cx.b.origin = variable.origin;
        let operand = match variable.class {
            Input | Output | Private | TaskPayloadWorkgroupEXT => continue,
            UniformConstant | Uniform | StorageBuffer | PushConstant | ShaderRecordBufferKHR => {
                resource::declare(cx, variable)
            }
            Workgroup => workgroup(cx, variable),
            RayPayloadKHR | IncomingRayPayloadKHR | HitAttributeKHR | CallableDataKHR | IncomingCallableDataKHR => {
                ray::declare(cx, variable)
            }
            other => Err(unsupported(format_args!("a variable of the storage class `{other:?}`"))),
        };
        cx.define_global(variable.id, operand.map_err(|error| error.or_at(variable.origin))?);
        cx.check_size()?;
    }
    Ok(())
}

/// Gives the current invocation its private variables.
pub(super) fn declare_private(cx: &mut Context, variables: &[Variable]) -> Result<()> {
    for variable in variables.iter().filter(|variable| variable.class == StorageClass::Private) {
        cx.b.origin = variable.origin;
        let operand = own(cx, variable, true).map_err(|error| error.or_at(variable.origin))?;
        cx.define_global(variable.id, operand);
        debug::variable(cx, variable.id, operand);
        cx.check_size()?;
    }
    Ok(())
}

pub(super) fn local(cx: &mut Context, inst: &Instruction) -> Result<Operand> {
    let variable = cx.module.variable(inst.result)?;
    if variable.class != StorageClass::Function {
        return Err(invalid("a variable in a function has another storage class than `Function`"));
    }
    own(cx, &variable, false).inspect(|&operand| debug::variable(cx, variable.id, operand))
}

pub(super) fn pointer_to(cx: &mut Context, variable: &Variable, address: Value) -> Operand {
    let shape = cx.shared.types[variable.pointee].shape;
    cx.keep(&[address], variable.pointer, Place::Memory { shape, is_bounded: false })
}

/// A variable of one invocation. One that `is_made_once` can hold its content from the start, without stores.
fn own(cx: &mut Context, variable: &Variable, is_made_once: bool) -> Result<Operand> {
    let facts = cx.shared.types[variable.pointee];
    let has_array = cx.shared.types.shapes[facts.shape].has_array;
    if has_array
        && !facts.has_tokens
        && let Some(constant) = cx.module.only_value(variable).filter(|&id| cx.module.definition(id).op.is_constant())
    {
        let slot = table(cx, variable, constant)?;
        let address = cx.b.address(slot);
        return Ok(cx.keep(&[address], variable.pointer, Place::Table { shape: facts.shape }));
    }
    let slot = cx.shared.types.shapes.add_local(cx.b.shader, facts.shape)?;
    let address = cx.b.address(slot);
    let pointer = pointer_to(cx, variable, address);
    let is_zeroed = cx.guards().zero_variables && !facts.has_tokens;
    match variable.initializer {
        _ if matches!(cx.module[cx.module.innermost(variable.pointee)], Type::RayQuery) => {
            ray_query::allocate(cx, pointer)?
        }
        Some(initializer) if is_made_once && has_array && !facts.has_tokens => {
            cx.b.shader.slots[slot].initial = initial(cx, variable, initializer)?;
        }
        Some(initializer) => {
            let value = cx.operand_of(initializer)?;
            memory::write(cx, pointer, value, 0)?;
        }
        None if is_zeroed && has_array && is_made_once => cx.b.shader.slots[slot].initial = Initial::ZERO,
        None if is_zeroed => zero(cx, pointer, address)?,
        None => {}
    }
    Ok(pointer)
}

fn zero(cx: &mut Context, pointer: Operand, address: Value) -> Result<()> {
    /// The most stores with which a variable is zeroed without a loop.
    const MOST_STORES: u32 = 32;
    let ty = memory::pointee(cx, pointer)?;
    let Shape { scalars, bytes, unit, .. } = *cx.shared.types.shape(ty);
    if scalars > MOST_STORES {
        let [first, end] = [0, bytes / unit.bytes()].map(|bound| cx.b.i32(bound));
        cx.b.count_up(first, end, 1, |b, index| expand::zero_unit(b, address, unit, index));
        return Ok(());
    }
    let leaves = cx.shared.types.leaves(ty)?;
    let zeros = value::zeros(&mut cx.b, &cx.shared.types.shapes[leaves]);
    let zeros = cx.keep(&zeros, ty, Place::Nowhere);
    memory::write(cx, pointer, zeros, 0)
}

/// A constant as the bytes of a variable. Zeros are not spelt out, however many there are.
pub(super) fn initial(cx: &mut Context, variable: &Variable, constant: Id) -> Result<Initial> {
    if cx.module.definition(constant).op == Opcode::ConstantNull {
        return Ok(Initial::ZERO);
    }
    let operand = cx.operand_of(constant)?;
    cx.check_type(operand, variable.pointee)?;
    let leaves = cx.shared.types.leaves(variable.pointee)?;
    let mut bytes = vec![0; cx.shared.types.shape(variable.pointee).bytes as usize];
    let is_plain = value::write_constant(&cx.b, &cx.shared.types.shapes[leaves], &cx.pool[operand.range()], &mut bytes);
    is_plain.then(|| Initial::new(bytes)).ok_or_else(|| invalid("an initializer is no constant"))
}

fn table(cx: &mut Context, variable: &Variable, constant: Id) -> Result<SlotId> {
    if cx.module.type_of(constant) != variable.pointee {
        let operand = cx.operand_of(constant)?;
        cx.check_type(operand, variable.pointee)?;
    }
    if let Some(&slot) = cx.shared.slots.tables.get(&constant) {
        return Ok(slot);
    }
    let slot = cx.b.shader.add_slot(Home::Constant, cx.shared.types.shape(variable.pointee).bytes.into())?;
    cx.b.shader.slots[slot].initial = initial(cx, variable, constant)?;
    cx.shared.slots.tables.insert(constant, slot);
    Ok(slot)
}

fn workgroup(cx: &mut Context, variable: &Variable) -> Result<Operand> {
    let mut shape = cx.shared.types[variable.pointee].shape;
    let slot = if memory::is_explicit(cx, variable.class, variable.pointee) {
        let explicit = cx.shared.types.explicit(cx.module, variable.pointee, &Decorations::default())?;
        shape = explicit.shape;
        let own = cx.b.shader.add_slot(Home::Shared, explicit.end.into())?;
        let slot = *cx.shared.slots.workgroup_blocks.get_or_insert(own);
        cx.b.shader.slots[slot].bytes = explicit.end.max(cx.b.shader.slots[slot].bytes);
        slot
    } else {
        cx.b.shader.add_slot(Home::Shared, cx.shared.types.shapes[shape].bytes.into())?
    };
    // Vulkan allows no other initializer than zeros.
    if variable.initializer.is_some() || cx.guards().zero_workgroup_memory {
        cx.b.shader.slots[slot].initial = Initial::ZERO;
    }
    let address = cx.b.address(slot);
    Ok(cx.keep(&[address], variable.pointer, Place::Memory { shape, is_bounded: false }))
}

/// Declares what a task shader hands to its mesh shaders, and gives its address and its size. A task shader without one
/// gets a word, since Direct3D demands a payload.
pub(super) fn task_payload(cx: &mut Context, variable: Option<&Variable>) -> Result<(Value, u32)> {
    let is_task = cx.stage == Stage::Amplification;
    let shape = variable.map(|variable| *cx.shared.types.shape(variable.pointee)).filter(|shape| shape.bytes > 0);
    let bytes = shape.map_or(4, |shape| shape.bytes);
    let slot = cx.b.shader.add_slot(if is_task { Home::TaskPayload } else { Home::MeshPayload }, bytes.into())?;
    // Words would make it larger than it is declared.
    if let Some(shape) = shape.filter(|_| !bytes.is_multiple_of(4)) {
        cx.b.shader.slots[slot].element = shape.unit;
    }
    if is_task && variable.is_some() && cx.guards().zero_workgroup_memory {
        cx.b.shader.slots[slot].initial = Initial::ZERO;
    }
    let address = cx.b.address(slot);
    if let Some(variable) = variable {
        let pointer = pointer_to(cx, variable, address);
        cx.define_global(variable.id, pointer);
    }
    Ok((address, bytes))
}
