//! A Direct3D 12 device with one of the shader compilers, and the copies to and from it.

use wgpu::util::{BufferInitDescriptor, DeviceExt, TextureDataOrder};
use wgpu::{BufferUsages, Features, TextureUsages};

use crate::Result;

/// How WGSL becomes DXIL.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    /// The control: naga's HLSL and DXC, as in the published wgpu.
    Dxc,
    /// dixel as wgpu's compiler, through the patch.
    Dixel,
    /// Passthrough shaders with `Bindings::Wgpu`. The device has DXC, so the patch changes nothing in it.
    Passthrough,
    /// Passthrough shaders with the default bindings, which suit wgpu only if they bind nothing.
    Direct,
}

impl Route {
    pub const ALL: [Self; 4] = [Self::Dxc, Self::Dixel, Self::Passthrough, Self::Direct];

    pub fn name(self) -> &'static str {
        match self {
            Self::Dxc => "dxc",
            Self::Dixel => "dixel",
            Self::Passthrough => "passthrough",
            Self::Direct => "direct",
        }
    }
}

pub struct Gpu {
    pub route: Route,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    pub fn open(route: Route, dxc_path: &str) -> Result<Self> {
        let mut instance = wgpu::InstanceDescriptor::new_without_display_handle();
        instance.backends = wgpu::Backends::DX12;
        // As in a release build, which also compiles wgpu's own shaders for indirect calls.
        instance.flags = wgpu::InstanceFlags::VALIDATION_INDIRECT_CALL;
        instance.backend_options.dx12.shader_compiler = match route {
            Route::Dixel => wgpu::Dx12Compiler::Auto,
            _ => wgpu::Dx12Compiler::DynamicDxc { dxc_path: dxc_path.to_owned() },
        };
        let adapter = pollster::block_on(wgpu::Instance::new(instance).request_adapter(&Default::default()))?;
        let (device, queue) = pollster::block_on(adapter.request_device(&wgpu::DeviceDescriptor {
            required_features: Features::IMMEDIATES
                | Features::PASSTHROUGH_SHADERS
                | Features::PRIMITIVE_INDEX
                | Features::TEXTURE_BINDING_ARRAY,
            required_limits: wgpu::Limits {
                max_immediate_size: 64,
                max_binding_array_elements_per_shader_stage: 4,
                max_binding_array_sampler_elements_per_shader_stage: 4,
                ..Default::default()
            },
            ..Default::default()
        }))?;
        Ok(Self { route, device, queue })
    }

    /// Runs `work`, and fails with the first error that wgpu reports meanwhile.
    pub fn catching_errors<T>(&self, work: impl FnOnce(&Self) -> Result<T>) -> Result<T> {
        let validation = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
        let internal = self.device.push_error_scope(wgpu::ErrorFilter::Internal);
        let outcome = work(self);
        let internal = pollster::block_on(internal.pop());
        let validation = pollster::block_on(validation.pop());
        internal.or(validation).map_or(outcome, |error| Err(error.to_string().into()))
    }

    /// A buffer that can be bound in any way.
    pub fn buffer<T: bytemuck::Pod>(&self, content: &[T]) -> wgpu::Buffer {
        self.device.create_buffer_init(&BufferInitDescriptor {
            label: None,
            contents: bytemuck::cast_slice(content),
            usage: BufferUsages::UNIFORM
                | BufferUsages::STORAGE
                | BufferUsages::VERTEX
                | BufferUsages::INDEX
                | BufferUsages::COPY_SRC,
        })
    }

    /// A texture that is one texel high.
    pub fn texture<T: bytemuck::Pod>(
        &self,
        format: wgpu::TextureFormat,
        usage: TextureUsages,
        texels: &[T],
    ) -> wgpu::Texture {
        let descriptor = wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: texels.len() as u32, height: 1, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: usage | TextureUsages::COPY_SRC,
            view_formats: &[],
            texture_binding_view_dimension: None,
        };
        let bytes = bytemuck::cast_slice(texels);
        self.device.create_texture_with_data(&self.queue, &descriptor, TextureDataOrder::LayerMajor, bytes)
    }

    pub fn submit(&self, record: impl FnOnce(&mut wgpu::CommandEncoder)) {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    pub fn read_buffer(&self, buffer: &wgpu::Buffer) -> Result<Vec<u32>> {
        self.read(buffer.size(), |encoder, copy| encoder.copy_buffer_to_buffer(buffer, 0, copy, 0, buffer.size()))
    }

    pub fn read_texture(&self, texture: &wgpu::Texture) -> Result<Vec<u32>> {
        let texel_bytes = texture.format().block_copy_size(None).ok_or("the format cannot be copied")?;
        self.read((texture.width() * texel_bytes).into(), |encoder, buffer| {
            let copy = wgpu::TexelCopyBufferInfo { buffer, layout: Default::default() };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), copy, texture.size());
        })
    }

    /// The words that `copy` puts into a new buffer of `size` bytes.
    fn read(&self, size: u64, copy: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::Buffer)) -> Result<Vec<u32>> {
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        self.submit(|encoder| copy(encoder, &buffer));
        // If mapping fails, so does `get_mapped_range`.
        buffer.map_async(wgpu::MapMode::Read, .., |_| {});
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        let bytes = buffer.get_mapped_range(..)?;
        Ok(bytemuck::cast_slice(&bytes).to_vec())
    }
}
