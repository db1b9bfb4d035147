// A path tracer that walks a bounding volume hierarchy with a stack of its own.

const MISS = 1e30;

struct Node {
    low: vec3f,
    first: u32,
    high: vec3f,
    triangles: u32,
}

struct Triangle {
    corners: array<vec3f, 3>,
    material: u32,
}

struct Material {
    colour: vec3f,
    kind: u32,
    emission: vec3f,
    parameter: f32,
}

struct View {
    to_world: mat4x4f,
    lens: vec2f,
    frame: u32,
    bounces: u32,
}

struct Ray {
    origin: vec3f,
    direction: vec3f,
}

struct Hit {
    distance: f32,
    triangle: u32,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var<storage, read> nodes: array<Node>;
@group(0) @binding(2) var<storage, read> triangles: array<Triangle>;
@group(0) @binding(3) var<storage, read> materials: array<Material>;
@group(0) @binding(4) var history: texture_2d<f32>;
@group(0) @binding(5) var image: texture_storage_2d<rgba32float, write>;

fn random(state: ptr<function, u32>) -> f32 {
    *state ^= *state << 13;
    *state ^= *state >> 17;
    *state ^= *state << 5;
    return bitcast<f32>(0x3f800000 | (*state >> 9)) - 1;
}

fn on_sphere(state: ptr<function, u32>) -> vec3f {
    let z = 2 * random(state) - 1;
    let angle = 6.2831853 * random(state);
    return vec3f(sqrt(1 - z * z) * vec2f(cos(angle), sin(angle)), z);
}

fn distance_to_box(ray: Ray, inverse: vec3f, index: u32) -> f32 {
    let one = (nodes[index].low - ray.origin) * inverse;
    let other = (nodes[index].high - ray.origin) * inverse;
    let entry = min(one, other);
    let exit = max(one, other);
    let near = max(max(entry.x, entry.y), max(entry.z, 0));
    return select(MISS, near, near <= min(min(exit.x, exit.y), exit.z));
}

fn distance_to_triangle(ray: Ray, corners: array<vec3f, 3>) -> f32 {
    let first = corners[1] - corners[0];
    let second = corners[2] - corners[0];
    let across = cross(ray.direction, second);
    let volume = dot(first, across);
    if abs(volume) < 1e-8 {
        return MISS;
    }
    let offset = ray.origin - corners[0];
    let along = cross(offset, first);
    let solved = vec3f(dot(offset, across), dot(ray.direction, along), dot(second, along)) / volume;
    return select(MISS, solved.z, all(solved >= vec3f(0, 0, 1e-4)) && solved.x + solved.y <= 1);
}

fn closest(ray: Ray) -> Hit {
    let inverse = 1 / ray.direction;
    var hit = Hit(MISS, 0);
    var stack: array<u32, 24>;
    var depth = 1u;
    while depth > 0 {
        depth--;
        let node = nodes[stack[depth]];
        for (var i = node.first; i < node.first + node.triangles; i++) {
            let found = distance_to_triangle(ray, triangles[i].corners);
            if found < hit.distance {
                hit = Hit(found, i);
            }
        }
        if node.triangles > 0 {
            continue;
        }
        let left = distance_to_box(ray, inverse, node.first);
        let right = distance_to_box(ray, inverse, node.first + 1);
        if max(left, right) < hit.distance {
            stack[depth] = node.first + u32(left < right);
            depth++;
        }
        if min(left, right) < hit.distance {
            stack[depth] = node.first + u32(left >= right);
            depth++;
        }
    }
    return hit;
}

fn scatter(material: Material, incoming: vec3f, outward: vec3f, state: ptr<function, u32>) -> vec3f {
    let normal = faceForward(outward, incoming, outward);
    switch material.kind {
        case 1: {
            return normalize(reflect(incoming, normal) + material.parameter * on_sphere(state));
        }
        case 2: {
            let ratio = select(material.parameter, 1 / material.parameter, dot(incoming, outward) < 0);
            let bent = refract(incoming, normal, ratio);
            let head_on = pow((1 - ratio) / (1 + ratio), 2);
            let mirrored = mix(pow(1 + dot(incoming, normal), 5), 1, head_on);
            return select(bent, reflect(incoming, normal), all(bent == vec3f()) || random(state) < mirrored);
        }
        default: {
            return normalize(normal + on_sphere(state));
        }
    }
}

@compute @workgroup_size(8, 8)
fn trace(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(image);
    if any(id.xy >= size) {
        return;
    }
    var state = (id.y * size.x + id.x) * 0x9e3779b1u + view.frame * 0x85ebca6bu + 1;
    let film = (vec2f(id.xy) + vec2f(random(&state), random(&state))) / vec2f(size) * 2 - 1;
    var ray = Ray(view.to_world[3].xyz, normalize((view.to_world * vec4f(film * view.lens, -1, 0)).xyz));
    var carried = vec3f(1);
    var radiance = vec3f();
    for (var bounce = 0u; bounce < view.bounces; bounce++) {
        let hit = closest(ray);
        if hit.distance == MISS {
            radiance += carried * mix(vec3f(1), vec3f(0.4, 0.6, 1), saturate(ray.direction.y));
            break;
        }
        let triangle = triangles[hit.triangle];
        let material = materials[triangle.material];
        let normal = normalize(cross(triangle.corners[1] - triangle.corners[0], triangle.corners[2] - triangle.corners[0]));
        radiance += carried * material.emission;
        carried *= material.colour;
        let survival = max(carried.r, max(carried.g, carried.b));
        if random(&state) > survival {
            break;
        }
        carried /= survival;
        ray = Ray(ray.origin + ray.direction * hit.distance, scatter(material, ray.direction, normal, &state));
    }
    textureStore(image, id.xy, mix(textureLoad(history, id.xy, 0), vec4f(radiance, 1), 1 / f32(view.frame + 1)));
}
