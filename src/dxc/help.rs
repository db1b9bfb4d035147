//! The texts of `-help` and `--version`.

use super::VERSION;
use super::flags::{Effect, FLAGS, Flag};

pub(super) fn help() -> String {
    let mut text = String::from("Usage: dixel dxc FILE [FLAGS]\n\n");
    text += "Flags start with `-` or `/`, and @FILE stands for the words in FILE.\n";
    for flag in FLAGS.iter().filter(|flag| !flag.help.is_empty()) {
        text += &format!("  {:<30} {}\n", flag.usage(), flag.help);
    }
    let ignored: Vec<_> = FLAGS.iter().filter(|flag| matches!(flag.effect, Effect::Nothing)).map(Flag::usage).collect();
    text += "\nThese are taken and do nothing:\n";
    for row in ignored.chunks(3) {
        text += &format!("  {}\n", row.join(", "));
    }
    text
}

/// It starts as DXC's does, since build scripts read the version from it.
pub(super) fn version_text() -> String {
    let [major, minor] = VERSION;
    format!("dxcompiler: {major}.{minor} (dixel {})\n", env!("CARGO_PKG_VERSION"))
}
