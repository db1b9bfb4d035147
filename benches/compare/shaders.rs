//! The shaders under `benches/shaders`, and the route that each takes without dixel.

use std::fs;
use std::path::{Path, PathBuf};

use dixel::{Bindings, Compiler, Language, Options};
use dixel_testing::dxc;
use naga::back::hlsl;
use naga::valid::{ValidationFlags, Validator};

/// The file, the entry point and the profile. Each `.spv` and `.ll` is made from the `.hlsl` beside it.
const SHADERS: [(&str, &str, &str); 17] = [
    ("small/blit.hlsl", "main", "ps_6_0"),
    ("small/sprite.hlsl", "main", "vs_6_0"),
    ("small/histogram.hlsl", "main", "cs_6_0"),
    ("cull.hlsl", "main", "cs_6_0"),
    ("fluid.hlsl", "main", "cs_6_0"),
    ("spectrum.hlsl", "main", "cs_6_0"),
    ("cull.spv", "main", "cs_6_0"),
    ("fluid.spv", "main", "cs_6_0"),
    ("spectrum.spv", "main", "cs_6_0"),
    ("cull.ll", "main", "cs_6_0"),
    ("fluid.ll", "main", "cs_6_0"),
    ("spectrum.ll", "main", "cs_6_0"),
    ("lighting.wgsl", "skin", "vs_6_0"),
    ("lighting.wgsl", "shade", "ps_6_0"),
    ("multiply.wgsl", "multiply", "cs_6_0"),
    ("particles.wgsl", "advance", "cs_6_0"),
    ("trace.wgsl", "trace", "cs_6_0"),
];

pub struct Shader {
    pub name: String,
    pub path: PathBuf,
    pub entry: &'static str,
    pub source: Vec<u8>,
    pub options: Options,
    pub profile: &'static str,
}

/// What DXC is given.
pub struct Hlsl {
    text: String,
    flags: String,
}

pub fn all() -> Vec<Shader> {
    SHADERS.map(|(file, entry, profile)| Shader::read(file, entry, profile)).into()
}

/// Reads no other.
pub fn named(name: &str) -> Shader {
    let (file, entry, profile) = SHADERS.into_iter().find(|&(file, entry, _)| name_of(file, entry) == name).unwrap();
    Shader::read(file, entry, profile)
}

fn name_of(file: &str, entry: &str) -> String {
    let is_only_entry = SHADERS.iter().filter(|row| row.0 == file).count() == 1;
    if is_only_entry { file.into() } else { format!("{file} {entry}") }
}

impl Shader {
    fn read(file: &str, entry: &'static str, profile: &'static str) -> Self {
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/shaders").join(file);
        let mut options = Options::default();
        options.entry = Some(entry.into());
        if file.ends_with(".wgsl") {
            // The same registers and sampler heaps as in naga's HLSL, so that both routes do the same work.
            options.bindings = Bindings::Naga;
        }
        if file.ends_with(".hlsl") {
            options.language = Some(Language::Hlsl);
            options.profile = profile.parse().ok();
        }
        Self { name: name_of(file, entry), source: fs::read(&path).unwrap(), path, entry, options, profile }
    }

    pub fn has_ending(&self, wanted: &str) -> bool {
        self.path.extension().is_some_and(|ending| ending == wanted)
    }

    /// The shaders whose ratios share a mean.
    pub fn group(&self) -> &'static str {
        match self.path.extension().and_then(|ending| ending.to_str()) {
            Some("hlsl") if self.name.starts_with("small/") => "Small HLSL",
            Some("hlsl") => "HLSL",
            Some("spv") => "SPIR-V",
            Some("ll") => "LLVM IR",
            _ => "WGSL",
        }
    }

    /// With a new `Compiler`, since one that is reused would not read the same WGSL again.
    pub fn compile(&self) -> Vec<u8> {
        let compiled = Compiler::new().compile(&self.source, &self.options);
        compiled.unwrap_or_else(|error| panic!("{}: {error}", self.name))
    }

    pub fn hlsl(&self) -> Hlsl {
        if self.has_ending("wgsl") {
            return self.through_naga();
        }
        Hlsl {
            text: fs::read_to_string(self.path.with_extension("hlsl")).unwrap(),
            flags: format!("-T {}", self.profile),
        }
    }

    /// What wgpu does before it calls DXC, with the flags that it passes.
    fn through_naga(&self) -> Hlsl {
        let module = naga::front::wgsl::parse_str(str::from_utf8(&self.source).unwrap()).unwrap();
        let info = Validator::new(ValidationFlags::all(), hlsl::supported_capabilities()).validate(&module).unwrap();
        let stage = module.entry_points.iter().find(|entry| entry.name == self.entry).unwrap().stage;
        let entry = Some((stage, self.entry));
        let (module, info) =
            naga::back::pipeline_constants::process_overrides(&module, &info, entry, &Default::default()).unwrap();
        let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_0, ..Default::default() };
        let pipeline = hlsl::PipelineOptions { entry_point: Some((stage, self.entry.into())), ..Default::default() };
        let mut text = String::new();
        let mut written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None).unwrap();
        let name = written.entry_point_names.pop().unwrap().unwrap();
        Hlsl { text, flags: format!("-T {} -E {name} -HV 2018 -no-warnings -Ges", self.profile) }
    }
}

impl Hlsl {
    /// Without validation, which dixel does not do either. Such a container names no validator version.
    pub fn compile(&self) -> Vec<u8> {
        dxc::compile(&self.text, &format!("{} -Vd", self.flags)).unwrap()
    }

    pub fn compile_and_validate(&self) -> Vec<u8> {
        dxc::compile(&self.text, &self.flags).unwrap()
    }
}
