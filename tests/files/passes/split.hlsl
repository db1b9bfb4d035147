// Only `weights` is indexed at run time. The members beside it become values, and each of its lanes an array of its own type.
// run: dxc -T cs_6_0 -Fo -
// dump: settle,optimise
// check: local, 48 bytes
// check-not: local, 104 bytes
// input: t0 5 7
// expect: u0 66 7 f32 2.5
StructuredBuffer<uint> given : register(t0);
RWByteAddressBuffer result : register(u0);

struct Weight { float share; uint id; };
struct Tally { uint sum; Weight weights[12]; uint unread; };

[numthreads(1, 1, 1)]
void main() {
    Tally tally;
    tally.sum = 0;
    [loop] for (uint i = 0; i < 12; i++) {
        tally.weights[i].share = i * 0.5;
        tally.weights[i].id = i;
        tally.sum += i;
        tally.unread = i;
    }
    result.Store3(0, uint3(tally.sum, tally.weights[given[1]].id, asuint(tally.weights[given[0]].share)));
}
