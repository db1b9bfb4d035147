//! The container that naga and DXC make of WGSL.

use dixel::naga_31::naga::back::hlsl;
use dixel::naga_31::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use dixel::naga_31::naga::{self, Module, ShaderStage};
use dixel_testing::dxc;

/// The flags that wgpu gives DXC.
pub const WGPU_FLAGS: &str = "-HV 2018 -no-warnings -Ges";

pub fn read(source: &str) -> (Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(source).unwrap();
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module).unwrap();
    (module, info)
}

/// With naga's own choice of registers, as `--bindings naga` has them. Without `entry` it is the first.
pub fn compute_shader(source: &str, entry: Option<&str>) -> Result<Vec<u8>, String> {
    let (module, info) = read(source);
    let entry = entry.unwrap_or(&module.entry_points[0].name);
    let options = hlsl::Options { shader_model: hlsl::ShaderModel::V6_6, ..Default::default() };
    let entry_point = Some((ShaderStage::Compute, entry.to_owned()));
    let pipeline = hlsl::PipelineOptions { entry_point, multisampled: false };
    let mut text = String::new();
    let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(&module, &info, None);
    let name = written.unwrap().entry_point_names.remove(0).unwrap();
    dxc::compile(&text, &format!("-T cs_6_6 -E {name} -enable-16bit-types {WGPU_FLAGS}"))
}
