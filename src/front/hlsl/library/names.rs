//! The names that DXC gives to structs in a module, which are Clang's spellings: `struct.Scene::Pair<vector<unsigned int, 2> >`.

use std::fmt::Write;

use crate::diagnostic::{Fixed, Result};
use crate::hlsl::tree::*;
use crate::hlsl::{Symbol, Symbols};

/// Of a struct or a matrix.
pub(in crate::front::hlsl) fn llvm_name(types: &Types, symbols: &Symbols, ty: TypeId) -> Result<String> {
    if let Some(Numeric { scalar, shape }) = ty.numeric() {
        let scalar = if scalar == Scalar::Uint { "uint" } else { scalar_name(scalar) };
        return Ok(format!("class.matrix.{scalar}.{}.{}", shape.rows(), shape.columns()));
    }
    let is_class = types.as_struct(ty).is_some_and(|id| types[id].is_class);
    Ok([if is_class { "class." } else { "struct." }, &spelling(types, symbols, ty)?].concat())
}

/// A type with its namespaces and template arguments.
pub(in crate::front::hlsl) fn spelling(types: &Types, symbols: &Symbols, ty: TypeId) -> Result<String> {
    let mut speller = Speller { types, symbols, text: String::new() };
    speller.ty(ty).map(|()| speller.text)
}

fn scalar_name(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::Uint => "unsigned int",
        Scalar::Int16 => "short",
        Scalar::Uint16 => "unsigned short",
        Scalar::Int64 => "long long",
        Scalar::Uint64 => "unsigned long long",
        Scalar::Float16 => "half",
        _ => scalar.name(),
    }
}

struct Speller<'a> {
    types: &'a Types,
    symbols: &'a Symbols,
    text: String,
}

impl Speller<'_> {
    fn ty(&mut self, ty: TypeId) -> Result<()> {
        // Template arguments share their parts, so a name can be exponentially long.
        Fixed::SYMBOL.check(self.text.len())?;
        let types = self.types;
        match types.get(ty) {
            Type::Void => self.text += "void",
            Type::String => self.text += "string",
            Type::Numeric(Numeric { scalar, shape: Shape::Scalar }) => self.text += scalar_name(scalar),
            Type::Numeric(Numeric { shape, .. }) => self.text += if shape.is_matrix() { "matrix" } else { "vector" },
            Type::Enum(id) => self.qualified(types.enums[id].parent, types.enums[id].name)?,
            Type::Struct(id) => self.qualified(types[id].parent, types[id].name.or(types[id].alias))?,
            Type::Object(object) => _ = write!(self.text, "{}{}", object.access.prefix(), object.kind.name()),
            Type::Array { .. } => {
                self.ty(types.innermost(ty))?;
                self.text.push(' ');
                let mut rest = ty;
                while let Type::Array { element, len } = types.get(rest) {
                    _ = write!(self.text, "[{}]", len.map_or(String::new(), |len| len.to_string()));
                    rest = element;
                }
            }
        }
        self.arguments(&types.arguments(ty))
    }

    fn qualified(&mut self, parent: Parent, name: Option<Symbol>) -> Result<()> {
        match parent {
            _ if name.is_none() => {}
            Parent::Global => {}
            Parent::Namespace(path) => _ = write!(self.text, "{}::", self.symbols.text(path)),
            Parent::Struct(outer) => self.ty(outer).map(|()| self.text += "::")?,
        }
        self.text += name.map_or("anon", |name| self.symbols.text(name));
        Ok(())
    }

    fn arguments(&mut self, arguments: &[TemplateArgument]) -> Result<()> {
        for (index, &argument) in arguments.iter().enumerate() {
            self.text += if index == 0 { "<" } else { ", " };
            match argument {
                TemplateArgument::Type(ty) => self.ty(ty)?,
                TemplateArgument::Value(value) => _ = write!(self.text, "{value}"),
            }
        }
        if !arguments.is_empty() {
            self.text += if self.text.ends_with('>') { " >" } else { ">" };
        }
        Ok(())
    }
}
