//! The validator's tests: valid listings under `tests/rules`, whose comments say which edit breaks which rule.
//!
//! `; breaks CODE, CODE: OLD => NEW && OLD => NEW` replaces the first `OLD` in the line of code above it, or else in
//! the file, and each further one in the file. `\n` in `NEW` ends a line. `nothing` as the code means that it stays
//! valid.

use std::fs;

use crate::file_test::files_under;

const DIRECTIVE: &str = "; breaks ";

/// A listing, and the codes that the validator must report for it.
#[derive(Clone)]
pub struct RuleTest {
    /// The file and the line.
    pub name: String,
    pub listing: String,
    pub codes: Vec<String>,
}

impl RuleTest {
    /// Whether it breaks one of Microsoft's rules, and not only earns a warning.
    pub fn is_invalid(&self) -> bool {
        self.codes.iter().any(|code| code.starts_with(char::is_uppercase))
    }
}

/// Each listing as it stands, and with each of its edits.
pub fn all() -> Vec<RuleTest> {
    let mut tests = Vec::new();
    for path in files_under("tests/rules") {
        let text = fs::read_to_string(&path).unwrap();
        let lines: Vec<_> = text.lines().filter(|line| !line.starts_with(DIRECTIVE)).collect();
        let mut code_lines = 0;
        tests.push(RuleTest { name: path.display().to_string(), listing: lines.join("\n"), codes: Vec::new() });
        for (number, line) in (1..).zip(text.lines()) {
            match line.strip_prefix(DIRECTIVE) {
                Some(directive) => {
                    tests.push(edited(format!("{}:{number}", path.display()), &lines, code_lines - 1, directive))
                }
                None => code_lines += 1,
            }
        }
    }
    tests
}

/// `lines` with the edits of one directive. `above` is the index of the line of code that it follows.
fn edited(name: String, lines: &[&str], above: usize, directive: &str) -> RuleTest {
    let (codes, edits) = directive.split_once(": ").unwrap();
    let mut listing = lines.join("\n");
    let mut line_start = Some(lines[..above].iter().map(|line| line.len() + 1).sum::<usize>());
    for edit in edits.split(" && ") {
        let (old, new) = edit.split_once(" =>").unwrap();
        let in_line = line_start.take().and_then(|start| Some(start + lines[above].find(old)?));
        let start = in_line.or_else(|| listing.find(old)).unwrap_or_else(|| panic!("{name}: there is no `{old}`"));
        listing.replace_range(start..start + old.len(), &new.trim_start().replace("\\n", "\n"));
    }
    RuleTest { name, listing, codes: codes.split(", ").filter(|code| *code != "nothing").map(str::to_owned).collect() }
}
