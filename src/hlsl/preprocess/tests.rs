//! The preprocessor through its public call. Tokens are compared with one space between each two.

use std::io;

use super::lex::Lexer;
use crate::hlsl::symbol::Symbols;
use crate::hlsl::token::TokenKind;
use crate::{Compiler, HlslOutcome, HlslVersion, Options, Severity, WarningLevel};

type Files<'a> = &'a [(&'a str, &'a str)];

fn run(source: impl AsRef<[u8]>, options: &Options, files: Files) -> HlslOutcome<String> {
    let read = |path: &str| match files.iter().find(|(name, _)| *name == path) {
        Some((_, text)) => Ok(text.as_bytes().to_vec()),
        None => Err(io::ErrorKind::NotFound.into()),
    };
    Compiler::new().preprocess_hlsl(source.as_ref(), options, read)
}

#[track_caller]
fn tokens_of(outcome: HlslOutcome<String>) -> String {
    let text = outcome.output.unwrap_or_else(|| panic!("refused: {}", outcome.messages[0]));
    let text = text.lines().filter(|line| !line.starts_with("#line")).collect::<Vec<_>>().join("\n");
    let mut symbols = Symbols::default();
    let mut lexer = Lexer::new(&text);
    let tokens = std::iter::repeat_with(|| lexer.next(&mut symbols));
    let tokens: Vec<_> = tokens.take_while(|token| token.kind != TokenKind::End).collect();
    tokens.iter().map(|token| symbols.text(token.symbol)).collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn tokens(source: impl AsRef<[u8]>) -> String {
    tokens_of(run(source, &Options::default(), &[]))
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(tokens(source), *expected, "{source}");
    }
}

/// Each message as `SEVERITY CODE LINE`.
fn summary(outcome: &HlslOutcome<String>) -> Vec<String> {
    let summary = outcome.messages.iter().map(|message| {
        let line = message.diagnostic.location().map_or(0, |location| location.line);
        format!("{:?} {} {line}", message.severity, message.diagnostic.code())
    });
    summary.collect()
}

