//! The ids that declare themselves.
//!
//! | Such as | Is |
//! | --- | --- |
//! | `%void`, `%bool`, `%uint`, `%long`, `%uchar`, `%half` | a scalar type |
//! | `%v3float`, `%mat2v4float` | a vector, and a matrix of two such columns |
//! | `%_arr_float_uint_4`, `%_ptr_Input_v4float` | an array, and a pointer |
//! | `%uint_7`, `%int_n1`, `%float_0_5`, `%true` | a constant: 7, -1, 0.5, true |
//! | `%fn_void`, `%fn_uint_uint_bool` | the type of a function, with the result first |
//! | `%glsl` | the instructions of `GLSL.std.450` |

const SCALARS: [(&str, &str); 13] = [
    ("void", "OpTypeVoid"),
    ("bool", "OpTypeBool"),
    ("char", "OpTypeInt 8 1"),
    ("uchar", "OpTypeInt 8 0"),
    ("short", "OpTypeInt 16 1"),
    ("ushort", "OpTypeInt 16 0"),
    ("int", "OpTypeInt 32 1"),
    ("uint", "OpTypeInt 32 0"),
    ("long", "OpTypeInt 64 1"),
    ("ulong", "OpTypeInt 64 0"),
    ("half", "OpTypeFloat 16"),
    ("float", "OpTypeFloat 32"),
    ("double", "OpTypeFloat 64"),
];

/// The instruction that a name stands for, without its result.
pub fn declaration(name: &str) -> Option<String> {
    let scalar = |name: &str| SCALARS.iter().find(|(known, _)| *known == name).map(|(_, text)| text.to_string());
    let counted =
        |prefix| name.strip_prefix(prefix)?.split_at_checked(1).filter(|(count, _)| matches!(*count, "2" | "3" | "4"));
    Some(if let Some(text) = scalar(name) {
        text
    } else if let Some((count, element)) = counted("v") {
        format!("OpTypeVector %{element} {count}")
    } else if let Some((count, column)) = counted("mat") {
        format!("OpTypeMatrix %{column} {count}")
    } else if let Some((element, length)) = name.strip_prefix("_arr_").and_then(|rest| rest.rsplit_once("_uint_")) {
        format!("OpTypeArray %{element} %uint_{length}")
    } else if let Some((class, pointee)) = name.strip_prefix("_ptr_").and_then(|rest| rest.split_once('_')) {
        format!("OpTypePointer {class} %{pointee}")
    } else if let Some(types) = name.strip_prefix("fn_") {
        format!("OpTypeFunction %{}", types.replace('_', " %"))
    } else if let Some((ty, number)) = name.split_once('_').filter(|(ty, _)| scalar(ty).is_some()) {
        format!("OpConstant %{ty} {}", number.replace('n', "-").replace('_', "."))
    } else {
        match name {
            "true" => "OpConstantTrue %bool",
            "false" => "OpConstantFalse %bool",
            "glsl" => "OpExtInstImport \"GLSL.std.450\"",
            _ => return None,
        }
        .to_owned()
    })
}
