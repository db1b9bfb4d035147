//! Vectors and aggregates, which are only lists of scalars, and the intrinsics on whole vectors.

use super::{Walk, one};
use crate::arena::List;
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::front::llvm::intrinsic::Vector;
use crate::front::llvm::shape::Part;
use crate::llvm::{TypeId, Value as Operand};
use crate::shader::expand::odd_width::Int;
use crate::shader::{BinaryOp, FloatPredicate, IntPredicate, Ty, Value, Values, expand};

impl Walk<'_, '_> {
    /// The scalars of `operand` in `range`, without reading the others.
    fn some_values(&mut self, operand: Operand, range: std::ops::Range<usize>) -> Result<Option<Values>> {
        if let Operand::Inst(inst) = operand {
            return Ok(self.scalars[self.state.results[inst].range()].get(range).map(Values::from_slice));
        }
        Ok(self.values(operand)?.get(range).map(Values::from_slice))
    }

    pub(super) fn extract_element(&mut self, vector: Operand, index: Operand, ty: TypeId) -> Result<Values> {
        let len = self.shape(ty)?.len();
        let index = self.index(index)?;
        if let Some(start) = self.b.as_constant(index).map(|lane| (lane as usize).saturating_mul(len)) {
            let lane = self.some_values(vector, start..start.saturating_add(len))?;
            return lane.map_or_else(|| self.filled(ty, 0), Ok);
        }
        let values = self.values(vector)?;
        let column = |word| values.iter().copied().skip(word).step_by(len).collect::<Values>();
        Ok((0..len.min(values.len())).map(|word| self.b.pick(index, &column(word))).collect())
    }

    pub(super) fn insert_element(&mut self, vector: Operand, element: Operand, index: Operand) -> Result<Values> {
        let mut values = self.values(vector)?;
        let element = self.values(element)?;
        let index = self.index(index)?;
        let mut lanes = values.chunks_exact_mut(element.len().max(1));
        if let Some(lane) = self.b.as_constant(index) {
            lanes.nth(lane as usize).into_iter().for_each(|lane| lane.copy_from_slice(&element));
            return Ok(values);
        }
        for (position, lane) in (0..).zip(lanes) {
            let is_chosen = self.b.icmp_with(IntPredicate::Eq, index, position);
            lane.iter_mut().zip(&element).for_each(|(old, &new)| *old = self.b.select(is_chosen, new, *old));
        }
        Ok(values)
    }

    pub(super) fn shuffle(&mut self, left: Operand, right: Operand, mask: Operand) -> Result<Values> {
        let lane = self.shape(self.module.types.scalar(self.module.type_of(left)))?;
        let left = self.values(left)?;
        let right = self.values(right)?;
        let mask = self.values(mask)?;
        self.input.options.limits.check_scalars((mask.len() * lane.len()) as u64)?;
        let mut result = Values::with_capacity(mask.len() * lane.len());
        let undefined = self.undefined(lane);
        for &index in &mask {
            let start = self.b.as_constant(index).map(|index| index as usize * lane.len());
            let chosen = start.and_then(|start| match start.checked_sub(left.len()) {
                None => left.get(start..start + lane.len()),
                Some(start) => right.get(start..start + lane.len()),
            });
            chosen.unwrap_or(&undefined).iter().for_each(|&value| result.push(value));
        }
        Ok(result)
    }

    /// The spare bits of an odd width must be zero even here.
    pub(super) fn undefined(&mut self, shape: List<Part>) -> Values {
        let b = &mut self.b;
        let any = |part: &Part| if part.bits == part.ty.bits() { b.undefined(part.ty) } else { b.zero(part.ty) };
        self.state.shapes.parts[shape].iter().map(any).collect()
    }

    pub(super) fn extract_value(&mut self, aggregate: Operand, indices: List<u32>) -> Result<Values> {
        let range = self.member(aggregate, indices)?;
        Ok(self.some_values(aggregate, range)?.unwrap_or_default())
    }

    pub(super) fn insert_value(&mut self, aggregate: Operand, value: Operand, indices: List<u32>) -> Result<Values> {
        let range = self.member(aggregate, indices)?;
        let mut values = self.values(aggregate)?;
        let member = self.values(value)?;
        values.iter_mut().skip(range.start).zip(member).for_each(|(old, new)| *old = new);
        Ok(values)
    }

    fn member(&mut self, aggregate: Operand, indices: List<u32>) -> Result<std::ops::Range<usize>> {
        let ty = self.module.type_of(aggregate);
        self.shape(ty)?;
        self.state.work += self.module[indices].iter().map(|&index| u64::from(index) / 8).sum::<u64>();
        self.state.shapes.member(ty, &self.module[indices])
    }

