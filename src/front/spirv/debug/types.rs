//! Describes SPIR-V's types for debuggers, in their packed layout and by GLSL's names.

use hashbrown::HashMap;

use crate::arena::Arena;
use crate::front::spirv::types::{Numeric, Types};
use crate::shader::{Count, Encoding, SourceMember, SourceType, SourceTypeId, Ty, TypeForm};
use crate::spirv::{Module, Type, TypeId};

/// For a small type of numbers alone.
pub(super) fn describe(
    module: &Module,
    types: &Types,
    table: &mut Arena<SourceTypeId, SourceType>,
    known: &mut HashMap<TypeId, SourceTypeId>,
    ty: TypeId,
) -> SourceTypeId {
    if let Some(&described) = known.get(&ty) {
        return described;
    }
    let mut part = |part| describe(module, types, table, known, part);
    let offset =
        |index| types.shapes.member(types[ty].shape, index).map_or(0, |member| member.offset.saturating_mul(8));
    let len = types[ty].len.unwrap_or(0);
    let (name, form) = match (module[ty], types[ty].numeric) {
        (Type::Array { element, .. } | Type::Matrix { column: element, .. }, _) => {
            (String::new(), TypeForm::Array { element: part(element), len })
        }
        (Type::Vector { element, .. }, Some(numeric)) => {
            let element = part(element);
            let member = |(index, name): (u32, &str)| SourceMember {
                name: Some(name.to_owned()),
                ty: element,
                offset: offset(index),
            };
            let members = (0..len).zip(["x", "y", "z", "w"]).map(member).collect();
            let counts = vec![Count { name: "element_count", value: len }];
            (format!("vector<{}, {len}>", scalar(numeric).0), TypeForm::Components { members, element, counts })
        }
        (_, Some(numeric)) => {
            let (name, encoding) = scalar(numeric);
            (name, TypeForm::Number(encoding))
        }
        _ => {
            let member = |(index, &field)| {
                let name = Some(module.member_name(ty, index)).filter(|name| !name.is_empty());
                SourceMember {
                    name: name.or_else(|| Some(format!("_{index}"))),
                    ty: part(field),
                    offset: offset(index),
                }
            };
            (module.type_name(ty), TypeForm::Struct((0..).zip(module.fields(ty)).map(member).collect()))
        }
    };
    let shape = types.shape(ty);
    let described = table.push(SourceType { name, size: shape.bytes.saturating_mul(8), align: 8 * shape.align, form });
    known.insert(ty, described);
    described
}

fn scalar(Numeric { ty, bits, is_signed, .. }: Numeric) -> (String, Encoding) {
    let (stem, encoding) = match ty {
        Ty::I1 => return ("bool".to_owned(), Encoding::Boolean),
        Ty::F64 => return ("double".to_owned(), Encoding::Float),
        Ty::F16 | Ty::F32 => ("float", Encoding::Float),
        _ if is_signed => ("int", Encoding::Signed),
        _ => ("uint", Encoding::Unsigned),
    };
    (if bits == 32 { stem.to_owned() } else { format!("{stem}{bits}_t") }, encoding)
}
