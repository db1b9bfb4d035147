//! Makes types from their parts: modifiers, array lengths and the arguments of built-in templates.

use super::Checker;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::Position;
use crate::hlsl::builtin::Generic;
use crate::hlsl::tree::*;

/// A type with the keywords beside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Qualified {
    pub ty: TypeId,
    pub modifiers: Modifiers,
}

impl From<TypeId> for Qualified {
    fn from(ty: TypeId) -> Self {
        Self { ty, modifiers: Modifiers::empty() }
    }
}

/// Pairs of modifiers that exclude each other.
const CONFLICTS: &[(Modifiers, Modifiers)] = &[
    (Modifiers::ROW_MAJOR, Modifiers::COLUMN_MAJOR),
    (Modifiers::SNORM, Modifiers::UNORM),
    (Modifiers::STATIC, Modifiers::EXTERN),
    (Modifiers::STATIC, Modifiers::UNIFORM),
    (Modifiers::STATIC, Modifiers::EXPORT),
    (Modifiers::GROUPSHARED, Modifiers::EXTERN),
    (Modifiers::OUT, Modifiers::CONST),
    (Modifiers::NOINTERPOLATION, Modifiers::INTERPOLATION.difference(Modifiers::NOINTERPOLATION)),
];

/// The error for the first of `modifiers`.
fn bad_modifier(modifiers: Modifiers, cause: String, at: Position) -> crate::diagnostic::Diagnostic {
    BadModifier { modifier: modifiers.keyword(), cause }.at(at)
}

