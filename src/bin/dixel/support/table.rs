//! The errors that only the command has. The library's are in its own table, whose rows have the same form.

use std::io;

use super::Message;

/// A code, with its cause and the way out. Only the library can make its own type of this name.
#[derive(Clone, Copy)]
pub struct Explanation {
    pub code: &'static str,
    pub text: &'static str,
}

impl From<dixel::Explanation> for Explanation {
    fn from(dixel::Explanation { code, text, .. }: dixel::Explanation) -> Self {
        Self { code, text }
    }
}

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

        pub const EXPLANATIONS: &[Explanation] = &[$(Explanation { code: $code, text: $explain }),*];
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
    "validate.omitted" FindingsOmitted { count: usize, limit: usize } {
        message: "{count} further findings are not shown",
        help: "fix those above; each rule is reported {limit} times at most",
        explain: "One fault often breaks the same rule in many places, so the validator shows only the first ones.",
    }
    "validate.refused" NotWritten {} {
        message: "the container is invalid, so nothing is written",
        help: "fix the errors above, or pass `--no-validate` to write it all the same",
        explain: "Direct3D takes a container's signature as proof that it is valid, so `as`, `sign` and `parts` validate what \
            they sign. `compile` does with `--validate`; if it gives an invalid container, that is a bug in dixel.",
    }
    "validate.skipped" NotValidated {} {
        message: "the container is FXC's, so it is signed without validation",
        help: "pass `--no-validate` to silence this, or `--validate` to refuse such a container",
        explain: "dixel validates DXIL, and cannot read the code that FXC writes for shader model 5.1 and older.",
    }
    "parts.stale" StaleReflection {} {
        message: "the part STAT does not describe this shader, so it is left out",
        help: "compile the source again if you need Direct3D's reflection; `dixel inspect` works without it",
        explain: "`STAT` is a copy of a shader's resources, signatures and properties, which reflection reads in place of the \
            shader. `--parts-from` keeps it only if the listing still agrees with it.",
    }
    "ops.name" UnknownOperation { name: String } {
        message: "{name:?} is not an operation of DXIL",
        help: "`dixel ops` without a name lists them all",
        explain: "`dixel ops` takes Microsoft's name for an operation, its opcode, or a function such as `dx.op.unary`.",
    }
    "dump.step" UnknownStep { name: String, known: String } {
        message: "DIXEL_DUMP names {name:?}, which is not a step of the compiler",
        help: "set it to `all`, or to some of these with commas between: {known}",
        explain: "The environment variable `DIXEL_DUMP` makes the command print its intermediate code after the steps that \
            it names. It serves work on dixel itself; unset it otherwise.",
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
        explain: "Writing the output would destroy a source. The two may be one file under two names, and the source may \
            be on standard input, be included by another, or belong to another job of a batch.",
    }
    "file.terminal" BinaryToTerminal {} {
        message: "the output is binary, and would go to a terminal",
        help: "name a file with `-o`, or redirect the output",
        explain: "A container or bitcode is not text. Write it to a file or a pipe; `dixel dis` shows it as text.",
    }
    "file.same-output" SameOutput { path: String } {
        message: "{path} is named as an output twice",
        help: "give each output a name of its own",
        explain: "Two jobs of a batch, or two outputs of one job, would write the same file, and one result would be lost. \
            The job that names it second is not run.",
    }
    "file.response" BadResponseFile { path: String, fault: &'static str } {
        message: "the response file `{path}` {fault}",
        help: "save it as UTF-8, with white space between its words and double quotes around those that hold some",
        explain: "`@FILE` among the arguments of `dixel dxc` stands for the words in FILE, which may name further files.",
    }
    "batch.encoding" JobFileEncoding { line: usize } {
        message: "line {line} of the job file is neither UTF-8 nor UTF-16 with a byte order mark",
        help: "save the file as UTF-8",
        explain: "In another encoding, a name in a job file would stand for another file, so no job is run.",
    }
    "batch.quoting" BadQuoting {} {
        message: "the line ends inside quotes, or with a lone backslash",
        help: "write each job on one line, quoted as for a POSIX shell",
        explain: "A job file is text with the arguments of one `compile` on each line. A backslash escapes a blank, a quote or \
            another backslash, and otherwise stands for itself. So Windows paths need no quotes, but a backslash at the end \
            of one must be doubled.",
    }
    "batch.stream" StreamInBatch {} {
        message: "a job cannot use standard input or standard output",
        help: "name an input file, and an output with `-o`",
        explain: "Jobs run at the same time, so each needs files of its own. `-` is only for `dixel compile`.",
    }
    "batch.braces" ListAsText { name: String } {
        message: "`{name}` is defined as one text with braces, since no name on the line has `{{{name}}}`",
        help: "for a job for each value, put `{{{name}}}` into the output's name; for the text, quote it",
        explain: "A warning. `-D A={1,2}` is a list of two values only if another word of its line has `{A}`. Otherwise it \
            defines an initialiser, as it does outside a job file.",
    }
    "batch.unnamed" UnnamedList { name: String } {
        message: "the values of `{name}` would all write one file",
        help: "put `{{{name}}}` into the output's name; if the braces are a macro's text, quote them",
        explain: "Each permutation needs outputs of its own, so their names must hold the value of each list.",
    }
    "batch.placeholder" UnknownPlaceholder { name: String } {
        message: "the line has no define or override for `{{{name}}}`",
        help: "check its spelling and its case",
        explain: "In a word that names a list, each name in braces must be one that `-D` or `--override` gives a value.",
    }
    "batch.size" BatchTooLarge { line: usize, limit: usize, what: &'static str } {
        message: "with line {line}, the lists of the job file make more than {limit} {what}",
        help: "share out its lines among several batches",
        explain: "A batch has all its jobs in memory at once, so their number and the length of their words have a limit.",
    }
    "batch.cache" CacheNotWritten { cause: String } {
        message: "the cache is not brought up to date: {cause}",
        help: "check that its folder may be written to and has room, or delete the folder",
        explain: "A warning. The outputs are right, but the next batch will compile them again.",
    }
    "hlsl.only" OnlyForHlsl { flag: &'static str } {
        message: "`{flag}` is only for HLSL",
        help: "leave it out; if the input is HLSL, end its name with `.hlsl`",
        explain: "`-D`, `-I` and `-enable-16bit-types` are for a file whose name ends with `.hlsl`, or for `dixel dxc`. \
            WGSL and SPIR-V take constants through `--override`.",
    }
}
