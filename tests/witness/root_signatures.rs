//! The text of a root signature gives DXC's bytes, or is refused where DXC refuses it. So does the text that we print.

use dixel::{Compiler, Options, PartCode};
use dixel_testing::dxc;

const ELEMENTS: &str = "
    RootFlags(0) ; RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT|DENY_VERTEX_SHADER_ROOT_ACCESS) ; RootFlags(1) ; RootFlags()
    RootFlags(DENY_HULL_SHADER_ROOT_ACCESS|DENY_AMPLIFICATION_SHADER_ROOT_ACCESS|ALLOW_STREAM_OUTPUT)
    RootFlags(DENY_DOMAIN_SHADER_ROOT_ACCESS|DENY_MESH_SHADER_ROOT_ACCESS|CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED)
    RootFlags(DENY_GEOMETRY_SHADER_ROOT_ACCESS|SAMPLER_HEAP_DIRECTLY_INDEXED) ; RootFlags(DENY_PIXEL_SHADER_ROOT_ACCESS)
    RootFlags(LOCAL_ROOT_SIGNATURE) ; RootFlags(0), RootFlags(0) ; CBV(b0), ; CBV(b0) SRV(t0) ; CBV(b0),, ; CBV(b0
    RootConstants(b7, num32BitConstants=3, space=2) ; RootConstants(b7) ; RootConstants(num32BitConstants=3)
    cbv(b1, SPACE=+4, Visibility=shader_visibility_mesh) ; CBV(B1) ; CBV(t1) ; CBV(b1, b2) ; CBV(b1, space=1, space=1)
    SRV(t4294967295) ; SRV(t4294967296) ; SRV(t0, space=0x10) ; SRV(t0, space=-1) ; SRV(t0,) ; Sampler(s0) ; SRV()
    UAV(u0, flags=0) ; UAV(u0, flags=DATA_VOLATILE) ; UAV(u0, flags=DESCRIPTORS_VOLATILE) ; UAV(u0, numDescriptors=1)
    SRV(t0, flags=DATA_STATIC|DATA_VOLATILE) ; SRV(t0, flags=DATA_STATIC_WHILE_SET_AT_EXECUTE) ; CBV(b0), CBV(b0)
    DescriptorTable() ; DescriptorTable(visibility=SHADER_VISIBILITY_ALL) ; DescriptorTable(Sampler(s0), SRV(t0))
    DescriptorTable(visibility=SHADER_VISIBILITY_HULL, CBV(b0), SRV(t1, numDescriptors=unbounded, offset=9, space=3))
    DescriptorTable(UAV(u0, numDescriptors=4, offset=DESCRIPTOR_RANGE_OFFSET_APPEND), visibility=SHADER_VISIBILITY_PIXEL)
    DescriptorTable(SRV(t0, flags=DESCRIPTORS_VOLATILE|DATA_VOLATILE)) ; DescriptorTable(SRV(t0, flags=DATA_STATIC))
    DescriptorTable(SRV(t0, flags=DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS)) ; DescriptorTable(Sampler(s2))
    DescriptorTable(SRV(t0, visibility=SHADER_VISIBILITY_ALL)) ; DescriptorTable(SRV(t0, numDescriptors=0))
    StaticSampler(s0) ; StaticSampler(s1, space=2, visibility=SHADER_VISIBILITY_GEOMETRY, maxAnisotropy=3), CBV(b0)
    StaticSampler(s0, mipLODBias=-2, minLOD=.5F, maxLOD=3.402823466e+38f) ; StaticSampler(s0, maxLOD=1e39)
    StaticSampler(s0, minLOD=nan) ; StaticSampler(s0, mipLODBias=16) ; StaticSampler(s0, flags=0)";

/// For each argument of a static sampler: the start of its values' names, and their ends.
const SAMPLER_VALUES: [(&str, &str); 7] = [
    ("addressU=TEXTURE_ADDRESS_", "WRAP MIRROR CLAMP BORDER MIRROR_ONCE NONE"),
    ("addressV=TEXTURE_ADDRESS_", "CLAMP"),
    ("addressW=TEXTURE_ADDRESS_", "CLAMP"),
    ("comparisonFunc=COMPARISON_", "NEVER LESS EQUAL LESS_EQUAL GREATER NOT_EQUAL GREATER_EQUAL ALWAYS"),
    (
        "borderColor=STATIC_BORDER_COLOR_",
        "TRANSPARENT_BLACK OPAQUE_BLACK OPAQUE_WHITE OPAQUE_BLACK_UINT OPAQUE_WHITE_UINT",
    ),
    ("visibility=SHADER_VISIBILITY_", "ALL VERTEX HULL DOMAIN GEOMETRY PIXEL AMPLIFICATION MESH COMPUTE"),
    (
        "filter=FILTER_",
        "MIN_MAG_MIP_POINT MIN_MAG_POINT_MIP_LINEAR MIN_POINT_MAG_LINEAR_MIP_POINT MIN_POINT_MAG_MIP_LINEAR \
        MIN_LINEAR_MAG_MIP_POINT MIN_LINEAR_MAG_POINT_MIP_LINEAR MIN_MAG_LINEAR_MIP_POINT MIN_MAG_MIP_LINEAR ANISOTROPIC \
        COMPARISON_ANISOTROPIC MINIMUM_MIN_MAG_MIP_LINEAR MAXIMUM_MIN_MAG_MIP_POINT MIN_MAG_ANISOTROPIC_MIP_POINT",
    ),
];

#[test]
fn root_signatures_are_read_as_dxc_reads_them() {
    let samplers = SAMPLER_VALUES
        .iter()
        .flat_map(|(start, ends)| ends.split(' ').map(move |end| format!("StaticSampler(s0, {start}{end})")));
    let texts: Vec<_> = ELEMENTS.split([';', '\n']).map(str::to_owned).chain(samplers).collect();
    let part = |container: Vec<u8>| dixel::extract_part(&container, PartCode::RTS0).unwrap().to_vec();
    let mut taken = 0;
    for profile in ["rootsig_1_0", "rootsig_1_1"] {
        let mut options = Options::default();
        options.profile = profile.parse().ok();
        options.entry = Some("ROOT".into());
        for text in &texts {
            let source = format!("#define ROOT \"{text}\"");
            let ours = Compiler::new().compile_hlsl(source.as_bytes(), &options, |path| std::fs::read(path));
            let theirs = dxc::compile(&source, &format!("-T {profile} -E ROOT"));
            taken += usize::from(theirs.is_ok());
            if let Ok(container) = &theirs {
                let printed = dixel::reflect(container).unwrap().root_signature.unwrap().to_string().replace('\n', " ");
                let again = dxc::compile(&format!("#define ROOT \"{printed}\""), &format!("-T {profile} -E ROOT"));
                assert_eq!(again, theirs, "{text} is printed as {printed}");
            }
            assert_eq!(ours.output.map(part), theirs.clone().ok().map(part), "{profile} {text}: {theirs:?}");
        }
    }
    assert!(taken > texts.len());
}
