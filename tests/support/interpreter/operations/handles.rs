//! Handles: by a range in the metadata before model 6.6, and from then on by a binding or the heap, with an annotation.

use super::Call;
use crate::interpreter::module::Entry;
use crate::interpreter::resources::{Class, Handle, Range, Register, View};
use crate::interpreter::value::{Scalar, Value};
use crate::interpreter::{Result, whole};

pub fn evaluate(call: &Call, entry: &Entry) -> Result<Option<Value>> {
    let field = |argument: usize, index| Ok::<_, String>(call.arguments[argument].member(index)?.scalar()?.bits);
    let undeclared = "the metadata does not declare this resource";
    Ok(Some(match call.name {
        "CreateHandle" => {
            let class = call.choice(0, &Class::BOUND)?;
            let id = call.scalar(1)?.bits;
            let range = entry.ranges.iter().find(|range| range.first.class == class && range.id == id);
            let range = range.ok_or(undeclared)?;
            handle_in(range, call.scalar(2)?).map_or(Value::Nothing, Value::Handle)
        }
        "CreateHandleFromBinding" => {
            let class = *Class::BOUND.get(field(0, 3)? as usize).ok_or(undeclared)?;
            let first = Register { class, space: field(0, 2)? as u32, number: field(0, 0)? as u32 };
            let range = entry.ranges.iter().find(|range| range.first == first).ok_or(undeclared)?;
            let handle = handle_in(range, call.scalar(1)?);
            handle.map_or(Value::Nothing, |handle| Value::Handle(Handle { needs_annotation: true, ..handle }))
        }
        "CreateHandleForLib" => {
            let pointer = whole::address(&call.arguments[0])?;
            let mut variables = entry.ranges.iter().filter_map(|range| Some((range, range.variable?)));
            let (range, variable) = variables.find(|found| found.1.index == pointer.variable).ok_or(undeclared)?;
            let index = pointer.offset / variable.element_bytes.max(1) as i64;
            let handle = handle_in(range, Scalar::word(range.first.number.wrapping_add(index as u32)));
            let needs_annotation = entry.minor_model >= 6;
            handle.map_or(Value::Nothing, |handle| Value::Handle(Handle { needs_annotation, ..handle }))
        }
        "CreateHandleFromHeap" => {
            let number = call.scalar(0)?.defined("an address")? as u32;
            let register = Register { class: Class::Heap, space: 0, number };
            Value::Handle(Handle { register, view: View::Other, needs_annotation: true })
        }
        "AnnotateHandle" => match call.arguments[0] {
            Value::Handle(handle) => {
                let view = match (annotated_view(field(1, 0)?, field(1, 1)?)?, handle.view) {
                    // DXC annotates an element of 64 bits as one word, so only the declaration has its size.
                    (View::Typed { .. }, declared @ View::Typed { .. }) => declared,
                    (annotated, _) => annotated,
                };
                Value::Handle(Handle { view, needs_annotation: false, ..handle })
            }
            _ => Value::Nothing,
        },
        _ => return Ok(None),
    }))
}

/// `number` is that of the register, not of the element. Outside the range there is no handle.
fn handle_in(range: &Range, number: Scalar) -> Option<Handle> {
    let register = Register { number: number.bits as u32, ..range.first };
    let element = register.number.checked_sub(range.first.number)?;
    let handle = Handle { register, view: range.view, needs_annotation: false };
    (number.is_defined() && element < range.count).then_some(handle)
}

/// The low byte of the first word is the kind. The second is a stride, or a component type and a count in a byte each.
fn annotated_view(first: u64, second: u64) -> Result<View> {
    let texel_bytes = || {
        let component_bytes = match second & 0xff {
            2 | 3 | 8 | 11 | 12 => 2,
            4 | 5 | 9 | 13 | 14 => 4,
            6 | 7 | 10 | 15 | 16 => 8,
            other => return Err(format!("unknown component type {other}")),
        };
        Ok(component_bytes * (second >> 8 & 0xff))
    };
    View::new(first & 0xff, || Ok(second), texel_bytes)
}
