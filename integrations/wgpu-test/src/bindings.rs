//! What a test binds. One description gives wgpu's layouts and bind groups, and dixel's layout file.

use std::num::NonZeroU32;

use wgpu::{BindingResource, BindingType, BufferBindingType, SamplerBindingType};

use crate::gpu::Gpu;

pub enum Resource<'a> {
    Buffer { ty: BufferBindingType, buffer: &'a wgpu::Buffer, window: Option<Window> },
    Texture(wgpu::TextureView, wgpu::TextureSampleType),
    StorageTexture(wgpu::TextureView, wgpu::StorageTextureAccess),
    Sampler(&'a wgpu::Sampler, SamplerBindingType),
    Samplers(&'a [&'a wgpu::Sampler]),
}

pub const UNIFORM: BufferBindingType = BufferBindingType::Uniform;
pub const READ_ONLY: BufferBindingType = BufferBindingType::Storage { read_only: true };
pub const WRITABLE: BufferBindingType = BufferBindingType::Storage { read_only: false };

/// The bytes of a buffer that a binding with a dynamic offset shows.
#[derive(Clone, Copy)]
pub struct Window {
    /// The bind group's own offset.
    pub start: u64,
    pub dynamic_offset: u32,
    pub size: u64,
}

impl<'a> Resource<'a> {
    pub fn whole(ty: BufferBindingType, buffer: &'a wgpu::Buffer) -> Self {
        Self::Buffer { ty, buffer, window: None }
    }

    pub fn dynamic(ty: BufferBindingType, buffer: &'a wgpu::Buffer, window: Window) -> Self {
        Self::Buffer { ty, buffer, window: Some(window) }
    }

    fn layout_entry(&self, binding: u32, visibility: wgpu::ShaderStages) -> wgpu::BindGroupLayoutEntry {
        let view_dimension = wgpu::TextureViewDimension::D2;
        let ty = match *self {
            Self::Buffer { ty, window, .. } => {
                BindingType::Buffer { ty, has_dynamic_offset: window.is_some(), min_binding_size: None }
            }
            Self::Texture(_, sample_type) => BindingType::Texture { sample_type, view_dimension, multisampled: false },
            Self::StorageTexture(ref view, access) => {
                BindingType::StorageTexture { access, format: view.texture().format(), view_dimension }
            }
            Self::Sampler(_, ty) => BindingType::Sampler(ty),
            Self::Samplers(_) => BindingType::Sampler(SamplerBindingType::Filtering),
        };
        let count = if let Self::Samplers(samplers) = self { NonZeroU32::new(samplers.len() as u32) } else { None };
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count }
    }

    fn entry(&self, binding: u32) -> wgpu::BindGroupEntry<'_> {
        let resource = match *self {
            Self::Buffer { buffer, window: None, .. } => buffer.as_entire_binding(),
            Self::Buffer { buffer, window: Some(Window { start, size, .. }), .. } => {
                BindingResource::Buffer(wgpu::BufferBinding {
                    buffer,
                    offset: start,
                    size: wgpu::BufferSize::new(size),
                })
            }
            Self::Texture(ref view, _) | Self::StorageTexture(ref view, _) => BindingResource::TextureView(view),
            Self::Sampler(sampler, _) => BindingResource::Sampler(sampler),
            Self::Samplers(samplers) => BindingResource::SamplerArray(samplers),
        };
        wgpu::BindGroupEntry { binding, resource }
    }

    fn dynamic_offset(&self) -> Option<u32> {
        if let Self::Buffer { window: Some(window), .. } = self { Some(window.dynamic_offset) } else { None }
    }

    /// Its line of a layout file, after the group and the binding.
    fn describe(&self) -> String {
        match *self {
            Self::Buffer { ty, window, .. } => {
                let kind = match ty {
                    UNIFORM => "uniform",
                    READ_ONLY => "read-only-storage",
                    WRITABLE => "storage",
                };
                match window {
                    None => kind.to_owned(),
                    Some(_) if ty == UNIFORM => format!("{kind} dynamic"),
                    Some(window) => format!("{kind} dynamic size={}", window.size),
                }
            }
            Self::Texture(..) => "texture".to_owned(),
            Self::StorageTexture(..) => "storage-texture".to_owned(),
            Self::Sampler(..) => "sampler".to_owned(),
            Self::Samplers(samplers) => format!("sampler count={}", samplers.len()),
        }
    }
}

#[derive(Default)]
pub struct Bindings<'a> {
    /// By group, and then by binding. Both count from 0.
    pub groups: &'a [&'a [Resource<'a>]],
    pub immediates: &'a [u32],
}

pub struct BoundGroup {
    pub group: wgpu::BindGroup,
    pub dynamic_offsets: Vec<u32>,
}

impl Bindings<'_> {
    pub fn create(&self, gpu: &Gpu, visibility: wgpu::ShaderStages) -> (wgpu::PipelineLayout, Vec<BoundGroup>) {
        let mut layouts = Vec::new();
        let mut groups = Vec::new();
        for &resources in self.groups {
            let entries: Vec<_> = (0..).zip(resources).map(|(at, it)| it.layout_entry(at, visibility)).collect();
            let layout = gpu
                .device
                .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
            let entries: Vec<_> = (0..).zip(resources).map(|(at, it)| it.entry(at)).collect();
            let group = gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
                label: None,
                layout: &layout,
                entries: &entries,
            });
            let dynamic_offsets = resources.iter().filter_map(Resource::dynamic_offset).collect();
            layouts.push(layout);
            groups.push(BoundGroup { group, dynamic_offsets });
        }
        let layout = gpu.device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: None,
            bind_group_layouts: &layouts.iter().map(Some).collect::<Vec<_>>(),
            immediate_size: size_of_val(self.immediates) as u32,
        });
        (layout, groups)
    }

    pub fn layout_file(&self) -> String {
        let mut text = String::from(if self.immediates.is_empty() { "" } else { "immediates\n" });
        for (group, resources) in self.groups.iter().enumerate() {
            for (binding, resource) in resources.iter().enumerate() {
                text += &format!("{group} {binding} {}\n", resource.describe());
            }
        }
        text
    }
}
