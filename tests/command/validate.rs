//! The validator: each rule on its own, and what the command makes of findings.

use dixel::{Explanation, Report};
use dixel_testing::rule_test::{self, RuleTest};
use dixel_testing::{raised, scratch};
use serde_json::{Value, json};

const FILL: &str = include_str!("../listings/fill.ll");

fn fault(test: &RuleTest) -> Option<String> {
    let report = match dixel::validate(test.listing.as_bytes()) {
        Ok(report) => report,
        Err(error) => return Some(error.to_string()),
    };
    let is_reported = |code: &String| report.findings.iter().any(|finding| raised(finding.diagnostic.code()) == code);
    let holds = test.codes.iter().all(is_reported)
        && report.is_valid() != test.is_invalid()
        && report.findings.is_empty() == test.codes.is_empty();
    (!holds).then(|| format!("wanted {:?}, found:\n{report}", test.codes))
}

#[test]
fn each_edit_breaks_its_rule() {
    let faults: Vec<_> =
        rule_test::all().iter().filter_map(|test| Some(format!("{}: {}", test.name, fault(test)?))).collect();
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// The rules of containers have tests of their own, and the manual says which are not errors.
#[test]
fn each_rule_of_modules_has_an_edit() {
    let tested: Vec<_> = rule_test::all().into_iter().flat_map(|test| test.codes).collect();
    let is_excused = |code: &str| {
        code.starts_with("Container.") || include_str!("../../docs/validation.md").contains(&format!("| `{code}` |"))
    };
    let untested =
        Explanation::rules().filter(|rule| !tested.iter().any(|code| code == rule.code) && !is_excused(rule.code));
    assert_eq!(untested.map(|rule| rule.code).collect::<Vec<_>>(), [""; 0]);
}

/// Seeded damage to the numbers of every listing, which reaches further than damage to its bytes.
#[test]
fn no_number_makes_it_panic() {
    const NUMBERS: [&str; 8] = ["-1", "0", "1", "7", "33", "255", "2147483647", "-2147483648"];
    let mut random = fastrand::Rng::with_seed(6);
    let mut invalid = 0;
    for RuleTest { mut listing, .. } in rule_test::all().into_iter().flat_map(|test| std::iter::repeat_n(test, 2)) {
        for _ in 0..4 {
            let places: Vec<_> =
                ["i32 ", "i8 "].iter().flat_map(|ty| listing.match_indices(ty)).map(|(at, ty)| at + ty.len()).collect();
            let start = places[random.usize(..places.len())];
            let digits = listing[start..].find(|c: char| !c.is_ascii_digit() && c != '-').unwrap();
            listing.replace_range(
                start..start + digits,
                if digits > 0 { NUMBERS[random.usize(..NUMBERS.len())] } else { "" },
            );
        }
        invalid += usize::from(dixel::validate(listing.as_bytes()).is_ok_and(|report| !report.is_valid()));
    }
    assert!(invalid > 250, "only {invalid} reached the rules");
}

fn dividing_by_zero(times: usize) -> String {
    let divisions: String = (0..times).map(|number| format!("  %bad{number} = udiv i32 %id, 0\n")).collect();
    FILL.replace("  ret void", &format!("{divisions}  ret void"))
}

#[test]
fn json_has_a_line_for_each_file() {
    let scratch = scratch!();
    scratch
        .write("good.ll", FILL)
        .write("bad.ll", dividing_by_zero(1))
        .run("as bad.ll --no-validate -o bad.dxil")
        .succeeds();
    let outcome = scratch.command("validate --json good.ll bad.dxil absent").output().unwrap();
    assert_eq!((outcome.status.code(), outcome.stderr.len()), (Some(1), 0));
    let files: Vec<Value> =
        serde_json::Deserializer::from_slice(&outcome.stdout).into_iter().map(Result::unwrap).collect();
    assert_eq!(files.iter().map(|file| &file["valid"]).collect::<Vec<_>>(), [true, false, false]);
    let finding = &files[1]["findings"][0];
    assert_eq!(finding["code"], "Instr.NoUDivByZero");
    assert_eq!([&finding["function"], &finding["instruction"]], [&json!("fill"), &json!("%bad0 = udiv i32 %id, 0")]);
    assert_eq!(files[2]["findings"][0]["code"], "file.read");
}

#[test]
fn a_rule_is_reported_up_to_the_limit() {
    let printed =
        scratch!().write("a.ll", dividing_by_zero(Report::FINDINGS_PER_RULE + 3)).run("validate a.ll").printed();
    assert_eq!(printed.matches("error[Instr.NoUDivByZero]").count(), Report::FINDINGS_PER_RULE);
    assert!(printed.contains("warning[validate.omitted]: 3 further"), "{printed}");
}

#[test]
fn strict_makes_a_warning_an_error() {
    let scratch = scratch!();
    scratch.write("a.ll", FILL.replace("nounwind readnone", "nounwind"));
    scratch.run("validate a.ll").succeeds();
    scratch.run("validate --strict a.ll").refuses("risk.attributes");
}

#[test]
fn debug_info_gives_the_source_line() {
    let listing = include_str!("../files/validate/source.ll");
    let container = dixel::assemble(listing.as_bytes(), &dixel::AssembleOptions::default()).unwrap();
    for input in [listing.as_bytes(), &container] {
        let source = dixel::validate(input).unwrap().findings.remove(0).source.unwrap();
        assert_eq!(source.to_string(), "ratio.hlsl:4:17");
    }
}

#[test]
fn a_rule_is_explained_in_any_case_of_letters() {
    assert!(scratch!().run("explain INSTR.NOUDIVBYZERO").succeeds().starts_with("Instr.NoUDivByZero\n\nFold"));
}
