//! Moves particles under gravity, one a thread.
//!
//!     rustc -O -C panic=abort --crate-type lib --emit=llvm-ir kernel.rs
//!     dixel compile kernel.ll --target dxil-pc-shadermodel6.0-compute -E advance --threads 64,1,1 -o kernel.dxil

#![no_std]

unsafe extern "C" {
    // The first argument is the opcode, as `dixel ops` lists it.
    #[link_name = "dx.op.threadId.i32"]
    fn thread_id(opcode: u32, axis: u32) -> u32;
    #[link_name = "dx.op.unary.f32"]
    fn unary(opcode: u32, value: f32) -> f32;
}

const THREAD_ID: u32 = 93;
const ABS: u32 = 6;
const GRAVITY: [f32; 3] = [0.25, 0.5, 1.0];

#[repr(C)]
pub struct Particle {
    height: f32,
    speed: f32,
    planet: u32,
}

/// `particles` is the raw buffer `u0`, and `steps` is `u1`.
#[unsafe(no_mangle)]
pub extern "C" fn advance(particles: &mut [Particle; 64], steps: &u32) {
    // A failed check of an index ends the thread.
    let particle = &mut particles[unsafe { thread_id(THREAD_ID, 0) } as usize];
    let gravity = GRAVITY[particle.planet as usize % 4];
    for _ in 0..*steps % 16 {
        particle.speed -= gravity;
        particle.height = unsafe { unary(ABS, particle.height + particle.speed) };
    }
}
