//! Collects findings cheaply while the rules run, and gives them their places at the end.

use std::cell::OnceCell;

use hashbrown::HashMap;

use super::context::Site;
use super::report::{Finding, Report, Severity, SourceLine};
use crate::diagnostic::table::Overlooked;
use crate::diagnostic::{Diagnostic, Place, Span};
use crate::dxil::{Entry, Fault, Resource, Rule};
use crate::llvm::print::Printer;
use crate::llvm::{Field, FunctionId, GlobalId, InstId, InstKind, Module, excerpt};

/// What a finding is about.
#[derive(Clone)]
pub(super) enum At {
    /// The module or the container as a whole.
    Whole,
    Function(FunctionId),
    Global(GlobalId),
    Inst(Site),
    /// Something in the metadata, as a phrase, and the function that it belongs to.
    Declared(String, Option<FunctionId>),
}

impl From<FunctionId> for At {
    fn from(function: FunctionId) -> Self {
        Self::Function(function)
    }
}

impl From<GlobalId> for At {
    fn from(global: GlobalId) -> Self {
        Self::Global(global)
    }
}

impl From<Site> for At {
    fn from(site: Site) -> Self {
        Self::Inst(site)
    }
}

impl From<&Entry> for At {
    fn from(entry: &Entry) -> Self {
        let named = || Self::Declared(format!("the entry point `{}`", excerpt(entry.name.as_bytes())), None);
        entry.function.map_or_else(named, Self::Function)
    }
}

impl From<&Resource> for At {
    fn from(resource: &Resource) -> Self {
        Self::Declared(describe(resource), None)
    }
}

/// Compilers often strip a resource's name, so this gives its register too.
pub(super) fn describe(resource: &Resource) -> String {
    let class = resource.ty.class;
    let name = &resource.name;
    let name = if name.is_empty() { resource.id.to_string() } else { format!("`{}`", excerpt(name.as_bytes())) };
    format!("the {class} {name} ({}{}, space{})", class.letter(), resource.lower_bound, resource.space)
}

#[derive(Default)]
pub(super) struct Findings {
    found: Vec<(Severity, Diagnostic, At)>,
    counts: HashMap<&'static str, usize>,
    omitted: usize,
}

impl Findings {
    /// An error: a row of `validate::table`.
    #[cold]
    pub(super) fn add(&mut self, row: impl Into<Diagnostic>, at: impl Into<At>) {
        self.push(Severity::Error, row.into(), at.into());
    }

    /// An error that a lower layer has put into words. It keeps them, and takes the rule's name.
    pub(super) fn add_as(&mut self, rule: Rule, cause: Diagnostic, at: impl Into<At>) {
        self.add(cause.with_code(rule.name()), at);
    }

    pub(super) fn add_fault(&mut self, fault: Fault) {
        match fault.rule {
            Some(rule) => self.add_as(rule, fault.diagnostic, At::Whole),
            None => self.warn(fault.diagnostic, At::Whole),
        }
    }

    /// A warning: a row of the diagnostics' table.
    #[cold]
    pub(super) fn warn(&mut self, row: impl Into<Diagnostic>, at: impl Into<At>) {
        self.push(Severity::Warning, row.into(), at.into());
    }

    /// A rule is broken in a way that Microsoft's validator does not notice.
    #[cold]
    pub(super) fn overlooked(&mut self, row: impl Into<Diagnostic>, at: impl Into<At>) {
        let broken: Diagnostic = row.into();
        self.warn(Overlooked { message: broken.message().to_owned(), right: broken.help_with_flags().to_owned() }, at);
    }

    fn push(&mut self, severity: Severity, diagnostic: Diagnostic, at: At) {
        let count = self.counts.entry(diagnostic.code()).or_default();
        *count += 1;
        if *count > Report::FINDINGS_PER_RULE {
            self.omitted += 1;
        } else {
            self.found.push((severity, diagnostic, at));
        }
    }

    pub(super) fn has_errors(&self) -> bool {
        self.error_count() > 0
    }

