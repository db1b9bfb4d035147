//! Writes `pipeline.rs`. It has no inner attribute, which `include!` would refuse, and needs only `core`.

use super::{Base, Interface, Spelling, Struct, StructId, held, remark, scalar_name};
use crate::pipeline::RootPlace;
use crate::shader::NumberKind;

const PRELUDE: &str = "\
// The bindings and buffers of a pipeline. dixel has written this file.

/// Where each resource is bound.
#[allow(dead_code)]
pub mod bindings {
    /// A resource in a root parameter.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct Binding {
        /// The index of the root parameter.
        pub root_parameter: u32,
        /// Descriptors from the start of its table; 0 outside tables.
        pub offset: u32,
        /// Its register, or the first of an array.
        pub register: u32,
        /// The register's space.
        pub space: u32,
        /// How many registers it takes; `u32::MAX` for an array without a length.
        pub count: u32,
    }
";

const STATIC_SAMPLER: &str = "
    /// A sampler that the root signature holds itself.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct StaticSampler {
        /// Its position among those.
        pub static_sampler: u32,
        /// Its register.
        pub register: u32,
        /// The register's space.
        pub space: u32,
        /// How many registers it takes.
        pub count: u32,
    }
";

const LINTS: &str =
    "#[allow(dead_code, missing_docs, non_camel_case_types, non_snake_case, clippy::all, clippy::pedantic)]";

pub(in crate::pipeline) fn write(interface: &Interface) -> String {
    let is_static = |place| matches!(place, RootPlace::StaticSampler { .. });
    let mut text = PRELUDE.to_owned();
    if interface.bindings.iter().any(|named| is_static(named.binding.place)) {
        text += STATIC_SAMPLER;
    }
    text += "\n    /// The descriptors or the words of each root parameter; `u32::MAX` for a table without an end.\n";
    text += &format!("    pub const ROOT_PARAMETER_SIZES: [u32; {}] = {:?};\n", interface.sizes.len(), interface.sizes);
    for named in &interface.bindings {
        let ty = if is_static(named.binding.place) { "StaticSampler" } else { "Binding" };
        let fields: Vec<_> = named.numbers().into_iter().map(|(name, value)| format!("{name}: {value}")).collect();
        text += &format!("\n    /// {}\n", named.summary(&interface.rust));
        text += &format!("    pub const {}: {ty} = {ty} {{ {} }};\n", named.constant, fields.join(", "));
    }
    text += "}\n";
    interface.structs.iter().for_each(|(id, whole)| text += &structure(interface, id, whole));
    text
}

fn structure(interface: &Interface, id: StructId, whole: &Struct) -> String {
    let name = &interface.rust.structs[id];
    let packing = if whole.is_packed { format!(", packed({})", whole.align) } else { String::new() };
    let mut fields = String::new();
    let mut zeros = String::new();
    let mut assertions = format!("    assert!(core::mem::size_of::<{name}>() == {});\n", whole.size);
    for (member, field) in interface.rust.fields_of(id, whole) {
        let [ty, zero] = type_and_zero(interface, &field.ty);
        fields.extend(remark(field).map(|remark| format!("    /// {remark}\n")));
        fields += &format!("    pub {member}: {ty},\n");
        zeros += &format!("            {member}: {zero},\n");
        assertions += &format!("    assert!(core::mem::offset_of!({name}, {member}) == {});\n", field.offset);
    }
    format!(
        "\n{LINTS}\n#[derive(Clone, Copy, Debug, PartialEq)]\n#[repr(C{packing})]\npub struct {name} {{\n{fields}}}\n\n\
         #[allow(clippy::derivable_impls)]\nimpl Default for {name} {{\n    fn default() -> Self {{\n        Self {{\n{zeros}        }}\n    }}\n}}\n\n\
         const _: () = {{\n{assertions}}};\n"
    )
}

/// `Default` cannot be derived for long arrays.
fn type_and_zero(interface: &Interface, Spelling { base, lengths, .. }: &Spelling) -> [String; 2] {
    let one = match *base {
        Base::Struct(id) => [interface.rust.structs[id].clone(), format!("{}::default()", interface.rust.structs[id])],
        Base::Scalar(scalar) => {
            [scalar_name(held(scalar)), if held(scalar).kind == NumberKind::Float { "0.0" } else { "0" }.to_owned()]
        }
    };
    one.map(|one| lengths.iter().rev().fold(one, |inner, len| format!("[{inner}; {len}]")))
}
