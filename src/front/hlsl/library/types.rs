//! HLSL's types as other libraries and the driver see them, and the prototypes of functions.
//!
//! | HLSL | As a value | In memory |
//! | --- | --- | --- |
//! | `bool2` | `<2 x i1>` | `<2 x i32>` |
//! | `float2x3` | `{ [2 x <3 x float>] }`, row by row | the same type, with the scalars in the matrix's own order |
//! | a struct or an array | a pointer; a result goes through one that comes first | as declared |
//! | `InputPatch<T, 3>` | a pointer | `[3 x T]` |
//! | a resource, in `lib_6_x` | a pointer to its handle | |

use hashbrown::HashMap;

use super::{mangle, names};
use crate::diagnostic::Result;
use crate::diagnostic::table::*;
use crate::dxil::PayloadAccess;
use crate::front::hlsl::convert::ty_of;
use crate::front::hlsl::layout::Layout;
use crate::front::hlsl::resource::kind_of;
use crate::front::hlsl::{Checked, malformed};
use crate::hlsl::has_payload_qualifiers;
use crate::hlsl::tree::*;
use crate::shader::{OuterParameter, OuterType, OuterTypeId, Payload, Prototype, PrototypeId, Shader};
use crate::target::{Profile, ShaderModel, Stage};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Value,
    Memory,
    /// In a node's record, where vectors and matrices are arrays.
    Record {
        is_row_major: bool,
    },
}

pub(in crate::front::hlsl) struct Border<'a> {
    pub checked: Checked<'a>,
    known: HashMap<(TypeId, Form), OuterTypeId>,
    /// How many structs have wanted each name.
    names: HashMap<String, u32>,
    /// The library's functions and its imports, by their symbols.
    pub(super) symbols: HashMap<Vec<u8>, Option<PrototypeId>>,
    /// The exports built so far whose calls stay calls. So none of those calls is recursive.
    pub(super) called: HashMap<FunctionId, PrototypeId>,
}

/// Whether a parameter or a result is passed itself, and not through a pointer.
pub(super) fn passes_by_value(types: &Types, ty: TypeId, direction: Direction) -> bool {
    direction == Direction::In && (ty == TypeId::VOID || types.arithmetic(ty).is_some())
}

impl<'a> Border<'a> {
    pub(in crate::front::hlsl) fn new(checked: Checked<'a>) -> Self {
        Self { checked, known: HashMap::new(), names: HashMap::new(), symbols: HashMap::new(), called: HashMap::new() }
    }

    /// Whether the calls of a function stay calls.
    pub(in crate::front::hlsl) fn is_called(&self, id: FunctionId) -> bool {
        self.checked.tree[id].body.is_none() || self.called.contains_key(&id)
    }

    /// Whether any call does, so that other code may use the globals while an entry point runs.
    pub(in crate::front::hlsl) fn has_calls(&self) -> bool {
        let stays = |expr: &Expr| matches!(expr.kind, ExprKind::Call { function, .. } if self.is_called(function));
        self.checked.tree.expressions.items().iter().any(stays)
    }

    /// The prototype of a callee. An import is declared at its first call.
    pub(super) fn import(&mut self, shader: &mut Shader, id: FunctionId) -> Result<PrototypeId> {
        if let Some(&own) = self.called.get(&id) {
            return Ok(own);
        }
        let symbol = mangle::function_symbol(self.checked, id)?.into_bytes();
        match self.symbols.get(&symbol) {
            Some(&Some(known)) => Ok(known),
            Some(None) => {
                Err(ExportCollision { name: self.checked.symbols.text(self.checked.tree[id].name).into() }.into())
            }
            None => {
                let prototype = self.prototype(shader, id, &symbol)?;
                Ok(*self.symbols.entry(symbol).or_default().insert(shader.prototypes.push(prototype)))
            }
        }
    }

