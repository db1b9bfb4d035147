// -T vs_6_2 -enable-16bit-types
// Native 16-bit members keep their sizes, though the code reads none of them.
struct Small { half a; float3 b; uint16_t3 c; };
cbuffer Halves { half first; half3 second; float scale; Small small; };
struct Corner { float4 position : SV_Position; float2 uv[2] : TEXCOORD3; };

Corner main(float3 position : POSITION, int unread : UNREAD) {
    Corner corner = { position.xzx * scale, 1, 0, 0, 1, 1 };
    return corner;
}
