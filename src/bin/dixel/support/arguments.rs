//! What clap needs help with: DXC's spellings of flags, and refusals that carry a code.

use std::ffi::OsString;

use super::Message;
use super::table::Usage;

/// DXC writes long flags with one dash, which clap would read as a run of short ones.
const DXC_FLAGS: [(&str, &str); 5] = [
    ("-Fo", "--output"),
    ("-Fd", "--debug-file"),
    ("-MF", "--depfile"),
    ("-Zi", "--debug-info"),
    ("-enable-16bit-types", "--enable-16bit-types"),
];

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

/// Keeps the cause and the tips of clap's message, whose paragraphs end with the usage and a pointer to `--help`.
pub fn refusal(error: &clap::Error) -> Message {
    let text = error.render().to_string();
    let mut paragraphs = text.split("\n\n").map(|paragraph| paragraph.split_whitespace().collect::<Vec<_>>().join(" "));
    let cause = paragraphs.next().unwrap_or_default().trim_start_matches("error: ").to_owned();
    let mut message = Message::from(Usage { cause });
    message.notes.extend(paragraphs.filter_map(|paragraph| Some(paragraph.strip_prefix("tip: ")?.to_owned())));
    message
}
