//! Expressions: those that an `Emit` evaluates, and the constants and variables that need none.

use naga::{Arena, Expression, Handle, Literal, Type};
use smallvec::{SmallVec, smallvec};

use super::shape::Layout;
use super::{Expr, Lanes, Operand, Translator, origin_of, unsupported};
use crate::diagnostic::table::{BadOverride, OutOfScope};
use crate::diagnostic::{Diagnostic, Result};
use crate::shader::{Ty, Value};

pub(super) fn unresolved() -> Diagnostic {
    BadOverride { reason: "one has no value, or gives an array no size".to_owned() }.into()
}

impl<'a> Translator<'a, '_> {
    /// Copies of values take time and room even where they make no instruction.
    pub(super) fn check_size(&self) -> Result<()> {
        self.job.limits.check_instructions(self.pool.len() as u64 / 4)?;
        self.b.check_size()
    }

    pub(super) fn emit(&mut self, handle: Expr) -> Result<()> {
        let expressions = &self.frame.function.expressions;
        self.b.origin = origin_of(expressions.get_span(handle));
        let operand = match expressions[handle] {
            Expression::AccessIndex { base, index } => self.access_part(base, index)?,
            Expression::Access { base, index } => self.access(base, index)?,
            Expression::Load { pointer } => self.load_through(pointer)?,
            Expression::Compose { ty, ref components } => self.compose(ty, components)?,
            ref other => {
                let mut lanes = Lanes::new();
                self.compute(handle, other, &mut lanes)?;
                self.keep(&lanes)
            }
        };
        let operand = self.copied_if_indexed(handle, operand)?;
        self.define(handle, operand);
        self.check_size()
    }

    fn compute(&mut self, handle: Expr, expression: &Expression, out: &mut Lanes) -> Result<()> {
        match *expression {
            Expression::Splat { size, value } => out.resize(size as usize, self.single(value)?),
            Expression::Swizzle { size, vector, pattern } => {
                let first = self.operand(vector)?.start as usize;
                out.extend(pattern[..size as usize].iter().map(|&component| self.pool[first + component as usize]));
            }
            Expression::Binary { op, left, right } => self.binary(op, left, right, out)?,
            Expression::Unary { op, expr } => self.unary(op, expr, out)?,
            Expression::Select { condition, accept, reject } => self.select(condition, accept, reject, out)?,
            Expression::Relational { fun, argument } => self.relational(fun, argument, out)?,
            Expression::Derivative { axis, ctrl, expr } => self.derivative(axis, ctrl, expr, out)?,
            Expression::As { expr, target } => self.convert(expr, target, out)?,
            Expression::Bitcast { expr, .. } => self.bitcast(expr, self.scalar_of(handle), out)?,
            Expression::Math { fun, arg, arg1, arg2, arg3 } => self.math(fun, arg, [arg1, arg2, arg3], out)?,
            Expression::ArrayLength(array) => out.push(self.array_length(array)?),
            Expression::ImageSample { .. } => self.sample(handle, expression, out)?,
            Expression::ImageLoad { image, coordinate, array_index, sample, level } => {
                self.load_texel(image, coordinate, array_index, sample.or(level), out)?;
            }
            Expression::ImageQuery { image, query } => self.query_image(image, query, out)?,
            Expression::RayQueryGetIntersection { query, committed } => self.intersection(query, committed, out)?,
            Expression::RayQueryVertexPositions { .. } => return Err(unsupported("the vertex positions of a hit")),
            Expression::HitObjectQuery { .. } => return Err(unsupported("a hit object")),
            Expression::CooperativeLoad { .. } | Expression::CooperativeMultiplyAdd { .. } => {
                return Err(unsupported("a cooperative matrix"));
            }
            _ => *out = self.lanes(handle)?,
        }
        Ok(())
    }

    fn compose(&mut self, ty: Handle<Type>, components: &[Expr]) -> Result<Operand> {
        self.job.limits.check_scalars(self.shapes.of(ty).scalars.into())?;
        // A constant adds to the pool at its first use, which must not split the run.
        components.iter().try_for_each(|&component| self.operand(component).map(drop))?;
        let start = self.pool.len();
        for &component in components {
            let range = self.operand(component)?.range();
            self.pool.extend_from_within(range);
        }
        Ok(self.since(start))
    }

    /// An expression that is valid in all of its function.
    pub(super) fn not_emitted(&mut self, handle: Expr) -> Result<Operand> {
        let expressions = &self.frame.function.expressions;
        let found = match expressions[handle] {
            Expression::FunctionArgument(index) => self.operands[self.frame.arguments + index as usize],
            Expression::LocalVariable(local) => self.operands[self.frame.locals + local.index()],
            Expression::GlobalVariable(global) => Some(self.globals[global.index()].unwrap_or_else(|| {
                // Only its address is taken.
                let nowhere = self.b.undefined(Ty::I32);
                self.keep(&[nowhere])
            })),
            Expression::Literal(literal) => {
                let value = self.literal(literal);
                Some(self.keep(&[value]))
            }
            Expression::Constant(constant) => {
                if self.constants[constant.index()].is_none() {
                    let init = self.module.constants[constant].init;
                    self.constants[constant.index()] = Some(self.constant(&self.module.global_expressions, init)?);
                }
                self.constants[constant.index()]
            }
            // naga does not emit these in the wrapper that it makes for a SPIR-V entry point.
            Expression::AccessIndex { base, index } if matches!(expressions[base], Expression::GlobalVariable(_)) => {
                return self.access_part(base, index);
            }
            _ => Some(self.constant(expressions, handle)?),
        };
        self.operands[self.frame.expressions + handle.index()] = found;
        found.ok_or_else(|| OutOfScope {}.into())
    }

    /// Flattens a constant that naga has folded.
    pub(super) fn constant(&mut self, arena: &'a Arena<Expression>, root: Expr) -> Result<Operand> {
        let start = self.pool.len();
        let mut steps = 0;
        let mut pending: SmallVec<[_; 16]> = smallvec![(arena, root)];
        while let Some((arena, handle)) = pending.pop() {
            match arena[handle] {
                Expression::Literal(literal) => {
                    let value = self.literal(literal);
                    self.pool.push(value);
                }
                Expression::ZeroValue(ty) => {
                    self.find_leaves(ty, Layout::Packed)?;
                    self.pool.extend(self.leaves.iter().map(|&(_, ty)| self.b.zero(ty)));
                }
                Expression::Constant(constant) => {
                    pending.push((&self.module.global_expressions, self.module.constants[constant].init));
                }
                Expression::Compose { ref components, .. } => {
                    pending.extend(components.iter().rev().map(|&part| (arena, part)))
                }
                Expression::Splat { size, value } => pending.extend((0..size as usize).map(|_| (arena, value))),
                Expression::Override(_) => return Err(unresolved()),
                _ => return Err(OutOfScope {}.into()),
            }
            steps += 1;
            self.job.limits.check_scalars((self.pool.len() - start) as u64)?;
            self.job.limits.check_instructions(steps)?;
        }
        self.check_size()?;
        Ok(self.since(start))
    }

    fn literal(&mut self, literal: Literal) -> Value {
        let (ty, bits) = match literal {
            Literal::F64(number) | Literal::AbstractFloat(number) => (Ty::F64, number.to_bits()),
            Literal::F32(number) => (Ty::F32, number.to_bits().into()),
            Literal::F16(number) => (Ty::F16, number.to_bits().into()),
            Literal::U16(number) => (Ty::I16, number.into()),
            Literal::I16(number) => (Ty::I16, number as u64),
            Literal::U32(number) => (Ty::I32, number.into()),
            Literal::I32(number) => (Ty::I32, number as u64),
            Literal::U64(number) => (Ty::I64, number),
            Literal::I64(number) | Literal::AbstractInt(number) => (Ty::I64, number as u64),
            Literal::Bool(truth) => (Ty::I1, truth.into()),
        };
        self.b.int(ty, bits)
    }
}
