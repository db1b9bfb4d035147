//! Draws one scene with each pipeline that `run` has made, and checks every pixel.
//!
//! The program knows no register, root parameter or offset. It takes them all from each `pipeline.rs`, and its root
//! signature from the vertex shader's container.

mod device;
mod draw;

use std::process::ExitCode;

use draw::{Place, SIDE, Scene};

/// The bytes of a struct of `pipeline.rs`.
fn bytes_of<T: Copy>(value: T) -> Vec<u8> {
    // SAFETY: those structs hold only numbers, and all their padding is fields.
    unsafe { std::slice::from_raw_parts((&raw const value).cast(), size_of::<T>()) }.to_vec()
}

/// `$draw` is the field of [`Scene`] through which the pipeline takes the struct `Draw`.
macro_rules! scenes {
    ($($name:ident: $draw:ident,)*) => {[$({
        mod pipeline {
            include!(concat!("../target/pipelines/", stringify!($name), "/pipeline.rs"));
        }
        use pipeline::bindings::*;
        let place = |binding: Binding, index| Place { parameter: binding.root_parameter, offset: binding.offset + index };
        let look = pipeline::Look { scale: 0.5, tint: [9.0, 9.0, 3.0], shift: [-0.5, 0.0], ..Default::default() };
        let mut draw = pipeline::Draw::default();
        (draw.weight, draw.alpha) = (5.0, 7.0);
        let mut scene = Scene {
            vertex_shader: include_bytes!(concat!("../target/pipelines/", stringify!($name), "/vs.dxil")),
            pixel_shader: include_bytes!(concat!("../target/pipelines/", stringify!($name), "/ps.dxil")),
            sizes: &ROOT_PARAMETER_SIZES,
            root_constants: Vec::new(),
            buffers: vec![(place(LOOK, 0), bytes_of(look))],
            textures: vec![
                (place(LAYERS, 0), [0.0, 10.0, 20.0, 0.0]),
                (place(LAYERS, 1), [0.0, 100.0, 200.0, 0.0]),
                (place(DETAIL, 0), [0.0, 1000.0, 2000.0, 0.0]),
            ],
            sampler: place(NEAREST, 0),
        };
        scene.$draw.push((place(DRAW, 0), bytes_of(draw)));
        (stringify!($name), scene)
    }),*]};
}

/// The quad covers the left half, and the rest stays clear.
fn expected(x: usize) -> [f32; 4] {
    let half = SIDE / 2;
    if x < half { [(x as f32 + 0.5) / half as f32, 3.0 * 100.0, 2000.0 + 20.0, 7.0 * 5.0] } else { [0.0; 4] }
}

fn check(scene: &Scene) -> Result<(), String> {
    let pixels = draw::draw(scene).map_err(|error| error.to_string())?;
    for (position, found) in pixels.into_iter().enumerate() {
        let wanted = expected(position % SIDE);
        if !found.iter().zip(wanted).all(|(found, wanted)| (found - wanted).abs() < 0.01) {
            return Err(format!("pixel {position} is {found:?}, and not {wanted:?}"));
        }
    }
    Ok(())
}

fn main() -> ExitCode {
    let scenes = scenes! {
        hlsl: buffers,
        signed: root_constants,
        wgsl: root_constants,
        spirv: root_constants,
        mixed: root_constants,
    };
    let mut failures = 0;
    for (name, scene) in &scenes {
        let outcome = check(scene);
        failures += usize::from(outcome.is_err());
        println!("{name}: {}", outcome.map_or_else(|fault| format!("FAILED: {fault}"), |()| "ok".to_owned()));
    }
    println!("{} passed, {failures} failed", scenes.len() - failures);
    ExitCode::from(u8::from(failures > 0))
}
