//! Libraries and ray tracing in HLSL.

diagnostics! {
    "hlsl.ray-entry" BadRayEntry { stage: &'static str, cause: &'static str } {
        message: "a {stage} shader {cause}",
        help: "hit shaders take `inout` a payload and then attributes, miss and callable shaders only the first, others nothing",
        explain: "The parameters of a ray tracing shader are fixed by its stage. Each is a struct of numbers.",
    }
    "hlsl.payload" BadPayload { name: String, cause: &'static str } {
        message: "`{name}` {cause}",
        help: "declare a payload as in `struct [raypayload] P {{ float t : write(miss) : read(caller); }};`",
        explain: "From `lib_6_7` on, or with `-enable-payload-qualifiers`, a payload says which stages read and write each \
            field. What one stage reads an earlier one must write, and what one writes a later one must read.",
    }
    "hlsl.export" BadExport { name: String, cause: &'static str } {
        message: "`{name}` cannot be shared with other libraries: {cause}",
        help: "pass numbers, and name global resources directly",
        explain: "Only numbers, and structs and arrays of them, can pass from one library to another.",
    }
    "hlsl.subobject" BadSubobject { name: String, cause: String } {
        message: "the subobject `{name}` is not valid: {cause}",
        help: "declare it outside functions, as in `TriangleHitGroup group = {{ \"\", \"closest\" }};`",
        explain: "A subobject is a global whose braces hold a constant number or string for each of its fields.",
    }
}