    /// A method's object comes first, then the place for a result that is no value.
    pub(super) fn prototype(&mut self, shader: &mut Shader, id: FunctionId, symbol: &[u8]) -> Result<Prototype> {
        let tree = self.checked.tree;
        let function = &tree[id];
        let parameters = function.parameters.iter().map(|id| (tree[id].ty, tree[id].modifiers.direction()));
        let mut passed: Vec<_> = function.this.map(|ty| (ty, Direction::InOut)).into_iter().collect();
        passed.push((function.result, Direction::In));
        let result_position = passed.len() - 1;
        passed.extend(parameters);

        let mut prototype = Prototype { name: symbol.into(), says_no_unwind: true, ..Prototype::default() };
        prototype.says_no_inline = function.says_no_inline();
        for (position, (ty, direction)) in passed.into_iter().enumerate().filter(|(_, passed)| passed.0 != TypeId::VOID)
        {
            if position != result_position && self.passes_resource(ty, direction) {
                prototype.parameters.push(OuterParameter::Resource);
                continue;
            }
            let is_patch = tree.types.object(ty).is_some_and(|object| object.kind.is_patch());
            if !is_patch || function.body.is_none() || position == result_position {
                self.check_passed(function, ty)?;
            }
            match passes_by_value(&tree.types, ty, direction) {
                true if position == result_position => prototype.result = Some(self.outer(shader, ty, Form::Value)?),
                true => prototype.parameters.push(OuterParameter::Value(self.outer(shader, ty, Form::Value)?)),
                false => prototype.parameters.push(OuterParameter::Pointer(self.in_memory(shader, ty)?)),
            }
        }
        Ok(prototype)
    }

    /// Whether a parameter is a resource that can be passed: into a function, and in a library that is only linked.
    pub(super) fn passes_resource(&self, ty: TypeId, direction: Direction) -> bool {
        let is_offline = self.checked.options.profile == Some(Profile::Shader(Stage::Library, ShaderModel::OFFLINE));
        let is_resource = self.checked.tree.types.object(ty).is_some_and(|object| kind_of(object.kind).is_some());
        is_offline && is_resource && direction == Direction::In
    }

    fn check_passed(&self, function: &Function, ty: TypeId) -> Result<()> {
        let types = &self.checked.tree.types;
        let cause = match types.get(ty) {
            _ if types.contents(ty).has_objects => {
                "it takes or returns a resource or another object; `lib_6_x` can pass single resources in"
            }
            _ if !types.contents(ty).is_complete => "it takes or returns a struct that is not defined",
            Type::Array { len: None, .. } => "it takes an array without a length",
            _ => return Ok(()),
        };
        Err(BadExport { name: self.checked.symbols.text(function.name).to_owned(), cause }.into())
    }

    /// The type of a variable in [`Layout::Outer`].
    pub(in crate::front::hlsl) fn in_memory(&mut self, shader: &mut Shader, ty: TypeId) -> Result<OuterTypeId> {
        self.outer(shader, ty, Form::Memory)
    }

    /// The type of a node's record, in [`Layout::Outer`].
    pub(in crate::front::hlsl) fn as_record(&mut self, shader: &mut Shader, ty: TypeId) -> Result<OuterTypeId> {
        self.outer(shader, ty, Form::Record { is_row_major: false })
    }

    fn outer(&mut self, shader: &mut Shader, ty: TypeId, form: Form) -> Result<OuterTypeId> {
        let types = &self.checked.tree.types;
        let is_matrix = types.innermost(ty).numeric().is_some_and(|numeric| numeric.shape.is_matrix());
        let form = match form {
            Form::Record { is_row_major } => Form::Record { is_row_major: is_row_major && is_matrix },
            // Only booleans differ.
            _ if types.only_scalar(ty) == Some(Scalar::Bool) => form,
            _ => Form::Memory,
        };
        let inside = |is_row_major| {
            if matches!(form, Form::Record { .. }) { Form::Record { is_row_major } } else { Form::Memory }
        };
        if let Some(&known) = self.known.get(&(ty, form)) {
            return Ok(known);
        }
        let outer = match (types.get(ty), types.arithmetic(ty)) {
            (_, Some(numeric)) => self.numbers(shader, numeric, form)?,
            (Type::Array { element, len: Some(len) }, _) => OuterType::Array {
                element: self.outer(shader, element, inside(form == Form::Record { is_row_major: true }))?,
                len: len.into(),
            },
            (Type::Object(patch), _) if patch.kind.is_patch() => {
                OuterType::Array { element: self.in_memory(shader, patch.element)?, len: patch.number.into() }
            }
            (Type::Struct(_), _) => {
                let fields = kept_fields(types, ty)
                    .map(|field| self.outer(shader, field.ty, inside(field.modifiers.contains(Modifiers::ROW_MAJOR))));
                let fields = fields.collect::<Result<_>>()?;
                OuterType::Struct { name: Some(self.unique_name(ty, "")?), fields, is_packed: false }
            }
            _ => return Err(malformed("a type that others cannot see")),
        };
        let outer = shader.outer_types.push(outer);
        if form == Form::Memory && types.is_payload(ty) && has_payload_qualifiers(self.checked.options) {
            let accesses = kept_fields(types, ty).map(|field| self.access(field)).collect::<Result<_>>()?;
            shader.payloads.push(Payload { ty: outer, accesses });
        }
        self.known.insert((ty, form), outer);
        Ok(outer)
    }

