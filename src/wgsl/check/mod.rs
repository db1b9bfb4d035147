//! Parses, checks and lowers the declarations. The files here are functions of one [`Context`].

mod access;
mod attribute;
mod body;
mod call;
mod construct;
mod declaration;
mod directive;
mod entry;
mod expression;
mod flow;
mod function;
mod global;
mod interface;
mod known;
mod memory;
mod names;
mod operator;
mod port;
mod reach;
mod statement;
mod type_name;
mod value;

use naga::{AddressSpace, Expression, GlobalVariable, Handle};

use self::body::Body;
use self::function::Signature;
use self::global::GivenValues;
use self::known::{Constants, Phase};
use self::names::{Meaning, Names};
use self::value::Value;
use super::builtin::{Extensions, Stages};
use super::module::{Module, Restriction, Usage};
use super::outline::{self, Declaration, Use};
use super::text::{Cursor, Kind, tokenize};
use super::types::{TypeId, Types};
use crate::diagnostic::table::{NotInDirect3D, Raise};
use crate::diagnostic::{Limits, Result, Span};

type Expr = Handle<Expression>;

/// What a declaration at module scope stands for.
#[derive(Clone, Copy)]
enum Global {
    /// It has not been checked yet. Only a function can be named in this state.
    Unchecked,
    /// A constant or an override.
    Value(Value),
    Type(TypeId),
    Variable {
        handle: Handle<GlobalVariable>,
        ty: TypeId,
        space: AddressSpace,
        /// The last function that named it, and its expression there.
        last: Option<(u32, Expr)>,
    },
    /// By the position of its signature.
    Function(u32),
}

struct Context<'t> {
    tokens: Cursor<'t>,
    names: Names,
    types: Types<'t>,
    constants: Constants,
    extensions: Extensions,
    limits: Limits,
    module: Module,
    declarations: Vec<Declaration>,
    globals: Vec<Global>,
    /// For each declaration, the last one that has used it.
    last_users: Vec<Option<u32>>,
    signatures: Vec<Signature>,
    /// The declaration that is being checked.
    current: u32,
    /// Outside functions it takes the code of expressions that turn out not to be constant, and is never used.
    body: Body,
    /// How many brackets are open.
    depth: u32,
    /// Expressions of this phase or a later one are checked, but their evaluation cannot fail: a short circuit skips them.
    skipped: Option<Phase>,
    /// Scalars that were made or copied beyond those that the text spells out.
    work: u64,
}

/// Checks a module, with these values for its overrides, each by its name or id.
pub(crate) fn read(text: &str, overrides: &[(String, f64)], limits: Limits) -> Result<Module> {
    let (mut tokens, words) = tokenize(text)?;
    let extensions = directive::directives(&mut tokens)?;
    let declarations = outline::declarations(&mut tokens)?;
    let mut module = Module::default();
    module.usages.resize_with(declarations.len(), Usage::default);
    let mut cx = Context {
        names: Names::new(words, &declarations, &tokens)?,
        tokens,
        types: Types::new(limits),
        constants: Constants::new(),
        extensions,
        limits,
        module,
        globals: vec![Global::Unchecked; declarations.len()],
        last_users: vec![None; declarations.len()],
        declarations,
        signatures: Vec::new(),
        current: 0,
        body: Body::default(),
        depth: 0,
        skipped: None,
        work: 0,
    };
    let mut given = GivenValues::new(overrides);
    for index in order_of_values_and_types(&cx)? {
        cx.begin(index);
        cx.globals[index as usize] = match cx.declarations[index as usize].keyword {
            Kind::Fn => continue,
            _ => global::declaration(&mut cx, &mut given)?,
        };
    }
    function::functions(&mut cx)?;
    reach::check(&mut cx)?;
    given.finish()?;
    cx.module.ir.types = cx.types.lowered;
    Ok(cx.module)
}

fn order_of_values_and_types(cx: &Context) -> Result<Vec<u32>> {
    let mut uses = Vec::new();
    let mut starts = Vec::with_capacity(cx.declarations.len() + 1);
    for &declaration in &cx.declarations {
        starts.push(uses.len());
        if declaration.keyword != Kind::Fn {
            uses.extend(outline::names_used(&cx.tokens, declaration).filter_map(|name| match cx.names.meaning(name) {
                Meaning::Global(declaration) => Some(Use { declaration, span: name.span }),
                _ => None,
            }));
        }
    }
    starts.push(uses.len());
    outline::in_order(&cx.tokens, &cx.declarations, |index| &uses[starts[index as usize]..starts[index as usize + 1]])
}

impl Context<'_> {
    /// Goes to the start of a declaration.
    fn begin(&mut self, declaration: u32) {
        self.current = declaration;
        self.tokens.position = self.declarations[declaration as usize].start;
    }

    fn usage(&mut self) -> &mut Usage {
        &mut self.module.usages[self.current as usize]
    }

    /// What a name at module scope stands for. It counts as used from now on.
    fn global(&mut self, declaration: u32, span: Span) -> Global {
        if self.last_users[declaration as usize].replace(self.current) != Some(self.current) {
            self.usage().uses.push(Use { declaration, span });
        }
        self.globals[declaration as usize]
    }

    /// Notes that only `stages` may reach what is written at `what`.
    fn restrict(&mut self, stages: Stages, what: Span) {
        let restrictions = &mut self.usage().restrictions;
        if restrictions.iter().all(|known| known.stages != stages) {
            restrictions.push(Restriction { stages, what });
        }
    }

    fn refuse_if_reached(&mut self, what: &str, span: Span) {
        self.usage().failure.get_or_insert_with(|| NotInDirect3D { what: what.to_owned() }.at(span));
    }

    /// Appends an expression to the body.
    #[inline]
    fn add(&mut self, expression: Expression, ty: TypeId, span: Span) -> Expr {
        self.body.add(expression, self.types.handle(ty), span)
    }

    /// Whatever recurses calls this first, and [`Self::leave`] at its end.
    #[inline]
    fn enter(&mut self) -> Result<()> {
        self.depth += 1;
        self.limits.check_nesting(self.depth.into()).map_err(|error| error.or_at(self.tokens.token().span))
    }

    #[inline]
    fn leave(&mut self) {
        self.depth -= 1;
    }

    /// Must come before any work that is not in proportion to the text.
    fn spend(&mut self, scalars: u64, span: Span) -> Result<()> {
        self.work += scalars;
        self.limits.check_instructions(self.work).map_err(|error| error.or_at(span))
    }
}
