//! The command line of dxc.

diagnostics! {
    "dxc.flag" UnknownDxcFlag { flag: String, nearest: &'static str } {
        message: "dixel does not know the flag `{flag}`",
        help: "the nearest one is `-{nearest}`; `dixel dxc -help` lists them all, and case matters",
        explain: "The word starts like a flag, but is none that dixel knows of dxc's.",
    }
    "dxc.unsupported" NotOffered { what: String } {
        message: "`dixel dxc` does not support {what}",
        help: "see `dixel dxc -help` for what it does",
        explain: "dxc can do this and dixel cannot. It is refused, since going on would not give what was asked for.",
    }
    "dxc.value" BadFlagValue { flag: &'static str, wanted: &'static str } {
        message: "`-{flag}` must be followed by {wanted}",
        help: "see `dixel dxc -help`",
        explain: "A flag's value is missing, or is not one that the flag takes.",
    }
    "dxc.usage" DxcUsage { problem: String } {
        message: "{problem}",
        help: "write it like `dixel dxc shader.hlsl -T ps_6_0 -E main -Fo shader.dxil`",
        explain: "A command line of dxc names a source file, and a profile unless it only preprocesses. Some \
            flags need another, or a recent shader model or version of HLSL, and some exclude each other.",
    }
    "dxc.file" CannotLoad { path: String, cause: String } {
        message: "cannot read `{path}`: {cause}",
        help: "check the name; in the library, it must be one that the include handler or the linker knows",
        explain: "A flag such as `-setprivate` names a file that cannot be read, or a library to link is not there.",
    }
    "dxc.profile-raised" ProfileRaised { given: String, raised: String } {
        message: "`{given}` is compiled as `{raised}`",
        help: "write `-T {raised}`",
        explain: "A warning. DXIL starts at shader model 6.0, so the command raises a profile of FXC's to that, as dxc does.",
    }
    "dxc.debug-embedded" DebugEmbedded {} {
        message: "no file is named for the debug info, so it goes into the container",
        help: "name one with `-Fd`, or say `-Qembed_debug`",
        explain: "A warning. `-Zi` alone leaves the sources in the container, which one may not want to ship.",
    }
    "dxc.extra-input" ExtraInput { word: String, input: String } {
        message: "`{word}` is passed over, and `{input}` is the source",
        help: "name one source; a value that holds a space needs quotes",
        explain: "A warning. Of several words that are no flags, the last is the source file, as for dxc.",
    }
    "dxc.no-output" NothingToWrite { path: String } {
        message: "the shader has nothing for `{path}`, which is not written",
        help: "leave out the flag that names it",
        explain: "A warning. A flag such as `-Frs` asks for a part that this container does not have.",
    }
    "container.compression" BadCompression {} {
        message: "the compressed sources are damaged",
        help: "compile the shader again, to get a whole debug file",
        explain: "The part `SRCI` of a PDB holds the texts of the sources in zlib's format, and these bytes are not in it.",
    }
    "file.rule-name" NameInRule { path: String, fault: String } {
        message: "the name {path:?} cannot stand in a dependency file: it {fault}",
        help: "rename the file, or leave out `-MF`",
        explain: "Make and Ninja must both read the name as it is, and they agree on escapes for only a space, `#`, `:` and \
            `$`. A rule that one of them misread would leave the output stale.",
    }
}
