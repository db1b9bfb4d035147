//! The methods of textures and typed buffers.

use smallvec::SmallVec;

use super::convert::{convert_scalar, ty_of};
use super::method::MethodCall;
use super::place::Place;
use super::{Walk, unsupported};
use crate::diagnostic::Result;
use crate::dxil::Op;
use crate::dxil::limits::TEXEL_OFFSETS;
use crate::front::common::stage::held_as;
use crate::front::common::texture::{Sample, channels};
use crate::hlsl::builtin::Role;
use crate::hlsl::tree::{Object, ObjectKind, Scalar};
use crate::shader::{Builder, Ty, Value, Values};

/// Some components of a texel in a mip level, or in a sample of a multisampled texture.
#[derive(Clone, Debug)]
pub(super) struct Texel {
    handle: Value,
    object: Object,
    coordinates: Values,
    plane: Value,
    pub components: SmallVec<[u8; 4]>,
}

/// The type in which operations move a texel's scalars.
fn lane(scalar: Scalar) -> Ty {
    held_as(ty_of(scalar))
}

fn from_lane(b: &mut Builder, value: Value, scalar: Scalar) -> Value {
    if scalar == Scalar::Bool { convert_scalar(b, value, Scalar::Uint, scalar) } else { value }
}

/// The first `count` scalars of what an operation read.
fn scalars(b: &mut Builder, operation: Value, scalar: Scalar, count: usize) -> Result<Values> {
    if count as u32 * scalar.bits() > 128 {
        return Err(unsupported("a texel of more than 16 bytes"));
    }
    let lanes: Values = channels(b, operation, lane(scalar), count as u32).collect();
    Ok(lanes.into_iter().map(|value| from_lane(b, value, scalar)).collect())
}

/// A call's arguments, by their names in DXIL. `zeros` stand in for offsets that are left out.
fn by_name<'c>(call: &'c MethodCall, zeros: &'c [Value; 3]) -> Sample<'c> {
    let kind = call.object.kind;
    let offsets = if kind.is_cube() { 0 } else { kind.dimensions() };
    Sample {
        sampler: [Role::Sampler, Role::ComparisonSampler, Role::AnySampler]
            .into_iter()
            .find_map(|role| call.scalar(role)),
        sampled: call.scalar(Role::Sampled),
        coordinates: call.get(Role::Coordinates),
        offsets: if call.has(Role::Offset) { call.get(Role::Offset) } else { &zeros[..offsets] },
        level: call.scalar(Role::Level),
        bias: call.scalar(Role::Bias),
        ddx: call.get(Role::Ddx),
        ddy: call.get(Role::Ddy),
        reference: call.scalar(Role::Reference),
        clamp: call.scalar(Role::Clamp),
        ..Sample::default()
    }
}

/// Of the operations with no word on the mip level, with a bias, with a level and with gradients, the one for a call.
fn by_level(call: &MethodCall, operations: [Op; 4]) -> Op {
    let given = [Role::Bias, Role::Level, Role::Ddx].into_iter().position(|role| call.has(role));
    operations[given.map_or(0, |position| position + 1)]
}

impl Walk<'_, '_> {
    /// Only a gather, or a model from 6.7 on, takes offsets that are not constants from -8 to 7. The optimiser may still
    /// make them so, which leaves the last word to the validator.
    fn note_offsets(&mut self, call: &MethodCall) {
        let is_plain = |&offset: &Value| {
            self.b.as_constant(offset).is_some_and(|bits| TEXEL_OFFSETS.contains(&Ty::I32.signed(bits)))
        };
        self.needs_validation |= !call.get(Role::Offset).iter().all(is_plain);
    }

    pub(super) fn sample(&mut self, call: &MethodCall, is_level_zero: bool) -> Result<Values> {
        let texel = self.texel(call.object)?;
        let (op, scalar) = match call.has(Role::Reference) {
            true if is_level_zero => (Op::SampleCmpLevelZero, Scalar::Float),
            true => (
                by_level(call, [Op::SampleCmp, Op::SampleCmpBias, Op::SampleCmpLevel, Op::SampleCmpGrad]),
                Scalar::Float,
            ),
            false => (by_level(call, [Op::Sample, Op::SampleBias, Op::SampleLevel, Op::SampleGrad]), texel),
        };
        self.note_offsets(call);
        self.needs_validation |= !texel.is_float() || texel == Scalar::Double;
        let zeros = [self.b.i32(0); 3];
        let sampled = by_name(call, &zeros).build(&mut self.b, op, call.handle, lane(scalar));
        self.give_status(call, &[sampled])?;
        let count = self.leaves(call.result)?;
        scalars(&mut self.b, sampled, scalar, count)
    }

