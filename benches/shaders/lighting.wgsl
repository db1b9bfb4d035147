// A forward renderer: skinned vertices, and physically based shading with clustered lights and cascaded shadows.

const PI = 3.14159265;
const CASCADES = 4u;
const CLUSTERS = vec3u(16, 9, 24);

struct Camera {
    view: mat4x4f,
    view_projection: mat4x4f,
    position: vec3f,
    exposure: f32,
    size: vec2f,
    near: f32,
    far: f32,
}

struct Sun {
    cascades: array<mat4x4f, CASCADES>,
    splits: vec4f,
    direction: vec3f,
    bias: f32,
    colour: vec3f,
    fog_density: f32,
}

struct Light {
    position: vec3f,
    range: f32,
    colour: vec3f,
    cone_scale: f32,
    direction: vec3f,
    cone_offset: f32,
}

struct Material {
    base_colour: vec4f,
    emission: vec3f,
    cutoff: f32,
    metallic: f32,
    roughness: f32,
    clear_coat: f32,
    normal_scale: f32,
}

struct Instance {
    model: mat4x4f,
    first_joint: u32,
    material: u32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var<uniform> sun: Sun;
@group(0) @binding(2) var<storage, read> lights: array<Light>;
@group(0) @binding(3) var<storage, read> clusters: array<vec2u>;
@group(0) @binding(4) var<storage, read> light_indices: array<u32>;
@group(0) @binding(5) var shadow_map: texture_depth_2d_array;
@group(0) @binding(6) var shadow_sampler: sampler_comparison;
@group(0) @binding(7) var environment: texture_cube<f32>;
@group(1) @binding(0) var<storage, read> instances: array<Instance>;
@group(1) @binding(1) var<storage, read> joints: array<mat4x4f>;
@group(1) @binding(2) var<storage, read> materials: array<Material>;
@group(2) @binding(0) var colour_map: texture_2d<f32>;
@group(2) @binding(1) var normal_map: texture_2d<f32>;
@group(2) @binding(2) var surface_map: texture_2d<f32>;
@group(2) @binding(3) var linear_sampler: sampler;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) joints: vec4u,
    @location(5) weights: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) world: vec3f,
    @location(1) normal: vec3f,
    @location(2) tangent: vec4f,
    @location(3) uv: vec2f,
    @location(4) @interpolate(flat) material: u32,
}

@vertex
fn skin(vertex: Vertex, @builtin(instance_index) index: u32) -> Varyings {
    let instance = instances[index];
    let at = vertex.joints + instance.first_joint;
    let pose = joints[at.x] * vertex.weights.x + joints[at.y] * vertex.weights.y
        + joints[at.z] * vertex.weights.z + joints[at.w] * vertex.weights.w;
    let model = instance.model * pose;
    let basis = mat3x3f(model[0].xyz, model[1].xyz, model[2].xyz);
    let cofactors = mat3x3f(cross(basis[1], basis[2]), cross(basis[2], basis[0]), cross(basis[0], basis[1]));
    let world = model * vec4f(vertex.position, 1);

    var out: Varyings;
    out.clip = camera.view_projection * world;
    out.world = world.xyz;
    out.normal = normalize(cofactors * vertex.normal);
    out.tangent = vec4f(normalize(basis * vertex.tangent.xyz), vertex.tangent.w * sign(determinant(basis)));
    out.uv = vertex.uv;
    out.material = instance.material;
    return out;
}

struct Surface {
    diffuse: vec3f,
    reflectance: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    roughness: f32,
    clear_coat: f32,
}

fn distribution(n_dot_h: f32, roughness: f32) -> f32 {
    let squared = roughness * roughness;
    let denominator = n_dot_h * n_dot_h * (squared - 1) + 1;
    return squared / (PI * denominator * denominator);
}

fn visibility(n_dot_v: f32, n_dot_l: f32, roughness: f32) -> f32 {
    let squared = roughness * roughness;
    let from_eye = n_dot_l * sqrt(n_dot_v * n_dot_v * (1 - squared) + squared);
    let from_light = n_dot_v * sqrt(n_dot_l * n_dot_l * (1 - squared) + squared);
    return 0.5 / max(from_eye + from_light, 1e-5);
}

fn fresnel(reflectance: vec3f, cosine: f32) -> vec3f {
    return reflectance + (1 - reflectance) * pow(1 - cosine, 5);
}

