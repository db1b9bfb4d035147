//! What clap needs help with: DXC's spellings of flags, and refusals that carry a code.

use std::error::Error;
use std::ffi::OsString;
use std::path::Path;

use clap::error::ContextKind;

use super::Message;
use super::table::Usage;

/// DXC writes long flags with one dash, which clap would read as a run of short ones.
const DXC_FLAGS: [(&str, &str); 6] = [
    ("-HV", "--hlsl-version"),
    ("-Fo", "--output"),
    ("-Fd", "--debug-file"),
    ("-MF", "--depfile"),
    ("-Zi", "--debug-info"),
    ("-enable-16bit-types", "--enable-16bit-types"),
];

/// The words of the whole command line. `dxc` reads its own flags, so they stay as they are.
///
/// A copy of the program, or a link to it, that is named `dxc` is that subcommand alone.
pub fn for_clap(mut words: Vec<OsString>) -> Vec<OsString> {
    let program = words.first().and_then(|path| Path::new(path).file_stem());
    if program.is_some_and(|name| name.eq_ignore_ascii_case("dxc")) {
        words.splice(1..1, ["dxc".into(), "--".into()]);
    }
    let is_subcommand =
        |pair: &&[OsString]| pair[0] != "--message-format" && !pair[1].as_encoded_bytes().starts_with(b"-");
    let is_dxc = words.windows(2).find(is_subcommand).is_some_and(|pair| pair[1] == "dxc");
    if is_dxc { words } else { respell(words.into_iter()).collect() }
}

/// The words with DXC's flags as clap knows them. Those after `--` are names, and stay as they are.
pub fn respell(words: impl Iterator<Item = OsString>) -> impl Iterator<Item = OsString> {
    let mut has_flags = true;
    words.map(move |word| {
        has_flags &= word != "--";
        if has_flags { respell_flag(word) } else { word }
    })
}

/// A value may be joined to the flag.
fn respell_flag(word: OsString) -> OsString {
    let respelled = DXC_FLAGS.iter().find_map(|(theirs, ours)| match word.to_str()?.strip_prefix(theirs)? {
        "" => Some(ours.into()),
        value => Some(format!("{ours}={value}").into()),
    });
    respelled.unwrap_or(word)
}

/// The facts of a refusal that become notes, and the words before each.
const NOTES: [(ContextKind, &str); 6] = [
    (ContextKind::InvalidValue, "the value is"),
    (ContextKind::ValidValue, "the possible values are"),
    (ContextKind::PriorArg, "it does not go with"),
    (ContextKind::SuggestedSubcommand, "a similar command is"),
    (ContextKind::SuggestedArg, "a similar argument is"),
    (ContextKind::SuggestedValue, "a similar value is"),
];

/// clap's refusal as a message with a code, so that it can be JSON or stand at a line of a job file.
pub fn refusal(error: &clap::Error) -> Message {
    let fact = |kind| error.get(kind).map(ToString::to_string);
    let subject = fact(ContextKind::InvalidArg).or_else(|| fact(ContextKind::InvalidSubcommand));
    let cause = match subject {
        Some(subject) if fact(ContextKind::PriorArg).is_some_and(|prior| prior == subject) => {
            return Usage { cause: format!("'{subject}' is given twice") }.into();
        }
        Some(subject) if fact(ContextKind::InvalidValue).is_some_and(|value| value.is_empty()) => {
            format!("'{subject}' needs a value")
        }
        Some(subject) => format!("{}: '{subject}'", error.kind()),
        None => error.kind().to_string(),
    };
    let mut message = Message::from(Usage { cause });
    for (kind, words) in NOTES {
        message.notes.extend(fact(kind).filter(|fact| !fact.is_empty()).map(|fact| format!("{words} '{fact}'")));
    }
    // What a parser of ours has said of the value, and tips such as how to name a file that starts with a dash.
    message.notes.extend(error.source().map(ToString::to_string));
    message.notes.extend(fact(ContextKind::Suggested).filter(|tip| !tip.is_empty()));
    message
}
