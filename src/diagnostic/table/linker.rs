//! DXIL that cannot be recompiled or linked as asked.

diagnostics! {
    "link.nothing" NothingToLink {} {
        message: "there is no library to link",
        help: "give at least one",
        explain: "The list of libraries is empty.",
    }
    "link.entry" NoLinkedEntry { wanted: String, offered: String } {
        message: "the input has no {wanted}",
        help: "{offered}",
        explain: "A shader is made from an entry point of the profile's stage. In a library, that is a function with the \
            attribute `shader`. A compiled shader keeps its stage: `-T` can change only its model, or make it a library.",
    }
    "link.undefined" UndefinedSymbol { name: String, library: String } {
        message: "`{name}` is called in {library}, but no library defines it",
        help: "link a library that exports it with the same parameters, or link to a library, which may have imports",
        explain: "An import is found by its mangled name, which holds its namespaces and the types of its parameters and \
            its result. In HLSL, only a function with `export` is seen by other libraries.",
    }
    "link.defined-twice" DefinedTwice { name: String, first: String, second: String } {
        message: "`{name}` is defined both in {first} and in {second}",
        help: "rename or remove one of them, or do not export it",
        explain: "Each export and each entry point may be defined once among the libraries, whether or not it is used.",
    }
    "link.conflict" DeclaredTwoWays { name: String, first: String, second: String, what: &'static str } {
        message: "`{name}` is declared in two ways, in {first} and in {second}: they differ in {what}",
        help: "declare it in one header that both include, or rename one",
        explain: "Resources, constant buffers, group-shared variables, functions and subobjects of one name are one thing \
            after linking. That holds for `$Globals` too, the constant buffer of the variables outside any other. Only \
            one of two declarations needs to name a register.",
    }
    "link.resource" PassedResource { function: String } {
        message: "`{function}` takes a resource, so only a library for `lib_6_x` can export or import it",
        help: "leave it out with `--exports` or `--export-shaders-only`, and link a library that defines it",
        explain: "Direct3D cannot pass a resource to a function. A library for `lib_6_x` may, because it is only meant for \
            linking, where such a function is inlined.",
    }
    "link.precision" MixedPrecision { native: String, minimum: String } {
        message: "{native} has native 16-bit types, and {minimum} has types of minimum precision",
        help: "compile both with `-enable-16bit-types`, or neither",
        explain: "DXIL spells both with the same types, and one flag says which are meant in the whole module.",
    }
}
