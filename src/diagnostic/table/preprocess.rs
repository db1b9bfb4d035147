//! HLSL's preprocessor.

diagnostics! {
    "preprocess.encoding" ZeroBytes {} {
        message: "this file is not text that dixel can read, for it starts with zero bytes",
        help: "save it as UTF-8, or as UTF-16 with a byte order mark",
        explain: "HLSL is read as UTF-8, or as UTF-16 if a byte order mark says so. Zero bytes at the start are the sign \
            of UTF-16 without that mark, of UTF-32, or of a binary file.",
    }
    "preprocess.comment" EndlessComment {} {
        message: "this comment is never closed",
        help: "end it with `*/`",
        explain: "A comment that starts with `/*` must end with `*/` in the same file.",
    }
    "preprocess.conditional" UnbalancedConditional { problem: &'static str } {
        message: "{problem}",
        help: "give each `#if` its `#elif`s, at most one `#else`, and an `#endif`, in that order",
        explain: "A conditional starts with `#if`, `#ifdef` or `#ifndef`, and ends with `#endif` in the same file. That \
            holds in branches that are skipped too.",
    }
    "preprocess.directive" UnknownDirective { name: String } {
        message: "there is no directive `#{name}`",
        help: "use `#define`, `#undef`, `#include`, `#if`, `#ifdef`, `#ifndef`, `#elif`, `#else`, `#endif`, `#line`, \
            `#pragma`, `#error` or `#warning`",
        explain: "HLSL has the directives of C99, and `#warning`. It lacks GLSL's `#version` and `#extension`, and \
            `#elifdef`, `#import` and `#include_next`.",
    }
    "preprocess.syntax" BadDirective { what: &'static str } {
        message: "expected {what}",
        help: "correct it, or remove it",
        explain: "A directive, or an operator of the preprocessor such as `defined`, is not of the form that C gives it. \
            A condition is an expression of integers, in which a word that is no macro counts as 0.",
    }
    "preprocess.division" DivisionInCondition {} {
        message: "this condition divides by zero",
        help: "see whether the divisor is a macro that is not defined, which counts as 0",
        explain: "The condition of an `#if` or `#elif` has `/` or `%` with a divisor of zero, in a part that is evaluated.",
    }
    "preprocess.error" ErrorDirective { text: String } {
        message: "#error {text}",
        help: "see the conditions around this line, and the macros that `-D` defines",
        explain: "The source itself stops the compilation, with `#error`.",
    }
    "preprocess.message" SourceMessage { text: String } {
        message: "{text}",
        help: "the source itself gives this message",
        explain: "A warning with the text of a `#warning` or a `#pragma message`. `-Wno-#warnings` and \
            `-Wno-#pragma-messages` turn them off.",
    }
    "preprocess.include-missing" IncludeMissing { name: String } {
        message: "cannot find the file `{name}`",
        help: "check its spelling and its case, or add its folder with `-I`",
        explain: "A name in quotes is looked for beside the including file, then beside the files that include that one, \
            then in each folder of `-I`. A name in `<>` is looked for only in those of `-I`.",
    }
    "preprocess.include-unreadable" IncludeUnreadable { path: String, cause: String } {
        message: "cannot read `{path}`: {cause}",
        help: "see that it is an ordinary file, and that you may read it",
        explain: "Something is at the path of an included file, but reading it fails. The search stops there, since a \
            file of the same name in a later folder would give another shader.",
    }
    "preprocess.arguments" MacroArguments { name: String, at_least: &'static str, wanted: usize, found: usize } {
        message: "the number of arguments for the macro `{name}` must be {at_least}{wanted}, but is {found}",
        help: "give one for each parameter, and put one that holds a comma in parentheses",
        explain: "Only parentheses keep a comma from parting a macro's arguments. `<>`, `[]` and `{}` do not, so \
            `vector<float, 3>` is two arguments.",
    }
    "preprocess.unclosed-call" UnclosedCall { name: String } {
        message: "the arguments of `{name}` are never closed",
        help: "add the missing `)`",
        explain: "The file, the directive or the argument in which a macro's arguments begin has ended before their `)`.",
    }
    "preprocess.paste" BadPaste { text: String } {
        message: "`##` makes `{text}`, which is not one token",
        help: "remove the `##`: tokens can stand side by side without it",
        explain: "`##` joins two tokens into one. FXC lets it join any two, as in `name##.x`, but DXC and dixel do not.",
    }
    "preprocess.redefined" MacroRedefined { name: String } {
        message: "the macro `{name}` is defined again, with another meaning",
        help: "put `#undef {name}` before this, or `#ifndef {name}` around it",
        explain: "A warning. The new definition holds from here on, even over one from `-D`. `-Wno-macro-redefined` turns \
            it off.",
    }
    "preprocess.ignored" DirectiveIgnored { what: &'static str } {
        message: "{what} is ignored",
        help: "correct it, or remove it",
        explain: "A warning about a directive, or a part of one, that has no effect. DXC ignores it too.",
    }
}
