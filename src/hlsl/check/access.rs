//! Parts of values: fields, swizzles, indices and the elements of resources, and whether each can be written.

use super::{Checker, Entity};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::hlsl::tree::*;
use crate::hlsl::{HlslVersion, Position, Symbol, Token, TokenKind};

impl Checker<'_> {
    /// The value that a name stands for. A field is one of `object`, or else of `this`.
    pub(crate) fn value_of(&mut self, entity: Entity, object: Option<ExprId>, name: Token) -> Result<ExprId> {
        let at = name.at;
        match entity {
            Entity::Variable(id) => Ok(self.push(ExprKind::Variable(id), self.tree[id].ty, at)),
            Entity::Constant(value, ty) => Ok(self.constant(value, ty, at)),
            Entity::Field { owner, index, bits } => {
                let object = object.map_or_else(|| self.this(name), Ok)?;
                let mut base = object;
                while let Some(field) =
                    (self.type_of(base) != owner).then(|| self.unnamed_way(self.type_of(base), owner)).flatten()
                {
                    let ty = self.tree.types.fields(self.type_of(base))[field].ty;
                    base = self.push(ExprKind::Member { base, field: field as u32 }, ty, at);
                }
                let base = self.convert(base, owner)?;
                let field = self.tree.types.fields(owner)[index as usize].ty;
                let word = self.push(ExprKind::Member { base, field: index }, field, at);
                Ok(bits.map_or(word, |field| self.push(ExprKind::Bits { word, field }, field.ty, at)))
            }
            _ => Err(self.misused(name.symbol, at, entity, "a value")),
        }
    }

    /// The object of the method being read, which `name` needs.
    pub(crate) fn this(&mut self, name: Token) -> Result<ExprId> {
        match self.function.and_then(|function| self.tree[function].this) {
            Some(ty) => Ok(self.push(ExprKind::This, ty, name.at)),
            None => {
                Err(WrongKindOfName { name: self.text(name.symbol), found: "part of an object", wanted: "the object" }
                    .at(name.at))
            }
        }
    }

    /// `base.name`, for all but a struct or an object.
    pub(crate) fn member(&mut self, base: ExprId, name: Token) -> Result<ExprId> {
        let ty = self.type_of(base);
        match self.tree.types.get(ty) {
            Type::Numeric(numeric) => self.swizzle(base, numeric, name),
            Type::Array { len: Some(len), .. }
                if name.symbol == Symbol::LENGTH && self.settings.version == HlslVersion::V2016 =>
            {
                Ok(self.constant(Constant::from_int(len.into(), Scalar::Uint), TypeId::UINT, name.at))
            }
            _ => Err(self.none_among(std::iter::empty(), self.type_name(ty), name.symbol, name.at)),
        }
    }

    fn swizzle(&mut self, base: ExprId, numeric: Numeric, name: Token) -> Result<ExprId> {
        let text = self.symbols.text(name.symbol);
        let picked = if numeric.shape.is_matrix() {
            matrix_swizzle(text, numeric.shape)
        } else {
            vector_swizzle(text, numeric.shape)
        };
        let picked =
            picked.map_err(|cause| BadSwizzle { name: text.to_owned(), ty: numeric.to_string(), cause }.at(name.at))?;
        let ty = TypeId::of(numeric.scalar, Shape::of_len(picked.len));
        Ok(self.push(ExprKind::Swizzle { base, components: picked.components }, ty, name.at))
    }

    /// `base[index]`, for all but a struct. `next` is the token after it.
    pub(crate) fn index(&mut self, base: ExprId, index: ExprId, bracket: Token, next: TokenKind) -> Result<ExprId> {
        let ty = self.type_of(base);
        if let Some(element) =
            self.tree.types.object(ty).and_then(|object| self.node_element(base, object, index, bracket))
        {
            return element;
        }
        let (part, len) = match self.tree.types.get(ty) {
            Type::Array { element, len } => (element, len),
            Type::Numeric(Numeric { scalar, shape: Shape::Vector(len) }) => (TypeId::scalar(scalar), Some(len.into())),
            Type::Numeric(Numeric { scalar, shape: Shape::Matrix(rows, columns) }) => {
                (TypeId::vector(scalar, columns.into()), Some(rows.into()))
            }
            Type::Object(object)
                if object.kind.dimensions() > 0 && !object.kind.is_cube() && !object.kind.is_feedback() =>
            {
                return self.element(base, object, index, None, bracket.at);
            }
            _ => {
                return Err(self.bad_operands(
                    bracket,
                    &[base],
                    "arrays, vectors, matrices and resources have elements",
                ));
            }
        };
        let mut index = self.subscript(index, bracket)?;
        // No index is inside an array without elements.
        let known = self.known(index).map(Constant::int).or((len == Some(0)).then_some(0));
        if let Some(outside) = known.filter(|&index| !self.is_unreachable && len.is_some_and(|len| index >= len.into()))
        {
            let error = IndexOutOfBounds { index: (outside as i32).into(), ty: self.type_name(ty) }.at(bracket.at);
            // DXC overlooks an index of which only a part is taken, and HLSL 2016 allows any, so programs have some.
            let is_array = ty.numeric().is_none();
            let is_overlooked = next == TokenKind::Dot
                || (is_array && (next == TokenKind::OpenBracket || self.settings.version == HlslVersion::V2016));
            if !is_overlooked || len == Some(0) || self.tree.types.contents(ty).has_objects {
                return Err(error);
            }
            self.warn("array-bounds", error);
            if self.written_variable(base).is_err() {
                index = self.constant(Constant::from_int(0, Scalar::Uint), TypeId::UINT, bracket.at);
            }
        }
        Ok(self.push(ExprKind::Index { base, index }, part, bracket.at))
    }

    fn subscript(&mut self, index: ExprId, bracket: Token) -> Result<ExprId> {
        match self.tree.types.arithmetic(self.type_of(index)) {
            Some(numeric) if numeric.shape.len() == 1 && !self.is_scoped(self.type_of(index)) => {
                Ok(self.converted(index, TypeId::UINT))
            }
            _ => Err(self.bad_operands(bracket, &[index], "an index is one scalar")),
        }
    }

    /// `resource[coordinates]`, in the mip level or sample that `plane` names.
    pub(crate) fn element(
        &mut self,
        resource: ExprId,
        object: Object,
        coordinates: ExprId,
        plane: Option<ExprId>,
        at: Position,
    ) -> Result<ExprId> {
        let coordinates = self.exactly(coordinates, object.kind.coordinates())?;
        let plane = plane.map(|plane| self.exactly(plane, 1)).transpose()?;
        Ok(self.push(ExprKind::Element { resource, coordinates: Some(coordinates), plane }, object.element, at))
    }

    /// What stands in a resource's brackets, which is neither spread nor cut down.
    fn exactly(&mut self, index: ExprId, len: usize) -> Result<ExprId> {
        let Expr { ty, at, .. } = self.tree[index];
        let wanted = TypeId::of(Scalar::Uint, Shape::of_len(len));
        if ty.numeric().is_some_and(|numeric| numeric.shape.len() != len) {
            let advice = "give one number for each of the resource's coordinates";
            return Err(NoConversion { from: self.type_name(ty), to: self.type_name(wanted), advice }.at(at));
        }
        self.convert(index, wanted)
    }

    /// `ResourceDescriptorHeap[index]` or `SamplerDescriptorHeap[index]`.
    pub(crate) fn heap(&mut self, kind: ObjectKind, index: ExprId, at: Position) -> Result<ExprId> {
        let index = self.convert(index, TypeId::UINT)?;
        let ty = self.tree.types.intern(Type::Object(Object::new(kind, Access::Read)));
        Ok(self.push(ExprKind::Heap { index, coherence: Modifiers::empty() }, ty, at))
    }

    /// A resource from a heap has no declaration, so it is `globallycoherent` if what first holds it is.
    pub(super) fn pass_coherence(&mut self, value: ExprId, holder: Modifiers) {
        if let ExprKind::Heap { coherence, .. } = &mut self.tree.expressions[value].kind {
            *coherence = holder & Modifiers::COHERENCE;
        }
    }

    /// Those of the variable or field that an expression names.
    pub(super) fn modifiers_of(&self, mut expr: ExprId) -> Modifiers {
        loop {
            match self.tree[expr].kind {
                ExprKind::Variable(id) => return self.tree[id].modifiers,
                ExprKind::Member { base, field } => {
                    return self.tree.types.fields(self.type_of(base))[field as usize].modifiers;
                }
                ExprKind::Index { base, .. } => expr = base,
                _ => return Modifiers::empty(),
            }
        }
    }

    /// Refuses a `target` that cannot be written, and notes that its variable is.
    pub(super) fn writes(&mut self, target: ExprId) -> Result<()> {
        let variable =
            self.written_variable(target).map_err(|cause| NotAssignable { cause }.at(self.tree[target].at))?;
        if let Some(id) = variable {
            self.tree.variables[id].is_assigned = true;
        }
        Ok(())
    }

    /// The variable that `target` is part of, if any, or why it is no place to write to.
    pub(super) fn written_variable(&self, mut target: ExprId) -> Result<Option<VariableId>, String> {
        let mut is_whole = true;
        loop {
            let Expr { kind, ty, .. } = self.tree[target];
            target = match kind {
                ExprKind::This => return Ok(None),
                ExprKind::Variable(id) => {
                    let variable = &self.tree[id];
                    let name = || self.symbols.text(variable.name);
                    let is_copied =
                        || self.settings.has_writable_uniforms && !self.tree.types.contents(variable.ty).has_objects;
                    return match variable.storage {
                        Storage::Uniform(_) if !is_copied() => {
                            Err(format!("the application supplies `{}`, since it is not `static`", name()))
                        }
                        _ if variable.modifiers.contains(Modifiers::CONST) => Err(format!("`{}` is `const`", name())),
                        _ => Ok(Some(id)),
                    };
                }
                ExprKind::Element { resource, .. } => {
                    let ty = self.type_of(resource);
                    let is_writable = self.tree.types.object(ty).is_some_and(|object| match object.is_records() {
                        // Unlike a buffer's elements, records are as constant as their object.
                        true => {
                            object.has_writable_records() && !self.modifiers_of(resource).contains(Modifiers::CONST)
                        }
                        false => object.is_writable(),
                    });
                    return if is_writable { Ok(None) } else { Err(format!("`{}` is read-only", self.type_name(ty))) };
                }
                ExprKind::Member { .. } if self.modifiers_of(target).contains(Modifiers::CONST) => {
                    return Err("the field is `const`".to_owned());
                }
                ExprKind::Swizzle { base, components } => {
                    let components = &components[..self.tree.types.contents(ty).leaves as usize];
                    if (1..components.len()).any(|index| components[..index].contains(&components[index])) {
                        return Err("it names a component twice".to_owned());
                    }
                    base
                }
                ExprKind::Member { base, .. } | ExprKind::Index { base, .. } | ExprKind::Bits { word: base, .. } => {
                    base
                }
                ExprKind::Convert(base) if self.tree.types.only_shortens(self.type_of(base), ty) => base,
                ExprKind::Assign { target, .. } | ExprKind::Update { target, gives_old: false, .. } if is_whole => {
                    target
                }
                _ => return Err("it is a value, and not a place".to_owned()),
            };
            is_whole &= matches!(kind, ExprKind::Assign { .. } | ExprKind::Update { .. });
        }
    }
}

