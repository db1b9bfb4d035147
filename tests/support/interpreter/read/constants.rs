//! Types and constants.

use super::Globals;
use super::tokens::Tokens;
use crate::interpreter::Result;
use crate::interpreter::module::{Operand, Step, Type};
use crate::interpreter::value::{Pointer, Scalar, ScalarType, Value};

impl Globals<'_> {
    pub fn ty(&self, tokens: &mut Tokens) -> Result<Type> {
        let mut ty = self.pointee_type(tokens)?;
        while tokens.address_space().is_ok() && tokens.eat("*") {
            ty = Type::Pointer;
        }
        Ok(ty)
    }

    /// A type, up to any `*` after it.
    pub fn pointee_type(&self, tokens: &mut Tokens) -> Result<Type> {
        Ok(match tokens.take()? {
            "void" => Type::Void,
            "half" => Type::Scalar(ScalarType::F16),
            "float" => Type::Scalar(ScalarType::F32),
            "double" => Type::Scalar(ScalarType::F64),
            "i1" => Type::Scalar(ScalarType::I1),
            "i8" => Type::Scalar(ScalarType::Int(8)),
            "i16" => Type::Scalar(ScalarType::Int(16)),
            "i32" => Type::Scalar(ScalarType::I32),
            "i64" => Type::Scalar(ScalarType::Int(64)),
            "{" => Type::Struct(tokens.list("}", |tokens| self.ty(tokens))?),
            opener @ ("[" | "<") => {
                let length = tokens.integer()? as usize;
                tokens.expect("x")?;
                let element = Box::new(self.ty(tokens)?);
                tokens.take()?;
                if opener == "[" { Type::Array { length, element } } else { Type::Vector { length, element } }
            }
            name if name.starts_with('%') => {
                let mut definition = self.definition(name)?;
                definition.expect("type")?;
                self.ty(&mut definition)?
            }
            other => return Err(format!("unknown type `{other}`")),
        })
    }

    pub fn typed_constant(&self, tokens: &mut Tokens) -> Result<Value> {
        let ty = self.ty(tokens)?;
        self.constant(&ty, tokens)
    }

    pub fn constant(&self, ty: &Type, tokens: &mut Tokens) -> Result<Value> {
        match tokens.take()? {
            "undef" => Ok(filled(ty, Scalar::undefined)),
            "zeroinitializer" | "null" => Ok(filled(ty, |ty| Scalar::new(ty, 0))),
            "[" => self.aggregate("]", tokens),
            "{" => self.aggregate("}", tokens),
            "<" => self.aggregate(">", tokens),
            "getelementptr" => self.constant_element_pointer(tokens),
            "bitcast" | "addrspacecast" if matches!(ty, Type::Pointer) => {
                tokens.expect("(")?;
                let pointer = self.typed_constant(&mut tokens.take_item()?)?;
                tokens.expect(")")?;
                Ok(pointer)
            }
            name if name.starts_with('@') => {
                let variable = self.variables.iter().position(|variable| variable.name == name);
                let variable = variable.ok_or_else(|| format!("`{name}` is not a variable"))?;
                Ok(Value::Pointer(Pointer { variable, offset: 0 }))
            }
            word => number(ty, word).map(Value::Scalar).ok_or_else(|| format!("unknown constant `{word}`")),
        }
    }

    fn aggregate(&self, closer: &str, tokens: &mut Tokens) -> Result<Value> {
        let parts = tokens.list(closer, |tokens| self.typed_constant(tokens))?;
        Ok(Value::Aggregate(parts.into()))
    }

    fn constant_element_pointer(&self, tokens: &mut Tokens) -> Result<Value> {
        tokens.eat("inbounds");
        tokens.expect("(")?;
        let pointee = self.ty(tokens)?;
        tokens.expect(",")?;
        let mut pointer = self.typed_constant(tokens)?;
        tokens.eat(",");
        let indices = tokens.list(")", |tokens| self.typed_constant(tokens).map(Operand::Constant))?;
        for step in steps(&pointee, indices)? {
            let Operand::Constant(index) = &step.index else { unreachable!("every index is a constant") };
            pointer = pointer.advanced(index.scalar()?, step.stride);
        }
        Ok(pointer)
    }
}

/// Gives each index of a `getelementptr` its stride. The first steps over whole pointees, and the others go into one.
pub fn steps(pointee: &Type, indices: Vec<Operand>) -> Result<Vec<Step>> {
    let mut ty = &Type::Array { length: 1, element: Box::new(pointee.clone()) };
    let mut steps = Vec::new();
    for index in indices {
        match (ty, &index) {
            (Type::Struct(members), Operand::Constant(member)) => {
                let member = member.scalar()?.bits as usize;
                steps.push(Step { index: Operand::Constant(Scalar::word(1).into()), stride: ty.offset_of(member) });
                ty = &members[member];
            }
            (Type::Array { element, .. } | Type::Vector { element, .. }, _) => {
                steps.push(Step { index, stride: element.bytes() });
                ty = element;
            }
            _ => return Err(format!("{ty:?} cannot be indexed")),
        }
    }
    Ok(steps)
}

/// A value of `ty` in which `scalar` makes every scalar.
fn filled(ty: &Type, scalar: fn(ScalarType) -> Scalar) -> Value {
    match ty {
        Type::Scalar(ty) => scalar(*ty).into(),
        Type::Array { length, element } | Type::Vector { length, element } => {
            Value::Aggregate(vec![filled(element, scalar); *length].into())
        }
        Type::Struct(members) => Value::Aggregate(members.iter().map(|member| filled(member, scalar)).collect()),
        Type::Pointer | Type::Void => Value::Nothing,
    }
}

fn number(ty: &Type, word: &str) -> Option<Scalar> {
    let &Type::Scalar(ty) = ty else { return None };
    if let Some(digits) = word.strip_prefix("0xH") {
        return Some(Scalar::new(ty, u64::from_str_radix(digits, 16).ok()?));
    }
    if let Some(digits) = word.strip_prefix("0x") {
        return Some(from_double_bits(ty, u64::from_str_radix(digits, 16).ok()?));
    }
    Some(match word {
        "true" | "false" => Scalar::boolean(word == "true"),
        _ if ty.is_float() => Scalar::from_float(ty, word.parse().ok()?),
        _ => Scalar::new(ty, word.parse::<i64>().ok()? as u64),
    })
}

/// LLVM spells a `float` as the bits of the equal `double`. A NaN is narrowed by hand, since a cast may change it.
fn from_double_bits(ty: ScalarType, bits: u64) -> Scalar {
    let double = f64::from_bits(bits);
    if ty == ScalarType::F32 && double.is_nan() {
        let sign = bits >> 63 << 31;
        let payload = bits >> 29 & 0x7f_ffff;
        return Scalar::new(ty, sign | 0x7f80_0000 | payload);
    }
    Scalar::from_float(ty, double)
}
