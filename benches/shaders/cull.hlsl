// Culls instances against the frustum and a depth pyramid, picks a level of detail, and appends draw calls.

struct Instance {
    float4 rotation;
    float3 position;
    float scale;
    uint mesh;
};

struct Mesh {
    float3 centre;
    float radius;
    uint firstLevel;
    uint levels;
};

struct Level {
    uint firstIndex;
    uint indices;
    float error;
};

cbuffer View : register(b0) {
    float4 eyeRotation;
    float3 eyePosition;
    float nearPlane;
    float4 frustum;
    float2 lens;
    float tolerance;
    uint instanceCount;
    uint pyramidSize;
};

StructuredBuffer<Instance> instances : register(t0);
StructuredBuffer<Mesh> meshes : register(t1);
StructuredBuffer<Level> levels : register(t2);
Buffer<float> pyramid : register(t3);
RWStructuredBuffer<uint4> draws : register(u0);

float3 rotate(float3 v, float4 q) {
    return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v);
}

bool inFrustum(float3 centre, float radius) {
    return centre.z + radius > nearPlane && centre.z * frustum.y - abs(centre.x) * frustum.x > -radius &&
           centre.z * frustum.w - abs(centre.y) * frustum.z > -radius;
}

float2 extent(float side, float depth, float radius) {
    float tangent = sqrt(side * side + depth * depth - radius * radius);
    return float2((tangent * side - radius * depth) / (tangent * depth + radius * side),
                  (tangent * side + radius * depth) / (tangent * depth - radius * side));
}

bool isHidden(float3 centre, float radius) {
    if (centre.z < radius + nearPlane)
        return false;
    float2 across = saturate(extent(centre.x, centre.z, radius) * lens.x * 0.5f + 0.5f);
    float2 down = saturate(extent(centre.y, centre.z, radius) * lens.y * 0.5f + 0.5f);
    float widest = max(across.y - across.x, down.y - down.x) * float(pyramidSize);
    uint mip = min(uint(ceil(log2(max(widest, 1.0f)))), firstbithigh(pyramidSize));
    uint start = 0;
    for (uint finer = 0; finer < mip; finer++)
        start += (pyramidSize >> finer) * (pyramidSize >> finer);
    uint size = pyramidSize >> mip;
    uint4 at = min(uint4(float4(across, down) * float(size)), size - 1);
    float top = min(pyramid[start + at.z * size + at.x], pyramid[start + at.z * size + at.y]);
    float bottom = min(pyramid[start + at.w * size + at.x], pyramid[start + at.w * size + at.y]);
    return nearPlane / (centre.z - radius) < min(top, bottom);
}

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID) {
    if (id.x >= instanceCount)
        return;
    Instance instance = instances[id.x];
    Mesh mesh = meshes[instance.mesh];
    float3 world = rotate(mesh.centre, instance.rotation) * instance.scale + instance.position;
    float3 centre = rotate(world - eyePosition, eyeRotation);
    float radius = mesh.radius * instance.scale;
    if (!inFrustum(centre, radius) || isHidden(centre, radius))
        return;

    float allowed = max(length(centre) - radius, 0.0f) * tolerance / instance.scale;
    uint chosen = mesh.firstLevel;
    for (uint i = 1; i < mesh.levels; i++)
        if (levels[mesh.firstLevel + i].error < allowed)
            chosen = mesh.firstLevel + i;
    draws[draws.IncrementCounter()] = uint4(levels[chosen].indices, 1, levels[chosen].firstIndex, id.x);
}
