//! Translates one entry point for one target, inlining every call.
//!
//! A value is a run of scalars in one pool, so taking a member or a column copies nothing. A pointer or a handle is a
//! run of one token. Statements are walked with an explicit stack, and expressions need none, since naga lists each
//! after its operands. Only types recurse, within the limit on nesting.

mod access;
mod expression;
mod external;
mod flow;
mod host_type;
mod image;
mod indexed;
mod interface;
mod math;
mod mesh;
mod operator;
mod ray_query;
mod reflection;
mod resource;
mod shape;
mod size;
mod statement;
mod subgroup;
mod variable;

use std::ops::Range;

pub(super) use interface::input_bindings;
use naga::{Expression, Function, Handle, Module, Scalar, Type, TypeInner};
use smallvec::SmallVec;

use self::indexed::Copies;
use self::resource::Resources;
use self::shape::{Offsets, TypeShapes};
use super::info::FunctionInfo;
use super::{Job, origin_of, unsupported};
use crate::arena::List;
use crate::diagnostic::table::BadOverride;
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{Entry, WaveSize};
use crate::front::Translation;
use crate::front::common::flow::Flow;
use crate::front::common::layout::{Leaf, Shape, ShapeId, Shapes};
use crate::front::common::pointer::{self, Manner};
use crate::shader::{Builder, Ty, Value};
use crate::target::Target;

/// The scalars of one result. A matrix fits without allocating.
type Lanes = SmallVec<[Value; 16]>;

type Expr = Handle<Expression>;

/// The value of an expression: where its scalars lie in the pool.
#[derive(Clone, Copy)]
struct Operand {
    start: u32,
    len: u32,
    /// Points to a copy in memory that nothing changes while the value is in scope.
    copy: Option<Value>,
}

impl Operand {
    fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// One inlined call. Its arguments, locals and expressions follow each other in `Context::operands`.
#[derive(Clone, Copy)]
struct Frame<'a> {
    function: &'a Function,
    info: FunctionInfo<'a>,
    arguments: usize,
    locals: usize,
    expressions: usize,
}

/// The function that is being built, and the value of each expression so far.
struct Context<'a, 'b> {
    b: Builder<'b>,
    job: Job<'a>,
    module: &'a Module,
    shapes: Shapes,
    types: TypeShapes<'a>,
    flow: Flow,
    resources: Resources<'a>,
    copies: Copies,
    frame: Frame<'a>,
    pool: Vec<Value>,
    /// `None` for an expression that has no value here.
    operands: Vec<Option<Operand>>,
    /// The indices in `operands` that lose their values when their scopes end, oldest first.
    in_scope: Vec<u32>,
    constants: Vec<Option<Operand>>,
    globals: Vec<Option<Operand>>,
}

impl Job<'_> {
    pub(crate) fn translate(&self, target: Target) -> Result<Translation> {
        let module = self.module;
        let point = self.entry_point();
        let stage = self.stage()?;
        if point.workgroup_size_overrides.is_some() {
            return Err(unresolved());
        }
        let size = size::inlined(module, self.info, &point.function);
        self.limits.check_instructions(size)?;

        let mut translation = Translation::new(target, self.limits);
        translation.shader.native_16_bit = target.has_model(2);
        translation.shader.is_in_pipeline = self.is_in_pipeline;
        let threads = if point.stage.compute_like() { point.workgroup_size } else { [0; 3] };
        let written = self.info.written(self.entry);
        let first_statement = || point.function.body.span_iter().next().map(|(_, span)| *span).unwrap_or_default();
        let origin = origin_of(written.map_or_else(first_statement, |written| written.name));
        let mut header = translation.add_entry(&point.name, stage, threads, origin);
        header.floats.is_invariant = interface::has_invariant_position(module, point);
        if let Some(lanes) = written.and_then(|written| written.subgroup_size) {
            target.require_model(6, "`@subgroup_size`").map_err(|error| error.or_at(origin))?;
            translation.program.entries[0].wave_size = Some(WaveSize { min: lanes, ..WaveSize::default() });
        }
        let info = self.info.entry(self.entry);
        let scalars = 2 * size as usize + 64;
        let mut shapes = Shapes::new(self.limits, 2 * module.types.len() + 16);
        let mut cx = Context {
            b: Builder::new(&mut translation.shader, header, scalars),
            job: *self,
            module,
            types: TypeShapes::new(module, &mut shapes),
            shapes,
            flow: Flow::default(),
            resources: Resources::new(*self),
            copies: Copies::default(),
            frame: Frame { function: &point.function, info, arguments: 0, locals: 0, expressions: 0 },
            pool: Vec::with_capacity(scalars),
            operands: Vec::with_capacity(2 * point.function.expressions.len()),
            in_scope: Vec::with_capacity(point.function.expressions.len()),
            constants: vec![None; module.constants.len()],
            globals: vec![None; module.global_variables.len()],
        };
        entry_point(&mut cx, &mut translation.program.entries[0]).map_err(|error| error.or_at(cx.b.origin))?;
        cx.b.finish()?;
        let native_16_bit = translation.shader.native_16_bit;
        let packed = translation.program.entries[0].signatures.pack(
            stage,
            target.model,
            native_16_bit,
            self.conventions.linking.packing(),
        );
        packed.map_err(|error| error.or_at(origin))?;
        Ok(translation)
    }
}