    pub(super) fn error_count(&self) -> usize {
        self.found.iter().filter(|found| found.0 == Severity::Error).count()
    }

    pub(super) fn into_first_error(self) -> Option<Diagnostic> {
        self.found.into_iter().find(|found| found.0 == Severity::Error).map(|(_, diagnostic, _)| diagnostic)
    }

    pub(super) fn has_code(&self, code: &str) -> bool {
        self.counts.contains_key(code)
    }

    pub(super) fn into_report(mut self, places: &Places) -> Report {
        self.found.sort_by_key(|found| found.0);
        let printer = OnceCell::new();
        let print = |site: Site| printer.get_or_init(|| Printer::new(places.module)).instruction(site.inst);
        let place = |(severity, diagnostic, at)| {
            let instruction = if let At::Inst(site) = at { Some(print(site)) } else { None };
            places.finding(severity, diagnostic, at, instruction)
        };
        Report { findings: self.found.into_iter().map(place).collect(), omitted: self.omitted }
    }
}

/// What gives a finding its place.
pub(super) struct Places<'a> {
    pub module: &'a Module,
    /// The same code with debug info.
    pub debug: Option<&'a Module>,
    /// The listing that `module` was read from.
    pub text: Option<&'a str>,
}

impl Places<'_> {
    fn finding(&self, severity: Severity, mut diagnostic: Diagnostic, at: At, instruction: Option<String>) -> Finding {
        let module = self.module;
        let (function, span, subject) = match &at {
            At::Whole => (None, Span::default(), None),
            At::Function(id) => (Some(*id), module[*id].header.span, None),
            At::Inst(site) => (Some(site.function), module[site.inst].span, None),
            At::Declared(subject, function) => (*function, Span::default(), Some(subject.clone())),
            At::Global(id) => {
                let header = module[*id].header;
                (None, header.span, Some(format!("the variable `@{}`", excerpt(&module[header.name]))))
            }
        };
        let source = if let At::Inst(site) = at { self.source(site) } else { None };
        let function = function.map(|function| &module[module[function].header.name]);
        let notes = [
            subject.map(|subject| format!("in {subject}")),
            instruction.as_ref().map(|instruction| format!("at `{instruction}`")),
            function.map(|name| format!("in the function `{}`", excerpt(name))),
            source.as_ref().map(|source| format!("from {source}")),
        ];
        if span != Span::default() {
            diagnostic = diagnostic.or_at(Place::Text(span));
        }
        let diagnostic = notes.into_iter().flatten().fold(diagnostic.located(self.text), Diagnostic::with_note);
        let function = function.map(|name| String::from_utf8_lossy(name).into_owned());
        let position = if let At::Inst(site) = at { module[site.function].insts.position(site.inst) } else { None };
        Finding { severity, diagnostic, function, instruction, source, position }
    }

    fn source(&self, site: Site) -> Option<SourceLine> {
        let (module, inst) =
            self.debug.and_then(|debug| Some((debug, self.twin(debug, site)?))).unwrap_or((self.module, site.inst));
        let location = module[inst].location?;
        let file = module.debug_ref(location, Field::Scope).and_then(|scope| module.debug_ref(scope, Field::File));
        let file = file.map_or(&[][..], |file| module.debug_string(file, Field::Filename));
        let line = module.debug_int(location, Field::Line);
        let column = module.debug_int(location, Field::Column);
        Some(SourceLine { file: String::from_utf8_lossy(file).into_owned(), line, column })
    }

    /// The instruction at the same position in the debug module, which has calls of `llvm.dbg.*` in between.
    fn twin(&self, debug: &Module, site: Site) -> Option<InstId> {
        let function = &self.module[site.function];
        let twin =
            debug.functions.items().iter().find(|twin| debug[twin.header.name] == self.module[function.header.name])?;
        let is_code = |&inst: &InstId| {
            let InstKind::Call(call) = debug[inst].kind else { return true };
            !debug.as_function(call.callee).is_some_and(|callee| debug.is_debug_function(callee))
        };
        twin.insts.iter().filter(is_code).nth(function.insts.position(site.inst)?)
    }
}
