//! `dixel ops`: the table of DXIL's operations.

use dixel::{OperationSummary, Profile};

use crate::support::table::UnknownOperation;
use crate::support::{Columns, Reporter, Result, files};

const EXAMPLES: &str = "\
Examples:
  dixel ops -T cs_6_0
  dixel ops QuadVote -T ps_6_5
  dixel ops dx.op.unary";

/// List DXIL's operations, or describe one
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// An operation's name, its opcode, or the function that it calls
    name: Option<String>,

    /// Show what this stage and shader model can use, such as cs_6_0
    #[arg(short = 'T', long)]
    profile: Option<String>,
}

pub fn run(arguments: Arguments, _: &Reporter) -> Result<()> {
    let profile = arguments.profile.map(|text| text.parse::<Profile>()).transpose()?;
    let operations = OperationSummary::all(profile);
    let Some(name) = arguments.name else {
        return files::print(list(operations.filter(|operation| operation.is_available)));
    };
    let named = operations.filter(|operation| is_named(operation, &name));
    let descriptions: Vec<_> = named.map(|operation| describe(&operation, profile).to_string()).collect();
    if descriptions.is_empty() { Err(UnknownOperation { name }.into()) } else { files::print(descriptions.join("\n")) }
}

fn is_named(operation: &OperationSummary, name: &str) -> bool {
    let function = name.trim_start_matches('@').trim_start_matches("dx.op.");
    operation.name.eq_ignore_ascii_case(name)
        || name.parse() == Ok(operation.code)
        || function.split('.').next() == Some(operation.class)
}

fn list(operations: impl Iterator<Item = OperationSummary>) -> Columns {
    let mut table = Columns::default();
    table.row([&"Opcode", &"Name", &"Model", &"Expanded from", &"Overloads", &"Stages"]);
    for operation in operations {
        let expanded = operation.expanded_from.map(|model| model.to_string()).unwrap_or_default();
        let since = operation.since;
        let overloads = operation.overloads.join(" ");
        table.row([&operation.code, &operation.name, &since, &expanded, &overloads, &stages(&operation)]);
    }
    table
}

fn describe(operation: &OperationSummary, profile: Option<Profile>) -> Columns {
    let yes_or_no = |holds| if holds { "yes" } else { "no" };
    let mut table = Columns::default();
    table.row([&"Operation", &operation.name]).row([&"Declaration", &operation.declaration]);
    if !operation.overloads.is_empty() {
        table.row([&"Overloads", &operation.overloads.join(" ")]);
    }
    table.row([&"Stages", &stages(operation)]).row([&"Model", &operation.since]);
    if let Some(model) = operation.expanded_from {
        table.row([&"Expanded from", &model]);
    }
    table.row([&"Convergent", &yes_or_no(operation.is_convergent)]);
    if let Some(profile) = profile {
        table.row([&format_args!("In {profile}"), &yes_or_no(operation.is_available)]);
    }
    table
}

fn stages(operation: &OperationSummary) -> String {
    match operation.stages.as_deref() {
        None => "all".to_owned(),
        Some([]) => "none".to_owned(),
        Some(stages) => stages.join(" "),
    }
}
