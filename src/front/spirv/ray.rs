//! Ray tracing shaders: their payloads and attributes, and the calls that pass those on.
//!
//! ```text
//! IncomingRayPayloadKHR, HitAttributeKHR    =>    void main(%Payload*, %Attributes*)
//! ```

use hashbrown::HashMap;

use super::context::{Context, Lanes, Operand, one};
use super::{invalid, memory, variable, wrong_type};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::common::border;
use crate::front::common::ray::{self, Form};
use crate::shader::{Home, OuterParameter, OuterType, OuterTypeId, Shader, Ty, Value, Values};
use crate::spirv::grammar::{BuiltIn, StorageClass};
use crate::spirv::{Instruction, Opcode, Type, TypeId, Variable};
use crate::target::Stage;

/// The types that the output spells out.
#[derive(Default)]
pub(super) struct OuterTypes {
    known: HashMap<TypeId, OuterTypeId>,
    /// Each inside a struct of its own.
    wrapped: HashMap<TypeId, OuterTypeId>,
}

fn add_struct(shader: &mut Shader, name: &str, fields: Vec<OuterTypeId>) -> OuterTypeId {
    // The number keeps structs of one name apart.
    let name = format!("struct.{name}.{}", shader.outer_types.len()).into_bytes().into();
    shader.outer_types.push(OuterType::Struct { name: Some(name), fields, is_packed: false })
}

/// It has the packed layout of the type, which is C's.
fn outer_type(cx: &mut Context, ty: TypeId) -> Result<OuterTypeId> {
    if let Some(&known) = cx.shared.outer_types.known.get(&ty) {
        return Ok(known);
    }
    let module = cx.module;
    let facts = cx.shared.types[ty];
    let made = match (module[ty], facts.numeric, facts.len) {
        (Type::Struct(_), ..) => {
            let fields = module.fields(ty).iter().map(|&field| outer_type(cx, field)).collect::<Result<_>>()?;
            add_struct(cx.b.shader, &module.type_name(ty), fields)
        }
        (Type::Array { element, .. } | Type::Matrix { column: element, .. }, _, Some(len)) => {
            let element = outer_type(cx, element)?;
            cx.b.shader.outer_types.push(OuterType::Array { element, len: len.into() })
        }
        (_, Some(numeric), Some(len)) => {
            cx.b.shader.outer_types.push(OuterType::Vector { element: numeric.ty.in_signature(), len })
        }
        (_, Some(numeric), None) => cx.b.shader.outer_types.push(OuterType::Scalar(numeric.ty.in_signature())),
        _ => return Err(invalid("a ray's data holds something that is not made of numbers")),
    };
    cx.shared.outer_types.known.insert(ty, made);
    Ok(made)
}

/// Direct3D passes only structs.
fn passed_type(cx: &mut Context, ty: TypeId) -> Result<OuterTypeId> {
    cx.shared.types.leaves(ty)?;
    let outer = outer_type(cx, ty)?;
    if matches!(cx.module[ty], Type::Struct(_)) {
        return Ok(outer);
    }
    Ok(*cx.shared.outer_types.wrapped.entry(ty).or_insert_with(|| add_struct(cx.b.shader, "Data", vec![outer])))
}

/// The storage classes of a stage's parameters.
fn parameter_classes(stage: Stage) -> &'static [StorageClass] {
    match stage {
        Stage::AnyHit | Stage::ClosestHit => &[StorageClass::IncomingRayPayloadKHR, StorageClass::HitAttributeKHR],
        Stage::Miss => &[StorageClass::IncomingRayPayloadKHR],
        Stage::Callable => &[StorageClass::IncomingCallableDataKHR],
        _ => &[],
    }
}

/// Gives the function the parameters of its stage, from the first of `variables` that suits each. One that the shader does
/// without is a word, or a triangle's two barycentrics.
pub(super) fn add_parameters(cx: &mut Context, variables: &[Variable]) -> Result<()> {
    for &class in parameter_classes(cx.stage) {
        let ty = match variables.iter().find(|variable| variable.class == class) {
            Some(variable) => passed_type(cx, variable.pointee).map_err(|error| error.or_at(variable.origin))?,
            None => {
                let is_attribute = class == StorageClass::HitAttributeKHR;
                let field = if is_attribute {
                    OuterType::Vector { element: Ty::F32, len: 2 }
                } else {
                    OuterType::Scalar(Ty::I32)
                };
                let field = cx.b.shader.outer_types.push(field);
                add_struct(cx.b.shader, "Unused", vec![field])
            }
        };
        let prototype = cx.b.function().header.prototype;
        cx.b.shader.prototypes[prototype].parameters.push(OuterParameter::Pointer(ty));
    }
    Ok(())
}

pub(super) fn declare(cx: &mut Context, variable: &Variable) -> Result<Operand> {
    let ty = passed_type(cx, variable.pointee)?;
    let parameters = &cx.b.shader.prototypes[cx.b.function().header.prototype].parameters;
    let home = match parameter_classes(cx.stage).iter().position(|&class| class == variable.class) {
        Some(position) if matches!(parameters[position], OuterParameter::Pointer(declared) if declared == ty) => {
            Home::Argument(position as u32)
        }
        Some(_) => return Err(invalid("a shader uses two variables for what one ray brings")),
        None => Home::Local,
    };
    let address = border::variable(&mut cx.b, home, ty)?;
    if variable.class == StorageClass::HitAttributeKHR {
        cx.interface.hit_attributes = Some(address);
    }
    Ok(variable::pointer_to(cx, variable, address))
}

