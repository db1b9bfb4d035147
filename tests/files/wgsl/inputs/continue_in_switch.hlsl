// Written out, since naga's HLSL computes `is_last` again after the step has moved.
RWByteAddressBuffer data : register(u0);

[numthreads(1, 1, 1)] void main() {
    for (uint step = 0; step <= 40; step++) {
        uint old = data.Load(4 * step);
        if (old % 2 == 1) data.Store(4 * step, old % 4 == 1 ? 51 : old + 1);
    }
}
