// Counts an image's pixels by their brightness.
Texture2D<float3> image;
RWStructuredBuffer<uint> bins;
cbuffer Settings { uint2 size; };

[numthreads(8, 8, 1)]
void main(uint2 pixel : SV_DispatchThreadID) {
    if (all(pixel < size)) {
        float brightness = dot(image[pixel], float3(0.2126, 0.7152, 0.0722));
        InterlockedAdd(bins[uint(saturate(brightness) * 255)], 1);
    }
}
