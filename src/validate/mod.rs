//! Checks DXIL against the rules of Microsoft's validator 1.8, under their names, and warns of what that one lets through.
//!
//! Each file holds one family of rules, and `table` holds their words. A rule reports and goes on. It may assume what
//! `llvm::verify` checks, and nothing else of its input. Time is linear in the module's size, but for sorting.

mod attachments;
mod buffer_layout;
mod calls;
mod container;
mod context;
mod declarations;
mod dialect;
mod features;
mod findings;
mod flow;
mod handles;
mod instructions;
mod link;
mod metadata;
mod operations;
mod report;
mod resource_access;
mod resources;
mod signature_access;
mod signatures;
mod stages;
mod table;
mod types;

pub use link::validate_link;
pub(crate) use link::{component_name, follows, has_default, property_faults};
pub use report::{Finding, Report, Severity, SourceLine};
pub(crate) use stages::stage_properties;

use self::attachments::Attachments;
use self::context::{Context, Site};
use self::declarations::Uses;
use self::findings::{At, Findings, Places};
use self::operations::Operations;
use self::resource_access::ResourceAccesses;
use self::signature_access::SignatureAccesses;
use self::types::TypeRules;
use crate::container::{Container, PartCode, ProgramPart, is_container};
use crate::diagnostic::{Diagnostic, Limits, Result};
use crate::dxil::{Analysis, Program, ResourceClass, Rule};
use crate::llvm::{self, DataLayout, Dialect, InstKind, Module, bitcode};

/// Checks a container, a listing or bare bitcode as Microsoft's validator does. The digest may be missing, but not wrong.
///
/// A broken rule is a finding in the report. Only an input that cannot be taken apart at all is an error.
///
/// ```
/// # let listing = include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/listings/fill.ll"));
/// assert!(dixel::validate(listing.as_bytes())?.is_valid());
///
/// let report = dixel::validate(listing.replace("llvm.ident", "dx.notes").as_bytes())?;
/// assert_eq!(report.findings[0].diagnostic.code(), "Meta.Known");
/// # Ok::<(), dixel::Diagnostic>(())
/// ```
pub fn validate(input: &[u8]) -> Result<Report, Diagnostic> {
    let limits = Limits::default();
    limits.check_input_bytes(input.len() as u64)?;
    if is_container(input) {
        let examined =
            Container::read(input).and_then(|container| examine_container(&container, &limits, Purpose::Report));
        return examined.map(|examined| examined.report).map_err(|error| error.located(None));
    }
    let (module, text) = llvm::read(input, &limits)?;
    Ok(examine_module(module, text.as_deref()).report)
}

/// A report, with what was read for it.
pub(crate) struct Examined {
    /// Empty if there is none that can be read.
    pub module: Module,
    /// `None` if the module is too broken to have one.
    pub program: Option<Program>,
    pub report: Report,
}

pub(crate) fn examine_module(module: Module, text: Option<&str>) -> Examined {
    let mut findings = Findings::default();
    let program = check_module(&module, true, &mut findings).map(|(program, _)| program);
    if let Some(program) = &program {
        container::check_embedded_root_signature(&module, program, &mut findings);
    }
    let report = findings.into_report(&Places { module: &module, debug: None, text });
    Examined { module, program, report }
}

/// What a container is examined for.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    Report,
    /// To be compiled again. Its hash may be stale, which takes long to find out.
    Input,
}

pub(crate) fn examine_container(container: &Container, limits: &Limits, purpose: Purpose) -> Result<Examined> {
    let mut findings = Findings::default();
    container::check_frame(container, &mut findings);
    if let Some(part) = container::lone_root_signature(container) {
        container::check_lone_root_signature(part, &mut findings);
        let module = Module::default();
        let report = findings.into_report(&Places { module: &module, debug: None, text: None });
        return Ok(Examined { module, program: None, report });
    }
    let mut read = |part| -> Result<Option<Module>> {
        let part = ProgramPart::read(part)?;
        let report = |error| findings.add_as(Rule::BitcodeValid, part.relocate(error), At::Whole);
        Ok(bitcode::read(part.bitcode, limits).map_err(report).ok())
    };
    let module = read(container.required(PartCode::DXIL)?)?;
    let debug = container.part(PartCode::ILDB).map(read).transpose()?.flatten();
    let earlier_errors = findings.error_count();
    let checked = module.as_ref().and_then(|module| check_module(module, false, &mut findings));
    let module = module.unwrap_or_default();
    if let Some((program, analysis)) = checked.as_ref().filter(|_| findings.error_count() == earlier_errors) {
        container::check_parts(container, &module, program, analysis, &mut findings);
        if purpose == Purpose::Report {
            container::warn_of_unread_parts(container, program.target, &mut findings);
        }
    }
    let program = checked.map(|(program, _)| program);
    let report = findings.into_report(&Places { module: &module, debug: debug.as_ref(), text: None });
    Ok(Examined { module, program, report })
}

