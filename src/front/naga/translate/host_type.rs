//! Describes the content of a buffer for the application, with naga's offsets.

use hashbrown::HashMap;
use naga::proc::Alignment;
use naga::{Handle, Module, Scalar, ScalarKind, Type, TypeInner};

use super::{malformed, shape};
use crate::diagnostic::Result;
use crate::shader::{HostMember, HostScalar, HostTypeId, NumberKind, Shader};

/// The types that have been described.
pub(super) type Known = HashMap<Handle<Type>, HostTypeId>;

/// Of an array of buffers, that of one. The reader has bounded how deeply types nest.
pub(super) fn describe(
    module: &Module,
    shader: &mut Shader,
    known: &mut Known,
    ty: Handle<Type>,
) -> Result<HostTypeId> {
    if let Some(&described) = known.get(&ty) {
        return Ok(described);
    }
    let Type { name, inner } = &module.types[ty];
    let table = &mut shader.host_types;
    let described = match *inner {
        TypeInner::Scalar(scalar) | TypeInner::Atomic(scalar) => table.scalar(number(scalar)),
        TypeInner::Vector { size, scalar } => table.vector(number(scalar), size as u32),
        TypeInner::Matrix { columns, rows, scalar } => {
            let column = table.vector(number(scalar), rows as u32);
            table.matrix(column, columns as u32, Alignment::from(rows) * u32::from(scalar.width), false)
        }
        TypeInner::Array { base, size, stride } => {
            let element = describe(module, shader, known, base)?;
            shader.host_types.array(element, shape::length(module, size)?, stride)
        }
        TypeInner::BindingArray { base, .. } => describe(module, shader, known, base)?,
        TypeInner::Struct { ref members, span } => {
            let mut described = Vec::with_capacity(members.len());
            for member in members {
                let ty = describe(module, shader, known, member.ty)?;
                described.push(HostMember { name: member.name.clone().unwrap_or_default(), offset: member.offset, ty });
            }
            shader.host_types.add_struct(name.as_deref().unwrap_or_default(), described, span)
        }
        _ => return Err(malformed()),
    };
    known.insert(ty, described);
    Ok(described)
}

fn number(Scalar { kind, width }: Scalar) -> HostScalar {
    let kind = match kind {
        ScalarKind::Float => NumberKind::Float,
        ScalarKind::Sint => NumberKind::Signed,
        _ => NumberKind::Unsigned,
    };
    HostScalar { kind, bytes: width.into() }
}
