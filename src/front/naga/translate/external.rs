//! External textures: up to three planes of video, and a buffer that says how to place and convert them.
//!
//! One plane is RGBA and is used as it is. Two hold Y and UV, and three hold Y, U and V; those are converted to RGB,
//! made linear, mapped to the wanted gamut and encoded again.

use crate::dxil::Op;
use crate::front::common::flow::either;
use crate::front::common::pointer::load_at;
use crate::front::common::resource::dimensions;
use crate::front::common::texture::Sample;
use crate::front::common::value::results;
use crate::shader::BinaryOp::{FAdd, FSub, Sub};
use crate::shader::{Builder, CastOp, FloatPredicate, IntPredicate, Ty, Value, Values, expand};

// The parameters, by their offsets in the buffer that wgpu fills. Matrices are stored by columns.
const YUV_TO_RGB: u32 = 0;
const GAMUT: u32 = 64;
const SOURCE_CURVE: u32 = 112;
const TARGET_CURVE: u32 = 128;
const SAMPLE_TRANSFORM: u32 = 144;
const LOAD_TRANSFORM: u32 = 168;
const CROPPED_SIZE: u32 = 192;
const PLANE_COUNT: u32 = 200;
pub(super) const PARAMETER_BYTES: u32 = 208;

type Point = [Value; 2];

/// `texture` holds the handles of the three planes, and then that of the parameters.
fn parameters<const N: usize>(b: &mut Builder, texture: &[Value], offset: u32, ty: Ty) -> [Value; N] {
    std::array::from_fn(|index| load_at(b, ty, texture[3], offset + 4 * index as u32))
}

fn plane_size(b: &mut Builder, plane: Value) -> Point {
    let level = b.i32(0);
    let sizes = dimensions(b, plane, Some(level));
    results(b, sizes)
}

fn to_float(b: &mut Builder, point: Point) -> Point {
    point.map(|side| b.cast(CastOp::UiToFp, side, Ty::F32))
}

fn to_whole(b: &mut Builder, rounding: Op, x: Value) -> Value {
    let whole = b.apply(rounding, &[x]);
    b.cast(CastOp::FpToUi, whole, Ty::I32)
}

fn transform(b: &mut Builder, texture: &[Value], matrix: u32, [x, y]: Point) -> Point {
    let matrix = parameters::<6>(b, texture, matrix, Ty::F32);
    let one = b.float(Ty::F32, 1.0);
    let moved = expand::matrix_product(b, &matrix, &[x, y, one], 3);
    [moved[0], moved[1]]
}

/// The cropped size, or that of the first plane if the parameters give none.
pub(super) fn size(b: &mut Builder, texture: &[Value]) -> Point {
    let cropped = parameters::<2>(b, texture, CROPPED_SIZE, Ty::I32);
    let whole = plane_size(b, texture[0]);
    let either_side = b.or(cropped[0], cropped[1]);
    let is_cropped = b.icmp_with(IntPredicate::Ne, either_side, 0);
    [0, 1].map(|axis| b.select(is_cropped, cropped[axis], whole[axis]))
}

pub(super) fn load(b: &mut Builder, texture: &[Value], point: Point) -> Values {
    let size = size(b, texture);
    let inside = [0, 1].map(|axis| {
        let last = b.binary_with(Sub, size[axis], 1);
        b.apply(Op::UMin, &[point[axis], last])
    });
    let inside = to_float(b, inside);
    let first = transform(b, texture, LOAD_TRANSFORM, inside).map(|x| to_whole(b, Op::Round_ne, x));
    colour(b, texture, |b, plane| {
        let mut point = first;
        if plane != 0 {
            let sizes = [0, plane].map(|plane| plane_size(b, texture[plane]));
            let [from, full, reduced] = [first, sizes[0], sizes[1]].map(|point| to_float(b, point));
            point = [0, 1].map(|axis| {
                let stretched = b.fmul(from[axis], reduced[axis]);
                let scaled = b.fdiv(stretched, full[axis]);
                to_whole(b, Op::Round_ni, scaled)
            });
        }
        Sample { coordinates: &point, level: Some(b.i32(0)), ..Sample::default() }.build(
            b,
            Op::TextureLoad,
            texture[plane],
            Ty::F32,
        )
    })
}

