//! What is known of a module besides its IR: from naga's validator if wgpu hands it over, and else from `wgsl`.

use naga::valid::{self, ModuleInfo};
use naga::{Expression, Function, Handle, LocalVariable, Module, Type, TypeInner};

use crate::wgsl;

#[derive(Clone, Copy)]
pub(crate) enum Info<'a> {
    Validated(&'a ModuleInfo),
    Read(&'a wgsl::Module),
}

#[derive(Clone, Copy)]
pub(super) enum FunctionInfo<'a> {
    Validated(&'a valid::FunctionInfo),
    Read(&'a wgsl::Facts),
}

impl<'a> Info<'a> {
    pub(super) fn function(self, function: Handle<Function>) -> FunctionInfo<'a> {
        match self {
            Self::Validated(info) => FunctionInfo::Validated(&info[function]),
            Self::Read(module) => FunctionInfo::Read(module.function_facts(function)),
        }
    }

    pub(super) fn entry(self, entry: usize) -> FunctionInfo<'a> {
        match self {
            Self::Validated(info) => FunctionInfo::Validated(info.get_entry_point(entry)),
            Self::Read(module) => FunctionInfo::Read(module.entry_facts(entry)),
        }
    }

    /// What only the text says of an entry point.
    pub(super) fn written(self, entry: usize) -> Option<&'a wgsl::Entry> {
        if let Self::Read(module) = self { Some(&module.entries[entry]) } else { None }
    }

    /// By variable, whether any of the entry points uses it.
    pub(super) fn variables_used(self, module: &Module, entries: std::ops::Range<usize>) -> Vec<bool> {
        match self {
            Self::Validated(info) => {
                let is_used = |handle: Handle<naga::GlobalVariable>| {
                    entries.clone().any(|entry| !info.get_entry_point(entry)[handle].is_empty())
                };
                module.global_variables.iter().map(|(handle, _)| is_used(handle)).collect()
            }
            Self::Read(module) => module.variables_used(entries),
        }
    }

    /// The functions, each after all that it calls.
    pub(super) fn callees_first(self, module: &Module) -> Vec<Handle<Function>> {
        match self {
            Self::Validated(_) => module.functions.iter().map(|(handle, _)| handle).collect(),
            Self::Read(module) => module.callees_first.clone(),
        }
    }
}

impl<'a> FunctionInfo<'a> {
    #[inline]
    pub(super) fn type_of(self, module: &'a Module, expression: Handle<Expression>) -> &'a TypeInner {
        match self {
            Self::Validated(info) => info[expression].ty.inner_with(&module.types),
            Self::Read(facts) => &module.types[facts.types[expression.index()]].inner,
        }
    }

    /// To naga's validator, numbers and pointers need not have a type of the module.
    #[inline]
    pub(super) fn handle_of(self, expression: Handle<Expression>) -> Option<Handle<Type>> {
        match self {
            Self::Validated(info) => info[expression].ty.handle(),
            Self::Read(facts) => Some(facts.types[expression.index()]),
        }
    }

    /// Whether a variable is known to be stored to before any load.
    pub(super) fn is_assigned(self, variable: Handle<LocalVariable>) -> bool {
        matches!(self, Self::Read(facts) if facts.is_assigned[variable.index()])
    }
}
