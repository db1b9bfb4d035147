//! Draws a quad with a pipeline, and reads the pixels back.

use windows::Win32::Foundation::RECT;
use windows::Win32::Graphics::Direct3D::D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP;
use windows::Win32::Graphics::Direct3D12::*;
use windows::Win32::Graphics::Dxgi::Common::*;
use windows::core::{Result, s};

use crate::device::{BUFFER_BYTES, Device, FORMAT, ONE_SAMPLE, lend};

/// A row of the target is then 256 bytes, as that of a copy must be.
pub const SIDE: usize = 16;
const CORNERS: [[f32; 2]; 4] = [[-1.0, -1.0], [-1.0, 1.0], [1.0, -1.0], [1.0, 1.0]];

#[derive(Clone, Copy)]
pub struct Place {
    pub parameter: u32,
    pub offset: u32,
}

pub struct Scene {
    pub vertex_shader: &'static [u8],
    pub pixel_shader: &'static [u8],
    /// Of each root parameter.
    pub sizes: &'static [u32],
    pub root_constants: Vec<(Place, Vec<u8>)>,
    /// Constant buffers in tables.
    pub buffers: Vec<(Place, Vec<u8>)>,
    /// Each of one colour.
    pub textures: Vec<(Place, [f32; 4])>,
    pub sampler: Place,
}

