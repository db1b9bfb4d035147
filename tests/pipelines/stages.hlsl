// Every graphics stage. Each hands on a value that no later one reads, and gets it from a texture that is named for it.
Texture2D<float> onlyForVertex, onlyForHull, onlyForDomain, onlyForGeometry, onlyForAmplification, onlyForMesh;
Texture2D<float4> colours;
cbuffer View { float4x4 toClip; float detail; };

struct Point {
    float unread : UNREAD;
    float4 position : SV_Position;
    float2 uv : UV;
    float weight : WEIGHT;
    nointerpolation uint layer : LAYER;
};

Point Vertex(float3 corner : POSITION, uint id : SV_VertexID) {
    Point p = { onlyForVertex[uint2(id, 0)], mul(toClip, float4(corner, 1)), corner.xy, corner.z, id };
    return p;
}

struct Factors {
    float edges[3] : SV_TessFactor;
    float inside : SV_InsideTessFactor;
    float unread : UNREAD_CONSTANT;
    float2 shift : SHIFT;
};

// Only this function reads `weight`.
Factors Subdivide(const OutputPatch<Point, 3> points) {
    Factors f = { detail, detail, detail, points[1].weight, onlyForHull[uint2(1, 1)], points[0].uv };
    return f;
}

[domain("tri")] [partitioning("integer")] [outputtopology("triangle_cw")] [outputcontrolpoints(3)]
[patchconstantfunc("Subdivide")]
Point Hull(InputPatch<Point, 3> points, uint id : SV_OutputControlPointID) {
    Point p = points[id];
    p.unread += onlyForHull[uint2(id, 0)];
    return p;
}

[domain("tri")]
Point Domain(Factors f, float3 at : SV_DomainLocation, const OutputPatch<Point, 3> points) {
    Point p = points[0];
    p.position = points[0].position * at.x + points[1].position * at.y + points[2].position * at.z;
    p.uv += f.shift;
    p.unread += f.unread + onlyForDomain[uint2(at.xy)];
    return p;
}

[maxvertexcount(3)]
void Geometry(triangle Point points[3], inout TriangleStream<Point> stream) {
    for (uint i = 0; i < 3; i++) {
        Point p = points[i];
        p.unread += onlyForGeometry[uint2(i, 0)];
        stream.Append(p);
    }
}

struct Payload { float unread; float scale; };
groupshared Payload payload;

[numthreads(1, 1, 1)]
void Amplification() {
    payload.unread = onlyForAmplification[uint2(0, 0)];
    payload.scale = detail;
    DispatchMesh(1, 1, 1, payload);
}

struct Corner { float unread : UNREAD; float4 position : SV_Position; float2 uv : UV; };
struct Face { float unread : UNREAD1; uint layer : LAYER; };

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void Mesh(uint id : SV_GroupIndex, in payload Payload given,
          out vertices Corner corners[3], out primitives Face faces[1], out indices uint3 triangles[1]) {
    SetMeshOutputCounts(3, 1);
    corners[id].unread = onlyForMesh[uint2(id, 0)];
    corners[id].position = toClip[id] * given.scale;
    corners[id].uv = id;
    faces[0].unread = onlyForMesh[uint2(0, 1)];
    faces[0].layer = 2;
    triangles[0] = uint3(0, 1, 2);
}

// Its inputs are in another order than the outputs, so stages that are compiled apart do not link.
float4 Pixel(bool isFront : SV_IsFrontFace, nointerpolation uint layer : LAYER, float2 uv : UV) : SV_Target {
    return colours.Load(int3(uv, layer)) * isFront;
}
