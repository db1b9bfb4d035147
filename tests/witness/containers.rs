//! dixel builds the parts that DXC builds, and reads and links DXC's containers.

use dixel::PartCode;
use dixel_testing::dxc;

const STAGES: &str = include_str!("inputs/stages.hlsl");

struct Entry {
    name: &'static str,
    /// The profile's first letters.
    prefix: &'static str,
    /// The N of the first model 6.N that has the stage.
    first_minor: u32,
}

const ENTRIES: [Entry; 8] = [
    Entry { name: "vertex", prefix: "vs", first_minor: 0 },
    Entry { name: "hull", prefix: "hs", first_minor: 0 },
    Entry { name: "domain", prefix: "ds", first_minor: 0 },
    Entry { name: "geometry", prefix: "gs", first_minor: 0 },
    Entry { name: "pixel", prefix: "ps", first_minor: 0 },
    Entry { name: "compute", prefix: "cs", first_minor: 0 },
    Entry { name: "amplification", prefix: "as", first_minor: 5 },
    Entry { name: "mesh", prefix: "ms", first_minor: 5 },
];

/// `spec` is an entry point, and then any flags.
fn compiled(spec: &str) -> Vec<u8> {
    let Entry { prefix, first_minor, .. } = ENTRIES.iter().find(|entry| spec.starts_with(entry.name)).unwrap();
    dxc::compile(STAGES, &format!("-T {prefix}_6_{first_minor} -E {spec}")).unwrap()
}

/// Assembles DXC's listing of its container, and compares all parts but those that depend on the bytes of the bitcode.
#[track_caller]
fn assert_rebuilt(theirs: &[u8], case: &str) {
    let mut options = dixel::AssembleOptions::default();
    options.parts_from = Some(theirs);
    let ours = dixel::assemble(dxc::disassemble(theirs).unwrap().as_bytes(), &options).unwrap();
    let comparable = |container| {
        let mut parts = dixel::parts(container).unwrap();
        parts.sort_by_key(|part| part.code);
        let is_free = |code| matches!(code, PartCode::DXIL | PartCode::ILDB | PartCode::HASH | PartCode::VERS);
        Vec::from_iter(parts.into_iter().map(|part| (part.code, (!is_free(part.code)).then_some(part.data))))
    };
    assert_eq!(comparable(&ours), comparable(theirs), "{case}");
    assert_eq!(dxc::validate(&ours), Ok(()), "{case}");
    assert!(dixel::validate(theirs).unwrap().is_valid(), "{case}");
}

#[test]
fn every_stage_has_dxcs_parts_for_every_validator_version() {
    for Entry { name, first_minor, .. } in ENTRIES {
        for minor in first_minor..=8 {
            let spec = format!("{name} -validator-version 1.{minor}");
            assert_rebuilt(&compiled(&spec), &spec);
        }
    }
}

#[test]
fn so_have_shaders_with_debug_info_views_or_an_old_root_signature() {
    for flags in ["-Zi -Qembed_debug", "-force-rootsig-ver rootsig_1_0"] {
        assert_rebuilt(&compiled(&format!("pixel {flags}")), flags);
    }
    let source = format!("#define VIEW uint view : SV_ViewID\n{STAGES}");
    assert_rebuilt(&dxc::compile(&source, "-T vs_6_1 -E vertex").unwrap(), "views");
}

/// DXC for Windows orders some of these rows otherwise.
#[test]
#[cfg(target_os = "linux")]
fn rows_that_share_a_register_and_a_name_stand_in_dxcs_order() {
    let mut rng = fastrand::Rng::with_seed(5);
    for count in (15..60).step_by(2) {
        let field = |index| {
            format!("{} f{index} : {}{index};", ["float", "float2", "uint"][rng.usize(..3)], ["A", "B"][rng.usize(..2)])
        };
        let fields: String = (0..count).map(field).collect();
        let source = format!("struct S {{ {fields} }}; S main() {{ return (S)0; }}");
        assert_rebuilt(&dxc::compile(&source, "-T vs_6_0").unwrap(), &source);
    }
}

#[test]
fn parts_from_keeps_a_librarys_subobjects() {
    let source = "RaytracingShaderConfig sizes = { 16, 8 }; GlobalRootSignature root = { \"UAV(u0)\" };
        [shader(\"raygeneration\")] void start() {}";
    assert_rebuilt(&dxc::compile(source, "-T lib_6_3").unwrap(), "subobjects");
}

#[test]
fn reflection_finds_the_names_that_dxc_strips() {
    let bindings = dixel::reflect(&compiled("pixel")).unwrap().shader.unwrap().bindings;
    let bindings: Vec<_> = bindings.iter().map(|binding| (&*binding.name, binding.count, binding.size)).collect();
    assert_eq!(bindings, [("Settings", Some(1), Some(16)), ("smooth", Some(1), None), ("images", None, None)]);
}

#[test]
fn edited_parts_stay_valid() {
    let theirs = compiled("compute -Zi -Qembed_debug");
    let remove = |container: Vec<u8>, code| dixel::remove_part(&container, code).unwrap();
    let bare = [PartCode::ILDB, PartCode::STAT, PartCode::RTS0].into_iter().fold(theirs.clone(), remove);
    let tagged = dixel::add_part(&bare, PartCode::PRIV, b"odd").unwrap();
    assert_eq!(dxc::validate(&dixel::add_part(&tagged, PartCode::RTS0, &theirs).unwrap()), Ok(()));
}

#[test]
fn every_pair_of_stages_links() {
    let cases: [(_, _, &[&str]); 12] = [
        ("vertex", "hull", &[]),
        ("vertex", "geometry", &[]),
        ("vertex", "pixel", &[]),
        ("hull", "domain", &[]),
        ("domain", "pixel", &[]),
        ("geometry", "pixel", &[]),
        ("amplification", "mesh", &[]),
        ("mesh", "pixel", &[]),
        ("hull", "pixel", &["link.stages"]),
        ("hull", "domain -D POINTS=4", &["link.property"]),
        ("amplification", "mesh -D PAYLOAD=2", &["link.property"]),
        (
            "hull",
            "domain -D DOMAIN=\"quad\" -D EDGES=4 -D INSIDE=[2]",
            &["link.property", "link.missing", "link.register"],
        ),
    ];
    for (earlier, later, expected) in cases {
        let report = dixel::validate_link(&compiled(earlier), &compiled(later)).unwrap();
        assert_eq!(report.is_valid(), expected.is_empty(), "{earlier}, {later}: {report}");
        for code in expected {
            assert!(
                report.findings.iter().any(|finding| finding.diagnostic.code() == *code),
                "{earlier}, {later}: {report}"
            );
        }
    }
}
