//! The meaning of HLSL: names, types, conversions and overloads.
//!
//! The parser calls the [`Checker`] for each construct as it reads it, and gets the typed node or an error back. There is
//! no untyped tree in between: C's grammar needs to know the names of types anyway, and a second tree would cost as much
//! as the first.

mod access;
mod call;
mod construct;
mod convert;
mod flow;
mod fold;
mod function;
mod intrinsic;
mod method;
mod names;
mod node;
mod operator;
mod ray;
mod record;
mod scope;
mod stage;
mod template;
mod types;
mod variable;

pub(super) use call::Candidate;
pub(super) use function::{Body, Signature};
pub(super) use names::suggestion;
pub(super) use record::Inheritance;
pub(super) use scope::{BindingId, Entity, ScopeId, ScopeKind};
pub(super) use template::{Pattern, Template, TemplateId, TemplateKind, TemplateParameter};
pub(super) use types::Qualified;
pub(super) use variable::{Declarator, Site};

use super::tree::*;
use super::{HlslVersion, Position, Symbol, Symbols};
use crate::arena::{Arena, Pool};
use crate::diagnostic::{Diagnostic, Limits};
use crate::options::Options;
use crate::target::{Profile, ShaderModel};

/// What the options say of the language.
pub(super) struct Settings {
    pub version: HlslVersion,
    pub has_16_bit_types: bool,
    pub has_long_vectors: bool,
    pub has_payload_qualifiers: bool,
    /// A library has no start at which to make the copies that are written.
    pub has_writable_uniforms: bool,
    pub precise_semantics: Vec<String>,
    pub has_dx_namespace: bool,
    /// That of a matrix for which nothing else says one.
    pub matrix_order: Modifiers,
    pub limits: Limits,
}

impl From<&Options> for Settings {
    fn from(options: &Options) -> Self {
        Self {
            version: options.hlsl.version,
            has_16_bit_types: options.hlsl.enable_16bit_types,
            has_long_vectors: matches!(options.profile, Some(Profile::Shader(_, model)) if model >= ShaderModel::new(6, 9)),
            has_dx_namespace: super::library_model(options).is_some_and(|model| model >= ShaderModel::new(6, 9)),
            has_payload_qualifiers: super::has_payload_qualifiers(options),
            has_writable_uniforms: options.hlsl.direct3d_9 && super::library_model(options).is_none(),
            precise_semantics: options.hlsl.precise_outputs.clone(),
            matrix_order: options.hlsl.matrix_order.into(),
            limits: options.limits,
        }
    }
}

/// A warning, under the name by which DXC's flags and pragmas know it.
pub(super) struct Warning {
    pub name: &'static str,
    pub diagnostic: Diagnostic,
}

pub(super) struct Checker<'a> {
    pub tree: Tree,
    pub symbols: &'a mut Symbols,
    pub settings: Settings,
    pub scopes: scope::Scopes,
    /// The names that have been looked for among the built-in ones.
    looked_up: hashbrown::HashSet<Symbol>,
    pub templates: Arena<TemplateId, Template>,
    records: Arena<StructId, record::Record>,
    enum_scopes: Arena<EnumId, ScopeId>,
    /// That of the static methods of `dx::HitObject`, once `dx` has been named.
    hit_object_scope: Option<ScopeId>,
    /// Where each function's body stands, until it is read.
    bodies: Arena<FunctionId, Option<Body>>,
    /// Functions whose bodies are still to be checked. One may be listed twice.
    pub wanted: Vec<FunctionId>,
    /// The function whose body is being read.
    pub function: Option<FunctionId>,
    /// The variables that the heads of `for` loops have declared.
    counters: Vec<VariableId>,
    /// The selectors of its switches over enumerations, which need no `default` to cover every case.
    enumerated: Vec<ExprId>,
    /// Whether a constant condition rules out the code being read, so that its indices may be out of bounds.
    pub is_unreachable: bool,
    /// Whether the last error only follows from an earlier one, and is not worth showing.
    pub is_follow_up: bool,
    pub warnings: Vec<Warning>,
}

impl<'a> Checker<'a> {
    /// Makes room for a source of about this many tokens.
    pub(super) fn new(symbols: &'a mut Symbols, settings: Settings, tokens: usize) -> Self {
        let room = |tokens_for_each: usize| (tokens / tokens_for_each + 8).min(1 << 12);
        let mut tree = Tree {
            expressions: Arena::with_capacity(room(1)),
            statements: Arena::with_capacity(room(8)),
            variables: Arena::with_capacity(room(16)),
            expression_lists: Pool::with_capacity(room(8)),
            statement_lists: Pool::with_capacity(room(8)),
            ..Tree::default()
        };
        tree.types.has_16_bit_types = settings.has_16_bit_types;
        Self {
            tree,
            symbols,
            settings,
            scopes: scope::Scopes::new(),
            looked_up: hashbrown::HashSet::with_capacity(28),
            templates: Arena::default(),
            records: Arena::default(),
            enum_scopes: Arena::default(),
            hit_object_scope: None,
            bodies: Arena::default(),
            wanted: Vec::new(),
            function: None,
            counters: Vec::new(),
            enumerated: Vec::new(),
            is_unreachable: false,
            is_follow_up: false,
            warnings: Vec::new(),
        }
    }

    pub(super) fn warn(&mut self, name: &'static str, diagnostic: Diagnostic) {
        self.warnings.push(Warning { name, diagnostic });
    }

    pub(super) fn text(&self, symbol: Symbol) -> String {
        self.symbols.text(symbol).to_owned()
    }

    pub(super) fn type_name(&self, ty: TypeId) -> String {
        self.tree.types.name(ty, self.symbols)
    }

    #[inline]
    pub(super) fn type_of(&self, expr: ExprId) -> TypeId {
        self.tree[expr].ty
    }

    #[inline]
    pub(super) fn push(&mut self, kind: ExprKind, ty: TypeId, at: Position) -> ExprId {
        let tree = &self.tree;
        let is_constant = match kind {
            ExprKind::Constant(_) => true,
            ExprKind::Variable(id) => {
                let variable = &tree[id];
                variable.modifiers.contains(Modifiers::CONST)
                    && variable.storage != Storage::Parameter
                    && variable.initialiser.is_some_and(|value| tree[value].is_constant)
            }
            ExprKind::Convert(only) | ExprKind::Unary(_, only) => tree[only].is_constant,
            ExprKind::Member { base, .. } | ExprKind::Swizzle { base, .. } => tree[base].is_constant,
            ExprKind::Binary(_, left, right) => tree[left].is_constant && tree[right].is_constant,
            ExprKind::Construct(items) => tree[items].iter().all(|&item| tree[item].is_constant),
            _ => false,
        };
        self.tree.expressions.push(Expr { kind, ty, at, is_constant })
    }

    #[inline]
    pub(super) fn constant(&mut self, value: Constant, ty: TypeId, at: Position) -> ExprId {
        self.push(ExprKind::Constant(value), ty, at)
    }

    #[inline]
    pub(super) fn statement(&mut self, statement: Stmt) -> StmtId {
        self.tree.statements.push(statement)
    }
}
