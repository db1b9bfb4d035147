//! The text files that a job writes for other tools: a C header and a Make rule.

use std::path::Path;

use crate::support::files;

/// A C array in the manner of DXC's `-Fh`, named `g_` and the stem of `file`, or `g_shader` for `-`.
pub fn header(file: &Path, bytes: &[u8]) -> String {
    let stem = file.file_stem().filter(|_| !files::is_standard_stream(file)).unwrap_or("shader".as_ref());
    let stem = stem.to_string_lossy();
    let name: String = stem.chars().map(|c| if c.is_ascii_alphanumeric() { c } else { '_' }).collect();
    let row = |row: &[u8]| row.iter().fold("   ".to_owned(), |line, byte| line + &format!(" {byte:#04x},")) + "\n";
    format!("const unsigned char g_{name}[] = {{\n{}}};\n", bytes.chunks(16).map(row).collect::<String>())
}

/// A rule for Make and Ninja. `listed` holds prerequisites that are escaped already.
pub fn rule<'a>(target: &Path, listed: &[u8], prerequisites: impl Iterator<Item = &'a Path>) -> Vec<u8> {
    let mut rule = Vec::new();
    push_escaped(&mut rule, target);
    rule.push(b':');
    rule.extend(listed);
    for prerequisite in prerequisites {
        rule.push(b' ');
        push_escaped(&mut rule, prerequisite);
    }
    rule.push(b'\n');
    rule
}

/// Whether a name can stand in a rule. Make has no way to spell a line break.
pub fn fits_a_rule(path: &Path) -> bool {
    !path.as_os_str().as_encoded_bytes().iter().any(u8::is_ascii_control)
}

fn push_escaped(rule: &mut Vec<u8>, path: &Path) {
    for &byte in path.as_os_str().as_encoded_bytes() {
        match byte {
            b' ' | b'#' => rule.extend([b'\\', byte]),
            b'$' => rule.extend(b"$$"),
            _ => rule.push(byte),
        }
    }
}
