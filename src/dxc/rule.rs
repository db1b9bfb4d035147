//! Writes a dependency file: one rule, which Make and Ninja must both read as meant.
//!
//! ```text
//! out/my\ blur.dxil: my\ blur.hlsl common.h
//! ```
//!
//! The two agree on only four escapes, so a name that needs any other is refused.

use std::path::{Component, Path};

use crate::diagnostic::Result;
use crate::diagnostic::table::NameInRule;

/// Make reads `;=|` as syntax and `*?` as wildcards. Ninja 1.11 ends a name at the others.
const WITHOUT_ESCAPE: &[u8] = b";=|*?\"&'<>^`";
/// `$` is doubled, and the others get a backslash.
const ESCAPED: &[u8] = b" #:$";

/// For dixel's own command, and no part of the API.
pub fn dependency_rule<'a>(target: &Path, prerequisites: impl Iterator<Item = &'a Path>) -> Result<Vec<u8>> {
    let mut rule = Vec::new();
    check(target, fault_of_target)?;
    push_escaped(&mut rule, target);
    rule.push(b':');
    for prerequisite in prerequisites {
        check(prerequisite, fault_of_name)?;
        rule.push(b' ');
        push_escaped(&mut rule, prerequisite);
    }
    rule.push(b'\n');
    Ok(rule)
}

fn check(path: &Path, fault_of: fn(&[u8]) -> Option<String>) -> Result<()> {
    // Make drops `./` before it looks at a name.
    let mut name = path.as_os_str().as_encoded_bytes();
    while let Some(rest) = name.strip_prefix(b"./") {
        name = rest;
    }
    match fault_of(name) {
        Some(fault) => Err(NameInRule { path: path.display().to_string(), fault }.into()),
        None => Ok(()),
    }
}

/// What Make or Ninja would misread in a name, wherever it stands.
fn fault_of_name(name: &[u8]) -> Option<String> {
    if let Some(&byte) = name.iter().find(|byte| byte.is_ascii_control() || WITHOUT_ESCAPE.contains(byte)) {
        return Some(format!("holds {:?}", char::from(byte)));
    }
    let has_brackets = name.iter().skip_while(|&&byte| byte != b'[').any(|&byte| byte == b']');
    let has_false_escape = name.windows(2).any(|pair| pair[0] == b'\\' && ESCAPED.contains(&pair[1]));
    let fault = match name {
        _ if has_brackets => "holds brackets, which Make takes for a wildcard",
        _ if has_false_escape => "has a backslash that would be taken for an escape",
        [b'~', ..] => "starts with `~`, which Make takes for a home folder",
        [.., b')'] => "ends with `)`, which Make takes for a member of an archive",
        [.., b' ' | b':' | b'\\'] => "ends with a space, a colon or a backslash",
        b"define" | b"undefine" => "is a keyword of Make",
        _ => return None,
    };
    Some(fault.to_owned())
}

fn fault_of_target(name: &[u8]) -> Option<String> {
    let is_capital = |&byte: &u8| byte.is_ascii_uppercase() || byte == b'_';
    match name {
        _ if name.contains(&b'%') => Some("holds `%`, which makes a target a pattern".to_owned()),
        [b'.', rest @ ..] if rest.iter().all(is_capital) => Some("looks like a special target of Make".to_owned()),
        _ => fault_of_name(name),
    }
}

fn push_escaped(rule: &mut Vec<u8>, path: &Path) {
    // On Windows, both programs know the colon of a drive.
    let has_drive = matches!(path.components().next(), Some(Component::Prefix(_)));
    for (position, &byte) in path.as_os_str().as_encoded_bytes().iter().enumerate() {
        match byte {
            b':' if has_drive && position == 1 => {}
            b'$' => rule.push(b'$'),
            _ if ESCAPED.contains(&byte) => rule.push(b'\\'),
            _ => {}
        }
        rule.push(byte);
    }
}
