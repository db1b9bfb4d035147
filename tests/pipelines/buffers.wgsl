// WGSL's own offsets, in each kind of buffer, and names that are not ASCII.
enable f16;

struct Größe { länge: f32, lu00e4nge: f32, 幅: vec3f }
struct Frame { turn: mat3x2f, basis: mat3x3f, @align(32) sizes: array<Größe, 2>, @size(12) small: f16, last: u32 }
struct Particle { position: vec3f, age: f32, velocity: vec3f }
struct Particles { count: atomic<u32>, items: array<Particle> }
struct Step { seconds: f32, weights: array<f32, 3> }

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<uniform> bare: vec3f;
@group(0) @binding(2) var<storage, read_write> particles: Particles;
@group(0) @binding(3) var<storage> sources: array<Particle>;
@group(0) @binding(4) var<storage> points: array<vec3f>;
var<immediate> now: Step;

@compute @workgroup_size(1) fn main(@builtin(num_workgroups) groups: vec3u) {
    particles.items[frame.last].position = bare + sources[groups.x].velocity * now.seconds + points[0];
}
