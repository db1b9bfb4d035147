//! Checks what a module's types and control flow must satisfy, so that later layers can trust it.
//!
//! It is more lenient than LLVM where Clang's output needs that: any type may pass through a phi or a select, and
//! convergence tokens may stand anywhere. Time is linear, but for sorting the edges of each phi and switch.

mod constant;
mod flow;
mod instruction;
mod operands;
mod types;

use self::types::Class;
use super::{Module, TypeId};
use crate::arena::Arena;
use crate::diagnostic::table::{BadPart, WrongType};
use crate::diagnostic::{Diagnostic, Result, Span};

pub(crate) fn verify(module: &Module) -> Result<()> {
    let checker = Checker { module, classes: types::classify(module)? };
    checker.constants()?;
    checker.globals()?;
    let mut flow = flow::Flow::default();
    for function in module.functions.items().iter().filter(|function| !function.is_declaration()) {
        let in_function = |error: Diagnostic| match function.header.span == Span::default() {
            true => {
                error.with_note(format_args!("in the function `{}`", super::excerpt(&module[function.header.name])))
            }
            false => error,
        };
        checker.instructions(function).and_then(|()| flow.check(module, function)).map_err(in_function)?;
    }
    Ok(())
}

struct Checker<'a> {
    module: &'a Module,
    classes: Arena<TypeId, Class>,
}

/// Gives an error the place of an item, if the item came from text.
fn placed(error: impl Into<Diagnostic>, span: Span) -> Diagnostic {
    if span == Span::default() { error.into() } else { error.into().or_at(span) }
}

impl Checker<'_> {
    #[inline]
    fn is(&self, ty: TypeId, class: Class) -> bool {
        self.classes[ty].intersects(class)
    }

    /// Demands that `what` has a type of one of the classes.
    #[inline]
    fn require(&self, what: &'static str, found: TypeId, class: Class, wanted: &'static str) -> Result<()> {
        if self.is(found, class) { Ok(()) } else { Err(self.wrong(what, found, wanted)) }
    }

    #[inline]
    fn same(&self, what: &'static str, found: TypeId, wanted: TypeId) -> Result<()> {
        if found == wanted { Ok(()) } else { Err(self.differs(what, found, wanted)) }
    }

    #[inline]
    fn sized(&self, ty: TypeId, role: &'static str) -> Result<()> {
        if self.is(ty, Class::SIZED) { Ok(()) } else { Err(BadPart { found: self.module.type_name(ty), role }.into()) }
    }

    #[cold]
    fn differs(&self, what: &'static str, found: TypeId, wanted: TypeId) -> Diagnostic {
        self.wrong(what, found, &format!("`{}`", self.module.type_name(wanted)))
    }

    #[cold]
    fn wrong(&self, what: &'static str, found: TypeId, wanted: &str) -> Diagnostic {
        WrongType { what, found: self.module.type_name(found), wanted: wanted.into() }.into()
    }
}