/// The first rule that a module breaks which `emit` has made. Such a module is well formed, and its parts follow from it.
pub(crate) fn first_error(module: &Module, program: &Program, analysis: &Analysis) -> Result<Option<Finding>> {
    let mut findings = Findings::default();
    let cx = Context::new(module, program, DataLayout::new(module)?, false);
    check_program(&cx, analysis, &mut findings);
    let report = findings.has_errors().then(|| findings.into_report(&Places { module, debug: None, text: None }));
    Ok(report.and_then(|report| report.findings.into_iter().next()))
}

/// Returns the program, unless the module is too broken to have one.
fn check_module(module: &Module, is_listing: bool, findings: &mut Findings) -> Option<(Program, Analysis)> {
    if module.dialect != Dialect::Dxil {
        findings.add(table::BitcodeValid {}, At::Whole);
        return None;
    }
    // A layout that cannot be read is foreign, which `metadata` warns of.
    let layout = llvm::verify(module).and_then(|()| DataLayout::or_default(module));
    let layout = layout.map_err(|error| findings.add_as(Rule::BitcodeValid, error, At::Whole)).ok()?;
    let (program, faults) = match Program::read_with_faults(module) {
        Ok((program, faults)) => (Some(program), faults),
        Err(fault) => (None, vec![fault]),
    };
    faults.into_iter().for_each(|fault| findings.add_fault(fault));
    metadata::check_wave_size_tags(module, program.as_ref().map(|program| program.target), findings);
    let mut program = program?;
    let analysis = Analysis::new(module, &program);
    check_program(&Context::new(module, &program, layout, is_listing), &analysis, findings);
    // The parts must show each 64-bit atomic, even one that the metadata is silent about.
    for &position in &analysis.atomic64_uavs {
        program.resources[ResourceClass::Uav][position].has_atomic64_use = true;
    }
    Some((program, analysis))
}

fn check_program(cx: &Context, analysis: &Analysis, findings: &mut Findings) {
    let uses = Uses::new(cx);
    let mut types = TypeRules::new(cx);
    dialect::check(cx, findings);
    metadata::check(cx, findings);
    resources::check(cx, findings);
    buffer_layout::check(cx, findings);
    declarations::check(cx, &uses, &mut types, findings);
    if cx.is_library() {
        handles::check_variables(cx, findings);
    }
    calls::check_recursion(cx, &uses, findings);
    let accesses = check_code(cx, &mut types, findings);
    for (entry, used) in cx.program.entries.iter().zip(&accesses.used) {
        stages::check(cx, entry, findings);
        signatures::check(cx, entry, used.view_id, findings);
        signature_access::check_written(cx, entry, used, findings);
    }
    features::check(cx, analysis, findings);
    if !findings.has_errors() {
        signatures::check_view_id_state(cx, findings);
    }
}

/// One pass over the instructions.
fn check_code(cx: &Context, types: &mut TypeRules, findings: &mut Findings) -> SignatureAccesses {
    let mut attachments = Attachments::default();
    let mut operations = Operations::new(cx);
    let mut resources = ResourceAccesses::default();
    let mut signatures = SignatureAccesses::new(cx);
    let mut attributes = dialect::Checked::new();
    let mut calls = Vec::with_capacity(cx.module.insts.len() / 2);
    for function in cx.bodies() {
        calls.clear();
        for block in cx.module[function].blocks.iter() {
            for inst in cx.module[block].insts.iter() {
                if cx.is_listing && cx.callee(inst).is_some_and(|callee| cx.is_debug_info(callee)) {
                    continue;
                }
                let site = Site { function, block, inst };
                let inst = &cx.module[inst];
                dialect::check_instruction(cx, site, inst, &mut attributes, findings);
                if !inst.attachments.is_empty() {
                    attachments.check(cx, site, findings);
                }
                instructions::check(cx, site, inst, types, findings);
                let InstKind::Call(call) = &inst.kind else { continue };
                let Some(call) = operations.recognise(cx, site, *call, findings) else { continue };
                operations::check(&call, findings);
                if handles::check(&call, findings) {
                    resources.check(&call, findings);
                }
                signatures.check(&call, findings);
                calls.push(call);
            }
        }
        flow::check_function(cx, function, &calls, findings);
    }
    signatures
}
