// -T ms_6_5
// The properties of a mesh shader, and its payload.
struct Corner { float4 position : SV_Position; };
struct Face { bool is_culled : SV_CullPrimitive; };
struct Task { float3 centre; };

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint at : SV_GroupIndex, in payload Task task, out vertices Corner corners[4], out indices uint3 triangles[3],
          out primitives Face faces[3]) {
    SetMeshOutputCounts(4, 3);
    corners[at].position = task.centre.xyzz;
    triangles[at] = uint3(0, 1, at);
    faces[at].is_culled = false;
}
