//! The front end for HLSL: one walk over the typed tree from each entry point or export, with every call inlined.
//!
//! An expression gives the *leaves* of its type in order: one scalar for each number, with a matrix row by row, and one
//! token for each resource. What can be written, or is better read in parts, gives a [`place::Place`] instead. Code that
//! no edge reaches is skipped, so a branch on a constant costs nothing.

mod call;
mod convert;
mod debug;
mod entry;
mod expression;
mod hit_object;
mod intrinsic;
mod layout;
mod library;
mod long_vector;
mod loops;
mod math;
mod memory;
mod method;
mod node;
mod operator;
mod place;
mod precise;
mod ray;
mod ray_query;
mod reflection;
mod resource;
mod signature;
mod stage;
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
use crate::hlsl::tree::{FunctionId, Tree, TypeId, Types};
use crate::hlsl::{Position, Symbols};
use crate::options::Options;
use crate::shader::{Builder, DebugTable, Header, Value};
use crate::target::{Stage, Target};

/// A checked source.
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a> {
    pub tree: &'a Tree,
    pub symbols: &'a Symbols,
    /// The text that `-rootsig-define` names.
    pub root_signature: Option<(&'a str, Position)>,
    pub binding_table: &'a crate::hlsl::BindingTable,
    pub options: &'a Options,
}

impl<'a> Checked<'a> {
    fn source(self, entry: FunctionId) -> Source<'a> {
        let Self { tree, symbols, root_signature, binding_table, options } = self;
        Source { tree, symbols, entry, root_signature, binding_table, options }
    }
}

/// The same, with the function that is being built.
#[derive(Clone, Copy)]
struct Source<'a> {
    pub tree: &'a Tree,
    pub symbols: &'a Symbols,
    pub entry: FunctionId,
    pub root_signature: Option<(&'a str, Position)>,
    pub binding_table: &'a crate::hlsl::BindingTable,
    pub options: &'a Options,
}

struct Walk<'a, 'b> {
    b: Builder<'b>,
    source: Source<'a>,
    tree: &'a Tree,
    types: &'a Types,
    layouts: &'b mut layout::Layouts<'a>,
    variables: &'b mut variable::Places,
    /// The scalars of the places that are only values.
    held: Vec<Value>,
    /// The object of the method being walked.
    this: Option<place::Place>,
    /// Where an export puts a result that is not passed by value.
    result: Option<place::Memory>,
    is_running: &'b mut Arena<FunctionId, bool>,
    flow: Flow,
    resources: &'b mut resource::Resources,
    uniforms: &'b mut uniform::Uniforms,
    border: &'b mut library::Border<'a>,
    globals: &'b mut library::Globals,
    statics: variable::Statics,
    records: node::Records,
    staged: stage::Staged,
    /// Whether an operation has been built whose rules only the validator knows.
    needs_validation: bool,
    /// How many expressions, statements and calls are open.
    depth: u32,
    /// How many have been walked. They count against the limit even where they fold to nothing.
    steps: u64,
    debug: Option<&'b mut debug::Recorder<'a>>,
}

/// What the walks of all functions share.
struct Translator<'a> {
    checked: Checked<'a>,
    translation: Translation,
    /// About how many functions will be built.
    functions: usize,
    layouts: layout::Layouts<'a>,
    variables: variable::Places,
    is_running: Arena<FunctionId, bool>,
    resources: resource::Resources,
    uniforms: uniform::Uniforms,
    border: library::Border<'a>,
    globals: library::Globals,
    patch_functions: Vec<stage::PatchFunction>,
    steps: u64,
    debug: Option<Box<debug::Recorder<'a>>>,
}

