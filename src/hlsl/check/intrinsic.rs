//! Calls of intrinsics: finds the type `T` of a signature from the arguments.

use smallvec::SmallVec;

use super::{Checker, Entity, fold};
use crate::diagnostic::Result;
use crate::hlsl::Token;
use crate::hlsl::builtin::{Intrinsic, Kinds, Operand, Shapes};
use crate::hlsl::tree::*;

/// The types that a signature has for one call.
struct Instance {
    intrinsic: Intrinsic,
    parameters: SmallVec<[TypeId; 4]>,
    result: TypeId,
}

impl Checker<'_> {
    /// Calls the intrinsic of this name that fits. If none does, the outer error says why, unless none has the name.
    pub(crate) fn intrinsic_call(
        &mut self,
        name: Token,
        arguments: &[ExprId],
    ) -> Result<Result<ExprId>, Option<&'static str>> {
        let latest = self.built_in(name.symbol);
        let mut mismatch = None;
        let instance = self.scopes.chain(latest).find_map(|binding| {
            let Entity::Intrinsic(intrinsic) = self.scopes[binding].entity else { return None };
            self.fit_intrinsic(intrinsic, arguments).map_err(|cause| mismatch = Some(cause)).ok()
        });
        Ok(self.call_intrinsic(&instance.ok_or(mismatch)?, arguments, name))
    }

    /// Fits an intrinsic to its arguments, or says what it would take.
    fn fit_intrinsic(&self, intrinsic: Intrinsic, arguments: &[ExprId]) -> Result<Instance, &'static str> {
        let signature = intrinsic.signature();
        let optional = usize::from(signature.parameters.last() == Some(&Operand::Original));
        if !(signature.parameters.len() - optional..=signature.parameters.len()).contains(&arguments.len()) {
            return Err("it takes another number of arguments");
        }
        if !signature.parameters.iter().zip(arguments).all(|(&operand, &argument)| self.fits_object(operand, argument))
        {
            return Err("it takes a hit object or a ray query where the call has something else");
        }
        if intrinsic == Intrinsic::Mul {
            return self.fit_product(arguments[0], arguments[1]);
        }
        if let (Intrinsic::Select, &[_, then, otherwise]) = (intrinsic, arguments)
            && self.tree.types.object(self.type_of(then)).is_some()
            && self.type_of(then) == self.type_of(otherwise)
        {
            let result = self.type_of(then);
            return Ok(Instance {
                intrinsic,
                parameters: SmallVec::from_slice(&[TypeId::BOOL, result, result]),
                result,
            });
        }
        let generic = self.generic_type(intrinsic, arguments)?;
        let parameters: SmallVec<_> = (signature.parameters.iter().zip(arguments))
            .map(|(&operand, &argument)| operand_type(operand, generic).unwrap_or_else(|| self.concrete(argument)))
            .collect();
        if !arguments.iter().zip(&parameters).all(|(&argument, &ty)| self.converts(self.type_of(argument), ty)) {
            return Err("an argument has a type or shape that it does not take");
        }
        Ok(Instance { intrinsic, parameters, result: operand_type(signature.result, generic).unwrap_or(TypeId::VOID) })
    }

    fn number_argument(&self, argument: ExprId) -> Result<Numeric, &'static str> {
        self.tree.types.arithmetic(self.type_of(argument)).ok_or("it takes scalars, vectors or matrices")
    }

    fn generic_type(&self, intrinsic: Intrinsic, arguments: &[ExprId]) -> Result<Numeric, &'static str> {
        let signature = intrinsic.signature();
        // A literal stays one only where the result could still meet another type.
        let keeps_literals = matches!(signature.result, Operand::T | Operand::Shaped(_));
        let mut scalar = None;
        let mut shape = Shape::Scalar;
        for (&operand, &argument) in signature.parameters.iter().zip(arguments) {
            let (has_scalar, has_shape) = match operand {
                Operand::Place if matches!(self.tree[argument].kind, ExprKind::Bits { .. }) => {
                    return Err("it cannot work on a bit-field");
                }
                Operand::Place => {
                    scalar = Some(self.number_argument(argument)?)
                        .filter(|place| place.shape.len() == 1)
                        .map(|place| place.scalar);
                    scalar.ok_or("it works on one scalar")?;
                    break;
                }
                Operand::T | Operand::OutT => (true, true),
                Operand::Shaped(_) => (true, false),
                Operand::Like(_) | Operand::OutLike(_) => (false, true),
                _ => continue,
            };
            let mut found = self.number_argument(argument)?;
            if !keeps_literals
                && matches!(signature.kinds, Kinds::All | Kinds::Numbers | Kinds::Integers | Kinds::Only32Bits)
            {
                let concrete = self.concrete(argument).numeric().unwrap_or(found);
                found =
                    if signature.kinds == Kinds::Only32Bits && concrete.scalar.bits() == 64 { found } else { concrete };
            }
            if has_scalar {
                scalar = Some(scalar.map_or(found.scalar, |earlier: Scalar| earlier.common(found.scalar)));
            }
            if has_shape {
                shape = smallest(shape, found.shape).ok_or("it does not take vectors beside matrices")?;
            }
        }
        let found = scalar.unwrap_or(Scalar::Float);
        let exact = self.tree.types.exact(found);
        let scalar = signature.kinds.admit(exact).map(|admitted| if admitted == exact { found } else { admitted });
        let scalar = scalar.ok_or("it does not take this type of scalar")?;
        let shape = match (signature.shapes, shape) {
            (Shapes::Any, _) | (Shapes::Vectors, Shape::Vector(_)) | (Shapes::Matrices, Shape::Matrix(..)) => shape,
            (Shapes::Vectors, Shape::Scalar) => Shape::Vector(1),
            (Shapes::Matrices | Shapes::Squares, Shape::Scalar) => Shape::Matrix(1, 1),
            (Shapes::Squares, Shape::Matrix(rows, columns)) => Shape::Matrix(rows.min(columns), rows.min(columns)),
            (Shapes::Exactly(exact), _) => exact,
            _ => return Err("an argument has a shape that it does not take"),
        };
        Ok(Numeric { scalar: if keeps_literals { scalar } else { scalar.concrete() }, shape })
    }

    /// `mul`. A vector is a row on the left and a column on the right. The longer of the two inner sizes is cut down.
    fn fit_product(&self, left: ExprId, right: ExprId) -> Result<Instance, &'static str> {
        use Shape::{Matrix, Vector};
        let left = self.number_argument(left)?;
        let right = self.number_argument(right)?;
        let scalar = Kinds::Numbers.admit(left.scalar.common(right.scalar)).unwrap_or(Scalar::Float);
        let [first, second, result] = match (left.shape, right.shape) {
            (Shape::Scalar, other) | (other, Shape::Scalar) => [left.shape, right.shape, other],
            (Vector(a), Vector(b)) => [Vector(a.min(b)), Vector(a.min(b)), Shape::Scalar],
            (Vector(a), Matrix(b, columns)) => {
                let inner = a.min(b.into());
                [Vector(inner), Matrix(inner as u8, columns), Vector(columns.into())]
            }
            (Matrix(rows, a), Vector(b)) => {
                let inner = b.min(a.into());
                [Matrix(rows, inner as u8), Vector(inner), Vector(rows.into())]
            }
            (Matrix(rows, a), Matrix(b, columns)) => {
                [Matrix(rows, a.min(b)), Matrix(a.min(b), columns), Matrix(rows, columns)]
            }
        }
        .map(|shape| TypeId::of(scalar, shape));
        Ok(Instance { intrinsic: Intrinsic::Mul, parameters: SmallVec::from_slice(&[first, second]), result })
    }

    fn call_intrinsic(&mut self, instance: &Instance, given: &[ExprId], name: Token) -> Result<ExprId> {
        let &Instance { intrinsic, result, .. } = instance;
        let mut arguments = SmallVec::<[_; 4]>::new();
        for ((&value, &ty), operand) in given.iter().zip(&instance.parameters).zip(intrinsic.signature().parameters) {
            let direction = match operand {
                Operand::OutT | Operand::OutLike(_) | Operand::Out(_) | Operand::Original => Direction::Out,
                Operand::Place | Operand::Payload => Direction::InOut,
                _ => Direction::In,
            };
            let ty = self.ray_operand(intrinsic, *operand, value)?.unwrap_or(ty);
            arguments.push(self.argument(value, ty, direction)?);
        }
        let result = if intrinsic.signature().result == Operand::Hit { self.hit_object_type() } else { result };
        let kind = match (intrinsic, arguments.as_slice()) {
            (Intrinsic::Select, &[condition, then, otherwise]) => {
                ExprKind::Select { condition: condition.value, then: then.value, otherwise: otherwise.value }
            }
            (Intrinsic::And, &[left, right]) => ExprKind::Binary(BinaryOp::And, left.value, right.value),
            (Intrinsic::Or, &[left, right]) => ExprKind::Binary(BinaryOp::Or, left.value, right.value),
            _ => match self.folded(intrinsic, &arguments, result) {
                Some(value) => ExprKind::Constant(value),
                None => ExprKind::Intrinsic { intrinsic, arguments: self.tree.arguments.add(arguments) },
            },
        };
        Ok(self.push(kind, result, name.at))
    }

    fn folded(&self, intrinsic: Intrinsic, arguments: &[Argument], result: TypeId) -> Option<Constant> {
        if let (Intrinsic::AsInt | Intrinsic::AsUint, &[Argument { value, ty: TypeId::FLOAT, .. }]) =
            (intrinsic, arguments)
        {
            let float = self.known(value).map(|known| known.float() as f32).filter(|float| !float.is_nan())?;
            return Some(Constant::from_int(float.to_bits().into(), result.numeric()?.scalar));
        }
        let known = |argument: &Argument| self.known(argument.value).filter(|_| argument.ty == result);
        let values: SmallVec<[_; 3]> = arguments.iter().map(known).collect::<Option<_>>()?;
        fold::intrinsic(intrinsic, &values, result.numeric()?.scalar)
    }
}

