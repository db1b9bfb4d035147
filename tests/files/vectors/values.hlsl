// Native vectors compute what their scalars do. Each case also says which instruction shows that they stayed vectors.

// --- arithmetic, with a scalar spread and one lane replaced
// run: dxc -T cs_6_9 -Fo -
// check: mul <6 x i32>
// check: @dx.op.binary.v6i32
// check: @dx.op.rawBufferVectorStore.v6i32
// input: u0 i32 1 -2 3 -4 5 -6 10
// expect: u0 i32 11 -2 133 -4 55 -6
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    vector<int, 6> given = data.Load<vector<int, 6> >(0);
    vector<int, 6> result = max(given * data.Load<int>(24) + given, given);
    result[2] += 100;
    data.Store(0, result);
}

// --- neighbours in one buffer stay apart
// run: dxc -T cs_6_9 -Fo -
// check: fadd fast <8 x float>
// check: fmul fast <8 x float>
// input: t0 f32 1..9 2*8
// expect: u0 f32 3..11 2 4 6 8 10 12 14 16 7
struct Pair { vector<float, 8> left, right; };
struct Results { vector<float, 8> sum, product; float seven; };
StructuredBuffer<Pair> pairs;
RWStructuredBuffer<Results> results;
[numthreads(1, 1, 1)] void main(uint id : SV_DispatchThreadID) {
    Results made = { pairs[id].left + pairs[id].right, pairs[id].left * pairs[id].right, 7 };
    results[id] = made;
}

// --- a loop and a branch
// run: dxc -T cs_6_9 -Fo -
// check: phi <5 x i32>
// input: u0 1..6 3
// expect: u0 25 40 55 70 85
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    vector<uint, 5> step = data.Load<vector<uint, 5> >(0);
    vector<uint, 5> sum = 0;
    for (uint round = 0; round < data.Load(20); round++) {
        sum += step + sum[0];
        [branch] if (round == 1) sum *= 7;
    }
    // Round 0 gives v, round 1 gives 7 (2v + 1), and round 2 adds v and 21.
    data.Store(0, sum - 18);
}

// --- reductions
// run: dxc -T cs_6_9 -Fo -
// check: @dx.op.dot.v7f32
// check: @dx.op.vectorReduce.v7i1
// input: u0 f32 1..8 1 0 1 0 1 0 2
// expect: u0 f32 23 u32 1 0 1
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    vector<float, 7> left = data.Load<vector<float, 7> >(0);
    vector<float, 7> right = data.Load<vector<float, 7> >(28);
    data.Store(0, dot(left, right));
    data.Store3(4, uint3(all(left), all(right), any(right > 1)));
}

// --- a precise sum keeps its order
// run: dxc -T cs_6_9 -Fo -
// check-not: @dx.op.dot.v
// input: u0 f32 16777216 1 1 -16777216 1 1*5
// expect: u0 f32 1
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    precise float sum = dot(data.Load<vector<float, 5> >(0), data.Load<vector<float, 5> >(20));
    data.Store(0, sum);
}

// --- arrays in local and group-shared memory, at computed indices
// run: dxc -T cs_6_9 -Fo -
// check: store <5 x i32>
// check: load <5 x i32>, <5 x i32> addrspace(3)*
// check: atomicrmw add
// input: u0 1..11
// expect: u0 6 107 8 9 10 101 2 3 4 5 2
struct Row { bool is_set; vector<uint, 5> numbers; };
groupshared Row rows[2];
RWByteAddressBuffer data;
[numthreads(2, 1, 1)] void main(uint id : SV_GroupIndex) {
    vector<uint, 5> local[3][4] = (vector<uint, 5>[3][4])0;
    local[id + 1][id] = data.Load<vector<uint, 5> >(20 * id);
    rows[id].numbers = local[id + 1][id] + local[id][3];
    rows[id].is_set = true;
    InterlockedAdd(rows[id].numbers[id], 100);
    GroupMemoryBarrierWithGroupSync();
    data.Store(20 * id, rows[1 - id].numbers);
    data.Store(40, rows[0].is_set + rows[1].is_set);
}

// --- a lane that is chosen at run time
// run: dxc -T cs_6_9 -Fo -
// check: store <12 x i32>
// input: u0 1..13 10
// expect: u0 121
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    const vector<uint, 12> given = data.Load<vector<uint, 12> >(0);
    data.Store(0, (given * given)[data.Load(48)]);
}

// --- waves
// run: dxc -T cs_6_9 -Fo -
// check: @dx.op.waveActiveOp.v5i32
// check: @dx.op.waveMatch.v5i32
// input: t0 1..6 1..6 1 2 3 4 0 1..6
// expect: u0 4 8 12 16 15 11 11 4 11
StructuredBuffer<vector<uint, 5> > given;
RWByteAddressBuffer data;
[numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
    data.Store(0, WaveActiveSum(given[id]));
    data.Store(20 + 4 * id, WaveMatch(given[id]).x);
}

// --- booleans, halves and doubles
// run: dxc -T cs_6_9 -enable-16bit-types -Fo -
// check: @dx.op.isSpecialFloat.v6f16
// check: select <6 x i1>
// input: t0 f16 1 0 0x0001 inf nan -2
// expect: u0 1 0 0 0 0 1 f64 1 7 7 7 7 -2
ByteAddressBuffer given;
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    vector<half, 6> halves = given.Load<vector<half, 6> >(0);
    data.Store(0, isnormal(halves));
    data.Store(24, select(isnormal(halves), (vector<double, 6>)halves, 7));
}

// --- a store between two loads is not passed
// run: dxc -T cs_6_9 -Fo -
// input: u0 1..7
// expect: u0 2 4 6 18 10 12
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    uint3 first = data.Load3(0);
    data.Store(12, 9);
    data.Store(0, vector<uint, 6>(first, data.Load3(12)) * 2);
}

// --- short vectors, swizzled, where that is shorter
// run: dxc -T cs_6_9 -Fo -
// check: shufflevector <4 x float>
// check: fsub fast <4 x float>
// input: u0 f32 1 2 3 4
// expect: u0 f32 -3 -1 1 3
RWStructuredBuffer<float4> data;
[numthreads(1, 1, 1)] void main() { data[0] = data[0] - data[0].wzyx; }

// --- scalars that only lie side by side stay scalars
// run: dxc -T cs_6_9 -Fo -
// check-not: insertelement
// expect: u0 0 1 2 7
RWStructuredBuffer<uint4> data;
[numthreads(1, 1, 1)] void main(uint3 id : SV_GroupID) { data[0] = uint4(id.x, id.y + 1, id.z | 2, 7); }

// --- an export takes and gives whole vectors
// run: dxc -T lib_6_9 -Fo -
// check-not: extractelement
// call: scale
// input: given f32 1..6 10*5 2
// expect: told f32 10 20 30 40 50 12 14 16 18 20
export vector<float, 5> scale(vector<float, 5> given, inout vector<float, 5> kept, float factor) {
    vector<float, 5> product = given * kept;
    kept += given * factor;
    return product;
}
