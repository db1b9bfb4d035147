//! The errors that only the command has. The library's are in its own table, whose rows have the same form.

use std::io;

use super::Message;

macro_rules! errors {
    ($($code:literal $name:ident { $($field:ident: $type:ty),* } {
        message: $message:literal,
        help: $help:literal,
        explain: $explain:literal,
    })*) => {
        $(
            pub struct $name { $(pub $field: $type),* }

            impl From<$name> for Message {
                fn from($name { $($field),* }: $name) -> Self {
                    Self::error($code, format!($message), format!($help))
                }
            }
        )*

        /// Each code, with its cause and the way out.
        pub const EXPLANATIONS: &[(&str, &str)] = &[$(($code, $explain)),*];
    };
}

errors! {
    "usage" Usage { cause: String } {
        message: "{cause}",
        help: "`dixel help COMMAND` lists the arguments of a command, with examples",
        explain: "The command line, or a line of a job file, has an argument that the command does not take, or lacks one \
            that it needs.",
    }
    "explain.code" UnknownCode { code: String } {
        message: "{code:?} is not a code that dixel reports",
        help: "`dixel explain` without a code lists them all",
        explain: "`dixel explain` takes the word between the brackets of `error[CODE]`.",
    }
    "interrupted" Interrupted {} {
        message: "interrupted",
        help: "each output is either complete or as it was before",
        explain: "Ctrl-C or `SIGTERM` stopped the command between two steps. It leaves no half-written file.",
    }
    "file.read" CannotRead { path: String, cause: io::Error } {
        message: "cannot read {path}: {cause}",
        help: "check the file's name and permissions",
        explain: "An input is missing, is a folder, or may not be read. Relative names start at the current folder, also in \
            a job file.",
    }
    "file.write" CannotWrite { path: String, cause: io::Error } {
        message: "cannot write {path}: {cause}",
        help: "check that its folder exists, may be written to, and has room",
        explain: "An output is written to a temporary file in its folder and then renamed, so the folder must exist, be \
            writable and have room. dixel makes no folders. An earlier file of that name is left as it was.",
    }
    "file.output-is-input" OutputIsInput { path: String } {
        message: "the output {path} is also an input",
        help: "give the output another name",
        explain: "Writing the output would destroy a source. The two may also be one file through a symbolic link.",
    }
    "file.terminal" BinaryToTerminal {} {
        message: "the output is binary, and standard output is a terminal",
        help: "name a file with `-o`, or redirect the output",
        explain: "A container or bitcode is not text. Write it to a file or a pipe; `dixel dis` shows it as text.",
    }
}