#[derive(Default)]
struct Picked {
    components: [u8; 4],
    len: usize,
}

impl Picked {
    fn push(&mut self, component: usize) -> Result<(), &'static str> {
        *self.components.get_mut(self.len).ok_or("they are more than four")? = component as u8;
        self.len += 1;
        Ok(())
    }
}

const PAST_THE_END: &str = "one lies past its end";

fn vector_swizzle(name: &str, shape: Shape) -> Result<Picked, &'static str> {
    if shape.is_long() {
        return Err("a vector of more than 4 scalars is indexed with `[]`");
    }
    let letters = if name.starts_with(['r', 'g', 'b', 'a']) { b"rgba" } else { b"xyzw" };
    let mut picked = Picked::default();
    for letter in name.bytes() {
        let component =
            letters.iter().position(|&known| known == letter).ok_or("all must be of `xyzw`, or all of `rgba`")?;
        picked.push(Some(component).filter(|&component| component < shape.len()).ok_or(PAST_THE_END)?)?;
    }
    Ok(picked)
}

fn matrix_swizzle(name: &str, shape: Shape) -> Result<Picked, &'static str> {
    let (prefix, first) = if name.starts_with("_m") { ("_m", b'0') } else { ("_", b'1') };
    let mut picked = Picked::default();
    for part in name.as_bytes().chunks(prefix.len() + 2) {
        let Some(&[row, column]) = part.strip_prefix(prefix.as_bytes()) else {
            return Err("all must be written as `_m00`, or all as `_11`");
        };
        let row = usize::from(row.wrapping_sub(first));
        let column = usize::from(column.wrapping_sub(first));
        if row >= shape.rows() || column >= shape.columns() {
            return Err(PAST_THE_END);
        }
        picked.push(row * shape.columns() + column)?;
    }
    Ok(picked)
}
