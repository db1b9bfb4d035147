//! The command line of dxc.

diagnostics! {
    "dxc.flag" UnknownDxcFlag { flag: String } {
        message: "dixel does not know the flag `{flag}`",
        help: "see `dixel dxc -help`; case matters",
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
        explain: "A command line of dxc names exactly one source file, and a profile unless it only preprocesses. Some \
            flags need a recent shader model or version of HLSL.",
    }
}
