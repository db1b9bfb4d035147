//! Implicit conversions and casts.

use super::{Checker, fold};
use crate::diagnostic::table::*;
use crate::diagnostic::{Diagnostic, Result};
use crate::hlsl::HlslVersion;
use crate::hlsl::Position;
use crate::hlsl::tree::*;

/// How many levels into an expression of literals a type is handed down. Below that they have 32 bits.
const LITERAL_DEPTH: u32 = 8;

impl Checker<'_> {
    /// Whether `from` converts to `to` without a cast.
    pub(crate) fn converts(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.tree.types;
        match (types.get(from), types.get(to)) {
            _ if from == to => true,
            (Type::Numeric(from), Type::Numeric(to)) => from.shape.converts_to(to.shape),
            (Type::Enum(id), Type::Numeric(_)) => !types.enums[id].is_scoped,
            (Type::Object(from), _) if from.is_transparent() => self.converts(from.element, to),
            (Type::Object(from), Type::Object(to)) => match from.kind {
                ObjectKind::HeapResource => to.kind.is_resource() && !to.kind.is_sampler(),
                ObjectKind::HeapSampler => to.kind.is_sampler(),
                _ => from == Object { norm: from.norm, ..to },
            },
            (Type::Array { element, .. }, Type::Array { element: wanted, len: None })
            | (Type::Array { element, len: None }, Type::Array { element: wanted, .. }) => element == wanted,
            (Type::Array { .. }, Type::Array { .. }) => self.have_same_leaves(from, to),
            (Type::Struct(_), Type::Struct(_)) if self.derives(from, to) => true,
            (Type::Struct(_) | Type::Array { .. }, Type::Struct(_) | Type::Array { .. }) => {
                // HLSL 2021 tells structs apart by their names, if they have any.
                let is_unnamed = |ty| types.as_struct(ty).is_some_and(|id| types[id].name.is_none());
                (self.settings.version < HlslVersion::V2021 || is_unnamed(from) || is_unnamed(to))
                    && self.have_same_leaves(from, to)
            }
            _ => false,
        }
    }

    /// Whether `base` is a base of `ty`, however far back.
    pub(super) fn derives(&self, ty: TypeId, base: TypeId) -> bool {
        std::iter::successors(self.base_of(ty), |&ty| self.base_of(ty)).any(|ty| ty == base)
    }

    fn base_of(&self, ty: TypeId) -> Option<TypeId> {
        self.tree.types[self.tree.types.as_struct(ty)?].base
    }

    /// `None` for a type with more leaves than a value may have.
    pub(super) fn leaves(&self, ty: TypeId) -> Option<Vec<TypeId>> {
        self.settings.limits.check_scalars(self.tree.types.contents(ty).leaves.into()).ok()?;
        let mut leaves = Vec::new();
        self.tree.types.for_each_leaf(ty, &mut |leaf, _| leaves.push(leaf));
        Some(leaves)
    }

    fn have_same_leaves(&self, from: TypeId, to: TypeId) -> bool {
        self.leaves(from).is_some_and(|leaves| Some(leaves) == self.leaves(to))
    }

    /// Whether one leaf can fill another, in braces or in a cast.
    pub(super) fn leaf_fills(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.tree.types;
        (types.arithmetic(from).is_some() && types.arithmetic(to).is_some()) || self.converts(from, to)
    }

    fn casts(&self, from: TypeId, to: TypeId) -> bool {
        let types = &self.tree.types;
        if let (Some(from), Some(to)) = (types.arithmetic(from), types.arithmetic(to)) {
            return from.shape.converts_to(to.shape);
        }
        let source = types.contents(from);
        let target = types.contents(to);
        if !source.is_complete || !target.is_complete || from == TypeId::STRING || to == TypeId::STRING {
            false
        } else if types.arithmetic(from).is_some() && source.leaves == 1 {
            !target.has_objects
        } else if source.has_objects || target.has_objects {
            let fill =
                |(from, to): (Vec<_>, Vec<_>)| from.into_iter().zip(to).all(|(from, to)| self.leaf_fills(from, to));
            source.leaves >= target.leaves && self.leaves(from).zip(self.leaves(to)).is_some_and(fill)
        } else {
            source.leaves >= target.leaves
        }
    }

    /// Whether each bit-field is converted on its own. To and from a scalar, a cast takes their whole word, which is how
    /// programs pack them.
    fn casts_by_bit_fields(&self, from: TypeId, to: TypeId) -> bool {
        let [source, target] = [from, to].map(|ty| self.tree.types.contents(ty));
        let is_scalar = |ty| self.tree.types.arithmetic(ty).is_some_and(|numeric| numeric.shape.len() == 1);
        (source.has_bit_fields || target.has_bit_fields)
            && [source, target].iter().all(|contents| contents.is_complete && !contents.has_objects)
            && !(is_scalar(from) || is_scalar(to) || self.converts(from, to))
            && self.fillings(from) >= self.fillings(to)
    }

    #[cold]
    pub(super) fn no_conversion(&self, from: TypeId, to: TypeId, at: Position) -> Diagnostic {
        let advice = match (from.numeric(), to.numeric()) {
            (Some(_), Some(_)) => "only a scalar widens; a constructor can supply the other components",
            _ if self.casts(from, to) => "a cast converts it scalar by scalar",
            _ => "give a value of that type",
        };
        NoConversion { from: self.type_name(from), to: self.type_name(to), advice }.at(at)
    }

    /// The implicit conversion of `expr` to `to`.
    #[inline]
    pub(crate) fn convert(&mut self, expr: ExprId, to: TypeId) -> Result<ExprId> {
        if self.type_of(expr) == to { Ok(expr) } else { self.convert_other(expr, to) }
    }

    fn convert_other(&mut self, expr: ExprId, to: TypeId) -> Result<ExprId> {
        let Expr { ty: from, at, .. } = self.tree[expr];
        if !self.converts(from, to) {
            return Err(self.no_conversion(from, to, at));
        }
        self.warn_of_truncation(from, to, at);
        Ok(self.converted(expr, to))
    }

    pub(super) fn warn_of_truncation(&mut self, from: TypeId, to: TypeId, at: Position) {
        if from.numeric().zip(to.numeric()).is_some_and(|(from, to)| to.shape.len() < from.shape.len()) {
            self.warn("conversion", Truncation { from: self.type_name(from), to: self.type_name(to) }.at(at));
        }
    }

    /// `(to)expr`.
    pub(crate) fn cast(&mut self, expr: ExprId, to: TypeId, at: Position) -> Result<ExprId> {
        let expr = if self.type_of(expr) == to { expr } else { self.opened(expr) };
        let from = self.type_of(expr);
        if to == TypeId::VOID {
            return Ok(self.push(ExprKind::Convert(expr), to, at));
        }
        self.settings
            .limits
            .check_scalars(self.tree.types.contents(to).leaves.into())
            .map_err(|error| error.or_at(at))?;
        let is_bit_field = from == to && matches!(self.tree[expr].kind, ExprKind::Bits { .. });
        if is_bit_field || self.casts_by_bit_fields(from, to) {
            let items = self.tree.expression_lists.add([expr]);
            return Ok(self.push(ExprKind::Construct(items), to, at));
        }
        if !self.converts(from, to) && !self.casts(from, to) {
            return Err(self.no_conversion(from, to, at));
        }
        Ok(self.converted(expr, to))
    }

    /// What a `ConstantBuffer` holds. Any other expression stays as it is.
    pub(crate) fn opened(&mut self, expr: ExprId) -> ExprId {
        let Expr { ty, at, .. } = self.tree[expr];
        match self.tree.types.object(ty).filter(|object| object.is_transparent()) {
            Some(object) => {
                self.push(ExprKind::Element { resource: expr, coordinates: None, plane: None }, object.element, at)
            }
            None => expr,
        }
    }

    /// Makes the nodes of a conversion that is known to exist.
    pub(super) fn converted(&mut self, mut expr: ExprId, to: TypeId) -> ExprId {
        let Expr { kind, ty: from, at, .. } = self.tree[expr];
        if from == to {
            return expr;
        }
        let types = &self.tree.types;
        if let (Some(source), Some(target)) = (types.arithmetic(from), types.arithmetic(to)) {
            return self.converted_number(expr, source, target, to, LITERAL_DEPTH);
        }
        match (kind, types.get(to)) {
            (ExprKind::Heap { .. }, _) => return self.push(kind, to, at),
            (
                ExprKind::Conditional { condition, then, otherwise } | ExprKind::Select { condition, then, otherwise },
                Type::Object(_),
            ) => {
                let [then, otherwise] = [then, otherwise].map(|side| self.converted(side, to));
                return self.push(ExprKind::Conditional { condition, then, otherwise }, to, at);
            }
            (_, Type::Array { len: None, .. }) => return expr,
            _ => expr = self.opened(expr),
        }
        // A base is a field, so that it is still a place.
        while let Some(base) = self.base_of(self.type_of(expr)).filter(|_| self.derives(self.type_of(expr), to)) {
            expr = self.push(ExprKind::Member { base: expr, field: 0 }, base, at);
        }
        if self.type_of(expr) == to { expr } else { self.push(ExprKind::Convert(expr), to, at) }
    }

    fn converted_number(
        &mut self,
        mut expr: ExprId,
        source: Numeric,
        target: Numeric,
        to: TypeId,
        depth: u32,
    ) -> ExprId {
        let at = self.tree[expr].at;
        if let Some(value) = self.known(expr).and_then(|value| fold::convert(value, source.scalar, target.scalar)) {
            let is_scalar = target.shape == Shape::Scalar;
            expr = self.constant(value, if is_scalar { to } else { TypeId::scalar(target.scalar) }, at);
        } else if source.scalar.is_literal() && source.scalar != target.scalar && depth > 0 {
            expr = self.typed_literals(expr, source, target.scalar, depth - 1);
        }
        if self.type_of(expr) == to { expr } else { self.push(ExprKind::Convert(expr), to, at) }
    }

    /// Hands a type down to the literals of an expression that is no constant, where that gives the same value:
    /// `double d = c ? 0.1 : 0.2` picks between two doubles.
    fn typed_literals(&mut self, expr: ExprId, source: Numeric, scalar: Scalar, depth: u32) -> ExprId {
        let Expr { kind, at, .. } = self.tree[expr];
        let is_spread = matches!(kind, ExprKind::Convert(only) if self.type_of(only) == TypeId::scalar(source.scalar));
        let mut typed = |part: ExprId| match self.type_of(part).numeric() {
            Some(found) => {
                self.converted_number(part, found, Numeric { scalar, ..found }, TypeId::of(scalar, found.shape), depth)
            }
            None => part,
        };
        let is_as_wide = scalar.class() == source.scalar.class() && scalar.bits() == 64;
        let kind = match kind {
            ExprKind::Conditional { condition, then, otherwise } => {
                ExprKind::Conditional { condition, then: typed(then), otherwise: typed(otherwise) }
            }
            ExprKind::Select { condition, then, otherwise } => {
                ExprKind::Select { condition, then: typed(then), otherwise: typed(otherwise) }
            }
            ExprKind::Swizzle { base, components } => ExprKind::Swizzle { base: typed(base), components },
            ExprKind::Convert(only) if is_spread => ExprKind::Convert(typed(only)),
            ExprKind::Comma(first, second) => ExprKind::Comma(first, typed(second)),
            ExprKind::Unary(op, only) if is_as_wide => ExprKind::Unary(op, typed(only)),
            ExprKind::Binary(op, left, right) if is_as_wide => ExprKind::Binary(op, typed(left), typed(right)),
            _ => return expr,
        };
        self.push(kind, TypeId::of(scalar, source.shape), at)
    }

    /// The type that a literal has where nothing else decides: 32 bits, unless an integer needs more.
    pub(crate) fn concrete(&self, expr: ExprId) -> TypeId {
        let ty = self.type_of(expr);
        let Some(Numeric { scalar, shape }) = ty.numeric() else { return ty };
        let scalar = match self.known(expr).filter(|_| scalar == Scalar::LiteralInt).map(Constant::int) {
            Some(value) if i32::try_from(value).is_ok() => Scalar::Int,
            Some(value) if u32::try_from(value).is_ok() => Scalar::Uint,
            Some(_) => Scalar::Int64,
            None => scalar.concrete(),
        };
        TypeId::of(scalar, shape)
    }
}