#[test]
fn tokens_are_the_longest_that_fit() {
    check(&[
        ("a+++b>>=c->d::e...f..g", "a ++ + b >>= c -> d :: e ... f . . g"),
        ("1.xxx 1.0.rr 2.5e-3h .5f 1.#INF 0x1Fu+1 0x1p-3", "1 . xxx 1.0 . rr 2.5e-3h .5f 1.#INF 0x1Fu + 1 0x1p-3"),
        (r#""a\"//b" '\'' a/**/b/***/c// d"#, r#""a\"//b" '\'' a b c"#),
        ("größe $x a\u{A0}b", "größe $x a b"),
        ("lo\\\nng +\\\r\n= 1\\ \n2 \"a\\\nb\" /\\\n* c *\\\n/ // d\\\ne\nf", "long += 12 \"ab\" f"),
    ]);
}

#[test]
fn a_macro_is_not_expanded_within_itself() {
    check(&[
        ("#define A x B\n#define B A y\nA B", "x A y x B y"),
        ("#define F(x) x F\nF(1)(2) F", "1 F ( 2 ) F"),
        ("#define A A + 1\n#define ID(x) x\nID(ID(A))", "A + 1"),
        ("#define OPEN ID(OPEN\n#define ID(x) x\nOPEN)", "OPEN"),
        // `NEXT` has ended by the time that `STEP`'s arguments are read.
        ("#define NEXT(x) x STEP\n#define STEP(x) NEXT(x)\nNEXT(1)(2)", "1 2 STEP"),
    ]);
}

#[test]
fn arguments_are_parted_by_commas_outside_parentheses() {
    check(&[
        ("#define F(a, b) b a\nF((1, 2), [3) F(,) F\n(x,\ny)", "[ 3 ( 1 , 2 ) y x"),
        ("#define F() 1\n#define G (x) 2\nF() F G", "1 F ( x ) 2"),
        ("#define F(a) <a>\nF(\n#ifdef F\nyes\n#undef F\n#else\nno\n#endif\n) F(1)", "< yes > F ( 1 )"),
        ("#define F(a) a\nF\n#define B\n(1)", "F ( 1 )"),
    ]);
}

#[test]
fn variadic_macros_take_the_rest() {
    check(&[
        ("#define F(a, ...) a: __VA_ARGS__;\nF(1) F(1, 2, 3)", "1 : ; 1 : 2 , 3 ;"),
        ("#define F(rest...) [rest]\nF() F(1, 2)", "[ ] [ 1 , 2 ]"),
        ("#define F(a, ...) (a, ## __VA_ARGS__)\nF(1) F(1,) F(1, 2)", "( 1 ) ( 1 , ) ( 1 , 2 )"),
        ("#define F(a, ...) (0, a ## __VA_ARGS__)\nF() F(, 1) F(1, 2)", "( 0 ) ( 0 , 1 ) ( 0 , 12 )"),
        ("#define F(a, ...) (a ## , ## __VA_ARGS__)\nF(1)", "( 1 )"),
    ]);
}

#[test]
fn pasting_and_stringifying_see_arguments_as_written() {
    let macros = "#define N 3\n#define CAT(a, b) a ## b\n#define JOIN(a, b) CAT(a, b)\n\
        #define STR(x) #x\n#define TEXT(x) STR(x)\n#define THREE(a, b, c) a ## b ## c\n#define TAIL(x) - x\n";
    for (source, expected) in [
        ("CAT(t, N) JOIN(t, N) CAT(, N) CAT(<, <=) CAT(a b, c d) CAT(1, 2u)", "tN t3 3 <<= a bc d 12u"),
        ("THREE(a, , c) THREE(, , ) THREE(, b, ) CAT(ST, R)(1)", "ac b \"1\""),
        ("STR(N) TEXT(N) STR() STR( a  +\n b/**/c )", r#""N" "3" "" "a + b c""#),
        (r#"STR("a\n" '"' \b) TEXT(TAIL()TAIL(1))"#, r#""\"a\\n\" '\"' \b" "- - 1""#),
    ] {
        assert_eq!(tokens(format!("{macros}{source}")), expected, "{source}");
    }
    let mut options = Options::default();
    options.hlsl.legacy_macro_expansion = true;
    assert_eq!(tokens_of(run(format!("{macros}CAT(t, N) STR(N)"), &options, &[])), "t3 \"N\"");
}

#[test]
fn tokens_that_macros_bring_together_stay_apart() {
    check(&[("#define I(x) x\nI(+)+ I(a)I(b) I(/)/ I(/)* I(.)I(.). I(1).5 I(1e)+", "+ + a b / / / * . . . 1 .5 1e +")]);
}

#[test]
fn conditions_are_cs() {
    let holding = [
        "1 + 2 * 3 == 7 && (1 | 2 ^ 3 & 6) == 1 && 10 - 3 - 2 == 5 && -7 / 2 == -3 && -7 % 3 == -1",
        "-1 < 0 && -1 > 0u && 0xffffffff > -1 && 0x7fffffff + 1 > 0 && 0xffffffffffffffff > 0",
        "1 << 40 >> 38 == 4 && 1 << 64 == 0 && -8 >> 70 == -1 && -1 >> 1u < 0",
        "010 == 8 && 0b11 == 3 && 5ull == 5L && 'a' == 97 && '\\377' < 0 && '\\n' == 10 && 'ab' == 0x6162",
        "true && !false && !UNKNOWN && ~0 == -1 && (0, 1)",
        "(0 ? 1 / 0 : 2) == 2 && !(0 && 1 / 0) && (1 || 1 % 0) && (1 ? 2 : 0 ? 3 : 4) == 2 && (1 ? -1 : 0u) > 0",
        "defined ZERO && defined(ZERO) && !defined UNKNOWN && HAS_ZERO && !ZERO && !defined __cplusplus",
        "__is_identifier(a) && !__is_identifier(for) && !__has_feature(a) && defined __has_include",
    ];
    for condition in holding {
        let source =
            |sign| format!("#define ZERO 0\n#define HAS_ZERO defined(ZERO)\n#if {sign}({condition})\nyes\n#endif");
        assert_eq!([tokens(source("")), tokens(source("!"))], ["yes", ""], "{condition}");
    }
}

#[test]
fn only_the_first_branch_that_holds_is_read() {
    check(&[
        ("#if 0\na\n#elif 1\nb\n#elif 1 / 0\nc\n#else\nd\n#endif\ne", "b e"),
        ("#ifndef __LINE__\n#if 1\na\n#else\nb\n#endif\n#else\nc\n#endif", "c"),
        ("#if 0\nit's no /* comment\n#bogus\n#define 1\n#if (\n#endif\n#endif\na", "a"),
        (" /* */ # /* */ if 0\na\n#\n# endif\n#\nb", "b"),
    ]);
}

#[test]
fn lines_are_counted_as_in_dxc() {
    check(&[
        ("#define L(x) __LINE__ x\nL(\n__LINE__\n)", "4 3"),
        (
            "#line 40 \"a\\\\b.h\" /*\n*/\n__LINE__ __FILE__\n# 7\n\n__LINE__ __BASE_FILE__",
            r#"40 "a\\b.h" 8 "hlsl.hlsl""#,
        ),
        ("a\r\nb\r__LINE__", "a b 3"),
        ("#define TWICE(x, unused) x x\nTWICE(__COUNTER__, __COUNTER__) __COUNTER__", "0 0 1"),
    ]);
    let mut options = Options::default();
    options.hlsl.ignore_line_directives = true;
    assert_eq!(tokens_of(run("#line 40\n__LINE__", &options, &[])), "2");
}

#[test]
fn options_define_macros() {
    let source = "__HLSL_VERSION __SHADER_TARGET_STAGE __SHADER_TARGET_MINOR __HLSL_ENABLE_16_BIT A B TWICE(2) C";
    let mut options = Options { profile: "cs_6_2".parse().ok(), ..Options::default() };
    assert_eq!(tokens_of(run(source, &options, &[])), "2021 5 2 __HLSL_ENABLE_16_BIT A B TWICE ( 2 ) C");
    options.hlsl.version = HlslVersion::V202x;
    options.hlsl.enable_16bit_types = true;
    let defines = [("A", "1 // one\\"), ("B", ""), ("TWICE(x)", "x + x"), ("C", "3\n#error")];
    options.hlsl.defines = defines.map(|(name, text)| (name.into(), text.into())).into();
    let outcome = run(source, &options, &[]);
    assert_eq!(summary(&outcome), ["Warning preprocess.ignored 1"]);
    assert_eq!(tokens_of(outcome), "2029 5 2 1 1 2 + 2 3");
    assert_eq!(Compiler::new().compile(b"", &options).unwrap_err().code(), "option.language");
}

#[test]
fn includes_are_searched_in_dxcs_order_and_asked_for_once() {
    let mut options = Options { source_name: Some("src/main.hlsl".into()), ..Options::default() };
    options.hlsl.include_folders = vec!["first/".into(), "C:\\sdk".into()];
    let mut asked = Vec::new();
    let read = |path: &str| {
        asked.push(path.to_owned());
        match path {
            "./src/lib/a.h" => Ok(b"#include \"b.h\"\n#include <b.h>\n#include \"/b.h\"".to_vec()),
            "C:/sdk/b.h" | "/b.h" => Ok(b"__FILE__ __INCLUDE_LEVEL__".to_vec()),
            _ => Err(io::ErrorKind::NotFound.into()),
        }
    };
    let outcome = Compiler::new().preprocess_hlsl(b"#include \"lib\\a.h\"", &options, read);
    assert_eq!(asked, ["./src/lib/a.h", "./src/lib/b.h", "./src/b.h", "./first/b.h", "C:/sdk/b.h", "/b.h"]);
    assert_eq!(outcome.included, ["./src/lib/a.h", "C:/sdk/b.h", "/b.h"]);
    assert_eq!(tokens_of(outcome), r#""C:/sdk/b.h" 2 "C:/sdk/b.h" 2 "/b.h" 2"#);
}

#[test]
fn a_name_may_come_from_a_macro_and_be_asked_about() {
    let mut options = Options::default();
    options.hlsl.include_folders.push("sdk".into());
    let source = "#define STR(x) #x\n#define ANGLED <b.h>\n#include STR(a.h)\n#include ANGLED\n#include <sub//c.h>\n\
        #if __has_include(\"a.h\") && __has_include(ANGLED) && !__has_include(<a.h>)\nyes\n#endif";
    let files = [("./a.h", "a"), ("./sdk/b.h", "b"), ("./sdk/sub//c.h", "c")];
    assert_eq!(tokens_of(run(source, &options, &files)), "a b c yes");
}

#[test]
fn once_and_guards_keep_a_file_out_only_while_they_hold() {
    let once = "#pragma once\nonce";
    let files = [
        ("./a.h", once),
        ("./sub/../A.h", once),
        ("./copy/a.h", once),
        ("./guarded.h", "#if !defined(G)\n#define G\nguarded\n#endif"),
        ("./else.h", "#ifndef E\n#define E\nfirst\n#else\nsecond\n#endif"),
        ("./after.h", "#ifndef F\n#define F\n#endif\nafter"),
    ];
    let included = |names: &[&str]| {
        let line =
            |name: &&str| if name.starts_with('#') { format!("{name}\n") } else { format!("#include \"{name}\"\n") };
        tokens_of(run(names.iter().map(line).collect::<String>(), &Options::default(), &files))
    };
    assert_eq!(included(&["a.h", "a.h", "sub/../A.h", "copy/a.h"]), "once once");
    assert_eq!(included(&["guarded.h", "guarded.h", "#undef G", "guarded.h"]), "guarded guarded");
    assert_eq!(included(&["else.h", "else.h", "after.h", "after.h"]), "first second after after");
}

#[test]
fn a_file_that_cannot_be_read_stops_the_search() {
    let mut options = Options::default();
    options.hlsl.include_folders.push("other".into());
    let read = |path: &str| if path == "./a.h" { Err(io::ErrorKind::PermissionDenied.into()) } else { Ok(Vec::new()) };
    let outcome = Compiler::new().preprocess_hlsl(b"\n#include \"a.h\"", &options, read);
    assert_eq!(summary(&outcome), ["Error preprocess.include-unreadable 2"]);
}

#[test]
fn files_may_be_saved_in_any_usual_way() {
    let clean = "// Größe\n#define TWICE(x) \\\n  (x * 2)\nTWICE(1) /* é */ __LINE__\n";
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{FEFF}{clean}").encode_utf16().flat_map(order).collect();
    let saved: [Vec<u8>; 9] = [
        clean.replace('\n', "\r\n").into(),
        clean.replace('\n', "\r").into(),
        format!("\u{FEFF}{clean}").into(),
        format!("{}\0", clean.trim_end()).into(),
        format!("{clean}\x1A").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(clean).0.into(),
        // The last byte of this comment is that of a backslash.
        encoding_rs::SHIFT_JIS.encode(&clean.replace("Größe", "色の表")).0.into(),
    ];
    for bytes in saved {
        assert_eq!(tokens(&bytes), "( 1 * 2 ) 4", "{}", bytes.escape_ascii());
    }
}

#[test]
fn pragmas_beat_flags_and_hold_from_their_line_on() {
    let source = "#warning a\n\
        #pragma dxc diagnostic push\n\
        #include \"quiet.h\"\n\
        #warning b\n\
        #pragma dxc diagnostic pop\n\
        #warning c\n\
        #pragma message(\"d\")";
    let files = [("./quiet.h", "_Pragma(\"dxc diagnostic ignored \\\"-W#warnings\\\"\")")];
    let said = |warnings, named: &[WarningLevel]| {
        let mut options = Options::default();
        options.hlsl.warnings = warnings;
        options.hlsl.named_warnings = named.iter().map(|&level| ("#warnings".into(), level)).collect();
        let outcome = run(source, &options, &files);
        assert_eq!(
            outcome.output.is_none(),
            outcome.messages.iter().any(|message| message.severity == Severity::Error)
        );
        summary(&outcome).join(", ").replace(" preprocess.message", "")
    };
    use WarningLevel::*;
    assert_eq!(said(Warn, &[]), "Warning 1, Warning 6, Warning 7");
    assert_eq!(said(Error, &[]), "Error 1, Error 6, Warning 7");
    assert_eq!(said(Error, &[Ignore, Warn]), "Warning 1, Warning 6, Warning 7");
    assert_eq!(said(Error, &[Ignore]), "Warning 7");
    assert_eq!(said(Ignore, &[]), "");
}

#[test]
fn messages_are_bounded() {
    let count = |line: &str| run(line.repeat(5000), &Options::default(), &[]).messages.len();
    assert_eq!([count("#error\n"), count("#warning\n")], [20, 1000]);
}

#[test]
fn a_compiler_forgets_the_last_shaders_macros_and_sees_a_changed_file() {
    let mut compiler = Compiler::new();
    let mut with_header = |header: &str| {
        let source = b"#include \"a.h\"\nA __COUNTER__";
        compiler.preprocess_hlsl(source, &Options::default(), |_| Ok(header.into()))
    };
    assert_eq!(tokens_of(with_header("#pragma once\n#define A 1")), "1 0");
    assert_eq!(with_header("#define A F(\n#define F(x)").output, None);
    assert_eq!(tokens_of(with_header("")), "A 0");
    assert_eq!(tokens_of(with_header("#pragma once\n#define A 1")), "1 0");
}

/// How many of the files, a third of the limit each, are kept after each of these turns.
fn kept_after(files: &[u32]) -> Vec<usize> {
    let mut preprocessor = super::Preprocessor::default();
    let comment = "x".repeat(super::MOST_KEPT / 3);
    let weight = |number| {
        let source = format!("{number} // {comment}");
        let read = &mut |_: &str| Ok(Vec::new());
        preprocessor.run(source.as_bytes(), &Options::default(), read, &mut Default::default());
        preprocessor.cache.weight / comment.len()
    };
    files.iter().map(weight).collect()
}

#[test]
fn a_main_file_is_kept_once_it_comes_again_and_within_a_bound() {
    assert_eq!(kept_after(&[0, 1, 0, 1, 2, 3]), [1, 1, 1, 2, 3, 1]);
}

/// Runs on the stack that Windows gives a main thread.
fn limit_of(source: String, files: Files) -> String {
    let mut options = Options::default();
    options.limits.tokens = 1 << 20;
    let outcome = std::thread::scope(|scope| {
        let thread = std::thread::Builder::new().stack_size(1 << 20);
        thread.spawn_scoped(scope, || run(source, &options, files)).unwrap().join().unwrap()
    });
    let error = &outcome.messages.last().expect("it is refused").diagnostic;
    assert!(error.code() == "limit" && error.location().is_some() && outcome.output.is_none(), "{error}");
    error.message().replace("the input passes the limit of ", "")
}

#[test]
fn bombs_and_deep_nesting_name_their_limit() {
    let nested = |open: &str, depth: usize| format!("{}x{}", open.repeat(depth), ")".repeat(depth));
    let doubling: String = (0..60).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    let depth = "200 macros in the arguments of one another";
    let bytes = "33554432 bytes of text made by macros and directives";
    for (source, limit) in [
        (doubling + "M60", "1048576 tokens in files and macros"),
        (format!("#define F(x) x x\n{}", nested("F(", 60)), "1048576 tokens in files and macros"),
        (format!("#define F(x) x\n{}", nested("F(", 300)), depth),
        (format!("#if {}\n#endif", nested("__has_include(", 300)), depth),
        (
            format!(
                "#define CAT(x) x ## x\n#define F(x) CAT(x)\n#define x {}\n{}",
                "y".repeat(1 << 22),
                nested("F(", 9)
            ),
            bytes,
        ),
        (format!("#if {}\n#endif", nested("(", 9000)), "128 levels of nesting"),
        (format!("#if {}1\n#endif", "-!".repeat(9000)), "128 levels of nesting"),
        (format!("#line 1 \"{}\"", "a".repeat(5000)), "4096 bytes in the file name of a `#line`"),
        ("#include \"self.h\"".into(), "200 files that include one another"),
        ("#include \"empty.h\"\n".repeat(70_000), "65536 includes"),
    ] {
        assert_eq!(limit_of(source, &[("./self.h", "#include \"self.h\""), ("./empty.h", "")]), limit);
    }
}

#[test]
fn long_chains_take_no_stack() {
    let chain: String = (0..20_000).map(|link| format!("#if 1\n#define M{} M{link}\n", link + 1)).collect();
    assert_eq!(tokens(chain + "M20000\n" + &"#endif\n".repeat(20_000)), "M0");
}