impl Checker<'_> {
    /// Puts the modifiers that were `written` on a type, which may have some from a typedef. `pragma` is the order
    /// that `#pragma pack_matrix` sets there, if any.
    pub(crate) fn qualify(
        &self,
        base: Qualified,
        written: Modifiers,
        pragma: Modifiers,
        at: Position,
    ) -> Result<Qualified> {
        let innermost = self.tree.types.innermost(base.ty);
        let is_matrix = innermost.numeric().is_some_and(|numeric| numeric.shape.is_matrix());
        let by_pragma = Modifiers::ORDER | Modifiers::ORDER_BY_PRAGMA;
        let mut modifiers = base.modifiers;
        if written.intersects(Modifiers::ORDER) && modifiers.contains(Modifiers::ORDER_BY_PRAGMA) {
            modifiers -= by_pragma;
        }
        modifiers |= written;
        if is_matrix && !modifiers.intersects(Modifiers::ORDER) && !pragma.is_empty() {
            modifiers |= pragma | Modifiers::ORDER_BY_PRAGMA;
        }
        if !written.is_empty() {
            self.check_modifiers(base.ty, written, modifiers, at)?;
        }
        Ok(Qualified { ty: base.ty, modifiers })
    }

    /// Refuses `written` modifiers that do not fit the type, or that exclude one of `all`, which has a typedef's too.
    fn check_modifiers(&self, ty: TypeId, written: Modifiers, all: Modifiers, at: Position) -> Result<()> {
        if let Some(&(one, other)) = CONFLICTS.iter().find(|pair| all.contains(pair.0) && all.intersects(pair.1)) {
            return Err(bad_modifier(one, format!("stand beside `{}`", (all & other).keyword()), at));
        }
        let types = &self.tree.types;
        let is_matrix = ty.numeric().is_some_and(|numeric| numeric.shape.is_matrix());
        let is_float = ty.numeric().is_some_and(|numeric| numeric.scalar.is_float());
        let is_writable = types.object(types.innermost(ty)).is_some_and(Object::may_be_coherent);
        let needs = [(Modifiers::ORDER, is_matrix), (Modifiers::NORM, is_float), (Modifiers::COHERENCE, is_writable)];
        match needs.into_iter().find(|&(these, fits)| written.intersects(these) && !fits) {
            Some((these, _)) => Err(bad_modifier(written & these, format!("apply to `{}`", self.type_name(ty)), at)),
            None => Ok(()),
        }
    }

    /// Refuses the modifiers that are not `allowed` on `what`, and gives a matrix without an order the default one.
    pub(crate) fn settle_modifiers(
        &self,
        found: Modifiers,
        allowed: Modifiers,
        what: &str,
        at: Position,
    ) -> Result<Modifiers> {
        let stray = found.difference(allowed | Modifiers::OF_TYPES | Modifiers::PRECISE);
        if !stray.is_empty() {
            return Err(bad_modifier(stray, format!("apply to {what}"), at));
        }
        Ok(if found.intersects(Modifiers::ORDER) { found } else { found | self.settings.matrix_order })
    }

    /// `unsigned` before `ty`.
    pub(crate) fn unsigned(&self, ty: TypeId, at: Position) -> Result<TypeId> {
        let refusal =
            || BadModifier { modifier: "unsigned", cause: format!("apply to `{}`", self.type_name(ty)) }.at(at);
        let Numeric { scalar, shape } = ty.numeric().ok_or_else(refusal)?;
        let scalar = match scalar {
            Scalar::Min16Int => Scalar::Min16Uint,
            Scalar::Int16 => Scalar::Uint16,
            Scalar::Int => Scalar::Uint,
            Scalar::Int64 => Scalar::Uint64,
            _ if scalar.class() == Class::Unsigned => scalar,
            _ => return Err(refusal()),
        };
        Ok(TypeId::of(scalar, shape))
    }

    pub(crate) fn array(&mut self, element: TypeId, len: Option<i64>, at: Position) -> Result<TypeId> {
        let bad = |cause: String| Err(BadType { cause }.at(at));
        let is_unsized = matches!(self.tree.types.get(element), Type::Array { len: None, .. });
        if is_unsized || !self.tree.types.contents(element).is_complete || element == TypeId::STRING {
            return bad(format!("an array cannot hold `{}`", self.type_name(element)));
        }
        let shortest = i64::from(self.tree.types.contents(element).has_objects);
        let len = match len {
            Some(len) if len < shortest || len >= u32::MAX.into() => {
                return bad(format!("an array cannot have {len} elements"));
            }
            len => len.map(|len| len as u32),
        };
        let ty = self.tree.types.intern(Type::Array { element, len });
        self.check_depth(ty, at)
    }

    /// Bounds the depth of types, so that functions over them may recurse.
    pub(super) fn check_depth(&self, ty: TypeId, at: Position) -> Result<TypeId> {
        self.settings
            .limits
            .check_nesting(self.tree.types.contents(ty).depth.into())
            .map_err(|error| error.or_at(at))?;
        Ok(ty)
    }

    /// A built-in template with these arguments. `modifiers` are those on the first.
    pub(crate) fn generic(
        &mut self,
        generic: Generic,
        arguments: &[TemplateArgument],
        modifiers: Modifiers,
        at: Position,
    ) -> Result<Qualified> {
        use TemplateArgument::{Type as Of, Value};
        let bad = |cause: &str| BadType { cause: cause.to_owned() }.at(at);
        let size = |index: usize| match arguments.get(index) {
            None => Ok(4),
            Some(&Value(size @ 1..=4)) => Ok(size as u8),
            Some(_) => {
                Err(bad("a vector or matrix has 1 to 4 scalars each way; from model 6.9 a vector may have 1024"))
            }
        };
        let longest = if self.settings.has_long_vectors { Shape::LONGEST.into() } else { 4 };
        let shape = match generic {
            Generic::Vector if arguments.len() <= 2 => match arguments.get(1) {
                Some(&Value(len)) if (1..=longest).contains(&len) => Shape::Vector(len as u16),
                _ => Shape::Vector(size(1)?.into()),
            },
            Generic::Matrix if arguments.len() <= 3 => Shape::Matrix(size(1)?, size(2)?),
            Generic::Vector | Generic::Matrix => return Err(bad("there are too many template arguments")),
            Generic::IsSame => {
                let &[Of(one), Of(other)] = arguments else { return Err(bad("`is_same` compares two types")) };
                return Ok(self.answer_struct(one == other).into());
            }
            Generic::Object(kind, access) => {
                let object =
                    self.object(Object::new(kind, access), arguments, modifiers).map_err(|cause| bad(&cause))?;
                if kind.takes() == Takes::Record {
                    self.check_record(object.element, at)?;
                }
                if !matches!(kind, ObjectKind::Structured | ObjectKind::Append | ObjectKind::Consume) {
                    self.tree.types.refuse_long_vectors(object.element, kind.name(), at)?;
                }
                let is_matrix = self
                    .tree
                    .types
                    .innermost(object.element)
                    .numeric()
                    .is_some_and(|numeric| numeric.shape.is_matrix());
                if is_matrix && modifiers.intersects(Modifiers::ORDER - self.settings.matrix_order) {
                    let what = "the order of a matrix that is a buffer's element, and not inside a struct,".to_owned();
                    self.warn("ignored-attributes", IgnoredHlsl { what }.at(at));
                }
                let ty = self.tree.types.intern(Type::Object(object));
                return Ok(self.check_depth(ty, at)?.into());
            }
        };
        let element = match arguments.first() {
            None => TypeId::FLOAT.numeric(),
            Some(&Of(ty)) => ty.numeric().filter(|numeric| numeric.shape == Shape::Scalar),
            Some(Value(_)) => None,
        };
        let element = element.ok_or_else(|| bad("a vector or matrix holds scalars"))?;
        Ok(Qualified { ty: TypeId::of(element.scalar, shape), modifiers: modifiers & Modifiers::NORM })
    }

    fn object(&self, blank: Object, arguments: &[TemplateArgument], modifiers: Modifiers) -> Result<Object, String> {
        use TemplateArgument::{Type as Of, Value};
        let name = || format!("{}{}", blank.access.prefix(), blank.kind.name());
        let takes = blank.kind.takes();
        if blank.kind == ObjectKind::RayQuery {
            return super::ray::ray_query(blank, arguments);
        }
        let (element, number) = match (takes, arguments) {
            (Takes::Texel, []) if blank.access == Access::Read && !blank.kind.is_multisampled() => {
                (TypeId::vector(Scalar::Float, 4), 0)
            }
            (Takes::Texel | Takes::Data | Takes::Struct | Takes::Record, &[Of(element)]) => (element, 0),
            (Takes::Texel, &[Of(element), Value(samples)]) if blank.kind.is_multisampled() => {
                // DXC takes -1 as the largest number.
                (element, if samples < 0 { u32::MAX.into() } else { samples })
            }
            (Takes::DataAndNumber, &[Of(element), Value(number)]) => (element, number),
            (Takes::Number, &[Value(number)]) => (TypeId::VOID, number),
            _ => return Err(format!("`{}` takes other template arguments", name())),
        };
        let contents = self.tree.types.contents(element);
        let fits = match takes {
            Takes::Nothing | Takes::Number => true,
            Takes::Record => self.can_be_record(element),
            // As in DXC, these can be declared with what they cannot hold, and are refused where they are used.
            Takes::Texel => self.tree.types.only_scalar(element).is_some(),
            Takes::Data if blank.kind == ObjectKind::Structured && self.tree.types.object(element).is_some() => true,
            Takes::Struct => contents.is_complete && self.tree.types.as_struct(element).is_some(),
            Takes::Data | Takes::DataAndNumber => contents.is_complete && !contents.has_objects,
        };
        if !fits {
            return Err(format!("`{}` cannot hold `{}`", name(), self.type_name(element)));
        }
        let most = if blank.kind.is_feedback() { 1 } else { u32::MAX };
        let number = u32::try_from(number).ok().filter(|&number| number <= most);
        let number = number.ok_or_else(|| format!("the number is out of range for `{}`", name()))?;
        Ok(Object { element, norm: modifiers.norm(), number, ..blank })
    }

    /// `sizeof`, which is the size in a structured buffer.
    pub(crate) fn size_of(&mut self, ty: TypeId, at: Position) -> Result<ExprId> {
        let contents = self.tree.types.contents(ty);
        self.settings.limits.check_scalars(contents.leaves.into()).map_err(|error| error.or_at(at))?;
        let is_literal = ty.numeric().is_some_and(|numeric| numeric.scalar.is_literal());
        if is_literal || !contents.is_complete || contents.has_objects || ty == TypeId::STRING {
            let found = format!("`{}`", self.type_name(ty));
            return Err(
                BadOperand { operator: "sizeof", found, advice: "only numbers of a known type have a size" }.at(at)
            );
        }
        let size = Constant::from_int(self.size_and_alignment(ty).0.into(), Scalar::Uint);
        Ok(self.constant(size, TypeId::UINT, at))
    }

    pub(crate) fn size_of_value(&mut self, operand: ExprId, at: Position) -> Result<ExprId> {
        let mut last = operand;
        while let ExprKind::Comma(_, inner) | ExprKind::Update { target: inner, gives_old: false, .. } =
            self.tree[last].kind
        {
            last = inner;
        }
        if matches!(self.tree[last].kind, ExprKind::Bits { .. }) {
            let found = "a bit-field".to_owned();
            return Err(BadOperand { operator: "sizeof", found, advice: "name its type" }.at(at));
        }
        self.size_of(self.type_of(operand), at)
    }

    fn size_and_alignment(&self, ty: TypeId) -> (u32, u32) {
        let types = &self.tree.types;
        match (types.get(ty), types.arithmetic(ty)) {
            _ if types.contents(ty).leaves == 0 => (0, 1),
            (_, Some(Numeric { scalar, shape })) => {
                let bytes = if scalar == Scalar::Bool { 4 } else { scalar.bits() / 8 };
                (bytes * shape.len() as u32, bytes)
            }
            (Type::Array { element, len: Some(len) }, _) => {
                let (size, alignment) = self.size_and_alignment(element);
                (size * len, alignment)
            }
            (Type::Struct(id), _) => {
                let mut end = 0u32;
                let mut widest = 1;
                for field in &types[id].fields {
                    let (size, alignment) = self.size_and_alignment(field.ty);
                    end = end.next_multiple_of(alignment) + size;
                    widest = widest.max(alignment);
                }
                (end.next_multiple_of(widest), widest)
            }
            _ => (0, 1),
        }
    }
}
