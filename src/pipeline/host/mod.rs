//! What the application sees of a pipeline: a struct for each buffer and a constant for each binding, with their names in
//! C and in Rust. The two writers print no text of a shader's but those identifiers.

pub(super) mod c;
mod names;
pub(super) mod reflected;
pub(super) mod rust;
mod structs;

use hashbrown::{HashMap, HashSet};

use self::names::Reserved;
use self::structs::{Base, Field, Role, Speller, Spelling, Struct, StructId};
use super::json::Json;
use super::{Binding, Pipeline, RootPlace, root};
use crate::arena::Arena;
use crate::dxil::{ROW_BYTES, ResourceClass};
use crate::shader::{HostScalar, HostType, NumberKind};

/// The count of an array without a length, as in Direct3D.
const UNBOUNDED: u32 = u32::MAX;

/// The identifiers of one language.
struct Identifiers {
    structs: Arena<StructId, String>,
    fields: Arena<StructId, Vec<String>>,
}

pub(super) struct Interface<'a> {
    structs: Arena<StructId, Struct>,
    c: Identifiers,
    rust: Identifiers,
    bindings: Vec<NamedBinding<'a>>,
    /// Of each root parameter.
    sizes: Vec<u32>,
}

struct NamedBinding<'a> {
    binding: &'a Binding,
    constant: String,
    /// The struct of its content or its elements.
    content: Option<StructId>,
    /// Of a buffer that is an array.
    stride: Option<u32>,
}

impl<'a> Interface<'a> {
    pub(super) fn new(pipeline: &'a Pipeline) -> Self {
        let mut speller = Speller::new(&pipeline.types);
        let mut bindings = Vec::new();
        for (binding, constant) in pipeline.bindings.iter().zip(constants(&pipeline.bindings)) {
            let size = size_of_variables(pipeline, binding);
            let content = binding.content.and_then(|ty| speller.buffer(ty, &binding.name, size));
            let stride = binding.content.filter(|_| size.is_none()).and_then(|ty| match pipeline.types[ty] {
                HostType::Array(array) => Some(array.stride),
                _ => None,
            });
            bindings.push(NamedBinding { binding, constant, content, stride });
        }
        let structs = speller.structs.arena().clone();
        let of_buffers = bindings.iter().filter_map(|binding| binding.content).collect();
        let sizes = pipeline.root_signature.parameters.iter().map(|it| root::size(it).unwrap_or(UNBOUNDED)).collect();
        Self {
            c: Identifiers::new(&structs, &of_buffers, &Reserved::c_types(), &Reserved::c_members()),
            rust: Identifiers::new(&structs, &of_buffers, &Reserved::rust_types(), &Reserved::rust_members()),
            structs,
            bindings,
            sizes,
        }
    }

    /// What `pipeline.json` says of each binding's names and content.
    pub(super) fn binding_facts(&self) -> impl Iterator<Item = [(&'static str, Json); 3]> {
        self.bindings.iter().map(|named| {
            let content = named.content.map(|id| id.index() as u32);
            [("constant", named.constant.as_str().into()), ("struct", content.into()), ("stride", named.stride.into())]
        })
    }

    pub(super) fn struct_facts(&self) -> Json {
        let describe = |(id, whole): (StructId, &Struct)| {
            let fields = whole.fields.iter().enumerate().filter(|(_, field)| field.role != Role::Padding);
            let members = fields.map(|(at, field)| {
                let (scalar, inner) = match field.ty.base {
                    Base::Scalar(scalar) => (Some(scalar_name(scalar)), None),
                    Base::Struct(inner) => (None, Some(inner.index() as u32)),
                };
                Json::Object(vec![
                    ("name", (field.role != Role::Last).then_some(field.name.as_str()).into()),
                    ("c_name", self.c.fields[id][at].as_str().into()),
                    ("rust_name", self.rust.fields[id][at].as_str().into()),
                    ("offset", field.offset.into()),
                    ("size", field.ty.size.into()),
                    ("scalar", scalar.as_deref().into()),
                    ("struct", inner.into()),
                    ("lengths", field.ty.lengths.iter().copied().collect()),
                ])
            });
            Json::Object(vec![
                ("name", whole.name.as_str().into()),
                ("c_name", self.c.structs[id].as_str().into()),
                ("rust_name", self.rust.structs[id].as_str().into()),
                ("size", whole.size.into()),
                ("members", members.collect()),
            ])
        };
        self.structs.iter().map(describe).collect()
    }
}

/// The size of a constant or texture buffer's struct. The padding of root constants ends where they do.
fn size_of_variables(pipeline: &Pipeline, binding: &Binding) -> Option<u32> {
    let ty = binding.content.filter(|_| binding.kind.has_variables())?;
    let size = pipeline.types.size(ty);
    match binding.place {
        RootPlace::Constants { parameter } => {
            let words = root::size(&pipeline.root_signature.parameters[parameter as usize])?;
            size.min(words.saturating_mul(4)).max(pipeline.types.extent(ty)).checked_next_multiple_of(4)
        }
        _ => size.checked_next_multiple_of(if binding.pads_to_rows { ROW_BYTES } else { 1 }),
    }
}

/// Bindings with one name differ in their class, as the halves of a combined image sampler do, or else in their stages.
fn constants(bindings: &[Binding]) -> Vec<String> {
    let is_sampler = |binding: &Binding| binding.class == ResourceClass::Sampler;
    let mut counts = HashMap::<_, [u32; 2]>::new();
    bindings.iter().for_each(|binding| counts.entry(&binding.name).or_default()[usize::from(is_sampler(binding))] += 1);
    let wish = |binding: &Binding| {
        let counts = counts[&binding.name];
        let class = (is_sampler(binding) && counts[0] > 0).then_some("_sampler");
        let stage = match binding.stages[..] {
            [only] if counts[usize::from(is_sampler(binding))] > 1 => format!("_{}", only.prefix()),
            _ => String::new(),
        };
        names::constant(&format!("{}{}{stage}", binding.name, class.unwrap_or_default()))
    };
    let wishes: Vec<_> = bindings.iter().map(wish).collect();
    Reserved::constants().identifiers(wishes.iter().map(String::as_str))
}

impl Identifiers {
    /// Of structs with one name, a buffer's own keeps it. Of fields, the source's come before the made ones.
    fn new(
        structs: &Arena<StructId, Struct>,
        of_buffers: &HashSet<StructId>,
        types: &Reserved,
        members: &Reserved,
    ) -> Self {
        let wishes = structs.iter().map(|(id, whole)| (!of_buffers.contains(&id), whole.name.as_str()));
        let mut identifiers = Self { structs: Arena::default(), fields: Arena::default() };
        for (name, whole) in by_rank(wishes.collect(), types).into_iter().zip(structs.items()) {
            let wishes =
                whole.fields.iter().map(|it| (matches!(it.role, Role::Last | Role::Padding), it.name.as_str()));
            identifiers.structs.push(name);
            identifiers.fields.push(by_rank(wishes.collect(), members));
        }
        identifiers
    }

