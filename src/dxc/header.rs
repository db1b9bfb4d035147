//! A container as a header for C, as `-Fh` writes it.

use std::fmt::Write;

use super::Request;
use crate::PartCode;
use crate::diagnostic::Result;

const BYTES_PER_LINE: usize = 16;

/// The listing inside `#if 0`, and then the array.
pub(super) fn header(container: &[u8], request: &Request) -> Result<String> {
    let mut header = String::new();
    if crate::extract_part(container, PartCode::DXIL).is_ok() {
        // C finds comments even in skipped text, and a name in the listing could open one.
        header = format!("#if 0\n{}\n#endif\n\n", crate::disassemble(container)?.replace("/*", "/ *"));
    }
    let array = match &request.files.variable {
        Some(name) => c_array(name, container),
        None => c_array(&format!("g_{}", request.options.entry.as_deref().unwrap_or("main")), container),
    };
    Ok(header + &array)
}

/// For dixel's own command, and no part of the API: the definition of an array. What cannot stand in its name becomes `_`.
pub fn c_array(name: &str, bytes: &[u8]) -> String {
    let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    let mut text = format!("const unsigned char {name}[] = {{\n");
    for line in bytes.chunks(BYTES_PER_LINE) {
        text += "   ";
        line.iter().for_each(|byte| _ = write!(text, " {byte:#04x},"));
        text += "\n";
    }
    text + "};\n"
}
