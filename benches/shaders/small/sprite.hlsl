// Places a corner of a sprite.
cbuffer View { float4x4 projection; };

struct Corner {
    float4 position : SV_Position;
    float4 colour : COLOR;
    float2 uv : TEXCOORD0;
};

Corner main(float2 position : POSITION, float2 uv : TEXCOORD0, float4 colour : COLOR) {
    Corner corner = { mul(projection, float4(position, 0, 1)), colour, uv };
    return corner;
}
