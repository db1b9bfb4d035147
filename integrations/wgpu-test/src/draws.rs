//! The tests of vertex and fragment shaders.

use wgpu::{
    AddressMode, FilterMode, SamplerBindingType, TextureFormat, TextureSampleType, TextureUsages, VertexStepMode,
};

use crate::bindings::{Bindings, Resource};
use crate::gpu::Gpu;
use crate::pipeline::draw;
use crate::{Outcome, Result};

fn sampler(gpu: &Gpu, filter: FilterMode, address_mode_u: AddressMode) -> wgpu::Sampler {
    let descriptor =
        wgpu::SamplerDescriptor { mag_filter: filter, min_filter: filter, address_mode_u, ..Default::default() };
    gpu.device.create_sampler(&descriptor)
}

/// Two texels, which the shaders read as 40 and 200.
fn ramp(gpu: &Gpu) -> Resource<'static> {
    let texture = gpu.texture(TextureFormat::R8Unorm, TextureUsages::TEXTURE_BINDING, &[40u8, 200]);
    Resource::Texture(texture.create_view(&Default::default()), TextureSampleType::Float { filterable: true })
}

/// Runs a fragment shader for every pixel.
fn fill(gpu: &Gpu, fragment: &str, bindings: &Bindings) -> Result<Vec<u32>> {
    let source = format!("{fragment}\n{}", include_str!("../shaders/fill.wgsl"));
    draw(gpu, &source, bindings, &[], |pass| pass.draw(0..3, 0..1))
}

/// Each group has indices of its own into the heap of samplers, which has a second view for comparisons.
pub fn samplers(gpu: &Gpu) -> Result<Outcome> {
    let clamping = sampler(gpu, FilterMode::Nearest, AddressMode::ClampToEdge);
    let repeating = sampler(gpu, FilterMode::Nearest, AddressMode::Repeat);
    let blending = sampler(gpu, FilterMode::Linear, AddressMode::ClampToEdge);
    let compare = Some(wgpu::CompareFunction::Less);
    let comparing = gpu.device.create_sampler(&wgpu::SamplerDescriptor { compare, ..Default::default() });
    let depths = gpu.texture(TextureFormat::Depth16Unorm, TextureUsages::TEXTURE_BINDING, &[0x4000u16, 0xc000]);
    let plain = |sampler| Resource::Sampler(sampler, SamplerBindingType::Filtering);
    let groups: &[&[_]] = &[
        &[plain(&clamping), ramp(gpu), plain(&repeating)],
        &[
            Resource::Sampler(&comparing, SamplerBindingType::Comparison),
            plain(&blending),
            Resource::Texture(depths.create_view(&Default::default()), TextureSampleType::Depth),
        ],
    ];
    let immediates = &[0.5f32.to_bits()];
    let found = fill(gpu, include_str!("../shaders/samplers.wgsl"), &Bindings { groups, immediates })?;
    let expected = [[200, 40, 40, 0], [200, 40, 80, 0], [200, 200, 160, 1], [200, 200, 200, 1]];
    Ok(Outcome { found, expected: expected.concat() })
}

pub fn sampler_array(gpu: &Gpu) -> Result<Outcome> {
    let clamping = sampler(gpu, FilterMode::Nearest, AddressMode::ClampToEdge);
    let repeating = sampler(gpu, FilterMode::Nearest, AddressMode::Repeat);
    let array = [&clamping, &repeating];
    let after = Resource::Sampler(&clamping, SamplerBindingType::Filtering);
    let groups: &[&[_]] = &[&[Resource::Samplers(&array), after, ramp(gpu)]];
    let found = fill(gpu, include_str!("../shaders/sampler_array.wgsl"), &Bindings { groups, immediates: &[] })?;
    Ok(Outcome { found, expected: [200, 40, 200, 0].repeat(4) })
}

const INDICES: &str = include_str!("../shaders/indices.wgsl");

/// Draws with a buffer that has 100 + n for vertex n, and one that has 200 + n for instance n.
fn draw_indices(gpu: &Gpu, record: impl FnOnce(&mut wgpu::RenderPass)) -> Result<Vec<u32>> {
    let [per_vertex, per_instance] = [100u32, 200].map(|first| gpu.buffer(&(first..first + 16).collect::<Vec<_>>()));
    let layout = |step_mode, attributes| Some(wgpu::VertexBufferLayout { array_stride: 4, step_mode, attributes });
    let buffers = [
        layout(VertexStepMode::Vertex, &wgpu::vertex_attr_array![3 => Uint32]),
        layout(VertexStepMode::Instance, &wgpu::vertex_attr_array![1 => Uint32]),
    ];
    draw(gpu, INDICES, &Bindings::default(), &buffers, |pass| {
        pass.set_vertex_buffer(0, per_vertex.slice(..));
        pass.set_vertex_buffer(1, per_instance.slice(..));
        record(pass);
    })
}

pub fn first_vertex(gpu: &Gpu) -> Result<Outcome> {
    let found = draw_indices(gpu, |pass| pass.draw(4..7, 1..3))?;
    Ok(Outcome { found, expected: [[0; 4], [4, 1, 104, 201], [4, 2, 104, 202], [0; 4]].concat() })
}

pub fn base_vertex(gpu: &Gpu) -> Result<Outcome> {
    let indices = gpu.buffer(&[0u32, 2, 3, 4]);
    let found = draw_indices(gpu, |pass| {
        pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(1..4, 5, 2..4);
    })?;
    Ok(Outcome { found, expected: [[0; 4], [0; 4], [7, 2, 107, 202], [7, 3, 107, 203]].concat() })
}

/// The first triangle covers the left half and faces the viewer. The second covers the right half and faces away.
pub fn subset_of_outputs(gpu: &Gpu) -> Result<Outcome> {
    let corners = gpu.buffer(&[[0f32, -4.0], [0.0, 4.0], [-4.0, 0.0], [0.0, -4.0], [0.0, 4.0], [4.0, 0.0]]);
    let attributes = &wgpu::vertex_attr_array![0 => Float32x2];
    let buffers = [Some(wgpu::VertexBufferLayout { array_stride: 8, step_mode: VertexStepMode::Vertex, attributes })];
    let found = draw(gpu, include_str!("../shaders/subset_of_outputs.wgsl"), &Bindings::default(), &buffers, |pass| {
        pass.set_vertex_buffer(0, corners.slice(..));
        pass.draw(0..6, 0..1);
    })?;
    let expected = [[25, 77, 50, 1], [75, 77, 150, 1], [125, 77, 250, 10], [175, 77, 350, 10]];
    Ok(Outcome { found, expected: expected.concat() })
}
