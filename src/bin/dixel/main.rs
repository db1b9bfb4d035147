//! The `dixel` command: `commands` has one file for each subcommand, `job` is one compilation from file to file, and
//! `support` has what they all share.

mod commands;
mod job;
mod support;

use std::ffi::OsString;
use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::support::{MessageFormat, Reporter, Result, arguments, files, interrupt};

const EXAMPLES: &str = "\
Examples:
  dixel compile shader.wgsl -o shader.dxil
  dixel compile shader.hlsl -T cs_6_0 -o shader.dxil
  dixel batch jobs.txt
  dixel help compile";

#[derive(Parser)]
#[command(name = "dixel", bin_name = "dixel", version, about, after_help = EXAMPLES)]
struct CommandLine {
    #[command(subcommand)]
    command: Command,

    /// The form of errors and warnings on standard error [default: human; for `dxc`, DXC's own]
    #[arg(long, global = true, value_name = "FORMAT", display_order = 100)]
    message_format: Option<MessageFormat>,
}

impl CommandLine {
    fn message_format(&self) -> MessageFormat {
        let is_dxc = matches!(self.command, Command::Dxc(_));
        self.message_format.unwrap_or(if is_dxc { MessageFormat::Dxc } else { MessageFormat::Human })
    }
}

fn main() -> ExitCode {
    let words: Vec<OsString> = arguments::for_clap(std::env::args_os().collect());
    let parsed = CommandLine::try_parse_from(&words);
    let format = parsed.as_ref().map_or_else(|_| MessageFormat::named_in(&words), CommandLine::message_format);
    let reporter = Reporter::new(format);
    let outcome = match parsed {
        Ok(line) => line.command.run(&reporter),
        Err(error) => answer_without_command(&error),
    };
    if let Err(message) = outcome {
        reporter.report(&message);
    }
    interrupt::pass_on();
    reporter.exit_code()
}

/// clap ends with an error both for a faulty command line and for `--help` and `--version`.
fn answer_without_command(error: &clap::Error) -> Result<()> {
    use clap::error::ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand, DisplayVersion};
    match error.kind() {
        DisplayHelp | DisplayHelpOnMissingArgumentOrSubcommand | DisplayVersion => files::print(error.render().ansi()),
        _ => Err(arguments::refusal(error)),
    }
}
