//! The interpreter gives DXC's containers the meaning that HLSL gives their source.
//!
//! The file tests do the same for their twins. These kernels reach what those do not, with both kinds of handle.

use dixel_testing::{dxc, execution};

const PROFILES: [&str; 3] = ["cs_6_5", "cs_6_6", "cs_6_6 -Od -Zi -Qembed_debug"];

#[track_caller]
fn assert_computes_in(profiles: &[&str], source: &str, script: &str) {
    for profile in profiles {
        let container = dxc::compile(source, &format!("-T {profile} -enable-16bit-types")).unwrap();
        if let Err(fault) = execution::check_script(script, &dxc::disassemble(&container).unwrap()) {
            panic!("{profile}: {fault}");
        }
    }
}

#[track_caller]
fn assert_computes(source: &str, script: &str) {
    assert_computes_in(&PROFILES, source, script);
}

#[test]
fn bits() {
    let source = "RWStructuredBuffer<uint> data;
        [numthreads(1, 1, 1)] void main() {
            uint x = data[0];
            uint64_t wide = (uint64_t)x << 32;
            uint results[] = {
                countbits(x), firstbitlow(x), firstbithigh(x), firstbithigh(-(int)x), reversebits(x),
                firstbithigh(x - x / 1), countbits(wide), firstbitlow(wide), mad(x, 3, 1), min(-(int)x, 1), max(x, 1),
                AddUint64(uint2(x, 1), uint2(-1, 0)).y, dot4add_u8packed(x, 0x01020304, 5u),
                msad4(x, uint2(0x01010101, 0), 0).x
            };
            [unroll] for (int i = 0; i < 14; i++) data[i] = results[i];
        }";
    assert_computes(source, "input: u0 0x530; expect: u0 4 4 10 10 0x0CA00000 -1 4 36 0xF91 -1328 0x530 2 212 51");
}

#[test]
fn floats() {
    let source = "RWByteAddressBuffer data;
        [numthreads(1, 1, 1)] void main() {
            float x = data.Load<float>(0);
            data.Store(0, float4(round(x), floor(-x), ceil(x), trunc(-x)));
            data.Store(16, float4(frac(-x), saturate(x), exp2(x * 2), rsqrt(x * 1.6)));
            data.Store(32, float4(dot(float3(x, 1, 2), x.xxx), f16tof32(f32tof16(x)), isinf(1 / (x - 2.5)), sin(x)));
            data.Store(48, fma((double)x, 1e10L, 0.5L));
            data.Store(56, half2(x, x) * half2(1000.5, 30000));
        }";
    let expected = "f32 2 -3 3 -2  0.5 1 32 0.5  13.75 2.5 1 ~1e-6 0.598472  ~0 f64 25000000000.5 f16 2502 inf";
    assert_computes(source, &format!("input: u0 f32 2.5; expect: u0 {expected}"));
}

#[test]
fn buffers_of_each_kind() {
    let source = "struct Item { uint tag; float weight; };
        cbuffer Settings : register(b1, space2) { uint16_t small; uint chosen; double scale; };
        Buffer<float2> pairs[2] : register(t3);
        AppendStructuredBuffer<Item> items : register(u0);
        RWBuffer<uint> counts : register(u1);
        [numthreads(3, 1, 1)] void main(uint id : SV_DispatchThreadID) {
            Item item = { small + id, pairs[chosen][id].y * (float)scale };
            items.Append(item);
            uint length;
            pairs[chosen].GetDimensions(length);
            InterlockedAdd(counts[1], length);
        }";
    let inputs = "input: b1,space2 u16 7 _ u32 1 f64 0.5; input: t4 f32 1..5; input: u0.counter 1; input: u1 0 10";
    let expected = "expect: u0 @8 7 f32 1 u32 8 f32 2 u32 9 f32 0; expect: u0.counter 4; expect: u1 0 16";
    assert_computes(source, &format!("{inputs}; {expected}"));
}

#[test]
fn atomics() {
    let source = "RWByteAddressBuffer data;
        groupshared int least;
        [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
            if (id == 0) least = 0;
            GroupMemoryBarrierWithGroupSync();
            int value = id - 2;
            InterlockedMin(least, value);
            InterlockedCompareStore(least, 5, 6);
            data.InterlockedMin(0, value);
            data.InterlockedMax(4, value);
            data.InterlockedMin(8, (uint)value);
            data.InterlockedMax(12, (uint)value);
            data.InterlockedAnd(16, ~(1 << id));
            data.InterlockedOr(20, 1 << id);
            data.InterlockedXor(24, 3 << id);
            data.InterlockedCompareStore(28, 3, 9);
            GroupMemoryBarrierWithGroupSync();
            uint old;
            data.InterlockedExchange(32, least, old);
        }";
    assert_computes(source, "input: u0 0 0 9 9 0xFF 0x11 0 3 0; expect: u0 -2 1 0 -1 0xF0 0x1F 0x11 9 -2");
}

