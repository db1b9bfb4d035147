// Averages each value of a buffer with its two neighbours.

@group(0) @binding(0) var<storage, read> source: array<f32>;
@group(0) @binding(1) var<storage, read_write> blurred: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let last = arrayLength(&source) - 1;
    if id.x > last {
        return;
    }
    let left = source[max(id.x, 1) - 1];
    let right = source[min(id.x + 1, last)];
    blurred[id.x] = 0.25 * (left + right) + 0.5 * source[id.x];
}
