//! A Direct3D 12 device with one command list, and the resources that a draw needs.
//!
//! Every `unsafe` here and in `draw` is a call of Direct3D, whose arguments live until the list has run.

use std::mem::ManuallyDrop;

use windows::Win32::Foundation::{E_POINTER, HANDLE};
use windows::Win32::Graphics::Direct3D::D3D_FEATURE_LEVEL_11_0;
use windows::Win32::Graphics::Direct3D12::*;
use windows::Win32::Graphics::Dxgi::Common::*;
use windows::core::{Interface, Result};

pub const FORMAT: DXGI_FORMAT = DXGI_FORMAT_R32G32B32A32_FLOAT;
pub const ONE_SAMPLE: DXGI_SAMPLE_DESC = DXGI_SAMPLE_DESC { Count: 1, Quality: 0 };
/// Enough for any buffer here, and a multiple of what a constant buffer and a row of a copy must be.
pub const BUFFER_BYTES: u32 = 4096;

pub struct Device {
    pub raw: ID3D12Device,
    pub list: ID3D12GraphicsCommandList,
    /// What the list uses.
    kept: Vec<ID3D12Pageable>,
}

pub struct Heap {
    pub raw: ID3D12DescriptorHeap,
    step: u32,
}

impl Heap {
    pub fn cpu(&self, index: u32) -> D3D12_CPU_DESCRIPTOR_HANDLE {
        let start = unsafe { self.raw.GetCPUDescriptorHandleForHeapStart() };
        D3D12_CPU_DESCRIPTOR_HANDLE { ptr: start.ptr + (index * self.step) as usize }
    }

    pub fn gpu(&self, index: u32) -> D3D12_GPU_DESCRIPTOR_HANDLE {
        let start = unsafe { self.raw.GetGPUDescriptorHandleForHeapStart() };
        D3D12_GPU_DESCRIPTOR_HANDLE { ptr: start.ptr + u64::from(index * self.step) }
    }
}

/// For a struct of Direct3D's that only borrows it.
pub fn lend<T: Interface>(object: &T) -> ManuallyDrop<Option<T>> {
    ManuallyDrop::new(Some(unsafe { T::from_raw(object.as_raw()) }))
}

impl Device {
    pub fn new() -> Result<Self> {
        let mut raw = None::<ID3D12Device>;
        unsafe { D3D12CreateDevice(None, D3D_FEATURE_LEVEL_11_0, &mut raw) }?;
        let raw = raw.ok_or(E_POINTER)?;
        let allocator: ID3D12CommandAllocator = unsafe { raw.CreateCommandAllocator(D3D12_COMMAND_LIST_TYPE_DIRECT) }?;
        let list = unsafe { raw.CreateCommandList(0, D3D12_COMMAND_LIST_TYPE_DIRECT, &allocator, None) }?;
        Ok(Self { raw, list, kept: vec![allocator.into()] })
    }

    pub fn heap(&mut self, kind: D3D12_DESCRIPTOR_HEAP_TYPE, descriptors: u32) -> Result<Heap> {
        let is_for_shaders = kind != D3D12_DESCRIPTOR_HEAP_TYPE_RTV;
        let description = D3D12_DESCRIPTOR_HEAP_DESC {
            Type: kind,
            NumDescriptors: descriptors,
            Flags: if is_for_shaders { D3D12_DESCRIPTOR_HEAP_FLAG_SHADER_VISIBLE } else { Default::default() },
            NodeMask: 0,
        };
        let raw: ID3D12DescriptorHeap = unsafe { self.raw.CreateDescriptorHeap(&description) }?;
        self.kept.push(raw.clone().into());
        Ok(Heap { raw, step: unsafe { self.raw.GetDescriptorHandleIncrementSize(kind) } })
    }

    fn resource(
        &mut self,
        heap: D3D12_HEAP_TYPE,
        description: D3D12_RESOURCE_DESC,
        state: D3D12_RESOURCE_STATES,
    ) -> Result<ID3D12Resource> {
        let heap = D3D12_HEAP_PROPERTIES { Type: heap, ..Default::default() };
        let description =
            D3D12_RESOURCE_DESC { DepthOrArraySize: 1, MipLevels: 1, SampleDesc: ONE_SAMPLE, ..description };
        let mut made = None::<ID3D12Resource>;
        unsafe { self.raw.CreateCommittedResource(&heap, D3D12_HEAP_FLAG_NONE, &description, state, None, &mut made) }?;
        let made = made.ok_or(E_POINTER)?;
        self.kept.push(made.clone().into());
        Ok(made)
    }