fn entry_point(cx: &mut Context, entry: &mut Entry) -> Result<()> {
    let origin = cx.b.origin;
    cx.b.fast = !cx.job.strict_float && !cx.b.function().header.floats.is_invariant;
    variable::declare_globals(cx, entry)?;
    cx.b.origin = origin;
    interface::read_inputs(cx, entry)?;
    variable::zero_workgroup_memory(cx)?;
    // Outputs are declared even if no thread gets as far as writing them.
    entry.mesh = cx.job.entry_point().mesh_info.as_ref().map_or(Ok(entry.mesh), mesh::declare)?;
    let outputs = interface::declare_outputs(cx, entry)?;
    if let Some(result) = flow::walk(cx)? {
        match cx.job.entry_point().stage {
            naga::ShaderStage::Task => mesh::dispatch_mesh(cx, &result)?,
            naga::ShaderStage::Mesh => mesh::write_mesh(cx, &outputs)?,
            _ => interface::write_outputs(cx, &outputs, &result)?,
        }
        cx.b.ret(&[]);
    }
    Ok(())
}

impl<'a> Context<'a, '_> {
    /// Copies of values take time and room even where they make no instruction.
    fn check_size(&self) -> Result<()> {
        self.job.limits.check_instructions(self.pool.len() as u64 / 4)?;
        self.b.check_size()
    }

    /// A type's shape as a value, or in a thread's own memory.
    fn shape(&self, ty: Handle<Type>) -> &Shape {
        &self.shapes[self.types.of(ty, Offsets::Packed)]
    }

    fn leaves(&mut self, ty: Handle<Type>) -> Result<List<Leaf>> {
        self.shapes.leaves(self.types.of(ty, Offsets::Packed))
    }

    fn load(&mut self, shape: ShapeId, pointer: Value) -> Result<Operand> {
        let leaves = self.shapes.leaves(shape)?;
        let start = self.pool.len();
        self.pool.extend(pointer::load(&mut self.b, &self.shapes[leaves], pointer, Manner::ALIGNED));
        Ok(self.since(start))
    }

    fn store(&mut self, shape: ShapeId, pointer: Value, value: Operand) -> Result<()> {
        let leaves = self.shapes.leaves(shape)?;
        pointer::store(&mut self.b, &self.shapes[leaves], pointer, &self.pool[value.range()], Manner::ALIGNED);
        Ok(())
    }

    fn keep(&mut self, scalars: &[Value]) -> Operand {
        let start = self.pool.len() as u32;
        self.pool.extend_from_slice(scalars);
        Operand { start, len: scalars.len() as u32, copy: None }
    }

    /// What has been added to the pool since it had `start` scalars.
    fn since(&self, start: usize) -> Operand {
        Operand { start: start as u32, len: (self.pool.len() - start) as u32, copy: None }
    }

    fn define(&mut self, expression: Expr, operand: Operand) {
        let index = self.frame.expressions + expression.index();
        self.operands[index] = Some(operand);
        self.in_scope.push(index as u32);
    }

    fn define_as(&mut self, expression: Expr, scalars: &[Value]) {
        let operand = self.keep(scalars);
        self.define(expression, operand);
    }

    #[inline]
    fn operand(&mut self, expression: Expr) -> Result<Operand> {
        match self.operands[self.frame.expressions + expression.index()] {
            Some(operand) => Ok(operand),
            None => expression::not_emitted(self, expression),
        }
    }

    fn lanes(&mut self, expression: Expr) -> Result<Lanes> {
        let operand = self.operand(expression)?;
        Ok(Lanes::from_slice(&self.pool[operand.range()]))
    }

    /// Applies `build` to each scalar of an expression.
    fn each(&mut self, of: Expr, out: &mut Lanes, mut build: impl FnMut(&mut Builder, Value) -> Value) -> Result<()> {
        let operand = self.operand(of)?;
        out.extend(self.pool[operand.range()].iter().map(|&value| build(&mut self.b, value)));
        Ok(())
    }

    /// The value of a scalar, a pointer or a handle.
    fn single(&mut self, expression: Expr) -> Result<Value> {
        let operand = self.operand(expression)?;
        Ok(self.pool[operand.start as usize])
    }

    /// An integer as the `I32` that indices and coordinates are.
    fn word(&mut self, expression: Expr) -> Result<Value> {
        let value = self.single(expression)?;
        Ok(self.b.resize(value, Ty::I32, self.is_signed(expression)?))
    }

    fn type_of(&self, expression: Expr) -> &'a TypeInner {
        self.frame.info.type_of(self.module, expression)
    }

    /// The component type of a scalar, vector or matrix.
    fn scalar_of(&self, expression: Expr) -> Result<Scalar> {
        self.type_of(expression).scalar().ok_or_else(malformed)
    }

    fn is_signed(&self, expression: Expr) -> Result<bool> {
        Ok(self.scalar_of(expression)?.kind == naga::ScalarKind::Sint)
    }
}

fn unresolved() -> Diagnostic {
    BadOverride { reason: "one has no value, or gives an array no size".to_owned() }.into()
}

/// naga's validator rules this out, but a caller can pair a module with the information of another.
fn malformed() -> Diagnostic {
    unsupported("an operand of this type")
}