/// `OpTraceRayKHR`, `OpExecuteCallableKHR` and `OpReportIntersectionKHR`.
pub(super) fn call(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let mut operands = Values::new();
    let (op, payload) = match inst.op {
        Opcode::ReportIntersectionKHR => return report_hit(cx, inst),
        Opcode::ExecuteCallableKHR => {
            operands.push(cx.word(inst, 0)?);
            (Op::CallShader, cx.operand(inst, 1)?)
        }
        _ => {
            operands.push(scene(cx, inst, 0)?);
            for position in 1..6 {
                operands.push(cx.word(inst, position)?);
            }
            operands.extend(ray(cx, inst, 6)?);
            (Op::TraceRay, cx.operand(inst, 10)?)
        }
    };
    let (address, _) = memory::address(cx, payload)?;
    let slot = cx.b.function().slot_of(address).filter(|_| cx.b.function().place(address).root == address);
    if slot.is_none_or(|slot| cx.b.shader.slots[slot].declared.is_none()) {
        return Err(invalid("what is passed to another shader is no variable of a payload's storage class"));
    }
    operands.push(address);
    cx.b.op(op, Ty::Void, &operands);
    Ok(Lanes::new())
}

fn report_hit(cx: &mut Context, inst: &Instruction) -> Result<Lanes> {
    let distance = cx.scalar(inst, 0, Ty::F32)?;
    let kind = cx.word(inst, 1)?;
    let attributes = match cx.interface.hit_attributes {
        Some(address) => address,
        None => {
            let word = cx.b.shader.outer_types.push(OuterType::Scalar(Ty::I32));
            let ty = add_struct(cx.b.shader, "Unused", vec![word]);
            *cx.interface.hit_attributes.insert(border::variable(&mut cx.b, Home::Local, ty)?)
        }
    };
    Ok(one(cx.b.op(Op::ReportHit, Ty::Void, &[distance, kind, attributes])))
}

/// The handle of an acceleration structure.
pub(super) fn scene(cx: &mut Context, inst: &Instruction, position: usize) -> Result<Value> {
    let operand = cx.operand(inst, position)?;
    if matches!(cx.module[operand.ty], Type::AccelerationStructure) {
        Ok(cx.pool[operand.start as usize])
    } else {
        Err(wrong_type())
    }
}

/// The origin, the nearest distance, the direction and the farthest distance, which start at `position`.
pub(super) fn ray(cx: &mut Context, inst: &Instruction, position: usize) -> Result<Values> {
    let mut scalars = Values::new();
    for (position, count) in (position..).zip([3, 1, 3, 1]) {
        scalars.extend(cx.exactly(inst, position, Ty::F32, count)?);
    }
    Ok(scalars)
}

/// `None` for a built-in of another kind.
pub(super) fn built_in(cx: &mut Context, built_in: BuiltIn) -> Option<Values> {
    let (op, ty, form) = match built_in {
        BuiltIn::LaunchIdKHR => (Op::DispatchRaysIndex, Ty::I32, Form::Vector(3)),
        BuiltIn::LaunchSizeKHR => (Op::DispatchRaysDimensions, Ty::I32, Form::Vector(3)),
        BuiltIn::WorldRayOriginKHR => (Op::WorldRayOrigin, Ty::F32, Form::Vector(3)),
        BuiltIn::WorldRayDirectionKHR => (Op::WorldRayDirection, Ty::F32, Form::Vector(3)),
        BuiltIn::ObjectRayOriginKHR => (Op::ObjectRayOrigin, Ty::F32, Form::Vector(3)),
        BuiltIn::ObjectRayDirectionKHR => (Op::ObjectRayDirection, Ty::F32, Form::Vector(3)),
        BuiltIn::RayTminKHR => (Op::RayTMin, Ty::F32, Form::Scalar),
        BuiltIn::RayTmaxKHR => (Op::RayTCurrent, Ty::F32, Form::Scalar),
        BuiltIn::ObjectToWorldKHR => (Op::ObjectToWorld, Ty::F32, Form::Columns),
        BuiltIn::WorldToObjectKHR => (Op::WorldToObject, Ty::F32, Form::Columns),
        BuiltIn::HitKindKHR => (Op::HitKind, Ty::I32, Form::Scalar),
        BuiltIn::IncomingRayFlagsKHR => (Op::RayFlags, Ty::I32, Form::Scalar),
        BuiltIn::RayGeometryIndexKHR => (Op::GeometryIndex, Ty::I32, Form::Scalar),
        // The two APIs use these two words the other way round.
        BuiltIn::InstanceCustomIndexKHR => (Op::InstanceID, Ty::I32, Form::Scalar),
        BuiltIn::InstanceId => (Op::InstanceIndex, Ty::I32, Form::Scalar),
        BuiltIn::PrimitiveId => (Op::PrimitiveIndex, Ty::I32, Form::Scalar),
        _ => return None,
    };
    Some(ray::state(&mut cx.b, op, ty, None, form))
}
