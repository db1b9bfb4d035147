//! Small inputs for the tests of this target.

pub const WGSL: &str = include_str!("../../examples/blur.wgsl");
pub const LLVM: &str = include_str!("../../examples/scale.ll");
/// The name in line 2, column 13, is not defined.
pub const FAULTY_WGSL: &str = "@compute @workgroup_size(1) fn main() {\n    let x = missing;\n}\n";

/// The same text as editors and shells on other systems save it.
pub fn as_people_save(text: &str) -> [(&'static str, Vec<u8>); 5] {
    let crlf = text.replace('\n', "\r\n");
    let marked = format!("\u{feff}{crlf}");
    [
        ("CRLF", crlf.into()),
        ("a byte order mark", marked.clone().into()),
        ("UTF-16LE", marked.encode_utf16().flat_map(u16::to_le_bytes).collect()),
        ("UTF-16BE", marked.encode_utf16().flat_map(u16::to_be_bytes).collect()),
        ("no last line break", text.trim_end().into()),
    ]
}
