//! Checks the function templates of the main file that nothing uses, as far as their parameters do not matter.
//!
//! Each parameter is bound to something of which nothing is known: a value to a variable, and a type to a name that is
//! already an error. Reading ends at the first error, which counts only if it has another cause than those.

use super::{Context, Parser};
use crate::diagnostic::Result;
use crate::hlsl::TokenKind;
use crate::hlsl::check::{Entity, ScopeKind, Site, TemplateId, TemplateKind};

impl Parser<'_> {
    pub(super) fn try_unused_templates(&mut self) {
        if self.reports.has_errors() {
            return;
        }
        let unused = self.check.templates.iter().filter(|(_, template)| {
            template.kind == TemplateKind::Function
                && template.is_defined
                && template.instances.is_empty()
                && matches!(self.check.scopes[template.scope].kind, ScopeKind::Namespace(_))
                && self.map.is_in_main_file(template.name.at)
        });
        for template in unused.map(|(id, _)| id).collect::<Vec<_>>() {
            let wanted = self.check.wanted.len();
            let reports = std::mem::take(&mut self.reports);
            let outcome = self.try_template(template);
            let has_recovered = std::mem::replace(&mut self.reports, reports).has_errors();
            self.check.wanted.truncate(wanted);
            self.check.warnings.clear();
            let is_dependent = std::mem::take(&mut self.check.is_follow_up);
            // A name or an overload may be declared later, and still be found once the template is used.
            let is_certain = |code| matches!(code, "hlsl.type" | "hlsl.operand" | "hlsl.swizzle" | "hlsl.count");
            match outcome {
                Err(error) if !is_dependent && !has_recovered && is_certain(error.code()) => self.report(error),
                _ => {}
            }
        }
    }

    /// Reads the statements that the body starts with, up to the first that holds others.
    fn try_template(&mut self, template: TemplateId) -> Result<()> {
        self.check.scopes.current = self.check.scopes.add(ScopeKind::Local, Some(self.check.templates[template].scope));
        self.check.scopes.horizon = u32::MAX;
        self.check.function = None;
        self.context = Context { in_instance: true, ..Context::default() };
        for parameter in self.check.templates[template].parameters.clone() {
            let mut entity = Entity::Broken;
            if let Some(start) = parameter.value_type {
                self.seek(start);
                let ty = self.abstract_type()?;
                let declarator = self.declarator(ty, parameter.name)?;
                entity = Entity::Variable(self.check.variable(&declarator, Site::Parameter)?);
            }
            self.check.scopes.bind(self.check.scopes.current, parameter.name.symbol, entity, Some(parameter.name.at));
        }
        self.seek(self.check.templates[template].start);
        let function = self.templated_function()?;
        let Some(body) = self.check.take_body(function) else { return Ok(()) };
        self.check.function = Some(function);
        self.declare_parameters(function)?;
        self.seek(body.start + 1);
        while self.kind() != TokenKind::OpenBrace && (!self.symbol().is_reserved() || self.at_type()?) {
            self.statement(&mut Default::default())?;
        }
        Ok(())
    }
}
