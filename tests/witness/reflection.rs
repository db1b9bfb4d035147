//! `reflect` says the same of dixel's container as of DXC's, and DXC's disassembler finds the same members in both.
//!
//! `integrations/dxc-test` does likewise through Direct3D's interfaces.

use dixel::{ExportInfo, ShaderInfo};
use dixel_testing::reflected::{self, Sample};
use dixel_testing::{dxc, scratch};

fn containers(sample: &Sample) -> [Vec<u8>; 2] {
    let scratch = scratch!();
    scratch.write("a.hlsl", sample.source).run(&format!("dxc a.hlsl {} -Fo a.dxil", sample.flags())).succeeds();
    [scratch.read("a.dxil"), dxc::compile(sample.source, sample.flags()).unwrap()]
}

/// Without what each compiler may choose: the order of functions and subobjects, and the prefixes of structs' names.
fn described(container: &[u8]) -> String {
    let reflection = dixel::reflect(container).unwrap();
    let ShaderInfo { mut entry_points, bindings, mut exports, mut subobjects, .. } = reflection.shader.unwrap();
    entry_points.sort_by_key(|entry| entry.name.clone());
    exports.sort_by_key(|export: &ExportInfo| export.symbol.clone());
    subobjects.sort_by_key(|subobject| subobject.name.clone());
    format!("{:#?}", (entry_points, bindings, exports, subobjects, reflection.root_signature))
        .replace("hostlayout.", "")
}

#[test]
fn both_compilers_containers_reflect_alike() {
    for sample in reflected::ALL {
        let [ours, theirs] = containers(sample).map(|container| described(&container));
        let differing = ours.lines().zip(theirs.lines()).position(|(ours, theirs)| ours != theirs).unwrap_or(0);
        let around =
            |text: &str| text.lines().skip(differing.saturating_sub(12)).take(16).collect::<Vec<_>>().join("\n");
        assert!(ours == theirs, "{}:\n{}\n\nbut of DXC's:\n{}", sample.name, around(&ours), around(&theirs));
    }
}

#[test]
fn dxc_lists_the_same_members_at_the_same_offsets() {
    let members = |container: Vec<u8>| -> Vec<String> {
        let listing = dxc::disassemble(&container).unwrap();
        let lines = listing.lines().filter(|line| line.contains("; Offset:"));
        lines.map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
    };
    for sample in [&reflected::BUFFERS, &reflected::HALVES, &reflected::LIBRARY] {
        let [ours, theirs] = containers(sample).map(members);
        assert!(ours.len() > 2);
        assert_eq!(ours, theirs, "{}", sample.name);
    }
}

#[test]
fn dxc_reads_arrays_of_arrays_of_buffers_and_of_structs_with_semantics() {
    let source = "
        struct Tint { float4 colour; };
        struct Corner { float2 uv : UV; };
        ConstantBuffer<Tint> tints[2][3];
        TextureBuffer<Tint> more[2][2];
        float4 main(float4 at : AT, out Corner corners[2]) : SV_Position {
            corners[0].uv = tints[1][2].colour.xy;
            corners[1].uv = more[1][0].colour.zw;
            return at;
        }";
    let mut options = dixel::Options::default();
    options.language = Some(dixel::Language::Hlsl);
    options.profile = "vs_6_0".parse().ok();
    let container = dixel::Compiler::new().compile(source.as_bytes(), &options).unwrap();
    assert_eq!(dxc::validate(&container), Ok(()));
    assert_eq!(dxc::disassemble(&container).unwrap().matches("float4 colour;").count(), 2);
}
