// One step of a particle system: emission, curl noise, attractors, and bounces off the depth buffer.

struct Particle {
    position: vec3f,
    age: f32,
    velocity: vec3f,
    lifetime: f32,
    colour: u32,
    size: f32,
}

struct Frame {
    view_projection: mat4x4f,
    emitter: vec3f,
    step: f32,
    gravity: vec3f,
    time: f32,
    attractors: array<vec4f, 8>,
    attractor_count: u32,
    births: u32,
    drag: f32,
    seed: u32,
}

struct Draw {
    vertices: u32,
    instances: atomic<u32>,
    born: atomic<u32>,
}

@group(0) @binding(0) var<uniform> frame: Frame;
@group(0) @binding(1) var<storage, read_write> particles: array<Particle>;
@group(0) @binding(2) var<storage, read_write> visible: array<vec2u>;
@group(0) @binding(3) var<storage, read_write> draw: Draw;
@group(0) @binding(4) var depth_buffer: texture_depth_2d;
@group(0) @binding(5) var normal_buffer: texture_2d<f32>;

var<private> state: u32;

fn scramble(value: u32) -> u32 {
    let mixed = (value ^ (value >> 16)) * 0x45d9f3bu;
    return (mixed ^ (mixed >> 15)) * 0x2c1b3c6du;
}

fn random() -> f32 {
    state = scramble(state + 0x9e3779b9u);
    return f32(state >> 8) / 16777216;
}

fn lattice(cell: vec3i) -> f32 {
    let bits = bitcast<vec3u>(cell);
    return f32(scramble(bits.x + scramble(bits.y + scramble(bits.z))) >> 8) / 8388608 - 1;
}

// The gradient of value noise.
fn slope(point: vec3f) -> vec3f {
    let cell = vec3i(floor(point));
    let within = fract(point);
    let eased = within * within * (3 - 2 * within);
    var sum = vec3f();
    for (var corner = 0; corner < 8; corner++) {
        let offset = vec3i(corner & 1, (corner >> 1) & 1, corner >> 2);
        let is_far = offset == vec3i(1);
        let weight = select(1 - eased, eased, is_far);
        sum += lattice(cell + offset) * select(vec3f(-1), vec3f(1), is_far) * weight.yzx * weight.zxy;
    }
    return sum * 6 * within * (1 - within);
}

fn swirl(point: vec3f) -> vec3f {
    return cross(slope(point + frame.time * 0.1), slope(point.zxy * 1.7 + 31.4));
}

fn newborn() -> Particle {
    let height = 1 - 0.3 * random();
    let angle = 6.2831853 * random();
    let spread = sqrt(1 - height * height);
    let direction = vec3f(spread * cos(angle), height, spread * sin(angle));
    let colour = pack4x8unorm(vec4f(1, 0.3 + 0.5 * random(), 0.1, 1));
    return Particle(frame.emitter, 0, direction * mix(2, 5, random()), 1 + 3 * random(), colour, 0.02);
}

fn bounce(particle: ptr<function, Particle>, screen: vec3f) {
    let pixel = vec2i((screen.xy * vec2f(0.5, -0.5) + 0.5) * vec2f(textureDimensions(depth_buffer)));
    let behind = screen.z - textureLoad(depth_buffer, pixel, 0);
    let normal = normalize(textureLoad(normal_buffer, pixel, 0).xyz * 2 - 1);
    if behind > 0 && behind < 0.002 && dot((*particle).velocity, normal) < 0 {
        (*particle).velocity = reflect((*particle).velocity, normal) * 0.6;
        (*particle).lifetime *= 0.9;
    }
}

@compute @workgroup_size(128)
fn advance(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= arrayLength(&particles) {
        return;
    }
    state = id.x ^ frame.seed;
    var particle = particles[id.x];
    if particle.age >= particle.lifetime {
        if atomicAdd(&draw.born, 1) >= frame.births {
            return;
        }
        particle = newborn();
    }

    var force = frame.gravity + swirl(particle.position) - particle.velocity * length(particle.velocity) * frame.drag;
    for (var i = 0u; i < min(frame.attractor_count, 8); i++) {
        let offset = frame.attractors[i].xyz - particle.position;
        force += offset * frame.attractors[i].w * pow(dot(offset, offset) + 0.01, -1.5);
    }
    particle.velocity += force * frame.step;
    particle.position += particle.velocity * frame.step;
    particle.age += frame.step;
    let fade = 1 - smoothstep(0.7, 1, particle.age / particle.lifetime);
    particle.colour = pack4x8unorm(vec4f(unpack4x8unorm(particle.colour).rgb, fade));

    let clip = frame.view_projection * vec4f(particle.position, 1);
    if all(abs(clip.xyz) < clip.www) {
        bounce(&particle, clip.xyz / clip.w);
        visible[atomicAdd(&draw.instances, 1)] = vec2u(~bitcast<u32>(clip.w), id.x);
    }
    particles[id.x] = particle;
}
