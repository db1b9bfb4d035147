//! The symbols of a library's functions and globals. DXC mangles names as Microsoft's C++ compiler does.
//!
//! ```text
//! float3 Light::shade(Hit hit, Hit other, inout uint seed)
//!
//! ?shade@Light@@ YA ?AV?$vector@M$02@@ UHit@@ 0 AIAI @Z
//!  name and scopes  result             parameters; a digit repeats an earlier one
//! ```

use std::fmt::Write;

use crate::diagnostic::{Fixed, Result};
use crate::dxil::MANGLED;
use crate::front::hlsl::{Checked, malformed};
use crate::hlsl::tree::*;

/// A digit can refer to the first ten names, and another to the first ten types of parameters.
const REMEMBERED: usize = 10;

#[rustfmt::skip]
const OPERATORS: &[(&str, &str)] = &[
    (">>", "5"), ("<<", "6"), ("!", "7"), ("==", "8"), ("!=", "9"), ("[]", "A"), ("*", "D"), ("++", "E"), ("--", "F"),
    ("-", "G"), ("+", "H"), ("&", "I"), ("/", "K"), ("%", "L"), ("<", "M"), ("<=", "N"), (">", "O"), (">=", "P"),
    (",", "Q"), ("()", "R"), ("~", "S"), ("^", "T"), ("|", "U"), ("&&", "V"), ("||", "W"),
];

/// A type with all else that shows in a symbol.
#[derive(Clone, Copy, PartialEq)]
struct Spelt {
    ty: TypeId,
    is_written: bool,
    is_const: bool,
}

impl Spelt {
    fn plain(ty: TypeId) -> Self {
        Self::new(ty, Modifiers::empty())
    }

    fn new(ty: TypeId, modifiers: Modifiers) -> Self {
        Self { ty, is_written: modifiers.contains(Modifiers::OUT), is_const: modifiers.contains(Modifiers::CONST) }
    }
}

pub(in crate::front::hlsl) fn function_symbol(checked: Checked, id: FunctionId) -> Result<String> {
    let function = &checked.tree[id];
    let name = checked.symbols.text(function.name);
    let mut mangler = Mangler::new(checked, MANGLED);
    match name.strip_prefix("operator").and_then(|sign| OPERATORS.iter().find(|row| row.0 == sign)) {
        Some((_, code)) => _ = write!(mangler.text, "?{code}"),
        None => mangler.name(name),
    }
    mangler.scopes(function.parent)?;
    mangler.text += match (function.parent, function.this) {
        (_, Some(_)) => "QAA",
        (Parent::Struct(_), None) => "SA",
        _ => "YA",
    };
    mangler.result(Spelt::new(function.result, function.modifiers))?;
    let mut earlier = Vec::new();
    for parameter in function.parameters.iter().map(|id| &checked.tree[id]) {
        mangler.parameter(Spelt::new(parameter.ty, parameter.modifiers), &mut earlier)?;
    }
    mangler.text += if function.parameters.is_empty() { "XZ" } else { "@Z" };
    Ok(mangler.text)
}

/// Of a resource or a group-shared variable.
pub(in crate::front::hlsl) fn global_symbol(checked: Checked, id: VariableId) -> Result<String> {
    let Variable { name, ty, modifiers, .. } = checked.tree[id];
    let mut mangler = Mangler::new(checked, MANGLED);
    checked.symbols.text(name).rsplit("::").for_each(|name| mangler.name(name));
    mangler.text += "@3";
    let spelt = Spelt::new(ty, modifiers - Modifiers::CONST);
    // An array counts as a pointer to its element.
    match checked.tree.types.get(ty) {
        Type::Array { element, .. } => {
            mangler.text += "PA";
            mangler.ty(Spelt { ty: element, ..spelt })?;
        }
        _ => mangler.ty(spelt)?,
    }
    Ok(mangler.text + "A")
}

struct Mangler<'a> {
    checked: Checked<'a>,
    types: &'a Types,
    text: String,
    names: Vec<String>,
}

impl<'a> Mangler<'a> {
    fn new(checked: Checked<'a>, start: &str) -> Self {
        Self { checked, types: &checked.tree.types, text: start.to_owned(), names: Vec::new() }
    }

    fn name(&mut self, name: &str) {
        if let Some(position) = self.names.iter().position(|known| known == name) {
            _ = write!(self.text, "{position}");
            return;
        }
        if self.names.len() < REMEMBERED {
            self.names.push(name.to_owned());
        }
        _ = write!(self.text, "{name}@");
    }

    /// The name of a template's instance is mangled on its own, and then counts as one name.
    fn instance(&mut self, name: &str, arguments: &[TemplateArgument]) -> Result<()> {
        if arguments.is_empty() {
            self.name(name);
            return Ok(());
        }
        let mut inner = Mangler::new(self.checked, "?$");
        inner.name(name);
        for &argument in arguments {
            match argument {
                TemplateArgument::Type(ty) => {
                    inner.text += if self.is_array(ty) { "$$B" } else { "" };
                    inner.ty(Spelt::plain(ty))?;
                }
                TemplateArgument::Value(value) => {
                    inner.text += "$0";
                    inner.number(value);
                }
            }
            Fixed::SYMBOL.check(inner.text.len())?;
        }
        self.name(&inner.text);
        Ok(())
    }

