//! A diagnostic as a caller of the library prints it.

use dixel::{Compiler, Options};
use dixel_testing::scratch;
use expect_test::expect;

use crate::shaders::FAULTY_WGSL;

fn shown(source: &str, name: Option<&str>) -> String {
    let mut options = Options::default();
    options.source_name = name.map(str::to_owned);
    Compiler::new().compile(source.as_bytes(), &options).unwrap_err().to_string()
}

#[test]
fn it_shows_the_file_and_the_excerpt() {
    expect![[r#"
        error[wgsl.name]: `missing` is not declared; expected a value
          --> shaders/a.wgsl:2:13
          2 |     let x = missing;
            |             ^^^^^^^
          help: declare each name once in its scope, and use it as what it is"#]]
    .assert_eq(&shown(FAULTY_WGSL, Some("shaders/a.wgsl")));
    expect![[r#"
        error[wgsl.name]: `f` is declared twice in one scope
          --> line 2, column 14
          2 | 	/* �é */ fn f() {}
            | 	            ^
          --> line 1, column 4
          1 | fn f() {}
            |    - the first is here
          help: declare each name once in its scope, and use it as what it is"#]]
    .assert_eq(&shown("fn f() {}\n\t/* \u{1b}é */ fn f() {}", None));
    assert!(shown("define void @f() {\n  leave\n}", Some("a.ll")).contains("--> a.ll:2:3"));
}

#[test]
fn its_help_names_an_option_where_the_command_names_a_flag() {
    let source = "@fragment fn one() {} @fragment fn other() {}";
    expect![[r#"
        error[naga.several-entries]: the shader has several entry points
          --> a.wgsl
          help: pick one with `Options::entry`, or with the stage in `Options::profile`: "one" (pixel), "other" (pixel)"#]].assert_eq(&shown(source, Some("a.wgsl")));
    assert!(scratch!().pipe("compile -", source).stderr.contains("pick one with `-E`, or with the stage in `-T`"));
}
