//! What the metadata says of the entry point and its resources.

use std::collections::HashMap;

use super::Globals;
use super::tokens::Tokens;
use crate::interpreter::module::{Entry, Type};
use crate::interpreter::resources::{Class, Range, Register, ResourceVariable, View};
use crate::interpreter::value::{Pointer, Value};
use crate::interpreter::{Result, mesh};

/// The tag under which a structured buffer's record holds its stride.
const STRIDE_TAG: i64 = 1;

/// A metadata node, such as `!{i32 8, !"main", !4, null}`.
struct Node<'a> {
    globals: &'a Globals<'a>,
    fields: Vec<Tokens<'a>>,
}

impl<'a> Node<'a> {
    /// `null` reads as a node without fields.
    fn named(globals: &'a Globals, name: &str) -> Result<Self> {
        if name == "null" {
            return Ok(Node { globals, fields: Vec::new() });
        }
        let mut tokens = globals.definition(name)?;
        tokens.expect("!")?;
        tokens.expect("{")?;
        Ok(Node { globals, fields: tokens.list("}", Tokens::take_item)? })
    }

    fn field(&self, index: usize) -> Result<&Tokens<'a>> {
        self.fields.get(index).ok_or_else(|| format!("a metadata node has no field {index}"))
    }

    fn child(&self, index: usize) -> Result<Self> {
        Node::named(self.globals, self.field(index)?.last())
    }

    fn integer(&self, index: usize) -> Result<i64> {
        match self.field(index)?.last() {
            word @ ("false" | "true") => Ok((word == "true").into()),
            number => Tokens::new(number).integer(),
        }
    }

    /// The fields from `first` on, as long as they are numbers.
    fn numbers(&self, first: usize) -> impl Iterator<Item = i64> {
        (first..self.fields.len()).map_while(|index| self.integer(index).ok())
    }

    /// Reads pairs of a tag and a value. Of each value it keeps the number, or the numbers that its node lists.
    fn tagged_numbers(&self) -> Result<HashMap<i64, Vec<i64>>> {
        let mut numbers = HashMap::new();
        for tag in (0..self.fields.len()).step_by(2) {
            let value = match self.child(tag + 1) {
                // The size of a group is a list of its own there.
                Ok(list) if mesh::STATES.contains(&self.integer(tag)?) => {
                    list.child(0)?.numbers(0).chain(list.numbers(1)).collect()
                }
                // A hull shader's list starts with its patch constant function.
                Ok(list) if list.integer(0).is_err() => list.numbers(1).collect(),
                Ok(list) => list.numbers(0).collect(),
                Err(_) => vec![self.integer(tag + 1)?],
            };
            numbers.insert(self.integer(tag)?, value);
        }
        Ok(numbers)
    }
}

pub fn entry(globals: &Globals) -> Result<Entry> {
    let model = Node::named(globals, "!dx.shaderModel")?.child(0)?;
    let entry = Node::named(globals, "!dx.entryPoints")?.child(0)?;
    let lists = entry.child(3)?;
    let mut ranges = Vec::new();
    for (index, class) in Class::BOUND.into_iter().enumerate().take(lists.fields.len()) {
        let list = lists.child(index)?;
        for index in 0..list.fields.len() {
            ranges.push(range(class, &list.child(index)?)?);
        }
    }
    Ok(Entry {
        function: entry.field(0)?.last().to_owned(),
        is_entry_point: true,
        is_internal: false,
        stage: model.field(0)?.last().trim_matches(['!', '"']).to_owned(),
        minor_model: model.integer(2)?,
        properties: entry.child(4)?.tagged_numbers()?,
        ranges,
    })
}

/// A library's first entry has no function, but the resources and the flags of all.
pub fn function_of_library(globals: &Globals, name: &str) -> Result<Entry> {
    let mut entry = Entry { function: name.to_owned(), is_entry_point: false, ..entry(globals)? };
    let entries = Node::named(globals, "!dx.entryPoints")?;
    for index in 0..entries.fields.len() {
        let own = entries.child(index)?;
        if own.field(0)?.last() == name {
            entry.is_entry_point = true;
            entry.properties.extend(own.child(4)?.tagged_numbers()?.into_iter().filter(|&(tag, _)| tag != 0));
        }
    }
    Ok(entry)
}

/// A record starts with the id, the variable, the name, the space, the first register, the count and the kind.
fn range(class: Class, record: &Node) -> Result<Range> {
    let stride = || {
        let tags = record.child(record.fields.len() - 1)?.tagged_numbers()?;
        Ok(tags.get(&STRIDE_TAG).ok_or("a structured buffer has no stride")?[0] as u64)
    };
    let texel_bytes = || {
        let variable = record.globals.pointee_type(&mut record.field(1)?.clone())?;
        Ok(texel(&variable).bytes() as u64)
    };
    let view = match class {
        Class::Constants => View::Constants,
        Class::Sampler => View::Other,
        _ => View::new(record.integer(6)? as u64, stride, texel_bytes)?,
    };
    let mut first = Register { class, space: record.integer(3)? as u32, number: record.integer(4)? as u32 };
    if first.number == u32::MAX {
        // A library has left it unbound. Its name gives it a space of its own.
        let space =
            record.field(2)?.last().bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        first = Register { class, space, number: 0 };
    }
    let variable = match record.globals.typed_constant(&mut record.field(1)?.clone())? {
        Value::Pointer(Pointer { variable: index, .. }) => {
            Some(ResourceVariable { index, element_bytes: record.globals.variables[index].element_bytes })
        }
        _ => None,
    };
    Ok(Range { id: record.integer(0)? as u64, first, count: record.integer(5)? as u32, view, variable })
}

/// The `<2 x float>` of `[3 x { <2 x float> }]`. Only the variable's type tells how many components there are.
fn texel(ty: &Type) -> &Type {
    match ty {
        Type::Array { element, .. } => texel(element),
        Type::Struct(members) if !members.is_empty() => &members[0],
        _ => ty,
    }
}