    /// The structs and namespaces around a name, from the inside out.
    fn scopes(&mut self, mut parent: Parent) -> Result<()> {
        while let Parent::Struct(ty) = parent {
            let outer = &self.types[self.types.as_struct(ty).ok_or_else(|| malformed("a member of no struct"))?];
            self.instance(self.tag(outer.name.or(outer.alias)), &outer.arguments)?;
            parent = outer.parent;
        }
        if let Parent::Namespace(path) = parent {
            self.checked.symbols.text(path).rsplit("::").for_each(|name| self.name(name));
        }
        self.text.push('@');
        Ok(())
    }

    fn tag(&self, name: Option<crate::hlsl::Symbol>) -> &'a str {
        name.map_or("<unnamed-tag>", |name| self.checked.symbols.text(name))
    }

    fn number(&mut self, value: i64) {
        self.text += if value < 0 { "?" } else { "" };
        match value.unsigned_abs() {
            small @ 1..=10 => _ = write!(self.text, "{}", small - 1),
            other => {
                let digits = other.checked_ilog(16).unwrap_or(0) + 1;
                self.text.extend((0..digits).rev().map(|place| char::from(b'A' + (other >> (4 * place) & 15) as u8)));
                self.text.push('@');
            }
        }
    }

    fn is_array(&self, ty: TypeId) -> bool {
        matches!(self.types.get(ty), Type::Array { .. })
    }

    fn result(&mut self, result: Spelt) -> Result<()> {
        let is_built_in = result.ty == TypeId::VOID || result.ty.numeric().is_some_and(|it| it.shape == Shape::Scalar);
        self.text += match result.is_const {
            _ if self.is_array(result.ty) => "$$B",
            true => "?B",
            false if is_built_in => "",
            false => "?A",
        };
        self.ty(result)
    }

    fn parameter(&mut self, mut parameter: Spelt, earlier: &mut Vec<Spelt>) -> Result<()> {
        parameter.is_const &= self.is_array(parameter.ty);
        if let Some(position) = earlier.iter().position(|&known| known == parameter) {
            _ = write!(self.text, "{position}");
            return Ok(());
        }
        let start = self.text.len();
        // Numbers that go out are references. Structs and arrays are pointers either way.
        if parameter.is_written && self.types.arithmetic(parameter.ty).is_some() {
            self.text += "AIA";
        }
        self.ty(parameter)?;
        if self.text.len() > start + 1 && earlier.len() < REMEMBERED {
            earlier.push(parameter);
        }
        Fixed::SYMBOL.check(self.text.len())
    }

    fn ty(&mut self, spelt: Spelt) -> Result<()> {
        let types = self.types;
        let (kind, name, parent) = match types.get(spelt.ty) {
            Type::Array { .. } => return self.array(spelt),
            Type::Void => return self.built_in("X"),
            Type::Numeric(Numeric { scalar, shape: Shape::Scalar }) => {
                return self.built_in(code(scalar)?);
            }
            Type::Numeric(Numeric { shape, .. }) => {
                ("V", if shape.is_matrix() { "matrix" } else { "vector" }.to_owned(), Parent::Global)
            }
            Type::Enum(id) => ("W4", self.tag(types.enums[id].name).to_owned(), types.enums[id].parent),
            Type::Struct(id) => {
                let Struct { name, alias, parent, is_class, .. } = types[id];
                (if is_class { "V" } else { "U" }, self.tag(name.or(alias)).to_owned(), parent)
            }
            Type::Object(Object { kind, access, .. }) => {
                let is_template = kind.takes() != Takes::Nothing;
                (if is_template { "V" } else { "U" }, [access.prefix(), kind.name()].concat(), Parent::Global)
            }
            Type::String => return Err(malformed("a string in a symbol")),
        };
        self.text += kind;
        self.instance(&name, &types.arguments(spelt.ty))?;
        self.scopes(parent)
    }

    fn built_in(&mut self, code: &str) -> Result<()> {
        self.text += code;
        Ok(())
    }

    fn array(&mut self, spelt: Spelt) -> Result<()> {
        let mut lengths = Vec::new();
        let mut ty = spelt.ty;
        while let Type::Array { element, len } = self.types.get(ty) {
            lengths.push(len.unwrap_or(0));
            ty = element;
        }
        self.text.push('Y');
        self.number(lengths.len() as i64);
        lengths.into_iter().for_each(|len| self.number(len.into()));
        self.text += match spelt {
            Spelt { is_const: true, .. } => "$$CB",
            Spelt { is_written: true, .. } => "$$CA",
            _ => "",
        };
        self.ty(Spelt::plain(ty))
    }
}

fn code(scalar: Scalar) -> Result<&'static str> {
    use Scalar::*;
    Ok(match scalar {
        Bool => "_N",
        Min12Int => "$min12i@",
        Min16Int => "$min16i@",
        Min16Uint => "$min16ui@",
        Min10Float => "$min10f@",
        Min16Float => "$min16f@",
        Int16 => "F",
        Uint16 => "G",
        Int => "H",
        Uint => "I",
        Int64 => "_J",
        Uint64 => "_K",
        PackedInt8 => "$i8_4pk@",
        PackedUint8 => "$ui8_4pk@",
        Float16 => "$f16@",
        Half => "$halff@",
        Float => "M",
        Double => "N",
        LiteralInt | LiteralFloat => return Err(malformed("a literal's type in a symbol")),
    })
}