    fn fields_of<'a>(&'a self, id: StructId, whole: &'a Struct) -> impl Iterator<Item = (&'a String, &'a Field)> {
        self.fields[id].iter().zip(&whole.fields)
    }
}

/// Identifiers in the order of the names, each of which says whether it yields to the others.
fn by_rank(names: Vec<(bool, &str)>, reserved: &Reserved) -> Vec<String> {
    let mut order: Vec<_> = (0..names.len()).collect();
    order.sort_by_key(|&at| names[at].0);
    let mut ranked: Vec<_> = order.iter().zip(reserved.identifiers(order.iter().map(|&at| names[at].1))).collect();
    ranked.sort();
    ranked.into_iter().map(|(_, identifier)| identifier).collect()
}

/// As WGSL and Rust spell it.
fn scalar_name(HostScalar { kind, bytes }: HostScalar) -> String {
    let letter = match kind {
        NumberKind::Float => 'f',
        NumberKind::Signed => 'i',
        NumberKind::Unsigned => 'u',
    };
    format!("{letter}{}", 8 * bytes)
}

/// Neither language has a 16-bit float, so a field holds its bits.
fn held(scalar: HostScalar) -> HostScalar {
    if scalar.kind == NumberKind::Float && scalar.bytes == 2 {
        HostScalar { kind: NumberKind::Unsigned, ..scalar }
    } else {
        scalar
    }
}

/// What a reader would not expect of a field.
fn remark(Field { role, ty: Spelling { base, .. }, .. }: &Field) -> Option<&'static str> {
    match (role, *base) {
        (Role::Unbounded, _) => Some("Further elements follow, to the end of the buffer."),
        (Role::Last, _) => Some("The last element of the array before it, without its padding."),
        (_, Base::Scalar(scalar)) if held(scalar) != scalar => Some("The bits of 16-bit floats."),
        _ => None,
    }
}

impl NamedBinding<'_> {
    /// The numbers that both languages get, by their names in Rust.
    fn numbers(&self) -> Vec<(&'static str, u32)> {
        let Binding { place, register, count, .. } = *self.binding;
        let mut numbers = match (place, place.parameter_and_offset()) {
            (RootPlace::StaticSampler { index }, _) => vec![("static_sampler", index)],
            (_, found) => {
                found.into_iter().flat_map(|(index, offset)| [("root_parameter", index), ("offset", offset)]).collect()
            }
        };
        numbers.extend([
            ("register", register.number),
            ("space", register.space),
            ("count", count.unwrap_or(UNBOUNDED)),
        ]);
        numbers
    }

    /// One sentence, without the source's words.
    fn summary(&self, identifiers: &Identifiers) -> String {
        let Binding { class, kind, register, place, .. } = *self.binding;
        let way = match place {
            RootPlace::Table { .. } => "in a table",
            RootPlace::Constants { .. } => "as root constants",
            RootPlace::Descriptor { .. } => "as a root descriptor",
            RootPlace::StaticSampler { .. } => "as a static sampler",
        };
        let content = self.content.map(|id| format!(" of `{}`", identifiers.structs[id])).unwrap_or_default();
        format!("`{kind}`{content} at {}{} in space {}, {way}.", class.letter(), register.number, register.space)
    }
}
