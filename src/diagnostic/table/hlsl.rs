//! The rules of HLSL as a language.

diagnostics! {
    "hlsl.syntax" UnexpectedToken { expected: String, found: String } {
        message: "expected {expected}, but found {found}",
        help: "look for a missing or stray token here or just before",
        explain: "The source does not follow HLSL's grammar at this place. If it comes from a macro, `dixel dxc -P` shows \
            what the macro expands to.",
    }
    "hlsl.literal" BadLiteral { text: String, cause: &'static str } {
        message: "`{text}` is not a valid literal: {cause}",
        help: "an integer may end in `u`, `l` or `ll`, and a float in `h`, `f` or `l`",
        explain: "Integers are decimal, octal after `0` or hexadecimal after `0x`, and have at most 64 bits. Strings and \
            characters have C's escapes.",
    }
    "hlsl.unsupported" UnsupportedHlsl { what: String } {
        message: "dixel does not compile {what}",
        help: "docs/hlsl.md lists what is taken",
        explain: "This is valid HLSL, or may be, but dixel has no translation for it, and refuses it rather than guess.",
    }
    "hlsl.version" NeedsHlslVersion { what: &'static str, flag: &'static str } {
        message: "{what} needs `{flag}`",
        help: "compile with `{flag}`",
        explain: "Enumerations came with HLSL 2017, and templates, overloaded operators and bit-fields with HLSL 2021. The \
            16-bit types exist only with `-enable-16bit-types`.",
    }
    "hlsl.undeclared" Undeclared { name: String, advice: String } {
        message: "`{name}` is not declared",
        help: "{advice}",
        explain: "A name must be declared before its use, in the same scope or one around it.",
    }
    "hlsl.member" NoMember { owner: String, name: String, advice: String } {
        message: "`{owner}` has no member `{name}`",
        help: "{advice}",
        explain: "The name after `.` or `::` must be a field, a method or another member of what stands before it.",
    }
    "hlsl.name" WrongKindOfName { name: String, found: &'static str, wanted: &'static str } {
        message: "`{name}` is {found}, but {wanted} is needed here",
        help: "check the name, and whether a nearer declaration hides the one that you mean",
        explain: "Types, variables, functions and namespaces share their names, and the nearest declaration counts.",
    }
    "hlsl.redefinition" Redefinition { name: String } {
        message: "`{name}` is already defined",
        help: "rename or remove one of the two",
        explain: "A scope has one meaning for each name. Functions may share a name if their parameters differ, and a \
            `switch` has one label for each value.",
    }
    "hlsl.declaration" BadDeclaration { name: String, cause: &'static str } {
        message: "`{name}` cannot be declared like this: {cause}",
        help: "change the declaration",
        explain: "Each kind of declaration has its rules, such as that a variable's type is complete, that only resources \
            form arrays without a length, and that a bit-field fits its integer type.",
    }
    "hlsl.modifier" BadModifier { modifier: &'static str, cause: String } {
        message: "`{modifier}` cannot {cause}",
        help: "remove it",
        explain: "A keyword beside a type fits only some declarations and types, and some exclude each other.",
    }
    "hlsl.type" BadType { cause: String } {
        message: "there is no such type: {cause}",
        help: "change the type's arguments",
        explain: "Vectors and matrices have 1 to 4 scalars each way, and arrays at least one element. A texture or typed \
            buffer holds a scalar or vector, and no resource holds an object.",
    }
    "hlsl.binding" BadBinding { cause: String } {
        message: "this binding is not valid: {cause}",
        help: "write it as in `register(t3, space1)` or `packoffset(c2.y)`",
        explain: "`register` binds a global with the letter of its class: `b`, `s`, `t` or `u`, or `c` for a number in \
            `$Globals`. `packoffset` places a member of a constant buffer, which may neither overlap another nor cross a \
            row of 16 bytes.",
    }
    "hlsl.attribute" BadAttribute { name: String, cause: &'static str } {
        message: "the attribute `{name}` {cause}",
        help: "correct or remove it",
        explain: "An attribute in square brackets takes a fixed number of constants, and some exclude each other.",
    }
    "hlsl.conversion" NoConversion { from: String, to: String, advice: &'static str } {
        message: "cannot convert `{from}` to `{to}`",
        help: "{advice}",
        explain: "A scalar converts to any vector or matrix, and those convert to smaller ones. A cast also converts between \
            structs, arrays and vectors, if the source has enough scalars.",
    }
    "hlsl.long-vector" MisplacedLongVector { place: &'static str } {
        message: "{place} cannot hold a vector of more than 4 scalars",
        help: "use an array, and cast it to the vector",
        explain: "The long vectors of shader model 6.9 may lie in variables and in raw and structured buffers. They cannot be \
            in constant buffers, signatures, ray payloads, hit attributes or node records.",
    }
    "hlsl.count" WrongCount { ty: String, wanted: u64, found: u64 } {
        message: "`{ty}` needs {wanted} scalars, but {found} are given",
        help: "give exactly one for each; a cast such as `({ty})0` fills them all",
        explain: "A constructor or a list in braces is flattened to scalars, and their number must be exact.",
    }
    "hlsl.operand" BadOperand { operator: &'static str, found: String, advice: &'static str } {
        message: "`{operator}` cannot take {found}",
        help: "{advice}",
        explain: "Operators work on scalars, vectors and matrices, and those on bits only on integers. A condition is one \
            scalar, and since HLSL 2021 so are the operands of `&&` and `||`.",
    }
    "hlsl.swizzle" BadSwizzle { name: String, ty: String, cause: &'static str } {
        message: "`{ty}` has no components `{name}`: {cause}",
        help: "name up to four that exist, as in `.xy`, `.rgba`, `._m00_m11` or `._11_22`",
        explain: "A swizzle picks one to four components of a scalar, vector or matrix, all named in the same style.",
    }
    "hlsl.index" IndexOutOfBounds { index: i64, ty: String } {
        message: "the index {index} is outside `{ty}`",
        help: "indices count from 0",
        explain: "A constant index must lie within its array, vector or matrix.",
    }
    "hlsl.binding-table" BadBindingTable { row: usize, fault: String } {
        message: "row {row} of the binding table {fault}",
        help: "write `ResourceName, Binding, Space` as the first row, and then rows such as `albedo, t3, 0`",
        explain: "The table of `-import-binding-table` or `-binding-table-define` gives registers to resources by their names.",
    }
    "hlsl.read-only" NotAssignable { cause: String } {
        message: "this cannot be written to: {cause}",
        help: "copy it to a local variable first",
        explain: "An assignment, `++` and an `out` argument need a place that can be written. A global that is neither \
            `static` nor `groupshared` belongs to a constant buffer, and only resources named `RW…` can be written.",
    }
    "hlsl.write-only" NotReadable { what: &'static str } {
        message: "{what}",
        help: "work on a local variable, and assign that",
        explain: "A mesh shader's `vertices`, `primitives` and `indices` go straight to the rasteriser. So they cannot stand in \
            an expression, before `+=`, or for an `inout` parameter, but for a whole array.",
    }
    "hlsl.constant" NeedsConstant { what: &'static str } {
        message: "{what} must be a constant integer",
        help: "use literals, enumerators and `static const` scalars",
        explain: "Array lengths, `case` labels, template arguments and attributes are computed while compiling. A `const` \
            global that is not `static` is no constant, since the application supplies it.",
    }
    "hlsl.call" NoMatchingCall { name: String, arguments: String, advice: String } {
        message: "no `{name}` takes ({arguments})",
        help: "{advice}",
        explain: "A call needs a function with as many parameters, to each of which its argument converts.",
    }
    "hlsl.ambiguous" AmbiguousCall { name: String, arguments: String } {
        message: "more than one `{name}` fits ({arguments}) equally well",
        help: "cast the arguments, or give literals a suffix",
        explain: "Overloads are ranked by the cost of their conversions, summed over the arguments, and one must be cheapest. \
            A literal such as `1` fits `int` and `uint` alike.",
    }
    "hlsl.template" BadTemplateArguments { name: String, cause: &'static str } {
        message: "the template `{name}` cannot be used like this: {cause}",
        help: "give one type or constant for each of its parameters",
        explain: "A template's arguments are given in angle brackets, deduced from a call, or taken from its defaults.",
    }
    "hlsl.flow" BadFlow { cause: &'static str } {
        message: "{cause}",
        help: "change the control flow",
        explain: "Every path through a function with a result ends in `return` with a value. `break` belongs in a loop or \
            `switch`, and `continue` in a loop.",
    }
    "hlsl.assertion" AssertionFailed { text: String } {
        message: "a static assertion does not hold: {text:?}",
        help: "see the source for what it demands",
        explain: "The condition of `_Static_assert` is false.",
    }
    "hlsl.entry" NoHlslEntry { name: String, advice: String } {
        message: "the source defines no function `{name}`",
        help: "{advice}",
        explain: "The entry point is the function that `-E` names, or else `main`. It must be defined outside any namespace.",
    }
    "hlsl.profile" NoHlslProfile {} {
        message: "HLSL does not say which stage it is for",
        help: "name a profile, as in `-T ps_6_0`",
        explain: "`Compiler::compile_hlsl` takes the stage and the shader model from `Options::profile`.",
    }
    "hlsl.undefined" NoBody { name: String } {
        message: "`{name}` is called, but never defined",
        help: "give it a body",
        explain: "A shader holds all its code, so every function that the entry point reaches needs a body.",
    }
    "hlsl.recursion" RecursiveCall { name: String } {
        message: "`{name}` calls itself",
        help: "use a loop, with an array as its stack if need be",
        explain: "A shader has no call stack: every call is inlined. So no function may reach itself, even through others.",
    }
    "hlsl.counter" CounterRedeclared { name: String } {
        message: "`{name}` is declared again in the scope of a `for` loop's variable",
        help: "later uses mean the later one; HLSL 2021 ends such a variable with its loop",
        explain: "A warning: before HLSL 2021, what the head of a `for` declares lives on after the loop. \
            `-Wno-for-redefinition` silences it.",
    }
    "hlsl.truncation" Truncation { from: String, to: String } {
        message: "`{from}` is cut down to `{to}`",
        help: "if that is meant, say it with a swizzle or a cast",
        explain: "A warning: a vector or matrix loses components in an implicit conversion. `-Wno-conversion` silences it.",
    }
    "hlsl.ignored" IgnoredHlsl { what: String } {
        message: "{what} has no effect",
        help: "remove it",
        explain: "A warning: as DXC does, dixel skips the syntax of effect files, attributes that it does not know, and the \
            initialiser of a global that the application supplies.",
    }
}
