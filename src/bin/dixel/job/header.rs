//! A container as a C array, in the manner of DXC's `-Fh`.

use std::path::Path;

use crate::support::files;

const BYTES_PER_LINE: usize = 16;

/// The array is named `g_` and the stem of `file`, or `g_shader` for `-`.
pub fn header(file: &Path, container: &[u8]) -> String {
    let stem = file.file_stem().filter(|_| !files::is_standard_stream(file)).unwrap_or("shader".as_ref());
    let name = stem.to_string_lossy().replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    let mut header = format!("const unsigned char g_{name}[] = {{\n");
    for line in container.chunks(BYTES_PER_LINE) {
        header += "   ";
        header.extend(line.iter().map(|byte| format!(" {byte:#04x},")));
        header += "\n";
    }
    header + "};\n"
}
