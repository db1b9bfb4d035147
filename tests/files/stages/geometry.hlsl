// A geometry shader writes all outputs of a stream before each vertex, and each stream has registers of its own.

// --- a strip, through a function, for each instance
// run: dxc -T gs_6_0 -Fo -
struct Vertex { float4 position : SV_Position; };
struct Corner { float4 position : SV_Position; uint layer : SV_RenderTargetArrayIndex; };
void add(inout TriangleStream<Corner> strip, Vertex vertex, uint layer) {
    Corner corner = { vertex.position, layer };
    strip.Append(corner);
}
[maxvertexcount(3)] [instance(6)]
void main(triangleadj Vertex around[6], inout TriangleStream<Corner> strip, uint face : SV_GSInstanceID) {
    [loop] for (uint i = 0; i < 6; i += 2) add(strip, around[i], face);
    strip.RestartStrip();
}

// --- streams with the same semantic, of which only the second depends on the view
// run: dxc -T gs_6_1 -Fo -
// check: EmitStream
struct First { float size : SIZE; };
struct Second { uint id : ID; float size : SIZE; };
[maxvertexcount(2)]
void main(point float size[1] : SIZE, inout PointStream<First> first, inout PointStream<Second> second,
          uint id : SV_PrimitiveID, uint view : SV_ViewID) {
    first.Append((First)size[0]);
    Second both = { id + view, size[0] };
    second.Append(both);
}

// --- two parameters of one primitive, and a component chosen at run time
// run: dxc -T gs_6_0 -Fo -
struct Size { float size : SIZE; };
[maxvertexcount(2)]
void main(line float3 sizes[2] : SIZES, line uint chosen[2] : CHOSEN, inout LineStream<Size> strip) {
    strip.Append((Size)sizes[1][chosen[0]]);
    strip.Append((Size)sizes[chosen[1]].zx[chosen[0]]);
}

// --- a patch
// run: dxc -T gs_6_0 -Fo -
struct Size { float size : SIZE; };
[maxvertexcount(1)]
void main(InputPatch<Size, 5> patch, inout PointStream<Size> points) { points.Append(patch[4]); }
