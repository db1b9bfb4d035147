//! Translates one entry point for one target, inlining every call.
//!
//! A value is a run of scalars in one pool, so taking a member or a column copies nothing. A pointer or a handle is a
//! run of one token. Statements are walked with an explicit stack, and expressions need none, since naga lists each
//! after its operands. Only types recurse, within the limit on nesting.

mod access;
mod expression;
mod external;
mod flow;
mod image;
mod indexed;
mod interface;
mod math;
mod mesh;
mod operator;
mod ray_query;
mod resource;
mod shape;
mod size;
mod statement;
mod subgroup;
mod variable;

use std::ops::Range;

use hashbrown::HashMap;
pub(super) use interface::has_invariant_position;
pub(super) use interface::input_bindings;
use naga::valid::FunctionInfo;
use naga::{Expression, Function, Handle, Module, Scalar, TypeInner};
use shape::Shapes;
use smallvec::SmallVec;

use super::{Job, origin_of, unsupported};
use crate::diagnostic::{Diagnostic, Result};
use crate::dxil::{self, Entry};
use crate::front::Translation;
use crate::shader::{BlockId, Builder, ResourceId, SlotId, Ty, Value, Values};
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

/// One inlined call. Its arguments, locals and expressions follow each other in `Translator::operands`.
#[derive(Clone, Copy)]
struct Frame<'a> {
    function: &'a Function,
    info: &'a FunctionInfo,
    arguments: usize,
    locals: usize,
    expressions: usize,
}

struct Translator<'a, 'b> {
    b: Builder<'b>,
    job: Job<'a>,
    module: &'a Module,
    entry: &'b mut Entry,
    shapes: Shapes<'a>,
    frame: Frame<'a>,
    pool: Vec<Value>,
    /// `None` for an expression that has no value here.
    operands: Vec<Option<Operand>>,
    /// The indices in `operands` that lose their values when their scopes end, oldest first.
    in_scope: Vec<u32>,
    /// The indices in `operands`, sorted, whose values get a copy in memory when they are defined.
    indexed: Vec<usize>,
    constants: Vec<Option<Operand>>,
    globals: Vec<Option<Operand>>,
    /// The resource behind each binding array.
    arrays: HashMap<u32, resource::Bound>,
    /// The size in bytes of each binding with a dynamic offset, by its handle, where that is known.
    bound_sizes: HashMap<Value, Value>,
    /// The resources that no variable declares, such as the sampler heap, by class, space and register.
    helpers: HashMap<(dxil::ResourceClass, u32, u32), ResourceId>,
    /// Constant tables, by their content and by the runs of the pool that are known to hold it.
    tables: HashMap<(Vec<u8>, Ty), SlotId>,
    table_runs: HashMap<(u32, u32), Value>,
    /// Room for the scalars of one type, with their offsets.
    leaves: Vec<(u32, Ty)>,
    /// How many loops enclose this place, in all callers too.
    loop_depth: u32,
    /// How many operations on a subgroup have been built.
    wave_operations: u32,
}

impl Job<'_> {
    pub(crate) fn translate(&self, target: Target) -> Result<Translation> {
        let module = self.module;
        let point = self.entry_point();
        let stage = self.stage()?;
        if point.workgroup_size_overrides.is_some() {
            return Err(expression::unresolved());
        }
        let size = size::inlined(module, &point.function);
        self.limits.check_instructions(size)?;

        let mut translation = Translation::new(target, self.limits);
        translation.shader.native_16_bit = target.has_model(2);
        let threads = if point.stage.compute_like() { point.workgroup_size } else { [0; 3] };
        let origin = origin_of(point.function.body.span_iter().next().map(|(_, span)| *span).unwrap_or_default());
        let mut header = translation.add_entry(&point.name, stage, threads, origin);
        header.floats.is_invariant = has_invariant_position(module, point);
        let info = self.info.get_entry_point(self.entry);
        let scalars = 2 * size as usize + 64;
        let mut translator = Translator {
            b: Builder::new(&mut translation.shader, header, scalars),
            job: *self,
            module,
            entry: &mut translation.program.entries[0],
            shapes: Shapes::new(module, self.limits),
            frame: Frame { function: &point.function, info, arguments: 0, locals: 0, expressions: 0 },
            pool: Vec::with_capacity(scalars),
            operands: Vec::with_capacity(2 * point.function.expressions.len()),
            in_scope: Vec::with_capacity(point.function.expressions.len()),
            indexed: Vec::new(),
            constants: vec![None; module.constants.len()],
            globals: vec![None; module.global_variables.len()],
            arrays: HashMap::new(),
            bound_sizes: HashMap::new(),
            helpers: HashMap::new(),
            tables: HashMap::new(),
            table_runs: HashMap::new(),
            leaves: Vec::with_capacity(16),
            loop_depth: 0,
            wave_operations: 0,
        };
        translator.entry_point().map_err(|error| error.or_at(translator.b.origin))?;
        translator.b.finish()?;
        let native_16_bit = translation.shader.native_16_bit;
        let packed =
            translation.program.entries[0].signatures.pack(stage, target.model, native_16_bit, self.linking.packing());
        packed.map_err(|error| error.or_at(origin))?;
        Ok(translation)
    }
}

