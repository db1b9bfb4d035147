//! `dixel explain`: the cause of an error and the way out.

use crate::support::table::{self, UnknownCode};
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
    let rules = dixel::Explanation::rules().map(|rule| (rule.code, rule.text));
    match explanations().chain(rules).find(|(known, _)| known.eq_ignore_ascii_case(wanted)) {
        Some((code, text)) => files::print(format_args!("{code}\n\n{text}\n")),
        None => Err(UnknownCode { code }.into()),
    }
}

fn explanations() -> impl Iterator<Item = (&'static str, &'static str)> {
    let library = dixel::Explanation::diagnostics().map(|explanation| (explanation.code, explanation.text));
    library.chain(table::EXPLANATIONS.iter().copied())
}

fn all_codes() -> String {
    let mut sections: Vec<_> = explanations().map(|(code, text)| format!("## {code}\n\n{text}\n")).collect();
    sections.sort();
    sections.join("\n")
}
