//! The tests of compute shaders.

use wgpu::{StorageTextureAccess, TextureFormat, TextureUsages};

use crate::bindings::{Bindings, READ_ONLY, Resource, UNIFORM, WRITABLE, Window};
use crate::gpu::Gpu;
use crate::pipeline::dispatch;
use crate::{Outcome, Result};

/// The step of dynamic offsets, in bytes and in words.
const STEP: u32 = 256;
const STEP_WORDS: u32 = STEP / 4;

/// A buffer of four steps, whose words count up from `first`.
fn counting(gpu: &Gpu, first: u32) -> wgpu::Buffer {
    gpu.buffer(&(first..first + 4 * STEP_WORDS).collect::<Vec<_>>())
}

/// Entries that the shader does not use take registers too.
pub fn bind_groups(gpu: &Gpu) -> Result<Outcome> {
    let [unused, settings, table] = [9000, 1000, 2000].map(|first| counting(gpu, first));
    let [scratch, out] = [(); 2].map(|()| gpu.buffer(&[0u32; 6]));
    let groups: &[&[_]] = &[
        &[Resource::whole(UNIFORM, &unused), Resource::whole(WRITABLE, &scratch), Resource::whole(READ_ONLY, &unused)],
        &[Resource::whole(READ_ONLY, &table), Resource::whole(UNIFORM, &settings)],
        &[Resource::whole(WRITABLE, &out)],
    ];
    let source = include_str!("../shaders/bind_groups.wgsl");
    dispatch(gpu, source, &Bindings { groups, immediates: &[] }, [2, 3, 4])?;
    Ok(Outcome { found: gpu.read_buffer(&out)?, expected: vec![1000, 1013, 2006, 2, 3, 4] })
}

/// Immediates move the uniform buffers to another space.
pub fn immediates(gpu: &Gpu) -> Result<Outcome> {
    let settings = counting(gpu, 1000);
    let out = gpu.buffer(&[0u32; 4]);
    let groups: &[&[_]] = &[&[Resource::whole(UNIFORM, &settings), Resource::whole(WRITABLE, &out)]];
    let immediates = &[2, 0, 11, 12, 20, 21, 22, 23];
    dispatch(gpu, include_str!("../shaders/immediates.wgsl"), &Bindings { groups, immediates }, [5, 1, 1])?;
    Ok(Outcome { found: gpu.read_buffer(&out)?, expected: vec![12, 22, 1002, 5] })
}

/// Runs a shader that reads three windows in two groups, and gives the words around the one that it writes.
fn through_windows(gpu: &Gpu, source: &str) -> Result<Vec<u32>> {
    let [settings, first, second] = [1000, 2000, 3000].map(|first| counting(gpu, first));
    let out = gpu.buffer(&[0u32; 4 * STEP_WORDS as usize]);
    let window = |start: u32, dynamic_offset, size| Window { start: start.into(), dynamic_offset, size };
    let groups: &[&[_]] = &[
        &[
            Resource::dynamic(READ_ONLY, &first, window(0, STEP, 40)),
            Resource::dynamic(UNIFORM, &settings, window(0, 3 * STEP, 32)),
            Resource::dynamic(READ_ONLY, &second, window(STEP, STEP, 72)),
        ],
        &[Resource::dynamic(WRITABLE, &out, window(0, 2 * STEP, 12))],
    ];
    dispatch(gpu, source, &Bindings { groups, immediates: &[] }, [1, 1, 1])?;
    Ok(gpu.read_buffer(&out)?[2 * STEP_WORDS as usize - 1..][..5].to_vec())
}

pub fn dynamic_offsets(gpu: &Gpu) -> Result<Outcome> {
    let found = through_windows(gpu, include_str!("../shaders/dynamic_offsets.wgsl"))?;
    Ok(Outcome { found, expected: vec![0, 2001 + STEP_WORDS, 1005 + 3 * STEP_WORDS, 3007 + 2 * STEP_WORDS, 0] })
}

pub fn array_length(gpu: &Gpu) -> Result<Outcome> {
    let found = through_windows(gpu, include_str!("../shaders/array_length.wgsl"))?;
    Ok(Outcome { found, expected: vec![0, 40 / 4, (72 - 16) / 8, 12 / 4, 0] })
}

pub fn workgroup_memory(gpu: &Gpu) -> Result<Outcome> {
    let values = counting(gpu, 0);
    let out = gpu.buffer(&[7u32; 8]);
    let groups: &[&[_]] = &[&[Resource::whole(READ_ONLY, &values), Resource::whole(WRITABLE, &out)]];
    dispatch(gpu, include_str!("../shaders/workgroup_memory.wgsl"), &Bindings { groups, immediates: &[] }, [2, 1, 1])?;
    let of_group = |group: u32| {
        let values = 64 * group..64 * (group + 1);
        let thirds = values.clone().filter(|value| value % 3 == 0).count() as u32;
        [values.clone().sum(), thirds, values.end - 1, 0]
    };
    Ok(Outcome { found: gpu.read_buffer(&out)?, expected: [of_group(0), of_group(1)].concat() })
}

pub fn storage_textures(gpu: &Gpu) -> Result<Outcome> {
    let texture = |format, texels: [u32; 2]| gpu.texture(format, TextureUsages::STORAGE_BINDING, &texels);
    let levels = texture(TextureFormat::R32Float, [0.2f32, 0.6].map(f32::to_bits));
    let counts = texture(TextureFormat::R32Uint, [10, 20]);
    let colours = texture(TextureFormat::Rgba8Unorm, [0, 0]);
    let bound =
        |texture: &wgpu::Texture, access| Resource::StorageTexture(texture.create_view(&Default::default()), access);
    let groups: &[&[_]] = &[&[
        bound(&levels, StorageTextureAccess::ReadOnly),
        bound(&counts, StorageTextureAccess::ReadWrite),
        bound(&colours, StorageTextureAccess::WriteOnly),
    ]];
    dispatch(gpu, include_str!("../shaders/storage_textures.wgsl"), &Bindings { groups, immediates: &[] }, [1, 1, 1])?;
    let found = [gpu.read_texture(&counts)?, gpu.read_texture(&colours)?].concat();
    let [first, second] = [[51, 0, 204, 255], [153, 255, 102, 255]].map(u32::from_le_bytes);
    Ok(Outcome { found, expected: vec![32, 62, first, second] })
}
