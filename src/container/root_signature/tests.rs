//! Root signatures survive their encoding, and each fault has its code.

use fastrand::Rng;

use super::*;
use crate::container::pipeline_state::{Binding, BindingType};
use crate::dxil::ResourceClass::{CBuffer, Sampler, Srv, Uav};
use crate::target::Stage;

const LARGEST: u32 = u32::MAX;

const SAMPLER: StaticSampler = StaticSampler {
    filter: 0x55,
    address: [1; 3],
    mip_bias: 0.0,
    max_anisotropy: 16,
    comparison: 0,
    border_color: 0,
    min_lod: 0.0,
    max_lod: f32::MAX,
    register: 0,
    space: 0,
    visibility: ShaderVisibility::All,
    flags: 0,
};

fn range(class: ResourceClass, register: u32, count: u32) -> DescriptorRange {
    DescriptorRange { class, count, register, space: 0, flags: 0, offset: LARGEST }
}

fn table(ranges: &[DescriptorRange]) -> RootParameter {
    RootParameter { visibility: ShaderVisibility::All, kind: RootParameterKind::Table(ranges.to_vec()) }
}

fn descriptor(class: ResourceClass, register: u32, flags: u32) -> RootParameter {
    RootParameter {
        visibility: ShaderVisibility::All,
        kind: RootParameterKind::Descriptor { class, register, space: 0, flags },
    }
}

fn seen_by(visibility: ShaderVisibility, parameter: RootParameter) -> RootParameter {
    RootParameter { visibility, ..parameter }
}

fn with(parameters: &[RootParameter]) -> RootSignature {
    RootSignature { parameters: parameters.to_vec(), ..RootSignature::default() }
}

fn fault(signature: &RootSignature) -> Option<&'static str> {
    signature.check().err().map(|error| error.code())
}

fn random(rng: &mut Rng) -> RootSignature {
    let version = *rng.choice(RootSignatureVersion::ALL).unwrap();
    let [flags, sampler_flags] = [2, 3].map(|since| if version.code() >= since { rng.u32(..) } else { 0 });
    let parameter = |rng: &mut Rng| {
        let class = rng.choice([Srv, Uav, CBuffer]).unwrap();
        let register = rng.u32(..);
        let space = rng.u32(..);
        let count = rng.u32(..);
        let range = DescriptorRange { class, count, register, space, flags, offset: rng.u32(..) };
        let kind = match rng.u8(..3) {
            0 => RootParameterKind::Table(vec![range; rng.usize(..4)]),
            1 => RootParameterKind::Constants { register, space, count },
            _ => RootParameterKind::Descriptor { class, register, space, flags },
        };
        RootParameter { visibility: *rng.choice(ShaderVisibility::ALL).unwrap(), kind }
    };
    let parameters = (0..rng.u8(..5)).map(|_| parameter(rng)).collect();
    let sampler = StaticSampler {
        register: rng.u32(..),
        space: rng.u32(..),
        mip_bias: rng.f32(),
        flags: sampler_flags,
        ..SAMPLER
    };
    RootSignature { version, flags: rng.u32(..), parameters, static_samplers: vec![sampler; rng.usize(..3)] }
}

#[test]
fn reading_gives_back_what_was_written() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..500 {
        // Offsets count from the part, wherever that starts.
        let signature = random(rng);
        let mut bytes = vec![0; 3];
        signature.write(&mut bytes);
        assert_eq!(RootSignature::read(&bytes[3..]).unwrap(), signature);
        assert!(RootSignature::read(&bytes[3..rng.usize(3..bytes.len())]).is_err());
    }
}

#[test]
#[cfg(feature = "hlsl")]
fn printing_gives_back_the_text() {
    let text = "RootFlags(DENY_HULL_SHADER_ROOT_ACCESS | ALLOW_STREAM_OUTPUT),
RootConstants(b2, num32BitConstants = 1, space = 3),
UAV(u1, visibility = SHADER_VISIBILITY_MESH, flags = DATA_STATIC),
DescriptorTable(CBV(b0), SRV(t4, numDescriptors = unbounded, offset = 9), visibility = SHADER_VISIBILITY_PIXEL),
StaticSampler(s0),
StaticSampler(s1, filter = FILTER_MAXIMUM_MIN_MAG_MIP_POINT, addressV = TEXTURE_ADDRESS_CLAMP, mipLODBias = -0.1)";
    assert_eq!(RootSignature::parse(text, RootSignatureVersion::V1_1).unwrap().to_string(), text);
}

#[test]
fn tables_cannot_multiply_shared_ranges() {
    let mut bytes = Vec::new();
    with(&[table(&[range(Srv, 0, 1); 8]), table(&[])]).write(&mut bytes);
    bytes.copy_within(32..36, 44);
    assert_eq!(RootSignature::read(&bytes).unwrap_err().code(), "container.field");
}