/// The shape that two arguments share. Only a true scalar is spread.
fn smallest(one: Shape, other: Shape) -> Option<Shape> {
    match (one, other) {
        (Shape::Scalar, shape) | (shape, Shape::Scalar) => Some(shape),
        (Shape::Vector(a), Shape::Vector(b)) => Some(Shape::Vector(a.min(b))),
        (Shape::Matrix(a, b), Shape::Matrix(c, d)) => Some(Shape::Matrix(a.min(c), b.min(d))),
        _ => None,
    }
}

/// `None` for an operand that keeps its argument's type.
fn operand_type(operand: Operand, Numeric { scalar, shape }: Numeric) -> Option<TypeId> {
    Some(match operand {
        Operand::T | Operand::OutT | Operand::Original => TypeId::of(scalar, shape),
        Operand::Like(other) | Operand::OutLike(other) => TypeId::of(other, shape),
        Operand::Shaped(other) => TypeId::of(scalar, other),
        Operand::Transposed => TypeId::of(scalar, Shape::Matrix(shape.columns() as u8, shape.rows() as u8)),
        Operand::Is(ty) | Operand::Out(ty) => ty,
        Operand::Place | Operand::Opaque | Operand::Factor => return None,
        Operand::Scene | Operand::Ray | Operand::Payload | Operand::Attributes | Operand::Query | Operand::Hit => {
            return None;
        }
    })
}
