//! One dispatch or draw, with shaders that are compiled by the device's route.

use wgpu::ShaderStages;

use crate::Result;
use crate::bindings::Bindings;
use crate::gpu::{Gpu, Route};

/// The names of the entry points, in every shader.
const COMPUTE: &str = "main";
const VERTEX: &str = "place";
const FRAGMENT: &str = "shade";

/// How many pixels a draw's target has. It is one pixel high.
pub const WIDTH: u32 = 4;

fn module(gpu: &Gpu, source: &str, entry: &str, bindings: &Bindings) -> Result<wgpu::ShaderModule> {
    let mut options = dixel::Options::default();
    options.entry = Some(entry.to_owned());
    match gpu.route {
        Route::Dxc | Route::Dixel => {
            let source = wgpu::ShaderSource::Wgsl(source.into());
            return Ok(gpu.device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }));
        }
        Route::Passthrough => {
            options.bindings = dixel::Bindings::Wgpu { layout: Some(bindings.layout_file()) };
            options.fragment_entry = (entry == VERTEX).then(|| FRAGMENT.to_owned());
        }
        Route::Direct => {}
    }
    let container = dixel::Compiler::new().compile(source.as_bytes(), &options)?;
    let shader = dixel::reflect(&container)?.shader.ok_or("the container has no shader")?;
    let workgroup_size = shader.entry_points[0].threads.unwrap_or_default().into();
    let descriptor = wgpu::ShaderModuleDescriptorPassthrough {
        entry_points: vec![wgpu::PassthroughShaderEntryPoint { name: entry.into(), workgroup_size }].into(),
        dxil: Some(container.into()),
        ..Default::default()
    };
    // SAFETY: dixel compiled the shader, with its guards, for the layout that the pipeline will have.
    Ok(unsafe { gpu.device.create_shader_module_passthrough(descriptor) })
}

pub fn dispatch(gpu: &Gpu, source: &str, bindings: &Bindings, [x, y, z]: [u32; 3]) -> Result<()> {
    let (layout, groups) = bindings.create(gpu, ShaderStages::COMPUTE);
    let pipeline = gpu.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&layout),
        module: &module(gpu, source, COMPUTE, bindings)?,
        entry_point: Some(COMPUTE),
        compilation_options: Default::default(),
        cache: None,
    });
    gpu.submit(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        for (index, bound) in (0..).zip(&groups) {
            pass.set_bind_group(index, &bound.group, &bound.dynamic_offsets);
        }
        if !bindings.immediates.is_empty() {
            pass.set_immediates(0, bytemuck::cast_slice(bindings.immediates));
        }
        pass.dispatch_workgroups(x, y, z);
    });
    Ok(())
}

/// Draws into pixels of four words each, which start as zeros, and returns them.
pub fn draw(
    gpu: &Gpu,
    source: &str,
    bindings: &Bindings,
    buffers: &[Option<wgpu::VertexBufferLayout>],
    record: impl FnOnce(&mut wgpu::RenderPass),
) -> Result<Vec<u32>> {
    let format = wgpu::TextureFormat::Rgba32Uint;
    let (layout, groups) = bindings.create(gpu, ShaderStages::VERTEX_FRAGMENT);
    let pipeline = gpu.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: Some(&layout),
        vertex: wgpu::VertexState {
            module: &module(gpu, source, VERTEX, bindings)?,
            entry_point: Some(VERTEX),
            compilation_options: Default::default(),
            buffers,
        },
        fragment: Some(wgpu::FragmentState {
            module: &module(gpu, source, FRAGMENT, bindings)?,
            entry_point: Some(FRAGMENT),
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    });
    let target = gpu.texture(format, wgpu::TextureUsages::RENDER_ATTACHMENT, &[[0u32; 4]; WIDTH as usize]);
    let view = target.create_view(&Default::default());
    let ops = wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops };
    gpu.submit(|encoder| {
        let color_attachments = &[Some(attachment)];
        let mut pass =
            encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() });
        pass.set_pipeline(&pipeline);
        for (index, bound) in (0..).zip(&groups) {
            pass.set_bind_group(index, &bound.group, &bound.dynamic_offsets);
        }
        if !bindings.immediates.is_empty() {
            pass.set_immediates(0, bytemuck::cast_slice(bindings.immediates));
        }
        record(&mut pass);
    });
    gpu.read_texture(&target)
}
