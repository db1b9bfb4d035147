//! `dixel explain`: the cause of an error and the way out.

use crate::support::table::{self, Explanation, UnknownCode};
use crate::support::{Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel explain target.no-model
  dixel explain Meta.FlagsUsage
  dixel explain | less";

/// Explain an error code, or one of the validator's rules
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The code, as in `error[CODE]`. Without one, every code is explained, as Markdown
    code: Option<String>,
}

pub fn run(arguments: Arguments, _: &Reporter) -> Result<()> {
    let Some(code) = arguments.code else { return files::print(all_codes()) };
    let wanted = code.trim_start_matches("error[").trim_end_matches([']', ':']);
    let rules = dixel::Explanation::rules().map(Explanation::from);
    match explanations().chain(rules).find(|known| known.code.eq_ignore_ascii_case(wanted)) {
        Some(Explanation { code, text }) => files::print(format_args!("{code}\n\n{text}\n")),
        None => Err(UnknownCode { code }.into()),
    }
}

/// Those of the library and of the command, without the validator's rules.
fn explanations() -> impl Iterator<Item = Explanation> {
    dixel::Explanation::diagnostics().map(Explanation::from).chain(table::EXPLANATIONS.iter().copied())
}

fn all_codes() -> String {
    let mut sections: Vec<_> =
        explanations().map(|Explanation { code, text }| format!("## {code}\n\n{text}\n")).collect();
    sections.sort();
    sections.join("\n")
}
