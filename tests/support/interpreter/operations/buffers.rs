//! Loads, stores, atomics and counters of buffers, with Direct3D's rules for what is out of bounds.
//!
//! | A component | Load | Store | Atomic |
//! | --- | --- | --- | --- |
//! | past the end of the buffer | 0 | dropped | dropped, with an undefined result |
//! | past the stride of a structured buffer, or misaligned | undefined | a fault | a fault |
//! | that a typed buffer's format lacks | 0, or 1 for the fourth | dropped | dropped |

use std::ops::Range;

use super::Call;
use crate::interpreter::module::{Entry, Type};
use crate::interpreter::resources::{Buffer, Class, Handle, Resources, View};
use crate::interpreter::value::{Scalar, ScalarType, Value};
use crate::interpreter::whole::scalars;
use crate::interpreter::{Result, arithmetic};

/// The tag of the shader flags among an entry point's properties, and the flag for true 16-bit types.
const SHADER_FLAGS: i64 = 0;
const NATIVE_LOW_PRECISION: i64 = 1 << 23;

/// The operators of `AtomicBinOp`, by their numbers.
const ATOMIC_OPERATORS: [&str; 9] = ["add", "and", "or", "xor", "min", "max", "umin", "umax", "xchg"];

pub fn evaluate(call: &Call, entry: &Entry, resources: &mut Resources) -> Result<Option<Value>> {
    let operation = match call.name {
        "BufferLoad" | "RawBufferLoad" => Access::load,
        "BufferStore" | "RawBufferStore" => Access::store,
        "RawBufferVectorLoad" => Access::load_vector,
        "RawBufferVectorStore" => Access::store_vector,
        "CBufferLoadLegacy" => Access::load_row,
        "AtomicBinOp" => Access::atomic,
        "AtomicCompareExchange" => Access::compare_exchange,
        "BufferUpdateCounter" => Access::update_counter,
        "GetDimensions" => Access::dimensions,
        // No resource is tiled.
        "CheckAccessFullyMapped" => return Ok(Some(Scalar::boolean(true).into())),
        _ => return Ok(None),
    };
    let Value::Handle(Handle { register, view, needs_annotation }) = call.arguments[0] else {
        return Err("a handle is undefined, or out of range for its array".into());
    };
    if needs_annotation {
        return Err("a handle is used without its annotation".into());
    }
    if view == View::Other {
        return Err("textures are not interpreted".into());
    }
    let buffer = resources.get_mut(&register).ok_or_else(|| format!("nothing is bound to {register}"))?;
    let is_writable = matches!(register.class, Class::UnorderedAccess | Class::Heap);
    let flags = entry.properties.get(&SHADER_FLAGS).map_or(0, |flags| flags[0]);
    let has_native_16_bits = flags & NATIVE_LOW_PRECISION != 0;
    operation(&mut Access { call, buffer, view, is_writable, has_native_16_bits }).map(Some)
}

/// A call, and the buffer that its first argument names.
struct Access<'a> {
    call: &'a Call<'a>,
    buffer: &'a mut Buffer,
    view: View,
    is_writable: bool,
    has_native_16_bits: bool,
}

/// Where one component of an access lies.
enum Place {
    Inside(Range<usize>),
    PastTheEnd,
    NotInFormat,
    /// Direct3D does not say what happens, for this reason.
    Undefined(&'static str),
}

impl Access<'_> {
    /// `address` is the argument that holds the index or the byte offset. A structured buffer's offset follows it.
    fn place(&self, address: usize, component: usize, ty: ScalarType) -> Result<Place> {
        if ty.width() == 16 && !self.has_native_16_bits {
            return Err("minimum precision is not interpreted".into());
        }
        let size = ty.bytes() as u64;
        let index = self.call.scalar(address)?.defined("an address")?;
        let offset = component as u64 * size;
        let start = match self.view {
            View::Raw => index + offset,
            View::Constants => index * 16 + offset,
            View::Typed { texel_bytes } if offset >= texel_bytes => return Ok(Place::NotInFormat),
            View::Typed { texel_bytes } if size > texel_bytes => {
                return Err("a texel is narrower than its value".into());
            }
            View::Typed { texel_bytes } => index * texel_bytes + offset,
            View::Structured { stride } => {
                let offset = offset + self.call.scalar(address + 1)?.defined("an address")?;
                if index >= self.buffer.bytes.len() as u64 / stride {
                    return Ok(Place::PastTheEnd);
                }
                if offset + size > stride {
                    return Ok(Place::Undefined("past the stride"));
                }
                index * stride + offset
            }
            View::Other => unreachable!("only buffers are accessed"),
        };
        Ok(if !start.is_multiple_of(size.min(4)) {
            Place::Undefined("misaligned")
        } else if start + size > self.buffer.bytes.len() as u64 {
            Place::PastTheEnd
        } else {
            Place::Inside(start as usize..(start + size) as usize)
        })
    }

