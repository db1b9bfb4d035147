cbuffer Frames : register(b0) { half4 tall0, tall1, first0, first1, second0, second1; }
RWByteAddressBuffer output : register(u1);

[numthreads(1, 1, 1)] void main() {
    output.Store(0, half2(tall1.w, second1.z));
}