#[test]
fn each_fault_of_a_parameter_has_its_code() {
    let flagged = |class, flags| table(&[DescriptorRange { flags, ..range(class, 0, 1) }]);
    let [vertex, pixel] =
        [ShaderVisibility::Vertex, ShaderVisibility::Pixel].map(|stage| seen_by(stage, descriptor(Srv, 3, 0)));
    let cases: &[(&[RootParameter], _)] = &[
        (&[descriptor(Srv, 0, 0x2), descriptor(Uav, 0, 0x8), flagged(CBuffer, 0x1_0004)], None),
        (&[descriptor(Srv, 0, 0x1)], Some("rootsig.flags")),
        (&[descriptor(Srv, 0, 0x6)], Some("rootsig.flags")),
        (&[flagged(Sampler, 0x2)], Some("rootsig.flags")),
        (&[flagged(Srv, 0x9)], Some("rootsig.flags")),
        (&[table(&[range(Srv, 0, 0)])], Some("rootsig.range")),
        (&[table(&[range(Srv, LARGEST, 1)])], None),
        (&[table(&[range(Srv, LARGEST, 2)])], Some("rootsig.range")),
        (&[table(&[DescriptorRange { offset: LARGEST - 1, ..range(Srv, 0, 3) }])], Some("rootsig.range")),
        (&[table(&[range(Srv, 0, LARGEST), range(Uav, 0, 1)])], Some("rootsig.range")),
        (&[table(&[range(Srv, 0, LARGEST), DescriptorRange { offset: 0, ..range(Uav, 0, 1) }])], None),
        (&[table(&[range(Srv, 0, 1), range(Sampler, 0, 1)])], Some("rootsig.mixed-table")),
        (&[table(&[DescriptorRange { space: 0xffff_fff0, ..range(Srv, 0, 1) }])], Some("rootsig.space")),
        (&[vertex.clone(), pixel.clone(), table(&[range(Srv, 0, 3), range(Srv, 4, LARGEST)])], None),
        (&[pixel.clone(), table(&[range(Srv, 0, 9)])], Some("rootsig.overlap")),
        (&[table(&[range(Srv, 1, LARGEST)]), vertex], Some("rootsig.overlap")),
        (&[pixel.clone(), pixel], Some("rootsig.overlap")),
    ];
    for (parameters, code) in cases {
        assert_eq!(fault(&with(parameters)), *code, "{parameters:?}");
    }
    assert_eq!(fault(&RootSignature { flags: 0x1000, ..with(&[]) }), Some("rootsig.flags"));
}

#[test]
fn an_overlap_names_both_sides_and_the_registers() {
    let error =
        with(&[table(&[range(Uav, 0, 1), range(Srv, 2, 4)]), table(&[range(Srv, 4, 8)])]).check().err().unwrap();
    assert_eq!(
        error.message(),
        "range 1 of root parameter 0 and range 0 of root parameter 1 both bind t4 to t5 in space 0"
    );
}

#[test]
fn each_fault_of_a_sampler_has_its_code() {
    let alone = |version, sampler| fault(&RootSignature { version, static_samplers: vec![sampler], ..with(&[]) });
    let faulty = [
        StaticSampler { filter: 0x2, ..SAMPLER },
        StaticSampler { filter: 0x54, ..SAMPLER },
        StaticSampler { filter: 0x80, ..SAMPLER },
        StaticSampler { address: [1, 1, 6], ..SAMPLER },
        StaticSampler { mip_bias: 16.0, ..SAMPLER },
        StaticSampler { max_anisotropy: 17, ..SAMPLER },
        StaticSampler { max_lod: f32::NAN, ..SAMPLER },
    ];
    for sampler in faulty {
        assert_eq!(alone(RootSignatureVersion::V1_1, sampler), Some("rootsig.sampler"), "{sampler:?}");
    }
    assert_eq!(alone(RootSignatureVersion::V1_1, StaticSampler { flags: 1, ..SAMPLER }), Some("rootsig.flags"));
    assert_eq!(alone(RootSignatureVersion::V1_2, StaticSampler { flags: 1, filter: 0x54, ..SAMPLER }), None);
}

#[test]
fn a_binding_must_lie_within_one_visible_claim() {
    let parameters = [
        table(&[range(Srv, 0, 2), range(Srv, 2, 2)]),
        descriptor(Uav, 0, 0),
        seen_by(ShaderVisibility::Pixel, descriptor(CBuffer, 0, 0)),
    ];
    const DENY_VERTEX: u32 = 0x2;
    let bound =
        RootSignature { flags: DENY_VERTEX, static_samplers: vec![SAMPLER], ..with(&parameters) }.check().unwrap();
    let cases = [
        (Stage::Compute, BindingType::TypedSrv, 0, 1, None),
        (Stage::Compute, BindingType::TypedSrv, 3, LARGEST, None),
        (Stage::Compute, BindingType::Sampler, 0, 0, None),
        (Stage::Compute, BindingType::RawUav, 0, 0, None),
        (Stage::Pixel, BindingType::ConstantBuffer, 0, 0, None),
        (Stage::Compute, BindingType::ConstantBuffer, 0, 0, Some("rootsig.uncovered")),
        (Stage::Compute, BindingType::TypedSrv, 1, 2, Some("rootsig.uncovered")),
        (Stage::Compute, BindingType::TypedSrv, 4, 4, Some("rootsig.uncovered")),
        (Stage::Compute, BindingType::TypedUav, 0, 0, Some("rootsig.descriptor")),
        (Stage::Compute, BindingType::CountedUav, 0, 0, Some("rootsig.descriptor")),
        (Stage::Vertex, BindingType::RawUav, 0, 0, Some("rootsig.denied")),
    ];
    for (stage, ty, first, last, code) in cases {
        let outcome = bound.cover(stage, Binding { ty, space: 0, first, last }, "data");
        assert_eq!(outcome.err().map(|error| error.code()), code, "{stage} {ty} {first}");
    }
}
