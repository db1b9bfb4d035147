// What examples/rust/kernel.rs computes.
RWByteAddressBuffer particles : register(u0);
RWByteAddressBuffer steps : register(u1);

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
    if (id >= 64) return;
    uint planet = particles.Load(12 * id + 8) % 4;
    if (planet == 3) return;
    float gravity = planet == 0 ? 0.25 : planet == 1 ? 0.5 : 1.0;
    uint count = steps.Load(0) % 16;
    if (count == 0) return;
    precise float2 state = asfloat(particles.Load2(12 * id));
    for (uint step = 0; step < count; step++) {
        state.y -= gravity;
        state.x = abs(state.x + state.y);
    }
    particles.Store2(12 * id, asuint(state));
}