#[test]
fn ids_and_barriers() {
    let source = "RWStructuredBuffer<uint> data;
        groupshared uint tile[8];
        [numthreads(2, 2, 2)]
        void main(uint3 id : SV_DispatchThreadID, uint3 group : SV_GroupID, uint index : SV_GroupIndex) {
            tile[index] = id.x + 10 * id.y + 100 * id.z;
            GroupMemoryBarrierWithGroupSync();
            data[8 * group.y + index] = tile[7 - index];
        }";
    assert_computes(source, "dispatch: 1 2; expect: u0 111 110 101 100 11 10 1 0  131 130 121 120 31 30 21 20");
}

#[test]
fn waves_see_their_active_lanes() {
    let source = "RWStructuredBuffer<uint4> data;
        [numthreads(4, 1, 1)] void main(uint id : SV_GroupIndex) {
            if (id == 1) return;
            uint x = id + 2;
            uint4 same = WaveMatch(x & 1);
            data[4 * id] = uint4(WaveActiveSum(x), WaveActiveProduct(x), WaveActiveMin((int)x - 3), WaveActiveMax(x - 3));
            data[4 * id + 1] = uint4(WavePrefixSum(x), WavePrefixProduct(x), WavePrefixCountBits(x < 5), WaveIsFirstLane());
            data[4 * id + 2] = uint4(WaveActiveBallot(x > 2).x, WaveActiveBitOr(x), WaveActiveBitAnd(x | 4), WaveReadLaneAt(x, 2));
            data[4 * id + 3] = uint4(same.x, WaveMultiPrefixSum(x, same), WaveActiveAllEqual(x), WaveActiveAnyTrue(x == 5));
        }";
    let first = "11 40 -1 -1  0 1 0 1  12 7 4 4  5 0 0 1";
    let third = "11 40 -1 -1  2 2 1 0  12 7 4 4  5 2 0 1";
    let fourth = "11 40 -1 -1  6 8 2 0  12 7 4 4  8 0 0 1";
    assert_computes(source, &format!("expect: u0 {first} _*16 {third} {fourth}"));
}

#[test]
fn lanes_that_break_out_of_a_loop_keep_their_iteration() {
    let source = "RWStructuredBuffer<uint> data;
        [numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex) {
            uint key = data[id], peers;
            for (;;) if (WaveReadLaneFirst(key) == key) { peers = WaveActiveCountBits(true); break; }
            data[id] = 10 * WaveActiveCountBits(true) + peers;
        }";
    assert_computes(source, "wave: 8; input: u0 5 6 5 7 5 6 9 5; expect: u0 84 82 84 81 84 82 81 84");
}

#[test]
fn quads_are_squares_from_model_6_6() {
    let source = "RWStructuredBuffer<float4> data;
        [numthreads(4, 2, 1)] void main(uint id : SV_GroupIndex) {
            float square = id * id;
            data[id] = float4(QuadReadAcrossY(id), QuadReadLaneAt(id, 3), ddx_fine(square), ddy_coarse(square));
        }";
    let expected = "4 5 1 16  5 5 1 16  6 7 5 32  7 7 5 32  0 5 9 16  1 5 9 16  2 7 13 32  3 7 13 32";
    assert_computes_in(&PROFILES[1..], source, &format!("expect: u0 f32 {expected}"));
}

#[test]
fn a_typed_buffer_of_64_bit_numbers() {
    let source = "RWBuffer<uint64_t> counts;
        [numthreads(1, 1, 1)] void main() { counts[1] = 0xFFFFFFFF; InterlockedAdd(counts[1], 2); }";
    assert_computes_in(&PROFILES[1..], source, "input: u0 u64 5 6; expect: u0 u64 5 0x100000001");
}

#[test]
fn the_heap_packed_bytes_and_a_wave_size() {
    let source = "[WaveSize(16)] [numthreads(1, 1, 1)] void main() {
            RWByteAddressBuffer data = ResourceDescriptorHeap[3];
            int4 spread = unpack_s8s32((int8_t4_packed)data.Load(0)) * 2;
            data.Store3(0, uint3(pack_clamp_s8(spread), pack_clamp_u8(spread), WaveGetLaneCount()));
            data.InterlockedAdd64(16, 1);
        }";
    let script = "input: heap3 i8 1 -1 100 -100 @16 u64 0xFFFFFFFF; \
                  expect: heap3 i8 2 -2 127 -128 u8 2 0 200 0 u32 16 _ u64 0x100000000";
    assert_computes_in(&PROFILES[1..], source, script);
}