    /// With the address at which the CPU sees it.
    pub fn buffer(&mut self, heap: D3D12_HEAP_TYPE, state: D3D12_RESOURCE_STATES) -> Result<(ID3D12Resource, *mut u8)> {
        let description = D3D12_RESOURCE_DESC {
            Dimension: D3D12_RESOURCE_DIMENSION_BUFFER,
            Width: BUFFER_BYTES.into(),
            Height: 1,
            Layout: D3D12_TEXTURE_LAYOUT_ROW_MAJOR,
            ..Default::default()
        };
        let buffer = self.resource(heap, description, state)?;
        let mut mapped = std::ptr::null_mut();
        unsafe { buffer.Map(0, None, Some(&mut mapped)) }?;
        Ok((buffer, mapped.cast()))
    }

    /// Gives the address at which the GPU sees the bytes.
    pub fn upload(&mut self, bytes: &[u8]) -> Result<u64> {
        assert!(bytes.len() <= BUFFER_BYTES as usize);
        let (buffer, mapped) = self.buffer(D3D12_HEAP_TYPE_UPLOAD, D3D12_RESOURCE_STATE_GENERIC_READ)?;
        unsafe {
            mapped.copy_from(bytes.as_ptr(), bytes.len());
            buffer.Unmap(0, None);
            Ok(buffer.GetGPUVirtualAddress())
        }
    }

    /// A square render target of one colour, and its view.
    pub fn target(&mut self, side: u32, colour: [f32; 4]) -> Result<(ID3D12Resource, D3D12_CPU_DESCRIPTOR_HANDLE)> {
        let description = D3D12_RESOURCE_DESC {
            Dimension: D3D12_RESOURCE_DIMENSION_TEXTURE2D,
            Width: side.into(),
            Height: side,
            Format: FORMAT,
            Flags: D3D12_RESOURCE_FLAG_ALLOW_RENDER_TARGET,
            ..Default::default()
        };
        let texture = self.resource(D3D12_HEAP_TYPE_DEFAULT, description, D3D12_RESOURCE_STATE_RENDER_TARGET)?;
        let view = self.heap(D3D12_DESCRIPTOR_HEAP_TYPE_RTV, 1)?.cpu(0);
        unsafe {
            self.raw.CreateRenderTargetView(&texture, None, view);
            self.list.ClearRenderTargetView(view, &colour, None);
        }
        Ok((texture, view))
    }

    /// Ends a texture's time as a render target.
    pub fn turn(&self, texture: &ID3D12Resource, state: D3D12_RESOURCE_STATES) {
        let transition = D3D12_RESOURCE_TRANSITION_BARRIER {
            pResource: lend(texture),
            Subresource: 0,
            StateBefore: D3D12_RESOURCE_STATE_RENDER_TARGET,
            StateAfter: state,
        };
        let barrier = D3D12_RESOURCE_BARRIER {
            Type: D3D12_RESOURCE_BARRIER_TYPE_TRANSITION,
            Anonymous: D3D12_RESOURCE_BARRIER_0 { Transition: ManuallyDrop::new(transition) },
            ..Default::default()
        };
        unsafe { self.list.ResourceBarrier(&[barrier]) };
    }

    /// Runs the list to its end.
    pub fn run(&self) -> Result<()> {
        unsafe {
            self.list.Close()?;
            let queue: ID3D12CommandQueue = self.raw.CreateCommandQueue(&Default::default())?;
            let fence: ID3D12Fence = self.raw.CreateFence(0, D3D12_FENCE_FLAG_NONE)?;
            queue.ExecuteCommandLists(&[Some(self.list.clone().into())]);
            queue.Signal(&fence, 1)?;
            // Without an event, the call itself waits.
            fence.SetEventOnCompletion(1, HANDLE::default())
        }
    }
}
