//! Types as WGSL spells them, for messages.

use naga::{AddressSpace, ImageClass, ImageDimension, ScalarKind, StorageAccess};

use super::{Count, Predeclared, Texture, Type, TypeId, Types};
use crate::wgsl::builtin::{ACCESS_MODES, ADDRESS_SPACES, TEXEL_FORMATS};

fn spelling<T: PartialEq>(table: &[(&'static str, T)], wanted: T) -> Option<&'static str> {
    table.iter().find(|(_, meaning)| *meaning == wanted).map(|&(name, _)| name)
}

pub(in crate::wgsl) fn space_name(space: AddressSpace) -> &'static str {
    match space {
        AddressSpace::Storage { .. } => "storage",
        _ => spelling(ADDRESS_SPACES, space).unwrap_or("handle"),
    }
}

fn access_name(access: StorageAccess) -> &'static str {
    spelling(ACCESS_MODES, access).unwrap_or_default()
}

impl Types<'_> {
    pub fn name(&self, id: TypeId) -> String {
        match self.get(id) {
            Type::Numbers(numbers) => numbers.to_string(),
            Type::Atomic(scalar) => format!("atomic<{scalar}>"),
            Type::Array { element, count } => self.array_name("array", element, count),
            Type::BindingArray { element, count } => self.array_name("binding_array", element, count),
            Type::Struct(index) => {
                let found = &self.structs[index as usize];
                match found.predeclared {
                    Some(Predeclared::Frexp(of) | Predeclared::Modf(of)) => {
                        format!("{}<{}>", found.name, self.name(of))
                    }
                    _ => found.name.to_owned(),
                }
            }
            Type::Pointer { space: AddressSpace::Storage { access }, to } => {
                format!("ptr<storage, {}, {}>", self.name(to), access_name(access))
            }
            Type::Pointer { space, to } => format!("ptr<{}, {}>", space_name(space), self.name(to)),
            Type::Buffer(Count::Fixed(bytes)) => format!("buffer<{bytes}>"),
            Type::Buffer(Count::Overridden { .. }) => "buffer<an override>".to_owned(),
            Type::Buffer(Count::Runtime) => "buffer".to_owned(),
            Type::Texture(texture) => texture_name(texture),
            Type::Sampler { comparison: false } => "sampler".to_owned(),
            Type::Sampler { comparison: true } => "sampler_comparison".to_owned(),
            Type::AccelerationStructure { .. } => "acceleration_structure".to_owned(),
            Type::RayQuery { .. } => "ray_query".to_owned(),
            Type::HitObject => "hit_object".to_owned(),
            Type::CooperativeMatrix { size, scalar, role } => {
                format!("coop_mat{0}x{0}<{scalar}, {role:?}>", size as u8)
            }
        }
    }

    fn array_name(&self, kind: &str, element: TypeId, count: Count) -> String {
        let element = self.name(element);
        match count {
            Count::Fixed(len) => format!("{kind}<{element}, {len}>"),
            Count::Overridden { .. } => format!("{kind}<{element}, an override>"),
            Count::Runtime => format!("{kind}<{element}>"),
        }
    }
}

fn texture_name(Texture { dim, arrayed, class }: Texture) -> String {
    let dim = match dim {
        ImageDimension::D1 => "1d",
        ImageDimension::D2 => "2d",
        ImageDimension::D3 => "3d",
        ImageDimension::Cube => "cube",
    };
    let multisampled = if class.is_multisampled() { "multisampled_" } else { "" };
    let shape = format!("{multisampled}{dim}{}", if arrayed { "_array" } else { "" });
    match class {
        ImageClass::Sampled { kind: ScalarKind::Sint, .. } => format!("texture_{shape}<i32>"),
        ImageClass::Sampled { kind: ScalarKind::Uint, .. } => format!("texture_{shape}<u32>"),
        ImageClass::Sampled { .. } => format!("texture_{shape}<f32>"),
        ImageClass::Depth { .. } => format!("texture_depth_{shape}"),
        ImageClass::External => "texture_external".to_owned(),
        ImageClass::Storage { format, access } => {
            let format = spelling(TEXEL_FORMATS, format).unwrap_or_default();
            format!("texture_storage_{shape}<{format}, {}>", access_name(access))
        }
    }
}
