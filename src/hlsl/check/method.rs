//! Calls of the built-in objects' methods.

use smallvec::SmallVec;

use super::{Checker, Qualified};
use crate::diagnostic::Result;
use crate::hlsl::Token;
use crate::hlsl::builtin::{Gives, Method, MethodId, Role};
use crate::hlsl::tree::*;

impl Checker<'_> {
    /// `resource.name<chosen>(given)`.
    pub(crate) fn call_method(
        &mut self,
        resource: ExprId,
        object: Object,
        name: Token,
        chosen: Option<Qualified>,
        given: &[ExprId],
    ) -> Result<ExprId> {
        let method = self.find_method(resource, object, name, given)?;
        let row = method.row();
        let takes_type = row.result == Gives::Chosen || method.roles(object).any(|role| role == Role::Any);
        let data = chosen
            .map(|chosen| chosen.ty)
            .or(given.get(1).filter(|_| row.method == Method::StoreBytes).map(|&value| self.concrete(value)));
        let data = data.unwrap_or(TypeId::UINT);
        let contents = self.tree.types.contents(data);
        if (chosen.is_some() && !takes_type) || contents.has_objects || !contents.is_complete {
            let advice = "only `Load` and `Store` of a byte-address buffer take a type, which holds only numbers";
            return Err(self.no_call(name, given, advice.to_owned()));
        }
        let mut arguments = SmallVec::<[Argument; 8]>::new();
        for (role, &value) in method.roles(object).zip(given) {
            let is_out = matches!(role, Role::Status | Role::Original | Role::Size | Role::Levels | Role::Attributes);
            let ty = match role {
                Role::Any => data,
                Role::Attributes => self.ray_data(value)?,
                Role::Original => arguments.last().map_or(TypeId::UINT, |operand| operand.ty),
                _ => self.role_type(role, object, value),
            };
            if !is_out && !self.converts(self.type_of(value), ty) {
                let advice = format!("argument {} must be `{}`", arguments.len() + 1, self.type_name(ty));
                return Err(self.no_call(name, given, advice));
            }
            arguments.push(self.argument(value, ty, if is_out { Direction::Out } else { Direction::In })?);
        }
        if let Method::Node(method) = row.method
            && let Some(record) = self.node_method(method, resource, object, &arguments, name.at)?
        {
            return Ok(record);
        }
        if row.method == Method::Hit && row.name == "SetShaderTableIndex" {
            self.writes(resource)?;
        }
        let texel = self.tree.types.texel(object.element).unwrap_or(Scalar::Float);
        let is_raw = matches!(self.tree.types.exact(texel), Scalar::Uint16 | Scalar::Uint | Scalar::Uint64)
            && self.tree.types.contents(object.element).leaves == 1;
        if row.method == Method::GatherRaw && !is_raw {
            return Err(self.no_call(name, given, "the texture must hold one unsigned integer".to_owned()));
        }
        let result = match row.result {
            Gives::Element => object.element,
            Gives::Four => TypeId::vector(texel, 4),
            Gives::Chosen => data,
            Gives::Object(kind) => self.tree.types.intern(Type::Object(Object { kind, ..object })),
            Gives::Is(ty) => ty,
        };
        let order = chosen.map(|chosen| chosen.modifiers & Modifiers::ORDER).filter(|order| !order.is_empty());
        let is_row_major = order.unwrap_or(self.settings.matrix_order) == Modifiers::ROW_MAJOR;
        let arguments = self.tree.arguments.add(arguments);
        Ok(self.push(ExprKind::Method { method, object: resource, arguments, is_row_major }, result, name.at))
    }

    /// The row with this name that takes as many arguments.
    fn find_method(&self, resource: ExprId, object: Object, name: Token, given: &[ExprId]) -> Result<MethodId> {
        let text = self.symbols.text(name.symbol);
        let offered = || MethodId::all().filter(|method| (method.row().is_of)(object));
        let named = || MethodId::all().filter(|method| method.row().name == text && (method.row().is_of)(object));
        let counts = |method: MethodId| method.required(object)..=method.roles(object).count();
        named().find(|&method| counts(method).contains(&given.len())).ok_or_else(|| {
            let counts: Vec<_> = named().flat_map(counts).map(|count| count.to_string()).collect();
            if counts.is_empty() {
                let owner = self.type_name(self.type_of(resource));
                return self.none_among(offered().map(|method| method.row().name), owner, name.symbol, name.at);
            }
            self.no_call(name, given, format!("it takes {} arguments", counts.join(" or ")))
        })
    }

    /// The type of a parameter, which for some roles follows the argument `value`.
    fn role_type(&mut self, role: Role, object: Object, value: ExprId) -> TypeId {
        let kind = object.kind;
        let given = self.type_of(value);
        let given_kind = self.tree.types.object(given).map(|object| object.kind);
        let numbers = |scalar, len| TypeId::of(scalar, Shape::of_len(len));
        let of_kind = match role {
            Role::Coordinates => return numbers(Scalar::Float, kind.coordinates()),
            Role::Direction | Role::Ddx | Role::Ddy => return numbers(Scalar::Float, kind.dimensions()),
            Role::Location => return numbers(Scalar::Int, kind.coordinates() + usize::from(object.has_mips())),
            Role::Offset | Role::TexelOffset => return numbers(Scalar::Int, kind.dimensions()),
            Role::Bias | Role::Level | Role::Reference | Role::Clamp => return TypeId::FLOAT,
            Role::SampleIndex => return TypeId::INT,
            Role::Status | Role::Address | Role::Mip | Role::Size | Role::Levels | Role::Any | Role::Original => {
                return TypeId::UINT;
            }
            Role::Element => return object.element,
            Role::Attributes => return given,
            Role::Is(ty) | Role::Operand(ty) => return ty,
            Role::Ordered(ty) => {
                let is_signed = given.numeric().is_none_or(|numeric| numeric.scalar.class() != Class::Unsigned);
                let signed = if ty == TypeId::UINT { TypeId::INT } else { TypeId::scalar(Scalar::Int64) };
                return if is_signed { signed } else { ty };
            }
            Role::Ray => return self.ray_type(),
            Role::Sampled => {
                let kind = if kind.is_array() { ObjectKind::Texture2DArray } else { ObjectKind::Texture2D };
                if given_kind == Some(kind) {
                    return given;
                }
                let texture = Object { element: TypeId::vector(Scalar::Float, 4), ..Object::new(kind, Access::Read) };
                return self.tree.types.intern(Type::Object(texture));
            }
            Role::AnySampler => given_kind.filter(|kind| kind.is_sampler()).unwrap_or(ObjectKind::Sampler),
            Role::Sampler => ObjectKind::Sampler,
            Role::ComparisonSampler => ObjectKind::ComparisonSampler,
            Role::Scene => ObjectKind::AccelerationStructure,
        };
        self.tree.types.intern(Type::Object(Object::new(of_kind, Access::Read)))
    }
}