    fn read(&self, address: usize, component: usize, ty: ScalarType) -> Result<Scalar> {
        Ok(match self.place(address, component, ty)? {
            Place::Inside(bytes) => Scalar::from_bytes(ty, &self.buffer.bytes[bytes]),
            Place::NotInFormat if component == 3 && ty.is_float() => Scalar::from_float(ty, 1.0),
            Place::NotInFormat if component == 3 => Scalar::new(ty, 1),
            Place::NotInFormat | Place::PastTheEnd => Scalar::new(ty, 0),
            Place::Undefined(_) => Scalar::undefined(ty),
        })
    }

    /// Returns whether the component is in the buffer.
    fn write(&mut self, address: usize, component: usize, value: Scalar) -> Result<bool> {
        if !self.is_writable {
            return Err("a store to a resource that is only for reading".into());
        }
        match self.place(address, component, value.ty)? {
            Place::Inside(bytes) => {
                let bits = value.defined("a stored result")?;
                self.buffer.bytes[bytes].copy_from_slice(&bits.to_le_bytes()[..value.ty.bytes()]);
                Ok(true)
            }
            Place::PastTheEnd | Place::NotInFormat => Ok(false),
            Place::Undefined(reason) => Err(format!("a store is {reason}")),
        }
    }

    /// Yields four components and a status.
    fn load(&mut self) -> Result<Value> {
        let ty = self.call.result_type()?;
        let mask = if self.call.name == "RawBufferLoad" { self.call.scalar(3)?.bits } else { 0b1111 };
        let mut members = [Scalar::undefined(ty); 5];
        for component in components(mask) {
            members[component] = self.read(1, component, ty)?;
        }
        members[4] = Scalar::undefined(ScalarType::I32);
        Ok(Value::aggregate(members))
    }

    fn store(&mut self) -> Result<Value> {
        for component in components(self.call.scalar(7)?.bits) {
            self.write(1, component, self.call.scalar(3 + component)?)?;
        }
        Ok(Value::Nothing)
    }

    /// Yields a vector and a status.
    fn load_vector(&mut self) -> Result<Value> {
        let Some(Type::Vector { element, length }) = self.call.returns.part(0) else {
            return Err("expected a vector".into());
        };
        let Type::Scalar(ty) = **element else { return Err("expected a vector of scalars".into()) };
        let vector = (0..*length).map(|component| self.read(1, component, ty)).collect::<Result<Vec<_>>>()?;
        Ok(Value::Aggregate([Value::aggregate(vector), Scalar::undefined(ScalarType::I32).into()].into()))
    }

    fn store_vector(&mut self) -> Result<Value> {
        for (component, value) in scalars(&self.call.arguments[3]).into_iter().enumerate() {
            self.write(1, component, value)?;
        }
        Ok(Value::Nothing)
    }

    /// Yields 16 bytes of a constant buffer.
    fn load_row(&mut self) -> Result<Value> {
        let ty = self.call.result_type()?;
        let row: Result<Vec<_>> = (0..16 / ty.bytes()).map(|component| self.read(1, component, ty)).collect();
        Ok(Value::aggregate(row?))
    }

    fn atomic(&mut self) -> Result<Value> {
        let operator = self.call.choice(1, &ATOMIC_OPERATORS)?;
        let operand = self.call.scalar(5)?;
        self.update(2, |old| arithmetic::combine(operator, old, operand))
    }

    fn compare_exchange(&mut self) -> Result<Value> {
        let expected = self.call.scalar(4)?;
        let new = self.call.scalar(5)?;
        self.update(1, |old| Ok(if old == expected { new } else { old }.computed_from(&[expected])))
    }

    /// Replaces one scalar, and yields the old one.
    fn update(&mut self, address: usize, change: impl FnOnce(Scalar) -> Result<Scalar>) -> Result<Value> {
        let ty = self.call.result_type()?;
        let old = self.read(address, 0, ty)?;
        let is_inside = self.write(address, 0, change(old)?)?;
        Ok(if is_inside { old } else { Scalar::undefined(ty) }.into())
    }

    /// Yields the index of the element that is appended or consumed.
    fn update_counter(&mut self) -> Result<Value> {
        let step = self.call.scalar(1)?.signed() as i32;
        let old = self.buffer.counter;
        self.buffer.counter = old.wrapping_add_signed(step);
        Ok(Scalar::word(if step > 0 { old } else { self.buffer.counter }).into())
    }

    fn dimensions(&mut self) -> Result<Value> {
        let unit = match self.view {
            View::Structured { stride } => stride,
            View::Typed { texel_bytes } => texel_bytes,
            _ => 1,
        };
        let length = Scalar::new(ScalarType::I32, self.buffer.bytes.len() as u64 / unit);
        let unused = Scalar::undefined(ScalarType::I32);
        Ok(Value::aggregate([length, unused, unused, unused]))
    }
}

fn components(mask: u64) -> impl Iterator<Item = usize> {
    (0..4).filter(move |component| mask >> component & 1 == 1)
}
