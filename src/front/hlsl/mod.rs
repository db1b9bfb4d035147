//! The front end for HLSL: one walk over the typed tree from the entry point, with every call inlined.
//!
//! An expression gives the *leaves* of its type in order: one scalar for each number, with a matrix row by row, and one
//! token for each resource. What can be written, or is better read in parts, gives a [`place::Place`] instead. Code that
//! no edge reaches is skipped, so a branch on a constant costs nothing.

mod call;
mod convert;
mod debug;
mod entry;
mod expression;
mod intrinsic;
mod layout;
mod loops;
mod math;
mod memory;
mod method;
mod operator;
mod place;
mod precise;
mod ray_query;
mod resource;
mod signature;
mod statement;
mod texture;
mod uniform;
mod variable;
mod view;
mod wave;

pub(crate) use entry::target;

use super::Translation;
use super::common::flow::Flow;
use crate::arena::Arena;
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Fixed, Origin, Place, Result};
use crate::dxil::ShaderFlags;
use crate::hlsl::tree::{FunctionId, Tree, TypeId, Types, VariableId};
use crate::hlsl::{Position, Symbols};
use crate::options::Options;
use crate::shader::{Builder, DebugTable, Value};
use crate::target::Target;

/// A checked source.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub tree: &'a Tree,
    pub symbols: &'a Symbols,
    pub entry: FunctionId,
    /// The text that `-rootsig-define` names.
    pub root_signature: Option<(&'a str, Position)>,
    pub options: &'a Options,
}

struct Walk<'a, 'b> {
    b: Builder<'b>,
    source: Source<'a>,
    tree: &'a Tree,
    types: &'a Types,
    layouts: layout::Layouts<'a>,
    /// Where each variable is. No function runs twice at once, so one table serves all calls.
    variables: Arena<VariableId, Option<place::Place>>,
    /// The scalars of the places that are only values.
    held: Vec<Value>,
    /// The object of the method being walked.
    this: Option<place::Place>,
    is_running: Arena<FunctionId, bool>,
    flow: Flow,
    resources: resource::Resources,
    uniforms: uniform::Uniforms,
    statics: variable::Statics,
    /// Whether an operation has been built whose rules only the validator knows.
    needs_validation: bool,
    /// How many expressions, statements and calls are open.
    depth: u32,
    /// How many have been walked. They count against the limit even where they fold to nothing.
    steps: u64,
    debug: Option<Box<debug::Recorder<'a>>>,
}

/// Errors, and the instructions of the result, have their places as origins. With debug info, the origins of
/// the result are the sites of its table.
pub(crate) fn translate(source: Source, target: Target) -> Result<(Translation, Option<DebugTable>)> {
    let Source { tree, options, .. } = source;
    let mut translation = Translation::new(target, options.limits);
    let has_16_bit_types = options.hlsl.enable_16bit_types;
    translation.shader.native_16_bit = has_16_bit_types;
    translation.shader.minimum_precision = !has_16_bit_types;
    translation.shader.marks_non_uniform = true;
    translation.shader.marks_precise = !options.strict_float && precise::is_said(tree);
    translation.shader.reserves_unused = options.hlsl.legacy_resource_reservation;
    translation.program.flags.set(ShaderFlags::ALL_RESOURCES_BOUND, options.hlsl.all_resources_bound);
    translation.program.resources_may_alias = options.hlsl.resources_may_alias;
    let header = entry::declare(source, &mut translation)?;
    let mut walk = Walk {
        b: Builder::new(&mut translation.shader, header, 2 * tree.expressions.len() + 32),
        source,
        tree,
        types: &tree.types,
        layouts: layout::Layouts::new(&tree.types, options.limits),
        variables: Arena::filled(tree.variables.len(), None),
        held: Vec::with_capacity(128),
        this: None,
        is_running: Arena::filled(tree.functions.len(), false),
        flow: Flow::default(),
        resources: resource::Resources::default(),
        uniforms: uniform::Uniforms::default(),
        statics: variable::Statics::default(),
        needs_validation: false,
        depth: 0,
        steps: 0,
        debug: options.debug_info.then(|| Box::new(debug::Recorder::new(source))),
    };
    walk.b.fast = !options.strict_float && !walk.b.shader.marks_precise;
    translation.program.entries[0].signatures = walk.entry_point().map_err(|error| error.or_at(walk.b.origin))?;
    translation.needs_validation = walk.needs_validation;
    let debug = walk.debug;
    walk.b.finish()?;
    let table = debug.map(|debug| debug.finish(&mut translation.shader));
    Ok((translation, table))
}

/// The default origin stands for no place.
fn origin_of(at: Position) -> Origin {
    Origin(at.bits() + 1)
}

pub(crate) fn position_of(origin: Origin) -> Option<Position> {
    origin.0.checked_sub(1).map(Position::from_bits)
}

/// Moves an error from an origin to its place in the source.
pub(crate) fn locate(error: Diagnostic, table: Option<&DebugTable>) -> Diagnostic {
    match error.place() {
        Place::Origin(origin) => {
            let place = table.map_or(Some(origin), |table| Some(table.site(origin)?.place));
            error.moved_to(place.and_then(position_of).map_or(Place::Nowhere, Place::from))
        }
        _ => error,
    }
}

fn unsupported(what: impl Into<String>) -> Diagnostic {
    UnsupportedHlsl { what: what.into() }.into()
}

/// The checker rules this out.
fn malformed(what: &'static str) -> Diagnostic {
    Internal { what }.into()
}

impl Walk<'_, '_> {
    /// Goes one level deeper, within the limits. All recursion of the walk passes through here.
    #[inline]
    fn nested<T>(&mut self, walk: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        Fixed::INLINED_NESTING.check(self.depth as usize)?;
        self.depth += 1;
        self.steps += 1;
        let result = walk(self);
        self.depth -= 1;
        result
    }

    /// Whoever multiplies code calls this as it goes.
    #[inline]
    fn check_size(&self) -> Result<()> {
        self.b.shader.limits.check_instructions(self.steps / 2)?;
        self.b.check_size()
    }

    /// How many leaves a value of this type has, within the limit.
    #[inline]
    fn leaves(&self, ty: TypeId) -> Result<usize> {
        let leaves = self.types.contents(ty).leaves;
        self.b.shader.limits.check_scalars(leaves.into())?;
        Ok(leaves as usize)
    }

    fn text(&self, symbol: crate::hlsl::Symbol) -> &str {
        self.source.symbols.text(symbol)
    }
}
