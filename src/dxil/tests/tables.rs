//! The operation table, declarations and annotations.

use super::*;
use crate::llvm::TypeId;
use crate::target::DxilVersion;

#[test]
fn opcodes_lead_back_to_their_operations() {
    assert_eq!(Op::all().count(), 280);
    assert!(Op::all().all(|op| Op::from_code(op.code().into()) == Some(op)));
    assert_eq!([226, 312, u64::MAX].map(Op::from_code), [None; 3]);
}

#[test]
fn the_version_picks_overloads_and_stages() {
    let version = |minor| DxilVersion::new(1, minor);
    assert_eq!([Op::WavePrefixBitCount, Op::ViewID, Op::RawBufferLoad].map(Op::since), [0, 1, 2].map(version));
    assert_eq!(Op::RawBufferLoad.overloads(version(2)).names(), ["f16", "f32", "i16", "i32"]);
    assert!(Op::RawBufferLoad.overloads(version(3)).contains(Overloads::F64 | Overloads::I64));
    assert_eq!(Op::FDot.overloads(version(9)).names(), ["vf16", "vf32"]);
    assert_eq!(Op::Sample.stages(version(2)), Stages::PIXEL);
    assert_eq!(Op::Sample.stages(version(5)), Stages::PIXEL | Stages::LIBRARY);
    assert_eq!(Op::Sample.stages(version(8)), Stages::PIXEL | Stages::LIBRARY | Stages::GROUPS);
    assert!(Op::CreateHandle.stages(version(5)).has(Stage::Mesh) && Op::CreateHandle.stages(version(6)).is_empty());
}

#[test]
fn a_class_is_declared_once_for_each_overload() {
    let mut module = parse("");
    let mut declarations = Declarations::new(true);
    let mut declare = |op, overload| {
        let callee = declarations.function(&mut module, op, overload);
        let name = module[module.as_function(callee.address).unwrap()].header.name;
        format!("{} {}", module.text(name), module.type_name(callee.signature))
    };
    assert_eq!(declare(Op::Sin, TypeId::HALF), "dx.op.unary.f16 half (i32, half)");
    assert_eq!(declare(Op::Cos, TypeId::HALF), "dx.op.unary.f16 half (i32, half)");
    assert_eq!(declare(Op::WavePrefixBitCount, TypeId::VOID), "dx.op.wavePrefixOp i32 (i32, i1)");
    assert_eq!(
        declare(Op::CBufferLoadLegacy, TypeId::HALF),
        "dx.op.cbufferLoadLegacy.f16 %dx.types.CBufRet.f16.8 (i32, %dx.types.Handle, i32)"
    );
    assert_eq!(module.functions.len(), 3);
}

#[test]
fn annotations_hold_a_resources_type() {
    let plain = |class, kind| resource(class, kind, 1).ty;
    let counted = ResourceType {
        stride: 16,
        align_log2: 2,
        has_counter: true,
        ..plain(ResourceClass::Uav, ResourceKind::StructuredBuffer)
    };
    let comparing =
        ResourceType { sampler: SamplerKind::Comparison, ..plain(ResourceClass::Sampler, ResourceKind::Sampler) };
    let cases = [
        (plain(ResourceClass::Srv, ResourceKind::Texture2D), [2, 1033]),
        (plain(ResourceClass::Uav, ResourceKind::RawBuffer), [4107, 0]),
        (ResourceType { size: 48, ..plain(ResourceClass::CBuffer, ResourceKind::CBuffer) }, [13, 48]),
        (counted, [37388, 16]),
        (comparing, [32782, 0]),
    ];
    for (ty, words) in cases {
        assert_eq!((ty.to_words(), ResourceType::from_words(words)), (words, ty));
    }
}

#[test]
fn low_precision_is_one_feature_or_the_other() {
    assert_eq!(ShaderFlags::LOW_PRECISION.features(), 0x10);
    assert_eq!((ShaderFlags::LOW_PRECISION | ShaderFlags::NATIVE_LOW_PRECISION).features(), 0x4_0000);
    assert_eq!(ShaderFlags::NATIVE_LOW_PRECISION.features(), 0);
}