    /// Without a channel, it is `GatherRaw`.
    pub(super) fn gather(&mut self, call: &MethodCall, channel: Option<u8>) -> Result<Values> {
        let scalar = self.texel(call.object)?;
        let op = match channel {
            None => Op::TextureGatherRaw,
            Some(_) if scalar.bits() == 64 => return Err(unsupported("a gather of 64-bit numbers")),
            Some(_) if call.has(Role::Reference) => Op::TextureGatherCmp,
            Some(_) => Op::TextureGather,
        };
        self.needs_validation |= op != Op::TextureGather && !scalar.is_float();
        let zeros = [self.b.i32(0); 3];
        let common = Sample { channel: channel.map(|channel| self.b.i32(channel.into())), ..by_name(call, &zeros) };
        let mut gather =
            |offsets: &[Value]| Sample { offsets, ..common }.build(&mut self.b, op, call.handle, lane(scalar));
        // With an offset for each texel, each comes from a gather of its own.
        let gathers: Values = match call.position(Role::TexelOffset) {
            Some(second) => {
                call.operands.values[second - 1..second + 3].iter().map(|offsets| gather(offsets)).collect()
            }
            None => Values::from_elem(gather(common.offsets), 1),
        };
        self.give_status(call, &gathers)?;
        let component = |(index, &gather)| {
            let value = self.b.extract(gather, index);
            from_lane(&mut self.b, value, scalar)
        };
        Ok((0..4).zip(gathers.iter().cycle()).map(component).collect())
    }

    pub(super) fn level_of_detail(&mut self, call: &MethodCall, is_clamped: bool) -> Values {
        self.needs_validation = true;
        let sampler = call.scalar(Role::AnySampler);
        let sample = Sample {
            sampler,
            coordinates: call.get(Role::Direction),
            clamp: Some(self.b.bool(is_clamped)),
            ..Sample::default()
        };
        Values::from_elem(sample.build(&mut self.b, Op::CalculateLOD, call.handle, Ty::F32), 1)
    }

    pub(super) fn write_feedback(&mut self, call: &MethodCall) -> Values {
        use Op::*;
        let op = by_level(
            call,
            [WriteSamplerFeedback, WriteSamplerFeedbackBias, WriteSamplerFeedbackLevel, WriteSamplerFeedbackGrad],
        );
        let zeros = [self.b.i32(0); 3];
        by_name(call, &zeros).build(&mut self.b, op, call.handle, Ty::Void);
        Values::new()
    }

    /// `Load`.
    pub(super) fn load_texel(&mut self, call: &MethodCall) -> Result<Values> {
        let (coordinates, level) = call.get(Role::Location).split_at(call.object.kind.coordinates());
        let level = level.first().copied().or(call.scalar(Role::SampleIndex));
        self.note_offsets(call);
        let sample = Sample { coordinates, level, offsets: call.get(Role::Offset), ..Sample::default() };
        let (loaded, values) = self.fetch(call.handle, call.object, sample)?;
        self.give_status(call, &[loaded]).map(|()| values)
    }

    /// Reads a whole texel. Gives the operation and the scalars.
    fn fetch(&mut self, handle: Value, object: Object, sample: Sample) -> Result<(Value, Values)> {
        let scalar = self.texel(object)?;
        let count = self.leaves(object.element)?;
        let b = &mut self.b;
        let loaded = if object.kind == ObjectKind::Buffer {
            let unused = b.unused(Ty::I32);
            b.op(
                Op::BufferLoad,
                if scalar.bits() == 64 { Ty::I32 } else { lane(scalar) },
                &[handle, sample.coordinates[0], unused],
            )
        } else {
            sample.build(b, Op::TextureLoad, handle, lane(scalar))
        };
        Ok((loaded, scalars(b, loaded, scalar, count)?))
    }

    /// An element in a mip level or a sample, which is the first if none is named.
    pub(super) fn texel_in_plane(
        &mut self,
        handle: Value,
        object: Object,
        coordinates: &[Value],
        plane: Option<Value>,
    ) -> Result<Place> {
        let plane = plane.unwrap_or_else(|| self.b.i32(0));
        let components = (0..self.leaves(object.element)? as u8).collect();
        let texel = Texel { handle, object, coordinates: coordinates.into(), plane, components };
        if object.is_writable() {
            return Ok(Place::Sample(Box::new(texel)));
        }
        self.load_sample(&texel).map(|values| self.hold(&values))
    }

    pub(super) fn load_sample(&mut self, texel: &Texel) -> Result<Values> {
        let (_, all) = self.fetch(texel.handle, texel.object, texel.address())?;
        Ok(texel.components.iter().map(|&component| all[usize::from(component)]).collect())
    }

    /// A texel is written whole, so the other components are read first. If there are none, that load is dead.
    pub(super) fn store_sample(&mut self, texel: &Texel, values: &[Value]) -> Result<()> {
        let scalar = self.texel(texel.object)?;
        let (_, mut all) = self.fetch(texel.handle, texel.object, texel.address())?;
        texel.components.iter().zip(values).for_each(|(&component, &value)| all[usize::from(component)] = value);
        let mut lanes = Values::new();
        for value in all {
            match scalar.bits() {
                64 => lanes.extend(self.b.split(value)),
                _ => lanes.push(self.b.reinterpret(value, lane(scalar))),
            }
        }
        lanes.resize(4, lanes[0]);
        Sample { values: &lanes, ..texel.address() }.build(
            &mut self.b,
            Op::TextureStoreSample,
            texel.handle,
            lane(scalar),
        );
        Ok(())
    }
}

impl Texel {
    fn address(&self) -> Sample<'_> {
        Sample { coordinates: &self.coordinates, level: Some(self.plane), ..Sample::default() }
    }
}