/// `roots` are the entry point, or all that a library may offer. Errors, and the instructions of the result, have their
/// places as origins. With debug info, the origins of the result are the sites of its table.
pub(crate) fn translate(
    checked: Checked,
    roots: &[FunctionId],
    target: Target,
) -> Result<(Translation, Option<DebugTable>)> {
    uniform::check_offsets(checked)?;
    let Checked { tree, options, .. } = checked;
    let mut translation = Translation::new(target, options.limits);
    let has_16_bit_types = options.hlsl.enable_16bit_types;
    translation.shader.native_16_bit = has_16_bit_types;
    translation.shader.minimum_precision = !has_16_bit_types;
    translation.shader.marks_non_uniform = true;
    translation.shader.marks_precise = !options.strict_float && precise::is_said(tree);
    translation.shader.reserves_unused = options.hlsl.legacy_resource_reservation;
    translation.shader.has_distinct_arguments = true;
    translation.shader.is_in_pipeline = options.stage_in_pipeline.is_some();
    translation.program.flags.set(ShaderFlags::ALL_RESOURCES_BOUND, options.hlsl.all_resources_bound);
    translation.program.flags.set(ShaderFlags::DISABLE_OPTIMIZATIONS, options.hlsl.disable_driver_optimisation);
    translation.program.resources_may_alias = options.hlsl.resources_may_alias;
    let mut translator = Translator {
        checked,
        translation,
        functions: 1,
        layouts: layout::Layouts::new(&tree.types, options.limits),
        variables: variable::Places::new(tree.variables.len()),
        is_running: Arena::filled(tree.functions.len(), false),
        resources: resource::Resources::default(),
        uniforms: uniform::Uniforms::default(),
        border: library::Border::new(checked),
        globals: library::Globals::default(),
        patch_functions: Vec::new(),
        steps: 0,
        debug: options.debug_info.then(|| Box::new(debug::Recorder::new(checked))),
    };
    match *roots {
        [entry] if target.stage != Stage::Library => {
            translator.add_entry(entry, target.stage, checked.symbols.text(tree[entry].name))?
        }
        _ => library::translate(&mut translator, roots)?,
    }
    Ok((translator.translation, translator.debug.map(|debug| debug.finish())))
}

impl Translator<'_> {
    /// Builds a compute or graphics shader.
    fn add_entry(&mut self, function: FunctionId, stage: Stage, name: &str) -> Result<()> {
        let source = self.checked.source(function);
        let header = self.translation.add_entry(name, stage, [0; 3], origin_of(source.tree[function].at));
        let header = entry::describe(source, header, &mut self.translation)?;
        stage::build(self, function, header)
    }

    /// Builds one function of the output, with a walk of its own that starts at `entry`.
    fn build<T>(&mut self, entry: FunctionId, header: Header, body: impl FnOnce(&mut Walk) -> Result<T>) -> Result<T> {
        let Checked { tree, options, .. } = self.checked;
        self.variables.clear();
        self.debug.iter_mut().for_each(|debug| debug.begin_function(entry));
        let mut walk = Walk {
            b: Builder::new(
                &mut self.translation.shader,
                header,
                2 * tree.expressions.len() / self.functions.max(1) + 32,
            ),
            source: self.checked.source(entry),
            tree,
            types: &tree.types,
            layouts: &mut self.layouts,
            variables: &mut self.variables,
            held: Vec::with_capacity(128),
            this: None,
            result: None,
            is_running: &mut self.is_running,
            flow: Flow::default(),
            resources: &mut self.resources,
            uniforms: &mut self.uniforms,
            border: &mut self.border,
            globals: &mut self.globals,
            statics: variable::Statics::default(),
            records: node::Records::default(),
            staged: stage::Staged::default(),
            needs_validation: false,
            depth: 0,
            steps: self.steps,
            debug: self.debug.as_deref_mut(),
        };
        walk.b.fast = !options.strict_float && !walk.b.shader.marks_precise;
        let result = body(&mut walk).map_err(|error| error.or_at(walk.b.origin))?;
        self.steps = walk.steps;
        self.translation.needs_validation |= walk.needs_validation;
        walk.b.finish()?;
        self.debug.iter_mut().for_each(|debug| debug.end_function(&mut self.translation.shader));
        Ok(result)
    }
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
