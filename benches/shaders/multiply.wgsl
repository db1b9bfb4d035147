// A dense layer of a neural network: a tiled matrix product with 8-bit weights, a bias and an activation.

const TILE = 32u;
const BLOCK = 4u;

struct Shape {
    rows: u32,
    columns: u32,
    depth: u32,
    activation: u32,
}

@group(0) @binding(0) var<uniform> shape: Shape;
@group(0) @binding(1) var<storage, read> inputs: array<f32>;
@group(0) @binding(2) var<storage, read> weights: array<u32>;
@group(0) @binding(3) var<storage, read> scale_and_bias: array<vec2f>;
@group(0) @binding(4) var<storage, read_write> outputs: array<f32>;

var<workgroup> input_tile: array<array<f32, TILE>, TILE>;
var<workgroup> weight_tile: array<array<f32, TILE>, TILE>;

fn input_at(batch: u32, row: u32, k: u32) -> f32 {
    if row >= shape.rows || k >= shape.depth {
        return 0;
    }
    return inputs[(batch * shape.rows + row) * shape.depth + k];
}

fn weight_at(k: u32, column: u32) -> f32 {
    if column >= shape.columns || k >= shape.depth {
        return 0;
    }
    let index = k * shape.columns + column;
    return f32(extractBits(bitcast<i32>(weights[index / 4]), index % 4 * 8, 8));
}

fn activated(x: f32) -> f32 {
    switch shape.activation {
        case 1: { return max(x, 0); }
        case 2: { return 0.5 * x * (1 + tanh(0.7978846 * (x + 0.044715 * x * x * x))); }
        case 3: { return x / (1 + exp(-x)); }
        default: { return x; }
    }
}

@compute @workgroup_size(8, 8)
fn multiply(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) thread: vec3u) {
    let corner = group.xy * TILE;
    let own = thread.xy * BLOCK;
    var sums: array<vec4f, BLOCK>;
    for (var start = 0u; start < shape.depth; start += TILE) {
        for (var y = own.y; y < own.y + BLOCK; y++) {
            for (var x = own.x; x < own.x + BLOCK; x++) {
                input_tile[y][x] = input_at(group.z, corner.y + y, start + x);
                weight_tile[y][x] = weight_at(start + y, corner.x + x);
            }
        }
        workgroupBarrier();
        for (var k = 0u; k < TILE; k++) {
            let row = &weight_tile[k];
            let four = vec4f((*row)[own.x], (*row)[own.x + 1], (*row)[own.x + 2], (*row)[own.x + 3]);
            for (var y = 0u; y < BLOCK; y++) {
                sums[y] = fma(vec4f(input_tile[own.y + y][k]), four, sums[y]);
            }
        }
        workgroupBarrier();
    }
    for (var y = 0u; y < BLOCK; y++) {
        for (var x = 0u; x < BLOCK; x++) {
            let at = corner + own + vec2u(x, y);
            if at.y < shape.rows && at.x < shape.columns {
                let affine = scale_and_bias[at.x];
                outputs[(group.z * shape.rows + at.y) * shape.columns + at.x] = activated(sums[y][x] * affine.x + affine.y);
            }
        }
    }
}
