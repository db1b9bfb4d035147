// A mesh shader's outputs are written where the source writes them, since other threads write the rest.
// `told` has the two counts, then the outputs of each vertex, then those of each primitive, then the indices.

// --- whole arrays and single parts through functions, with computed rows and columns
// run: dxc -T ms_6_5 -Fo -
// expect: told 2 1  f32 0 0 0 1 10 11  1 1 1 1 11 10  u32 1 7  0 1 1
struct Vertex { float4 position : SV_Position; float2 pair : PAIR; };
struct Face { bool is_culled : SV_CullPrimitive; uint ids[2] : ID; };
void place(out Vertex all[2], uint i) {
    all[i].position = float4(i.xxx, 1);
    all[i].pair[i] = 10;
    all[i].pair[1 - i] = 11;
}
void connect(out uint3 corners) { corners = uint3(0, 1, 1); }
[numthreads(2, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, out vertices Vertex all[2], out primitives Face faces[1], out indices uint3 corners[1]) {
    SetMeshOutputCounts(2, 1);
    place(all, i);
    if (i == 1) {
        faces[0].is_culled = true;
        faces[0].ids[i] = 7;
        connect(corners[0]);
    }
}

// --- a payload at computed indices, whose matrix lies column by column
// run: dxc -T ms_6_5 -Fo -
// check: getelementptr inbounds %struct.Payload, %struct.Payload* %1, i32 0, i32 1, i32 %2, i32 1, i32 %
// input: given 1  5 f32 1 2  u32 6 f32 3 4  10 20 30 40
// expect: told 2 1  f32 2 10 30 5  4 20 40 6  u32 1 0
struct Item { uint tag; float2 place; };
struct Payload { uint axis; Item items[2]; float2x2 turn; };
struct Vertex { float4 position : SV_Position; };
[numthreads(2, 1, 1)] [outputtopology("line")]
void main(uint i : SV_GroupIndex, in payload Payload given, out vertices Vertex all[2], out indices uint2 ends[1]) {
    SetMeshOutputCounts(2, 1);
    all[i].position = float4(given.items[i].place[given.axis], given.turn[i], given.items[i].tag);
    ends[0] = uint2(1, 0);
}

// --- group memory, a barrier and the view
// run: dxc -T ms_6_5 -Fo -
// expect: told 2 0  f32 3 3 3 3  2 2 2 2
struct Vertex { float4 position : SV_Position; };
groupshared float heights[2];
[numthreads(2, 1, 1)] [outputtopology("triangle")]
void main(uint3 id : SV_GroupThreadID, uint view : SV_ViewID, out vertices Vertex all[2]) {
    heights[id.x] = id.x + view + 2;
    GroupMemoryBarrierWithGroupSync();
    SetMeshOutputCounts(2, 0);
    all[id.x].position = heights[1 - id.x];
}