impl<'a> Translator<'a, '_> {
    fn entry_point(&mut self) -> Result<()> {
        let origin = self.b.origin;
        self.b.fast = !self.job.strict_float && !self.b.function().header.floats.is_invariant;
        self.declare_globals()?;
        self.b.origin = origin;
        self.read_inputs()?;
        self.zero_workgroup_memory()?;
        // Outputs are declared even if no thread gets as far as writing them.
        let outputs = self.declare_outputs()?;
        if let Some(result) = flow::walk(self)? {
            match self.job.entry_point().stage {
                naga::ShaderStage::Task => self.dispatch_mesh(&result)?,
                naga::ShaderStage::Mesh => self.write_mesh(&outputs)?,
                _ => self.write_outputs(&outputs, &result),
            }
            self.b.ret(&[]);
        }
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
            None => self.not_emitted(expression),
        }
    }

    fn lanes(&mut self, expression: Expr) -> Result<Lanes> {
        let operand = self.operand(expression)?;
        Ok(Lanes::from_slice(&self.pool[operand.range()]))
    }

    /// The value of a scalar, a pointer or a handle.
    fn single(&mut self, expression: Expr) -> Result<Value> {
        let operand = self.operand(expression)?;
        Ok(self.pool[operand.start as usize])
    }

    /// An integer as the `I32` that indices and coordinates are.
    fn word(&mut self, expression: Expr) -> Result<Value> {
        let value = self.single(expression)?;
        Ok(self.b.resize(value, Ty::I32, self.is_signed(expression)))
    }

    fn type_of(&self, expression: Expr) -> &'a TypeInner {
        self.frame.info[expression].ty.inner_with(&self.module.types)
    }

    /// The component type of a scalar, vector or matrix.
    fn scalar_of(&self, expression: Expr) -> Scalar {
        self.type_of(expression).scalar().unwrap_or(Scalar::U32)
    }

    fn is_signed(&self, expression: Expr) -> bool {
        self.scalar_of(expression).kind == naga::ScalarKind::Sint
    }
}

/// The values of `then` if `condition` holds, and else those of `otherwise`. Only the chosen side runs.
fn either(
    b: &mut Builder,
    condition: Value,
    then: impl FnOnce(&mut Builder) -> Values,
    otherwise: impl FnOnce(&mut Builder) -> Values,
) -> Values {
    fn side(b: &mut Builder, block: BlockId, after: BlockId, build: impl FnOnce(&mut Builder) -> Values) {
        if b.start(block).is_some() {
            let values = build(b);
            b.jump(after, &values);
        }
    }
    let [first, second, after] = [(); 3].map(|()| b.block());
    b.branch(condition, (first, &[]), (second, &[]));
    side(b, first, after, then);
    side(b, second, after, otherwise);
    b.start(after).unwrap_or_default()
}

/// The first `N` results of an operation.
fn results<const N: usize>(b: &mut Builder, operation: Value) -> [Value; N] {
    std::array::from_fn(|index| b.extract(operation, index as u32))
}

/// naga's validator rules this out, but a caller can pair a module with the information of another.
fn malformed() -> Diagnostic {
    unsupported("an operand of this type")
}
