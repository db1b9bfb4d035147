//! Local arrays, constant tables and group-shared variables.

use std::ops::Range;
use std::rc::Rc;

use super::Result;
use super::module::{Storage, Type, Variable};
use super::value::{Pointer, Scalar, ScalarType, Value};

/// The content of one variable.
#[derive(Clone)]
pub struct Bytes {
    bits: Vec<u8>,
    undefined: Vec<u8>,
}

impl Bytes {
    pub fn undefined(length: usize) -> Self {
        Self { bits: vec![0; length], undefined: vec![u8::MAX; length] }
    }

    /// Lays out the constant `value` from `offset` on.
    pub fn initialise(&mut self, offset: usize, ty: &Type, value: &Value) {
        match value {
            Value::Scalar(scalar) => self.write(offset..offset + scalar.ty.bytes(), *scalar),
            Value::Aggregate(parts) => {
                for (index, part) in parts.iter().enumerate() {
                    let part_type = ty.part(index).expect("a constant has the shape of its type");
                    self.initialise(offset + ty.offset_of(index), part_type, part);
                }
            }
            Value::Pointer(_) | Value::Handle(_) | Value::Nothing => {}
        }
    }

    fn write(&mut self, place: Range<usize>, scalar: Scalar) {
        self.bits[place.clone()].copy_from_slice(&scalar.bits.to_le_bytes()[..place.len()]);
        self.undefined[place.clone()].copy_from_slice(&scalar.undefined.to_le_bytes()[..place.len()]);
    }
}

/// The content of every variable, copied when it is first written. A thread has one, and so has its group.
pub struct Contents(Vec<Rc<Bytes>>);

impl Contents {
    pub fn new(variables: &[Variable]) -> Self {
        Self(variables.iter().map(|variable| variable.initial.clone()).collect())
    }

    /// For a thread that is alone in its group, and keeps all variables here.
    pub fn alone<'a>(&'a mut self, variables: &'a [Variable]) -> Memory<'a> {
        Memory { variables, private: None, group_shared: self }
    }
}

/// The variables as one thread sees them.
pub struct Memory<'a> {
    pub variables: &'a [Variable],
    pub private: Option<&'a mut Contents>,
    pub group_shared: &'a mut Contents,
}

impl Memory<'_> {
    pub fn load(&mut self, pointer: Pointer, ty: ScalarType) -> Result<Scalar> {
        let place = self.place(pointer, ty)?;
        let content = self.content(pointer);
        let bits = Scalar::from_bytes(ty, &content.bits[place.clone()]).bits;
        let undefined = Scalar::from_bytes(ty, &content.undefined[place]).bits;
        Ok(Scalar::partly_defined(ty, bits, undefined))
    }

    pub fn store(&mut self, pointer: Pointer, scalar: Scalar) -> Result<()> {
        let variable = &self.variables[pointer.variable];
        if variable.storage == Storage::Constant {
            return Err(format!("a store to the constant {}", variable.name));
        }
        let place = self.place(pointer, scalar.ty)?;
        Rc::make_mut(self.content(pointer)).write(place, scalar);
        Ok(())
    }

    fn content(&mut self, pointer: Pointer) -> &mut Rc<Bytes> {
        match (self.variables[pointer.variable].storage, &mut self.private) {
            (Storage::Private | Storage::Constant, Some(private)) => &mut private.0[pointer.variable],
            _ => &mut self.group_shared.0[pointer.variable],
        }
    }

    fn place(&self, pointer: Pointer, ty: ScalarType) -> Result<Range<usize>> {
        let Variable { name, initial, .. } = &self.variables[pointer.variable];
        let length = initial.bits.len();
        match usize::try_from(pointer.offset) {
            Ok(start) if start + ty.bytes() <= length => Ok(start..start + ty.bytes()),
            _ => Err(format!("byte {} is out of range for {name}, which has {length}", pointer.offset)),
        }
    }
}