    pub(super) fn vector_intrinsic(&mut self, which: Vector, ty: TypeId, args: &[Operand]) -> Result<Option<Values>> {
        let first = args.first().map_or(ty, |&first| self.module.type_of(first));
        let part = self.narrow_lane(first, "an intrinsic on vectors of more than 64 bits a lane")?;
        let operands = self.operands(args)?;
        let count = self.shape(ty)?.len();
        let operands: smallvec::SmallVec<[&[Value]; 5]> = operands.iter().map(|operand| &operand[..]).collect();
        if operands.iter().any(|operand| operand.is_empty()) {
            return Ok(None);
        }
        let b = &mut self.b;
        Ok(Some(match (which, &operands[..]) {
            (Vector::Reduce(op), _) => {
                let mut lanes = operands.iter().flat_map(|operand| operand.iter().copied());
                let start = lanes.next();
                let combine = |sum, lane| expand::odd_width::binary(b, op, sum, lane, part.bits);
                start.map(|start| lanes.fold(start, combine)).into_iter().collect()
            }
            (Vector::ReduceInteger(_) | Vector::ReduceFloat(_), [lanes]) => return self.reduce(which, part, lanes),
            (Vector::All | Vector::Any, [lanes]) => {
                let op = if which == Vector::All { BinaryOp::And } else { BinaryOp::Or };
                one(lanes.iter().fold(b.bool(which == Vector::All), |result, &lane| {
                    let is_set = match part.ty.is_float() {
                        true => b.fcmp_with(FloatPredicate::Une, lane, 0.0),
                        false => b.icmp_with(IntPredicate::Ne, lane, 0),
                    };
                    b.binary(op, result, is_set)
                }))
            }
            (Vector::Dot, [left, right]) if part.ty != Ty::I1 => one(self.dot(part, left, right)),
            (Vector::Cross, [left @ [_, _, _], right]) => Values::from_slice(&expand::cross(b, left, right)),
            (Vector::Normalize, [lanes]) => {
                let square = expand::dot(b, lanes, lanes);
                let scale = b.apply(Op::Rsqrt, &[square]);
                lanes.iter().map(|&lane| b.fmul(lane, scale)).collect()
            }
            (Vector::Steps, []) => {
                (0..count as u64).map(|at| b.int(part.ty, at & u64::MAX >> (64 - part.bits))).collect()
            }
            (Vector::MatrixMultiply, &[left, right, &[rows], &[inner], &[columns]]) => {
                let same_lanes =
                    self.module.types.scalar(first) == self.module.types.scalar(self.module.type_of(args[1]));
                let sizes = [rows, inner, columns].map(|size| b.as_constant(size).unwrap_or(0));
                return if same_lanes && part.ty != Ty::I1 {
                    self.matrix_product(part, left, right, sizes)
                } else {
                    Ok(None)
                };
            }
            _ => return Ok(self.rearranged(which, &operands, count)),
        }))
    }

    fn rearranged(&self, which: Vector, operands: &[&[Value]], count: usize) -> Option<Values> {
        let known = |value| usize::try_from(self.b.as_constant(value)?).ok();
        Some(match (which, operands) {
            (Vector::Reverse, [lanes]) => lanes.iter().rev().copied().collect(),
            (Vector::Splice, &[left, right, &[start]]) => {
                let start = known(start)? as i32 as isize;
                let start = if start < 0 { left.len().checked_add_signed(start)? } else { start as usize };
                left.iter().chain(right).skip(start).take(left.len()).copied().collect()
            }
            (Vector::Insert, &[whole, part, &[start]]) => {
                let mut result = Values::from_slice(whole);
                result.get_mut(known(start)?..)?.get_mut(..part.len())?.copy_from_slice(part);
                result
            }
            (Vector::Extract, &[whole, &[start]]) => Values::from_slice(whole.get(known(start)?..)?.get(..count)?),
            (Vector::Interleave, &[even, odd]) => even.iter().zip(odd).flat_map(|(&even, &odd)| [even, odd]).collect(),
            (Vector::Deinterleave, [lanes]) => {
                (0..2).flat_map(|at| lanes.iter().skip(at).step_by(2)).copied().collect()
            }
            (Vector::MatrixTranspose, &[matrix, &[rows], &[columns]]) => {
                let rows = known(rows)
                    .filter(|rows| Some(matrix.len()) == known(columns).and_then(|c| rows.checked_mul(c)))?;
                (0..rows).flat_map(|row| matrix.iter().skip(row).step_by(rows)).copied().collect()
            }
            _ => return None,
        })
    }

    fn reduce(&mut self, which: Vector, part: Part, lanes: &[Value]) -> Result<Option<Values>> {
        let mut result = one(lanes[0]);
        for &lane in &lanes[1..] {
            let combined = match which {
                Vector::ReduceInteger(which) => self.integer_lane(which, part, part, &[result[0], lane])?,
                Vector::ReduceFloat(which) => self.float_lane(which, part, &[result[0], lane])?,
                _ => None,
            };
            let Some(combined) = combined else { return Ok(None) };
            result = combined;
        }
        Ok(Some(result))
    }

    fn dot(&mut self, part: Part, left: &[Value], right: &[Value]) -> Value {
        let sum = expand::dot(&mut self.b, left, right);
        Int::unsigned(part.bits).wrap(&mut self.b, sum)
    }

    /// Matrices lie column by column.
    fn matrix_product(
        &mut self,
        part: Part,
        left: &[Value],
        right: &[Value],
        sizes: [u64; 3],
    ) -> Result<Option<Values>> {
        let [rows, inner, columns] = sizes;
        if [rows * inner, inner * columns] != [left.len() as u64, right.len() as u64] {
            return Ok(None);
        }
        self.input.options.limits.check_scalars(rows * columns)?;
        let mut product = Values::new();
        for column in right.chunks(inner as usize) {
            for row in 0..rows as usize {
                let row: Values = left[row..].iter().step_by(rows as usize).copied().collect();
                product.push(self.dot(part, &row, column));
                self.state.work += inner;
                self.check_size()?;
            }
        }
        Ok(Some(product))
    }
}
