// A query is traced only for a sound ray, and gives a hit only once it has finished. The model that it needs is found.
// run: compile --bindings naga
// check: !{!"cs", i32 6, i32 5}
enable wgpu_ray_query;
@group(0) @binding(0) var scene: acceleration_structure;
@group(0) @binding(1) var<storage, read_write> distance: f32;

@compute @workgroup_size(1) fn main() {
    var query: ray_query;
    rayQueryInitialize(&query, scene, RayDesc(RAY_FLAG_FORCE_OPAQUE, 0xFF, 0, distance, vec3(0), vec3(0, 0, 1)));
    rayQueryProceed(&query);
    distance = rayQueryGetCommittedIntersection(&query).t;
}
