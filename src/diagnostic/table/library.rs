//! Libraries and ray tracing, in any language.

diagnostics! {
    "exports.syntax" BadExportList { item: String } {
        message: "{item:?} names no export",
        help: "write `NAME`, or `NEW,OTHER=NAME`, with `;` between items",
        explain: "`-exports` takes the functions that a library offers. An item may give a function one or more new names.",
    }
    "ray.operation" BadRayOperation { operation: &'static str, cause: &'static str } {
        message: "`{operation}` {cause}",
        help: "change its arguments",
        explain: "An operation of ray tracing has an argument that the validator would refuse.",
    }
    "exports.unknown" UnknownExport { name: String } {
        message: "there is no function `{name}` to export",
        help: "name a function that has a body, and is neither `static` nor `inline`",
        explain: "Each name in `-exports` must be that of a function, plain or mangled.",
    }
    "exports.collision" ExportCollision { name: String } {
        message: "two functions would be offered as `{name}`",
        help: "rename one of them",
        explain: "A library's functions differ in their names, or, unless they are compute or graphics shaders, in their \
            parameters.",
    }
}
