//! Follows a handle back to its resource.

use hashbrown::HashMap;

use crate::dxil::{Op, OpCall, Program, Resource, ResourceClass, ResourceType};
use crate::llvm::{ConstKind, GlobalId, InstKind, Module, Value};

/// Valid DXIL reaches a resource in a few steps. The bound keeps cycles of phis and long chains cheap.
const MAX_STEPS: usize = 64;

/// What is known of a handle.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Handle {
    /// Its class and position in [`Program::resources`]; `None` for a handle from a heap or of unknown origin.
    pub resource: Option<(ResourceClass, usize)>,
    /// Its annotation, or else its resource's type.
    pub ty: Option<ResourceType>,
    pub is_annotated: bool,
    /// The rules for flags look through one annotation only.
    pub is_annotated_twice: bool,
    /// It is an element of a library's array of resources.
    pub is_indexed_variable: bool,
}

impl Handle {
    /// The type of a UAV, where the rules for flags see one: they don't look into a library's arrays.
    pub(super) fn visible_uav(self) -> Option<ResourceType> {
        self.ty.filter(|ty| ty.class == ResourceClass::Uav && (self.is_annotated || !self.is_indexed_variable))
    }
}

pub(crate) struct Handles<'a> {
    module: &'a Module,
    program: &'a Program,
    /// By the fields of `%dx.types.ResBind`.
    bindings: HashMap<[u32; 4], (ResourceClass, usize)>,
    variables: HashMap<GlobalId, (ResourceClass, usize)>,
}

impl<'a> Handles<'a> {
    pub(crate) fn new(module: &'a Module, program: &'a Program) -> Self {
        let mut bindings = HashMap::new();
        let mut variables = HashMap::new();
        for &class in ResourceClass::ALL {
            for (position, resource) in program.resources[class].iter().enumerate() {
                if program.target.has_model(6) {
                    let binding = [resource.lower_bound, resource.upper_bound(), resource.space, class.code()];
                    bindings.entry(binding).or_insert((class, position));
                }
                if let Some(variable) = resource.variable(module) {
                    variables.entry(variable).or_insert((class, position));
                }
            }
        }
        Self { module, program, bindings, variables }
    }

    /// Of a phi or select, which only a library may apply to handles, it takes the first choice.
    pub(crate) fn resolve(&self, handle: Value) -> Handle {
        self.resolve_call(self.source(handle))
    }

    pub(crate) fn resolve_call(&self, mut source: Option<OpCall<'a>>) -> Handle {
        let mut found = Handle::default();
        for _ in 0..MAX_STEPS {
            let Some(annotation) = source.filter(|call| call.op == Op::AnnotateHandle) else { break };
            let words = annotation.arguments.get(1).and_then(|&words| constant_words(self.module, words));
            found.ty = found.ty.or(words.map(ResourceType::from_words));
            found.is_annotated_twice = std::mem::replace(&mut found.is_annotated, true);
            source = annotation.arguments.first().and_then(|&inner| self.source(inner));
        }
        found.resource = source.and_then(|call| self.created_from(call, &mut found.is_indexed_variable));
        found.ty = found.ty.or_else(|| Some(self.resource(found)?.ty));
        found
    }

    /// The class and the position of the resource whose variable this is, in a library.
    pub(crate) fn of_variable(&self, variable: GlobalId) -> Option<(ResourceClass, usize)> {
        self.variables.get(&variable).copied()
    }

    pub(crate) fn resource(&self, handle: Handle) -> Option<&'a Resource> {
        handle.resource.map(|(class, position)| &self.program.resources[class][position])
    }

    fn source(&self, value: Value) -> Option<OpCall<'a>> {
        OpCall::of_value(self.module, self.first_choice(value))
    }

    fn first_choice(&self, value: Value) -> Value {
        let choose = |&value: &Value| match self.kind(value)? {
            InstKind::Phi(edges) => self.module[edges].first().map(|edge| edge.value),
            InstKind::Select { then, .. } => Some(then),
            _ => None,
        };
        std::iter::successors(Some(value), choose).take(MAX_STEPS).last().unwrap_or(value)
    }

    fn kind(&self, value: Value) -> Option<InstKind> {
        if let Value::Inst(inst) = value { Some(self.module[inst].kind) } else { None }
    }

    fn created_from(&self, call: OpCall, is_indexed: &mut bool) -> Option<(ResourceClass, usize)> {
        let first = *call.arguments.first()?;
        match call.op {
            Op::CreateHandle => {
                let class = ResourceClass::from_code(self.module.constant_int(first)?)?;
                let position = self.module.constant_int(self.first_choice(*call.arguments.get(1)?))?;
                (position < self.program.resources[class].len() as u64).then_some((class, position as usize))
            }
            Op::CreateHandleFromBinding => self.bindings.get(&constant_words::<4>(self.module, first)?).copied(),
            Op::CreateHandleForLib => {
                let InstKind::Load { pointer, .. } = self.kind(first)? else { return None };
                let base =
                    std::iter::successors(Some(pointer), |&at| pointer_base(self.module, at)).take(MAX_STEPS).last()?;
                *is_indexed = base != pointer;
                let Value::Const(address) = base else { return None };
                let ConstKind::Global(variable) = self.module[address].kind else { return None };
                self.variables.get(&variable).copied()
            }
            _ => None,
        }
    }
}

/// The pointer that a `getelementptr` starts from.
pub(super) fn pointer_base(module: &Module, pointer: Value) -> Option<Value> {
    match pointer {
        Value::Const(constant) => {
            let ConstKind::Gep { operands, .. } = module[constant].kind else { return None };
            module[operands].first().map(|&base| base.into())
        }
        Value::Inst(inst) => {
            let InstKind::Gep { base, .. } = module[inst].kind else { return None };
            Some(base)
        }
        _ => None,
    }
}

/// The fields of a constant struct of `N` integers, such as an annotation or a binding.
pub(crate) fn constant_words<const N: usize>(module: &Module, value: Value) -> Option<[u32; N]> {
    let Value::Const(constant) = value else { return None };
    let mut words = [0; N];
    match module[constant].kind {
        ConstKind::Zero => {}
        ConstKind::Aggregate(fields) if fields.len() == N => {
            for (word, &field) in words.iter_mut().zip(&module[fields]) {
                *word = module.constant_int(field.into())? as u32;
            }
        }
        _ => return None,
    }
    Some(words)
}
