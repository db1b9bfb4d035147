//! Reads the tests under `tests/files`, and runs their commands. `CONTRIBUTING.md` describes the directives.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{Outcome, Scratch, execution, spirv};

/// The endings of tests, and what starts a comment in each. A `.test` names its inputs itself.
const KINDS: [(&str, &str); 5] = [("ll", ";"), ("wgsl", "//"), ("hlsl", "//"), ("spvasm", ";"), ("test", "#")];
const KEYWORDS: [&str; 7] = ["run", "dump", "error", "warning", "check", "check-not", "twin"];
/// The subcommands whose result is a file.
const WRITERS: [&str; 4] = ["compile", "link", "as", "sign"];

pub struct FileTest {
    /// The path below `tests/files`.
    pub name: String,
    pub path: PathBuf,
    comment: &'static str,
}

/// One `run` line, with what is expected of it.
#[derive(Clone)]
pub struct Run {
    pub arguments: String,
    /// The text of its case: the whole file, or the part between two `---` lines.
    pub source: String,
    /// The name of its case, if the file has several.
    pub case: Option<String>,
    pub directives: Vec<Directive>,
}

#[derive(Clone)]
pub struct Directive {
    pub keyword: &'static str,
    pub text: String,
    /// The line within the case, if the directive follows code on it.
    pub line: Option<usize>,
}

/// Every file under `folder`, in a fixed order.
pub fn files_under(folder: impl AsRef<Path>) -> impl Iterator<Item = PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

/// Every test. Files under a folder named `inputs` are only read by tests.
pub fn all() -> Vec<FileTest> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("files");
    let test = |path: PathBuf| {
        let &(_, comment) = KINDS.iter().find(|(ending, _)| path.extension().is_some_and(|found| found == *ending))?;
        let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
        (!name.contains("/inputs/")).then_some(FileTest { name, path, comment })
    };
    files_under(&root).filter_map(test).collect()
}

impl FileTest {
    pub fn is_spirv(&self) -> bool {
        self.name.ends_with(".spvasm")
    }

    pub fn runs(&self) -> Vec<Run> {
        let text = fs::read_to_string(&self.path).unwrap();
        let divided = format!("\n{text}");
        let divider = format!("\n{} --- ", self.comment);
        let cases = divided.split(&divider).skip(1).map(|case| case.split_once('\n').unwrap_or((case, "")));
        let runs: Vec<_> = cases.flat_map(|(name, source)| self.runs_of(Some(name), source)).collect();
        if runs.is_empty() {
            return self.runs_of(None, &text);
        }
        let preamble = divided.split(&divider).next().unwrap_or_default();
        let is_prose = |line: &str| line.is_empty() || line.starts_with(self.comment);
        assert!(preamble.lines().all(is_prose), "{}: code before the first case", self.name);
        assert!(preamble.lines().all(|line| self.directive(line, 0).is_none()), "{}: a stray directive", self.name);
        runs
    }

    /// A directive belongs to the `run` above it. After the first line of code it belongs to every run.
    fn runs_of(&self, case: Option<&str>, source: &str) -> Vec<Run> {
        let mut runs = Vec::<Run>::new();
        let mut in_code = false;
        for (number, line) in (1..).zip(source.lines()) {
            in_code |= !line.trim().is_empty() && !line.trim().starts_with(self.comment);
            let Some(directive) = self.directive(line, number) else { continue };
            if directive.keyword == "run" {
                let source = source.to_owned();
                let case = case.map(str::to_owned);
                runs.push(Run { arguments: directive.text, source, case, directives: Vec::new() });
            } else {
                assert!(!runs.is_empty(), "{}: `{line}` before any run", self.name);
                let first_owner = if in_code { 0 } else { runs.len() - 1 };
                for run in &mut runs[first_owner..] {
                    run.directives.push(directive.clone());
                }
            }
        }
        assert!(!runs.is_empty(), "{} {} has no `run:` line", self.name, case.unwrap_or_default());
        runs
    }

    /// The first directive in a line, since the text of one may look like another.
    fn directive(&self, line: &str, number: usize) -> Option<Directive> {
        line.match_indices(self.comment).find_map(|(start, marker)| {
            let (word, text) = line[start + marker.len()..].strip_prefix(' ')?.split_once(": ")?;
            let keyword = KEYWORDS.into_iter().chain(execution::KEYWORDS).find(|&keyword| keyword == word)?;
            let follows_code = !line[..start].trim().is_empty();
            Some(Directive { keyword, text: text.trim().to_owned(), line: follows_code.then_some(number) })
        })
    }

    /// Runs the command in the test's folder, so that no path reaches a message. A result goes to standard output.
    pub fn execute(&self, run: &Run, scratch: &Scratch) -> Outcome {
        // The directives look for dixel's own form of messages, which `dxc` must be asked for.
        let format = if run.subcommand() == "dxc" { "--message-format human " } else { "" };
        let mut command = scratch.command(&format!("{format}{}", run.arguments));
        command.current_dir(self.path.parent().unwrap());
        if self.path.extension().is_some_and(|ending| ending != "test") {
            command.arg(if run.case.is_some() || self.is_spirv() {
                "-".as_ref()
            } else {
                self.path.file_name().unwrap()
            });
        }
        if let Some(steps) = run.with("dump").next() {
            command.env("DIXEL_DUMP", &steps.text);
        }
        if WRITERS.contains(&run.subcommand()) {
            command.args(["-o", "-"]);
        }
        let input = if self.is_spirv() { spirv::assemble(&run.source) } else { run.source.clone().into_bytes() };
        Outcome::with_input(&mut command, &input)
    }
}

impl Run {
    pub fn subcommand(&self) -> &str {
        self.arguments.split(' ').next().unwrap_or_default()
    }

    /// Names the run within its file.
    pub fn title(&self) -> String {
        self.case.iter().map(|case| format!("{case}: ")).collect::<String>() + &self.arguments
    }

    pub fn with(&self, keyword: &str) -> impl Iterator<Item = &Directive> {
        self.directives.iter().filter(move |directive| directive.keyword == keyword)
    }
}
