//! Writes `pipeline.h`.
//!
//! The constants are enumerators, so that C++ can keep the headers of several pipelines apart in namespaces.

use md5::{Digest, Md5};

use super::{Base, Field, Interface, Struct, StructId, held, remark};
use crate::shader::{HostScalar, NumberKind};

const PRELUDE: &str = "\
#include <stddef.h>
#include <stdint.h>

#ifndef DIXEL_ASSERT
#ifdef __cplusplus
#define DIXEL_ASSERT(holds) static_assert(holds, #holds)
#else
#define DIXEL_ASSERT(holds) _Static_assert(holds, #holds)
#endif
#endif
";

pub(in crate::pipeline) fn write(interface: &Interface) -> String {
    let mut body = constants(interface);
    interface.structs.iter().for_each(|(id, whole)| body += &structure(interface, id, whole));
    // A guard that all pipelines shared would drop the second header of a program in silence.
    let guard: String = Md5::digest(&body)[..8].iter().map(|byte| format!("{byte:02X}")).collect();
    format!(
        "/* The bindings and buffers of a pipeline. dixel has written this file. */\n\
         #ifndef DIXEL_PIPELINE_{guard}\n#define DIXEL_PIPELINE_{guard}\n\n{PRELUDE}\n{body}\n#endif\n"
    )
}

fn constants(interface: &Interface) -> String {
    // An enumerator is an `int`, which becomes the same number again as a `UINT`.
    let constant = |name: String, value: u32| format!("    PIPELINE_{name} = {},\n", value.cast_signed());
    let mut text =
        "enum {\n    /* The size of a root parameter is its number of descriptors or of words. */\n".to_owned();
    text += &constant("ROOT_PARAMETERS".to_owned(), interface.sizes.len() as u32);
    text.extend(interface.sizes.iter().enumerate().map(|(index, &size)| constant(format!("ROOT_SIZE_{index}"), size)));
    for binding in &interface.bindings {
        text += &format!("\n    /* {} */\n", binding.summary(&interface.c));
        for (name, value) in binding.numbers() {
            text += &constant(format!("{}_{}", binding.constant, name.to_ascii_uppercase()), value);
        }
    }
    text + "};\n"
}

fn structure(interface: &Interface, id: StructId, whole: &Struct) -> String {
    let name = &interface.c.structs[id];
    let mut text = format!("typedef struct {name} {{\n");
    for (member, field) in interface.c.fields_of(id, whole) {
        let remark = remark(field).map(|remark| format!(" /* {remark} */")).unwrap_or_default();
        text += &format!("    {};{remark}\n", declaration(interface, member, field));
    }
    text += &format!("}} {name};\n");
    if whole.is_packed {
        text = format!("#pragma pack(push, {})\n{text}#pragma pack(pop)\n", whole.align);
    }
    text += &format!("DIXEL_ASSERT(sizeof(struct {name}) == {});\n", whole.size);
    for (member, field) in interface.c.fields_of(id, whole) {
        text += &format!("DIXEL_ASSERT(offsetof(struct {name}, {member}) == {});\n", field.offset);
    }
    format!("\n{text}")
}

/// With `struct` before it, a type is found even where a member has its name.
fn declaration(interface: &Interface, member: &str, field: &Field) -> String {
    let base = match field.ty.base {
        Base::Struct(id) => format!("struct {}", interface.c.structs[id]),
        Base::Scalar(scalar) => match held(scalar) {
            HostScalar { kind: NumberKind::Float, bytes: 8 } => "double".to_owned(),
            HostScalar { kind: NumberKind::Float, .. } => "float".to_owned(),
            HostScalar { kind: NumberKind::Signed, bytes } => format!("int{}_t", 8 * bytes),
            HostScalar { kind: NumberKind::Unsigned, bytes } => format!("uint{}_t", 8 * bytes),
        },
    };
    let lengths: String = field.ty.lengths.iter().map(|len| format!("[{len}]")).collect();
    format!("{base} {member}{lengths}")
}