fn reflected(surface: Surface, to_light: vec3f) -> vec3f {
    let halfway = normalize(surface.to_eye + to_light);
    let n_dot_l = saturate(dot(surface.normal, to_light));
    let n_dot_v = max(dot(surface.normal, surface.to_eye), 1e-4);
    let n_dot_h = saturate(dot(surface.normal, halfway));
    let l_dot_h = saturate(dot(to_light, halfway));
    let mirrored = fresnel(surface.reflectance, l_dot_h);
    let specular = mirrored * distribution(n_dot_h, surface.roughness) * visibility(n_dot_v, n_dot_l, surface.roughness);
    var result = (1 - mirrored) * surface.diffuse / PI + specular;
    if surface.clear_coat > 0 {
        let coat = fresnel(vec3f(0.04), l_dot_h).x * surface.clear_coat;
        result = result * (1 - coat) + distribution(n_dot_h, 0.1) * coat * 0.25 / max(l_dot_h * l_dot_h, 1e-4);
    }
    return result * n_dot_l;
}

fn sunlight(world: vec3f, depth: f32) -> f32 {
    var cascade = 0u;
    for (; cascade < CASCADES; cascade++) {
        if depth < sun.splits[cascade] {
            break;
        }
    }
    if cascade == CASCADES {
        return 1;
    }
    let projected = sun.cascades[cascade] * vec4f(world, 1);
    let centre = projected.xy / projected.w * vec2f(0.5, -0.5) + 0.5;
    let texel = 1 / vec2f(textureDimensions(shadow_map));
    var lit = 0.0;
    for (var y = -2; y <= 2; y++) {
        for (var x = -2; x <= 2; x++) {
            let at = centre + vec2f(vec2i(x, y)) * texel;
            lit += textureSampleCompareLevel(shadow_map, shadow_sampler, at, cascade, projected.z / projected.w - sun.bias);
        }
    }
    return lit / 25;
}

fn cluster_of(pixel: vec2f, depth: f32) -> u32 {
    let slice = log2(depth / camera.near) / log2(camera.far / camera.near);
    let cell = min(vec3u(vec3f(pixel / camera.size, slice) * vec3f(CLUSTERS)), CLUSTERS - 1);
    return (cell.z * CLUSTERS.y + cell.y) * CLUSTERS.x + cell.x;
}

fn ambient(surface: Surface) -> vec3f {
    let coarsest = f32(textureNumLevels(environment) - 1);
    let mirror = reflect(-surface.to_eye, surface.normal);
    let radiance = textureSampleLevel(environment, linear_sampler, mirror, sqrt(surface.roughness) * coarsest).rgb;
    let irradiance = textureSampleLevel(environment, linear_sampler, surface.normal, coarsest).rgb;
    let grazing = fresnel(surface.reflectance, saturate(dot(surface.normal, surface.to_eye)));
    return irradiance * surface.diffuse + radiance * mix(grazing, surface.reflectance, surface.roughness);
}

fn to_display(radiance: vec3f) -> vec3f {
    let exposed = radiance * camera.exposure;
    let mapped = exposed / (1 + dot(exposed, vec3f(0.2126, 0.7152, 0.0722)));
    return select(1.055 * pow(mapped, vec3f(1 / 2.4)) - 0.055, mapped * 12.92, mapped <= vec3f(0.0031308));
}

@fragment
fn shade(in: Varyings, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let material = materials[in.material];
    let base = material.base_colour * textureSample(colour_map, linear_sampler, in.uv);
    let detail = textureSample(surface_map, linear_sampler, in.uv);
    let bump = (textureSample(normal_map, linear_sampler, in.uv).xy * 2 - 1) * material.normal_scale;
    if base.a < material.cutoff {
        discard;
    }
    let normal = normalize(select(-in.normal, in.normal, is_front));
    let frame = mat3x3f(in.tangent.xyz, cross(normal, in.tangent.xyz) * in.tangent.w, normal);
    let metallic = material.metallic * detail.b;
    let roughness = clamp(material.roughness * detail.g, 0.05, 1);
    let surface = Surface(
        base.rgb * (1 - metallic),
        mix(vec3f(0.04), base.rgb, metallic),
        normalize(frame * vec3f(bump, sqrt(saturate(1 - dot(bump, bump))))),
        normalize(camera.position - in.world),
        roughness * roughness,
        material.clear_coat,
    );

    let depth = -(camera.view * vec4f(in.world, 1)).z;
    var radiance = material.emission + ambient(surface) * detail.r;
    radiance += reflected(surface, -sun.direction) * sun.colour * sunlight(in.world, depth);
    let cluster = clusters[cluster_of(in.clip.xy, depth)];
    for (var i = cluster.x; i < cluster.x + cluster.y; i++) {
        let light = lights[light_indices[i]];
        let offset = light.position - in.world;
        let squared = dot(offset, offset);
        if squared > light.range * light.range {
            continue;
        }
        let to_light = offset * inverseSqrt(squared);
        let window = saturate(1 - pow(squared / (light.range * light.range), 2));
        let cone = saturate(dot(-to_light, light.direction) * light.cone_scale + light.cone_offset);
        radiance += reflected(surface, to_light) * light.colour * window * window * cone * cone / max(squared, 1e-4);
    }
    return vec4f(to_display(mix(sun.colour * 0.1, radiance, exp(-depth * sun.fog_density))), base.a);
}