/// `textureSampleBaseClampToEdge`, on an external texture or on the one handle of a plain one.
pub(super) fn sample_clamped(b: &mut Builder, texture: &[Value], sampler: Value, point: Point) -> Values {
    let corners = [0.0, 1.0].map(|side| [b.float(Ty::F32, side); 2]);
    if let &[plain] = texture {
        let texel = sample_within(b, plain, sampler, point, corners);
        return Values::from_slice(&results::<4>(b, texel));
    }
    let [point, one, other] =
        [point, corners[0], corners[1]].map(|point| transform(b, texture, SAMPLE_TRANSFORM, point));
    let bounds = [Op::FMin, Op::FMax].map(|op| [0, 1].map(|axis| b.apply(op, &[one[axis], other[axis]])));
    colour(b, texture, |b, plane| sample_within(b, texture[plane], sampler, point, bounds))
}

/// Samples the first level at least half a texel inside the bounds.
fn sample_within(b: &mut Builder, plane: Value, sampler: Value, point: Point, [low, high]: [Point; 2]) -> Value {
    let size = plane_size(b, plane);
    let half = b.float(Ty::F32, 0.5);
    let size = to_float(b, size);
    let [u, v] = [0, 1].map(|axis| {
        let margin = b.fdiv(half, size[axis]);
        let low = b.fadd(low[axis], margin);
        let high = b.fsub(high[axis], margin);
        let raised = b.apply(Op::FMax, &[point[axis], low]);
        b.apply(Op::FMin, &[raised, high])
    });
    let offsets = &[b.i32(0); 2];
    let level = Some(b.zero(Ty::F32));
    let sample = Sample { sampler: Some(sampler), coordinates: &[u, v], offsets, level, ..Sample::default() };
    sample.build(b, Op::SampleLevel, plane, Ty::F32)
}

/// The RGBA colour, given a way to read a texel of each plane.
fn colour(b: &mut Builder, texture: &[Value], read: impl Fn(&mut Builder, usize) -> Value) -> Values {
    let [planes] = parameters(b, texture, PLANE_COUNT, Ty::I32);
    let first = read(b, 0);
    let is_rgba = b.icmp_with(IntPredicate::Eq, planes, 1);
    let first = results::<4>(b, first);
    let from_yuv = |b: &mut Builder| {
        let second = read(b, 1);
        let is_interleaved = b.icmp_with(IntPredicate::Eq, planes, 2);
        let [u, interleaved] = results(b, second);
        let separate = |b: &mut Builder| {
            let third = read(b, 2);
            Values::from_slice(&[b.extract(third, 0)])
        };
        let v = either(b, is_interleaved, |_| Values::from_slice(&[interleaved]), separate)[0];
        convert(b, texture, [first[0], u, v])
    };
    either(b, is_rgba, |_| Values::from_slice(&first), from_yuv)
}

fn convert(b: &mut Builder, texture: &[Value], [y, u, v]: [Value; 3]) -> Values {
    let one = b.float(Ty::F32, 1.0);
    let to_rgb = parameters::<16>(b, texture, YUV_TO_RGB, Ty::F32);
    let encoded = expand::matrix_product(b, &to_rgb, &[y, u, v, one], 4);
    let source = parameters(b, texture, SOURCE_CURVE, Ty::F32);
    let linear: Values = encoded[..3].iter().map(|&channel| decode(b, source, channel)).collect();
    let gamut = [0, 16, 32].map(|column| parameters::<3>(b, texture, GAMUT + column, Ty::F32));
    let mapped = expand::matrix_product(b, gamut.as_flattened(), &linear, 3);
    let target = parameters(b, texture, TARGET_CURVE, Ty::F32);
    mapped.iter().map(|&channel| encode(b, target, channel)).chain([one]).collect()
}

/// A curve is `slope · x` below `knee`, and `scale · x^(1 / gamma) − (scale − 1)` from there on.
fn encode(b: &mut Builder, [scale, knee, gamma, slope]: [Value; 4], x: Value) -> Value {
    let one = b.float(Ty::F32, 1.0);
    let power = b.fdiv(one, gamma);
    let raised = expand::pow(b, x, power);
    let scaled = b.fmul(scale, raised);
    let excess = b.float_with(FSub, scale, 1.0);
    let is_low = b.fcmp(FloatPredicate::Olt, x, knee);
    let straight = b.fmul(slope, x);
    let curved = b.fsub(scaled, excess);
    b.select(is_low, straight, curved)
}

fn decode(b: &mut Builder, [scale, knee, gamma, slope]: [Value; 4], x: Value) -> Value {
    let encoded_knee = b.fmul(slope, knee);
    let excess = b.float_with(FAdd, scale, -1.0);
    let shifted = b.fadd(x, excess);
    let base = b.fdiv(shifted, scale);
    let is_low = b.fcmp(FloatPredicate::Olt, x, encoded_knee);
    let straight = b.fdiv(x, slope);
    let curved = expand::pow(b, base, gamma);
    b.select(is_low, straight, curved)
}
