//! The container that naga and DXC make of WGSL.

use dixel::naga_31::Request;
use dixel::naga_31::naga::back::hlsl;
use dixel::naga_31::naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use dixel::naga_31::naga::{self, Module, ShaderStage};
use dixel_testing::dxc;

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
    compile(&Request::new(&module, &info, ShaderStage::Compute, entry, &options), "6_6 -enable-16bit-types")
}

/// As wgpu makes it. `model` is the end of a profile, such as `6_2`, and any further flags.
pub fn compile(request: &Request, model: &str) -> Result<Vec<u8>, String> {
    let mut text = String::new();
    let entry_point = Some((request.stage, request.entry.to_owned()));
    let pipeline = hlsl::PipelineOptions { entry_point, multisampled: request.multisampled };
    let fragment = request.fragment.map(|(module, name)| hlsl::FragmentEntryPoint::new(module, name).unwrap());
    let written =
        hlsl::Writer::new(&mut text, request.options, &pipeline).write(request.module, request.info, fragment.as_ref());
    let stage = hlsl::shader_stage_to_hlsl_str(request.stage);
    let name = written.unwrap().entry_point_names.remove(0).unwrap();
    dxc::compile(&text, &format!("-T {stage}_{model} -E {name} -HV 2018 -no-warnings -Ges"))
}
