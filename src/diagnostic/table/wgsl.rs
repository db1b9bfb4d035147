//! WGSL. A row is a kind of rule, and the checker says which of them is broken.

diagnostics! {
    "wgsl.parse" BadWgsl { reason: String } {
        message: "{reason}",
        help: "correct the source",
        explain: "The text does not follow WGSL's grammar: a token is malformed, missing or out of place.",
    }
    "wgsl.name" WgslName { reason: String } {
        message: "{reason}",
        help: "declare each name once in its scope, and use it as what it is",
        explain: "A name is not declared, is declared twice in one scope, is reserved, or stands for another kind of thing than \
            its place needs. Declarations at module scope may come in any order, but none may depend on itself, so \
            functions cannot recurse.",
    }
    "wgsl.type" WgslType { reason: String } {
        message: "{reason}",
        help: "make the types agree; WGSL converts only numbers that have no suffix",
        explain: "An operator, a function, a declaration or an address space does not take this type. A literal without a \
            suffix has the type AbstractInt or AbstractFloat, and becomes any type that it fits. Every other conversion \
            must be written, as in `f32(count)`.",
    }
    "wgsl.constant" WgslConstant { reason: String } {
        message: "{reason}",
        help: "give a constant that is in range",
        explain: "A value that is needed while compiling is not a constant, or evaluating a constant fails: it overflows, \
            divides by zero, leaves a function's domain or indexes past an end.",
    }
    "wgsl.attribute" WgslAttribute { reason: String } {
        message: "{reason}",
        help: "correct the attributes",
        explain: "An attribute is unknown, repeated, missing, on the wrong kind of declaration, or has a value that it does not \
            allow, such as an `@align` that is no power of two.",
    }
    "wgsl.flow" WgslFlow { reason: String } {
        message: "{reason}",
        help: "change the control flow",
        explain: "Every path through a function with a result must return one. `break` and `continue` need a loop \
            or a switch, a switch has each case once and a `default`, and only `break if` may leave a `continuing` block.",
    }
    "wgsl.interface" WgslInterface { reason: String } {
        message: "{reason}",
        help: "correct the entry point",
        explain: "An entry point has an input or output that its stage lacks, or two on one location or binding, or it reaches \
            a function or a variable that only other stages may use. Every entry point of a module is checked.",
    }
    "wgsl.extension" WgslExtension { reason: String } {
        message: "{reason}",
        help: "name the extensions that the shader uses with `enable`, ahead of all declarations",
        explain: "Some types, attributes and built-in values belong to an extension, which must be enabled. `enable` and \
            `requires` take only the extensions that dixel has, which the manual's page on WGSL lists.",
    }
}
