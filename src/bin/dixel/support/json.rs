//! JSON that is safe to show.

/// Escapes DEL and the C1 controls, which JSON lets stand in a string but a terminal obeys. The value stays the same.
pub fn for_terminal(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for character in json.chars() {
        match character {
            '\u{7f}'..='\u{9f}' => escaped += &format!("\\u{:04x}", u32::from(character)),
            _ => escaped.push(character),
        }
    }
    escaped
}
