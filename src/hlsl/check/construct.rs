//! Constructors and lists in braces. Both flatten their items, so inner braces mean nothing.

use super::Checker;
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::Position;
use crate::hlsl::tree::*;

impl Checker<'_> {
    /// `ty(items)`.
    pub(crate) fn construct(&mut self, ty: TypeId, items: &mut [ExprId], at: Position) -> Result<ExprId> {
        match (self.tree.types.arithmetic(ty), &*items) {
            (Some(Numeric { shape: Shape::Scalar, .. }), &[only]) if self.fillings(self.type_of(only)) == 1 => {
                self.cast(only, ty, at)
            }
            (Some(_), _) => self.initialiser_list(ty, items, at),
            (None, [_]) if self.tree.types.as_struct(ty).is_some() => self.initialiser_list(ty, items, at),
            (None, [])
                if self
                    .tree
                    .types
                    .object(ty)
                    .is_some_and(|object| matches!(object.kind, ObjectKind::RayQuery | ObjectKind::HitObject)) =>
            {
                Ok(self.push(ExprKind::NewObject, ty, at))
            }
            (None, _) => {
                let found = format!("the type `{}`", self.type_name(ty));
                let advice = "only scalars, vectors and matrices have constructors; use braces or a cast";
                Err(BadOperand { operator: "()", found, advice }.at(at))
            }
        }
    }

    /// `{items}` for a `ty`. An array without a length gets one.
    pub(crate) fn initialiser_list(&mut self, mut ty: TypeId, items: &mut [ExprId], at: Position) -> Result<ExprId> {
        if let (TypeId::STRING, &[only]) = (ty, &*items) {
            return Ok(only);
        }
        let mut found = 0;
        let mut has_objects = self.tree.types.contents(ty).has_objects;
        for item in items.iter_mut() {
            if !has_objects {
                *item = self.opened(*item);
            }
            let item_type = self.type_of(*item);
            let is_scoped_apart = self.is_scoped(item_type) && item_type != ty && ty.numeric().is_some();
            if matches!(item_type, TypeId::VOID | TypeId::STRING) || is_scoped_apart {
                return Err(self.no_conversion(item_type, ty, self.tree[*item].at));
            }
            has_objects |= self.tree.types.contents(item_type).has_objects;
            found += self.fillings(item_type);
        }
        self.settings.limits.check_scalars(found).map_err(|error| error.or_at(at))?;
        ty = self.sized(ty, found, at)?;
        let wanted = self.fillings(ty);
        if wanted != found {
            return Err(WrongCount { ty: self.type_name(ty), wanted, found }.at(at));
        }
        match (self.tree.types.arithmetic(ty), &*items) {
            (Some(_), &[only]) if wanted == 1 && !has_objects => return Ok(self.converted(only, ty)),
            (Some(Numeric { scalar, .. }), _) if !has_objects => {
                items.iter_mut().for_each(|item| *item = self.literal_as(*item, scalar));
            }
            _ => self.fit_items(ty, items)?,
        }
        let items = self.tree.expression_lists.add(items.iter().copied());
        Ok(self.push(ExprKind::Construct(items), ty, at))
    }

    /// Gives an array without a length the one that so many scalars and objects fill. Any other type stays as it is.
    pub(super) fn sized(&mut self, ty: TypeId, fillings: u64, at: Position) -> Result<TypeId> {
        let Type::Array { element, len: None } = self.tree.types.get(ty) else { return Ok(ty) };
        let len = fillings.div_ceil(self.fillings(element).max(1));
        self.array(element, Some(len as i64), at)
    }

    /// How many scalars and objects fill a type: its leaves, but each bit-field on its own.
    pub(super) fn fillings(&self, ty: TypeId) -> u64 {
        let contents = self.tree.types.contents(ty);
        let is_countable =
            contents.has_bit_fields && self.settings.limits.check_scalars(contents.leaves.into()).is_ok();
        if is_countable { self.filling_types(ty).len() as u64 } else { contents.leaves.into() }
    }

    fn filling_types(&self, ty: TypeId) -> Vec<TypeId> {
        let mut all = Vec::new();
        self.tree.types.for_each_leaf(ty, &mut |leaf, bit_fields| match bit_fields {
            [] => all.push(leaf),
            _ => all.extend(bit_fields.iter().map(|field| field.ty)),
        });
        all
    }

    /// Gives a literal its type now, while it still has all its digits.
    fn literal_as(&mut self, item: ExprId, scalar: Scalar) -> ExprId {
        match self.type_of(item).numeric() {
            Some(found) if found.scalar.is_literal() => self.converted(item, TypeId::of(scalar, found.shape)),
            _ => item,
        }
    }

    /// Matches the items with the leaves of a struct or an array, of which there are as many.
    fn fit_items(&mut self, ty: TypeId, items: &mut [ExprId]) -> Result<()> {
        let all = self.filling_types(ty);
        let mut rest = all.as_slice();
        for item in items {
            let Expr { ty: item_type, at, .. } = self.tree[*item];
            let filled;
            (filled, rest) = rest.split_at(self.fillings(item_type) as usize);
            let types = &self.tree.types;
            let is_plain = |ty| !types.contents(ty).has_objects;
            if !is_plain(item_type) || !filled.iter().all(|&leaf| is_plain(leaf)) {
                let mut pairs = self.filling_types(item_type).into_iter().zip(filled);
                if let Some((from, &to)) = pairs.find(|&(from, &to)| !self.leaf_fills(from, to)) {
                    return Err(self.no_conversion(from, to, at));
                }
            }
            match filled {
                &[only] if types.object(item_type).is_some() => *item = self.converted(*item, only),
                [first, others @ ..] if others.iter().all(|other| other == first) => {
                    if let Some(Numeric { scalar, .. }) = types.arithmetic(*first) {
                        *item = self.literal_as(*item, scalar);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