    fn numbers(&mut self, shader: &mut Shader, Numeric { scalar, shape }: Numeric, form: Form) -> Result<OuterType> {
        let stored = if form == Form::Value { scalar } else { Layout::Outer.stored(scalar) };
        let element = ty_of(stored);
        if let Form::Record { is_row_major } = form {
            let lengths = match shape {
                Shape::Scalar => vec![],
                Shape::Vector(len) => vec![len.into()],
                Shape::Matrix(rows, columns) if is_row_major => vec![columns.into(), rows.into()],
                Shape::Matrix(rows, columns) => vec![rows.into(), columns.into()],
            };
            let array = |inner, len| OuterType::Array { element: shader.outer_types.push(inner), len };
            return Ok(lengths.into_iter().fold(OuterType::Scalar(element), array));
        }
        let row = OuterType::Vector { element, len: shape.columns() as u32 };
        if !shape.is_matrix() {
            return Ok(if shape == Shape::Scalar { OuterType::Scalar(element) } else { row });
        }
        let rows = OuterType::Array { element: shader.outer_types.push(row), len: shape.rows() as u64 };
        // DXC gives both forms of a matrix of booleans the type of the value, and casts each pointer to one.
        let name = self.unique_name(TypeId::of(scalar, shape), if stored == scalar { "" } else { ".memory" })?;
        Ok(OuterType::Struct { name: Some(name), fields: vec![shader.outer_types.push(rows)], is_packed: false })
    }

    /// Structs inside functions may share a name, and some have none.
    pub(in crate::front::hlsl) fn unique_name(&mut self, ty: TypeId, suffix: &str) -> Result<Box<[u8]>> {
        let mut name = names::llvm_name(&self.checked.tree.types, self.checked.symbols, ty)? + suffix;
        let earlier = self.names.entry(name.clone()).or_default();
        if *earlier > 0 {
            name = format!("{name}.{earlier}");
        }
        *earlier += 1;
        Ok(name.into_bytes().into())
    }

    fn access(&self, field: &Field) -> Result<PayloadAccess> {
        use PayloadAccess as A;
        const BITS: [(Handlers, A, A); 4] = [
            (Handlers::CALLER, A::CALLER_READS, A::CALLER_WRITES),
            (Handlers::ANYHIT, A::ANY_HIT_READS, A::ANY_HIT_WRITES),
            (Handlers::CLOSESTHIT, A::CLOSEST_HIT_READS, A::CLOSEST_HIT_WRITES),
            (Handlers::MISS, A::MISS_READS, A::MISS_WRITES),
        ];
        let Checked { tree, symbols, .. } = self.checked;
        let cause = match (field.payload, tree.types.is_payload(field.ty)) {
            (None, true) => return Ok(A::empty()),
            (Some(PayloadQualifiers { readers, writers }), false) => {
                let mut access = A::empty();
                for (handler, reads, writes) in BITS {
                    access.set(reads, readers.contains(handler));
                    access.set(writes, writers.contains(handler));
                }
                return Ok(access);
            }
            (Some(_), true) => "is a payload itself, so only its own fields have qualifiers",
            (None, false) => "is part of a payload, but lacks `read` and `write`",
        };
        let name = field.name.map_or_else(|| tree.types.name(field.ty, symbols), |name| symbols.text(name).to_owned());
        let error = BadPayload { name, cause };
        Err(match field.at {
            Some(at) => error.at(at),
            None => error.into(),
        })
    }
}

/// As in C++, a base without data is no field.
fn kept_fields(types: &Types, ty: TypeId) -> impl Iterator<Item = &Field> {
    types.fields(ty).iter().filter(|field| field.name.is_some() || types.contents(field.ty).leaves > 0)
}
