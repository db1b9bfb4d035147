//! `dixel validate`: checks containers and listings.

use std::path::{Path, PathBuf};

use dixel::{Finding, Report};
use serde_json::{Value, json};

use crate::support::json::for_terminal;
use crate::support::table::Usage;
use crate::support::{InFile, Message, Reporter, Result, files, validation};

const EXAMPLES: &str = "\
Examples:
  dixel validate shader.dxil
  dixel validate --strict shaders/*.dxil
  dixel validate --json shader.ll
  dixel validate --link vertex.dxil pixel.dxil
  dixel explain Instr.NoIDivByZero";

/// Check containers or listings against the rules of Microsoft's validator
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The containers or listings, or `-` for standard input
    #[arg(required = true, value_name = "FILE")]
    inputs: Vec<PathBuf>,

    /// Also check that each shader's outputs fit the inputs of the one after it
    #[arg(long)]
    link: bool,

    /// Treat warnings as errors
    #[arg(long)]
    strict: bool,

    /// Print one line of JSON for each file on standard output, with its findings
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { inputs, link, strict, json }: Arguments, reporter: &Reporter) -> Result<()> {
    if link && inputs.len() < 2 {
        return Err(Usage { cause: "`--link` needs two shaders or more, in the pipeline's order".into() }.into());
    }
    let mut earlier_stage: Option<Vec<u8>> = None;
    for input in &inputs {
        // A shader that is invalid alone is linked to nothing, neither before nor after it.
        let earlier = earlier_stage.take();
        let mut report = files::read(input).and_then(|shader| {
            let mut report = dixel::validate(&shader).in_file(input)?;
            if link && report.is_valid() {
                if let Some(earlier) = earlier {
                    add_link_findings(&mut report, &earlier, &shader).in_file(input)?;
                }
                earlier_stage = Some(shader);
            }
            Ok(report)
        });
        if strict && let Ok(report) = &mut report {
            report.findings.iter_mut().for_each(|finding| finding.severity = dixel::Severity::Error);
        }
        if !report.as_ref().is_ok_and(Report::is_valid) {
            reporter.fail();
        }
        match report {
            _ if json => files::print(for_terminal(&format!("{}\n", file_as_json(input, &report))))?,
            Ok(report) => validation::messages(report, input).for_each(|message| reporter.report(&message)),
            Err(error) => reporter.report(&error),
        }
    }
    Ok(())
}

fn add_link_findings(report: &mut Report, earlier: &[u8], later: &[u8]) -> Result<()> {
    let linked = dixel::validate_link(earlier, later)?;
    report.findings.splice(..0, linked.findings);
    report.omitted += linked.omitted;
    Ok(())
}

fn file_as_json(input: &Path, report: &Result<Report>) -> Value {
    let findings = match report {
        Ok(report) => report.findings.iter().map(finding_as_json).collect(),
        Err(error) => vec![as_json(error, None)],
    };
    let omitted = report.as_ref().map_or(0, |report| report.omitted);
    let is_valid = report.as_ref().is_ok_and(Report::is_valid);
    json!({ "file": files::input_name(input), "valid": is_valid, "findings": findings, "omitted": omitted })
}

fn finding_as_json(finding: &Finding) -> Value {
    as_json(&validation::message(finding.clone()), Some(finding))
}

fn as_json(message: &Message, finding: Option<&Finding>) -> Value {
    let source = finding.and_then(|finding| finding.source.as_ref());
    json!({
        "severity": message.severity,
        "code": message.code,
        "message": message.message,
        "help": message.help,
        "notes": message.notes,
        "location": message.location,
        "function": finding.and_then(|finding| finding.function.as_ref()),
        "instruction": finding.and_then(|finding| finding.instruction.as_ref()),
        "source": source.map(|source| json!({ "file": source.file, "line": source.line, "column": source.column })),
    })
}