/// The pixels, row by row.
pub fn draw(scene: &Scene) -> Result<Vec<[f32; 4]>> {
    let mut device = Device::new()?;
    let root_signature: ID3D12RootSignature = unsafe { device.raw.CreateRootSignature(0, scene.vertex_shader) }?;
    let state = pipeline_state(&device, scene, &root_signature)?;
    unsafe { device.list.SetGraphicsRootSignature(&root_signature) };
    bind(&mut device, scene)?;
    let (target, view) = device.target(SIDE as u32, [0.0; 4])?;
    let corners = D3D12_VERTEX_BUFFER_VIEW {
        BufferLocation: device.upload(&crate::bytes_of(CORNERS))?,
        SizeInBytes: size_of_val(&CORNERS) as u32,
        StrideInBytes: size_of_val(&CORNERS[0]) as u32,
    };
    let list = &device.list;
    unsafe {
        list.SetPipelineState(&state);
        list.OMSetRenderTargets(1, Some(&view), false, None);
        list.RSSetViewports(&[D3D12_VIEWPORT { Width: SIDE as f32, Height: SIDE as f32, ..Default::default() }]);
        list.RSSetScissorRects(&[RECT { right: SIDE as i32, bottom: SIDE as i32, ..Default::default() }]);
        list.IASetPrimitiveTopology(D3D_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
        list.IASetVertexBuffers(0, Some(&[corners]));
        list.DrawInstanced(CORNERS.len() as u32, 1, 0, 0);
    }
    read_back(&mut device, &target)
}

fn pipeline_state(device: &Device, scene: &Scene, root_signature: &ID3D12RootSignature) -> Result<ID3D12PipelineState> {
    let code =
        |bytes: &[u8]| D3D12_SHADER_BYTECODE { pShaderBytecode: bytes.as_ptr().cast(), BytecodeLength: bytes.len() };
    let corner =
        D3D12_INPUT_ELEMENT_DESC { SemanticName: s!("LOC"), Format: DXGI_FORMAT_R32G32_FLOAT, ..Default::default() };
    let mut description = D3D12_GRAPHICS_PIPELINE_STATE_DESC {
        pRootSignature: lend(root_signature),
        VS: code(scene.vertex_shader),
        PS: code(scene.pixel_shader),
        SampleMask: u32::MAX,
        InputLayout: D3D12_INPUT_LAYOUT_DESC { pInputElementDescs: &corner, NumElements: 1 },
        PrimitiveTopologyType: D3D12_PRIMITIVE_TOPOLOGY_TYPE_TRIANGLE,
        NumRenderTargets: 1,
        SampleDesc: ONE_SAMPLE,
        ..Default::default()
    };
    description.RasterizerState.FillMode = D3D12_FILL_MODE_SOLID;
    description.RasterizerState.CullMode = D3D12_CULL_MODE_NONE;
    description.BlendState.RenderTarget[0].RenderTargetWriteMask = D3D12_COLOR_WRITE_ENABLE_ALL.0 as u8;
    description.RTVFormats[0] = FORMAT;
    unsafe { device.raw.CreateGraphicsPipelineState(&description) }
}

/// In both heaps, the root parameters lie one after the other.
fn bind(device: &mut Device, scene: &Scene) -> Result<()> {
    let start = |place: Place| scene.sizes[..place.parameter as usize].iter().sum::<u32>();
    let views = device.heap(D3D12_DESCRIPTOR_HEAP_TYPE_CBV_SRV_UAV, scene.sizes.iter().sum())?;
    let samplers = device.heap(D3D12_DESCRIPTOR_HEAP_TYPE_SAMPLER, scene.sizes.iter().sum())?;
    let mut tables = vec![(scene.sampler, &samplers)];
    for &(place, ref bytes) in &scene.buffers {
        let view = D3D12_CONSTANT_BUFFER_VIEW_DESC { BufferLocation: device.upload(bytes)?, SizeInBytes: BUFFER_BYTES };
        unsafe { device.raw.CreateConstantBufferView(Some(&view), views.cpu(start(place) + place.offset)) };
        tables.push((place, &views));
    }
    for &(place, colour) in &scene.textures {
        let (texture, _) = device.target(1, colour)?;
        device.turn(&texture, D3D12_RESOURCE_STATE_PIXEL_SHADER_RESOURCE);
        unsafe { device.raw.CreateShaderResourceView(&texture, None, views.cpu(start(place) + place.offset)) };
        tables.push((place, &views));
    }
    let clamp = D3D12_TEXTURE_ADDRESS_MODE_CLAMP;
    let nearest = D3D12_SAMPLER_DESC { AddressU: clamp, AddressV: clamp, AddressW: clamp, ..Default::default() };
    unsafe {
        device.raw.CreateSampler(&nearest, samplers.cpu(start(scene.sampler) + scene.sampler.offset));
        device.list.SetDescriptorHeaps(&[Some(views.raw.clone()), Some(samplers.raw.clone())]);
        for (place, heap) in tables {
            device.list.SetGraphicsRootDescriptorTable(place.parameter, heap.gpu(start(place)));
        }
        for (Place { parameter, .. }, bytes) in &scene.root_constants {
            let words = scene.sizes[*parameter as usize];
            assert_eq!(bytes.len(), 4 * words as usize, "the struct is all of its root constants");
            device.list.SetGraphicsRoot32BitConstants(*parameter, words, bytes.as_ptr().cast(), 0);
        }
    }
    Ok(())
}

fn read_back(device: &mut Device, target: &ID3D12Resource) -> Result<Vec<[f32; 4]>> {
    const { assert!(SIDE * SIDE * size_of::<[f32; 4]>() <= BUFFER_BYTES as usize) };
    let (buffer, mapped) = device.buffer(D3D12_HEAP_TYPE_READBACK, D3D12_RESOURCE_STATE_COPY_DEST)?;
    let side = SIDE as u32;
    let rows = D3D12_SUBRESOURCE_FOOTPRINT { Format: FORMAT, Width: side, Height: side, Depth: 1, RowPitch: 16 * side };
    let to = D3D12_TEXTURE_COPY_LOCATION {
        pResource: lend(&buffer),
        Type: D3D12_TEXTURE_COPY_TYPE_PLACED_FOOTPRINT,
        Anonymous: D3D12_TEXTURE_COPY_LOCATION_0 {
            PlacedFootprint: D3D12_PLACED_SUBRESOURCE_FOOTPRINT { Offset: 0, Footprint: rows },
        },
    };
    let from = D3D12_TEXTURE_COPY_LOCATION { pResource: lend(target), ..Default::default() };
    device.turn(target, D3D12_RESOURCE_STATE_COPY_SOURCE);
    unsafe { device.list.CopyTextureRegion(&to, 0, 0, 0, &from, None) };
    device.run()?;
    Ok(unsafe { std::slice::from_raw_parts(mapped.cast(), SIDE * SIDE) }.to_vec())
}
