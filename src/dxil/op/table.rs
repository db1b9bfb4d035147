//! Every DXIL operation, under the class whose function it calls.
//!
//! A class reads `name(parameters) -> result, memory`; the opcode, which is every call's first argument, is left out.
//! A row reads `Name = opcode [overloads], from N [overloads that DXIL 1.N adds], in [stages], is [traits]`.
//! Without `in`, every stage has the operation. The first version follows from the opcode.

use super::{Class, Memory, OpType, Overloads, Param, Row, Stages, Traits};

macro_rules! param {
    (const $name:ident: $ty:ident) => {
        Param { name: stringify!($name), ty: OpType::$ty, constant: true }
    };
    ($name:ident: $ty:ident) => {
        Param { name: stringify!($name), ty: OpType::$ty, constant: false }
    };
}

macro_rules! set {
    ($set:ident: $($member:ident)*) => { $set::from_bits_retain(0 $(| $set::$member.bits())*) };
}

macro_rules! operations {
    ($($class:ident $params:tt -> $result:ident, $memory:ident {$(
        $name:ident = $code:literal $([$($overload:ident)*])? $(, from $minor:literal [$($later:ident)*])?
        $(, in [$($stage:ident)*])? $(, is [$($trait:ident)*])?;
    )*})*) => {
        /// An operation, under Microsoft's name for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[expect(non_camel_case_types, clippy::enum_variant_names, reason = "the names are Microsoft's")]
        pub(crate) enum Op {
            $($($name = $code,)*)*
        }

        /// By opcode. Reserved codes have no row.
        pub(super) static ROWS: [Option<Row>; super::COUNT] = {
            let mut rows = [None; super::COUNT];
            let mut class_number = 0;
            $(
                class_number += 1;
                let class = &Class {
                    name: stringify!($class),
                    params: operations!(@params $params),
                    result: OpType::$result,
                    memory: Memory::$memory,
                };
                $(rows[$code] = Some(Row {
                    op: Op::$name,
                    name: stringify!($name),
                    class,
                    class_number,
                    since_minor: super::since_minor($code),
                    overloads: set!(Overloads: $($($overload)*)?),
                    later_minor: operations!(@or $($minor,)? 0),
                    later_overloads: set!(Overloads: $($($later)*)?),
                    stages: operations!(@or $(set!(Stages: $($stage)*),)? Stages::all()),
                    traits: set!(Traits: $($($trait)*)?),
                });)*
            )*
            rows
        };
    };
    (@params ($($($word:ident)+: $ty:ident),*)) => { &[$(param!($($word)+: $ty)),*] };
    (@or $first:expr $(, $default:expr)?) => { $first };
}

operations! {
    tempRegLoad(index: I32) -> Overload, Read { TempRegLoad = 0 [F16 F32 I16 I32]; }
    tempRegStore(index: I32, value: Overload) -> Void, Write { TempRegStore = 1 [F16 F32 I16 I32]; }
    minPrecXRegLoad(regIndex: FloatPointer, index: I32, component: I8) -> Overload, Read {
        MinPrecXRegLoad = 2 [F16 I16];
    }
    minPrecXRegStore(regIndex: FloatPointer, index: I32, component: I8, value: Overload) -> Void, Write {
        MinPrecXRegStore = 3 [F16 I16];
    }
    loadInput(inputSigId: I32, rowIndex: I32, colIndex: I8, gsVertexAxis: I32) -> Overload, None {
        LoadInput = 4 [F16 F32 I16 I32];
    }
    storeOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: Overload) -> Void, Write {
        StoreOutput = 5 [F16 F32 I16 I32];
    }
    unary(value: Overload) -> Overload, None {
        FAbs = 6 [FLOATS VECTORS];
        Saturate = 7 [FLOATS VECTORS];
        Cos = 12 [F16 F32 VECTORS];
        Sin = 13 [F16 F32 VECTORS];
        Tan = 14 [F16 F32 VECTORS];
        Acos = 15 [F16 F32 VECTORS];
        Asin = 16 [F16 F32 VECTORS];
        Atan = 17 [F16 F32 VECTORS];
        Hcos = 18 [F16 F32 VECTORS];
        Hsin = 19 [F16 F32 VECTORS];
        Htan = 20 [F16 F32 VECTORS];
        Exp = 21 [F16 F32 VECTORS];
        Frc = 22 [F16 F32 VECTORS];
        Log = 23 [F16 F32 VECTORS];
        Sqrt = 24 [F16 F32 VECTORS];
        Rsqrt = 25 [F16 F32 VECTORS];
        Round_ne = 26 [F16 F32 VECTORS];
        Round_ni = 27 [F16 F32 VECTORS];
        Round_pi = 28 [F16 F32 VECTORS];
        Round_z = 29 [F16 F32 VECTORS];
        Bfrev = 30 [INTS VECTORS];
        DerivCoarseX = 83 [F16 F32 VECTORS], in [PIXEL GROUPS LIBRARY], is [GRADIENT];
        DerivCoarseY = 84 [F16 F32 VECTORS], in [PIXEL GROUPS LIBRARY], is [GRADIENT];
        DerivFineX = 85 [F16 F32 VECTORS], in [PIXEL GROUPS LIBRARY], is [GRADIENT];
        DerivFineY = 86 [F16 F32 VECTORS], in [PIXEL GROUPS LIBRARY], is [GRADIENT];
    }
    isSpecialFloat(value: Overload) -> ShapedI1, None {
        IsNaN = 8 [F32 VECTORS], from 9 [F16];
        IsInf = 9 [F32 VECTORS], from 9 [F16];
        IsFinite = 10 [F32 VECTORS], from 9 [F16];
        IsNormal = 11 [F32 VECTORS], from 9 [F16];
    }
    unaryBits(value: Overload) -> ShapedI32, None {
        Countbits = 31 [INTS VECTORS];
        FirstbitLo = 32 [INTS VECTORS];
        FirstbitHi = 33 [INTS VECTORS];
        FirstbitSHi = 34 [INTS VECTORS];
    }
    binary(a: Overload, b: Overload) -> Overload, None {
        FMax = 35 [FLOATS VECTORS];
        FMin = 36 [FLOATS VECTORS];
        IMax = 37 [INTS VECTORS];
        IMin = 38 [INTS VECTORS];
        UMax = 39 [INTS VECTORS];
        UMin = 40 [INTS VECTORS];
    }
    binaryWithTwoOuts(a: Overload, b: Overload) -> TwoI32, None {
        IMul = 41 [I32];
        UMul = 42 [I32];
        UDiv = 43 [I32];
    }
    binaryWithCarryOrBorrow(a: Overload, b: Overload) -> I32Carry, None {
        UAddc = 44 [I32];
        USubb = 45 [I32];
    }
    tertiary(a: Overload, b: Overload, c: Overload) -> Overload, None {
        FMad = 46 [FLOATS VECTORS];
        Fma = 47 [F64 VECTORS];
        IMad = 48 [INTS VECTORS];
        UMad = 49 [INTS VECTORS];
        Msad = 50 [I32];
        Ibfe = 51 [I32];
        Ubfe = 52 [I32];
    }
    quaternary(width: Overload, offset: Overload, value: Overload, replacedValue: Overload) -> Overload, None {
        Bfi = 53 [I32];
    }
    dot2(ax: Overload, ay: Overload, bx: Overload, by: Overload) -> Overload, None { Dot2 = 54 [F16 F32]; }
    dot3(ax: Overload, ay: Overload, az: Overload, bx: Overload, by: Overload, bz: Overload) -> Overload, None {
        Dot3 = 55 [F16 F32];
    }
    dot4(
        ax: Overload, ay: Overload, az: Overload, aw: Overload, bx: Overload, by: Overload, bz: Overload, bw: Overload
    ) -> Overload, None { Dot4 = 56 [F16 F32]; }
    createHandle(const resourceClass: I8, const rangeId: I32, index: I32, const nonUniformIndex: I1) -> Handle, Read {
        CreateHandle = 57;
    }
    cbufferLoad(handle: Handle, byteOffset: I32, const alignment: I32) -> Overload, Read {
        CBufferLoad = 58 [FLOATS I8 INTS];
    }
    cbufferLoadLegacy(handle: Handle, regIndex: I32) -> CBufRet, Read { CBufferLoadLegacy = 59 [FLOATS INTS]; }
    sample(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, clamp: F32
    ) -> ResRet, Read { Sample = 60 [F16 F32], from 7 [I16 I32], in [PIXEL GROUPS LIBRARY], is [GRADIENT]; }
    sampleBias(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, bias: F32, clamp: F32
    ) -> ResRet, Read { SampleBias = 61 [F16 F32], from 7 [I16 I32], in [PIXEL GROUPS LIBRARY], is [GRADIENT]; }
    sampleLevel(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, LOD: F32
    ) -> ResRet, Read { SampleLevel = 62 [F16 F32], from 7 [I16 I32]; }
    sampleGrad(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> ResRet, Read { SampleGrad = 63 [F16 F32], from 7 [I16 I32]; }
    sampleCmp(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, clamp: F32
    ) -> ResRet, Read { SampleCmp = 64 [F16 F32], in [PIXEL GROUPS LIBRARY], is [GRADIENT]; }
    sampleCmpLevelZero(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32
    ) -> ResRet, Read { SampleCmpLevelZero = 65 [F16 F32]; }
    textureLoad(
        srv: Handle, mipLevelOrSampleCount: I32, coord0: I32, coord1: I32, coord2: I32, offset0: I32, offset1: I32,
        offset2: I32
    ) -> ResRet, Read { TextureLoad = 66 [F16 F32 I16 I32]; }
    textureStore(
        srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: Overload, value1: Overload, value2: Overload,
        value3: Overload, mask: I8
    ) -> Void, Write { TextureStore = 67 [F16 F32 I16 I32]; }
    bufferLoad(srv: Handle, index: I32, wot: I32) -> ResRet, Read { BufferLoad = 68 [F16 F32 I16 I32]; }
    bufferStore(
        uav: Handle, coord0: I32, coord1: I32, value0: Overload, value1: Overload, value2: Overload, value3: Overload,
        mask: I8
    ) -> Void, Write { BufferStore = 69 [F16 F32 I16 I32]; }
    bufferUpdateCounter(uav: Handle, inc: I8) -> I32, Write { BufferUpdateCounter = 70; }
    checkAccessFullyMapped(status: Overload) -> I1, Read { CheckAccessFullyMapped = 71 [I32]; }
    getDimensions(handle: Handle, mipLevel: I32) -> Dimensions, Read { GetDimensions = 72; }
    textureGather(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        channel: I32
    ) -> ResRet, Read { TextureGather = 73 [F16 F32 I16 I32]; }
    textureGatherCmp(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        channel: I32, compareValue: F32
    ) -> ResRet, Read { TextureGatherCmp = 74 [F16 F32 I16 I32]; }
    texture2DMSGetSamplePosition(srv: Handle, index: I32) -> SamplePos, Read { Texture2DMSGetSamplePosition = 75; }
    renderTargetGetSamplePosition(index: I32) -> SamplePos, Read { RenderTargetGetSamplePosition = 76, in [PIXEL]; }
    renderTargetGetSampleCount() -> I32, Read { RenderTargetGetSampleCount = 77, in [PIXEL]; }
    atomicBinOp(
        handle: Handle, atomicOp: I32, offset0: I32, offset1: I32, offset2: I32, newValue: Overload
    ) -> Overload, Write { AtomicBinOp = 78 [I32], from 6 [I64]; }
    atomicCompareExchange(
        handle: Handle, offset0: I32, offset1: I32, offset2: I32, compareValue: Overload, newValue: Overload
    ) -> Overload, Write { AtomicCompareExchange = 79 [I32], from 6 [I64]; }
    barrier(const barrierMode: I32) -> Void, NoDuplicate { Barrier = 80, is [BARRIER]; }
    calculateLOD(
        handle: Handle, sampler: Handle, coord0: Overload, coord1: Overload, coord2: Overload, clamped: I1
    ) -> F32, Read { CalculateLOD = 81 [F32], in [PIXEL GROUPS LIBRARY], is [GRADIENT]; }
    discard(condition: I1) -> Void, Write { Discard = 82, in [PIXEL]; }
    evalSnapped(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, offsetX: I32, offsetY: I32) -> Overload, None {
        EvalSnapped = 87 [F16 F32], in [PIXEL];
    }
    evalSampleIndex(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, sampleIndex: I32) -> Overload, None {
        EvalSampleIndex = 88 [F16 F32], in [PIXEL];
    }
    evalCentroid(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8) -> Overload, None {
        EvalCentroid = 89 [F16 F32], in [PIXEL];
    }
    sampleIndex() -> Overload, None { SampleIndex = 90 [I32], in [PIXEL]; }
    coverage() -> Overload, None { Coverage = 91 [I32], in [PIXEL]; }
    innerCoverage() -> Overload, None { InnerCoverage = 92 [I32], in [PIXEL]; }
    threadId(component: I32) -> Overload, None { ThreadId = 93 [I32], in [GROUPS]; }
    groupId(component: I32) -> Overload, None { GroupId = 94 [I32], in [GROUPS]; }
    threadIdInGroup(component: I32) -> Overload, None { ThreadIdInGroup = 95 [I32], in [GROUPS]; }
    flattenedThreadIdInGroup() -> Overload, None { FlattenedThreadIdInGroup = 96 [I32], in [GROUPS]; }
    emitStream(streamId: I8) -> Void, Write { EmitStream = 97, in [GEOMETRY]; }
    cutStream(streamId: I8) -> Void, Write { CutStream = 98, in [GEOMETRY]; }
    emitThenCutStream(streamId: I8) -> Void, Write { EmitThenCutStream = 99, in [GEOMETRY]; }
    gsInstanceID() -> Overload, None { GSInstanceID = 100 [I32], in [GEOMETRY]; }
    makeDouble(lo: I32, hi: I32) -> Overload, None { MakeDouble = 101 [F64]; }
    splitDouble(value: Overload) -> SplitDouble, None { SplitDouble = 102 [F64]; }
    loadOutputControlPoint(inputSigId: I32, row: I32, col: I8, index: I32) -> Overload, None {
        LoadOutputControlPoint = 103 [F16 F32 I16 I32], in [HULL DOMAIN];
    }
    loadPatchConstant(inputSigId: I32, row: I32, col: I8) -> Overload, None {
        LoadPatchConstant = 104 [F16 F32 I16 I32], in [HULL DOMAIN];
    }
    domainLocation(const component: I8) -> Overload, None { DomainLocation = 105 [F32], in [DOMAIN]; }
    storePatchConstant(outputSigID: I32, row: I32, col: I8, value: Overload) -> Void, Write {
        StorePatchConstant = 106 [F16 F32 I16 I32], in [HULL];
    }
    outputControlPointID() -> Overload, None { OutputControlPointID = 107 [I32], in [HULL]; }
    primitiveID() -> Overload, None { PrimitiveID = 108 [I32], in [GEOMETRY HULL DOMAIN]; }
    cycleCounterLegacy() -> TwoI32, Write { CycleCounterLegacy = 109; }
    waveIsFirstLane() -> I1, Write { WaveIsFirstLane = 110, is [WAVE]; }
    waveGetLaneIndex() -> I32, Read { WaveGetLaneIndex = 111, is [WAVE]; }
    waveGetLaneCount() -> I32, None { WaveGetLaneCount = 112, is [WAVE]; }
    waveAnyTrue(cond: I1) -> I1, Write { WaveAnyTrue = 113, is [WAVE]; }
    waveAllTrue(cond: I1) -> I1, Write { WaveAllTrue = 114, is [WAVE]; }
    waveActiveAllEqual(value: Overload) -> ShapedI1, Write {
        WaveActiveAllEqual = 115 [FLOATS I1 I8 INTS VECTORS], is [WAVE];
    }
    waveActiveBallot(cond: I1) -> FourI32, Write { WaveActiveBallot = 116, is [WAVE]; }
    waveReadLaneAt(value: Overload, lane: I32) -> Overload, Write {
        WaveReadLaneAt = 117 [FLOATS I1 I8 INTS VECTORS], is [WAVE];
    }
    waveReadLaneFirst(value: Overload) -> Overload, Write {
        WaveReadLaneFirst = 118 [FLOATS I1 I8 INTS VECTORS], is [WAVE];
    }
    waveActiveOp(value: Overload, const op: I8, const sop: I8) -> Overload, Write {
        WaveActiveOp = 119 [FLOATS I1 I8 INTS VECTORS], is [WAVE];
    }
    waveActiveBit(value: Overload, const op: I8) -> Overload, Write {
        WaveActiveBit = 120 [I8 INTS VECTORS], is [WAVE];
    }
    wavePrefixOp(value: Overload, const op: I8, const sop: I8) -> Overload, Write {
        WavePrefixOp = 121 [FLOATS I8 INTS VECTORS], is [WAVE];
    }
    quadReadLaneAt(value: Overload, quadLane: I32) -> Overload, Write {
        QuadReadLaneAt = 122 [FLOATS I1 I8 INTS VECTORS], in [PIXEL GROUPS LIBRARY], is [WAVE];
    }
    quadOp(value: Overload, const op: I8) -> Overload, Write {
        QuadOp = 123 [FLOATS I8 INTS VECTORS], in [PIXEL GROUPS LIBRARY], is [WAVE];
    }
    bitcastI16toF16(value: I16) -> F16, None { BitcastI16toF16 = 124; }
    bitcastF16toI16(value: F16) -> I16, None { BitcastF16toI16 = 125; }
    bitcastI32toF32(value: I32) -> F32, None { BitcastI32toF32 = 126; }
    bitcastF32toI32(value: F32) -> I32, None { BitcastF32toI32 = 127; }
    bitcastI64toF64(value: I64) -> F64, None { BitcastI64toF64 = 128; }
    bitcastF64toI64(value: F64) -> I64, None { BitcastF64toI64 = 129; }
    legacyF32ToF16(value: F32) -> I32, None { LegacyF32ToF16 = 130; }
    legacyF16ToF32(value: I32) -> F32, None { LegacyF16ToF32 = 131; }
    legacyDoubleToFloat(value: F64) -> F32, None { LegacyDoubleToFloat = 132; }
    legacyDoubleToSInt32(value: F64) -> I32, None { LegacyDoubleToSInt32 = 133; }
    legacyDoubleToUInt32(value: F64) -> I32, None { LegacyDoubleToUInt32 = 134; }
    waveAllOp(value: I1) -> I32, Write { WaveAllBitCount = 135, is [WAVE]; }
    wavePrefixOp(value: I1) -> I32, Write { WavePrefixBitCount = 136, is [WAVE]; }
    attributeAtVertex(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, VertexID: I8) -> Overload, None {
        AttributeAtVertex = 137 [F16 F32 I16 I32], in [PIXEL];
    }
    viewID() -> Overload, None { ViewID = 138 [I32], in [PIXEL VERTEX GEOMETRY HULL DOMAIN MESH]; }
    rawBufferLoad(srv: Handle, index: I32, elementOffset: I32, const mask: I8, const alignment: I32) -> ResRet, Read {
        RawBufferLoad = 139 [F16 F32 I16 I32], from 3 [F64 I64], is [LINKER_TRANSLATES EXPANDED];
    }
    rawBufferStore(
        uav: Handle, index: I32, elementOffset: I32, value0: Overload, value1: Overload, value2: Overload,
        value3: Overload, const mask: I8, const alignment: I32
    ) -> Void, Write { RawBufferStore = 140 [F16 F32 I16 I32], from 3 [F64 I64], is [LINKER_TRANSLATES EXPANDED]; }
    instanceID() -> Overload, None { InstanceID = 141 [I32], in [LIBRARY HITS]; }
    instanceIndex() -> Overload, None { InstanceIndex = 142 [I32], in [LIBRARY HITS]; }
    hitKind() -> Overload, None { HitKind = 143 [I32], in [LIBRARY HITS]; }
    rayFlags() -> Overload, None { RayFlags = 144 [I32], in [LIBRARY HITS MISS]; }
    dispatchRaysIndex(col: I8) -> Overload, None { DispatchRaysIndex = 145 [I32], in [LIBRARY RAY_TRACING]; }
    dispatchRaysDimensions(col: I8) -> Overload, None {
        DispatchRaysDimensions = 146 [I32], in [LIBRARY RAY_TRACING];
    }
    worldRayOrigin(col: I8) -> Overload, None { WorldRayOrigin = 147 [F32], in [LIBRARY HITS MISS]; }
    worldRayDirection(col: I8) -> Overload, None { WorldRayDirection = 148 [F32], in [LIBRARY HITS MISS]; }
    objectRayOrigin(col: I8) -> Overload, None { ObjectRayOrigin = 149 [F32], in [LIBRARY HITS]; }
    objectRayDirection(col: I8) -> Overload, None { ObjectRayDirection = 150 [F32], in [LIBRARY HITS]; }
    objectToWorld(row: I32, col: I8) -> Overload, None { ObjectToWorld = 151 [F32], in [LIBRARY HITS]; }
    worldToObject(row: I32, col: I8) -> Overload, None { WorldToObject = 152 [F32], in [LIBRARY HITS]; }
    rayTMin() -> Overload, None { RayTMin = 153 [F32], in [LIBRARY HITS MISS]; }
    rayTCurrent() -> Overload, Read { RayTCurrent = 154 [F32], in [LIBRARY HITS MISS]; }
    ignoreHit() -> Void, NoReturn { IgnoreHit = 155, in [ANY_HIT]; }
    acceptHitAndEndSearch() -> Void, NoReturn { AcceptHitAndEndSearch = 156, in [ANY_HIT]; }
    traceRay(
        AccelerationStructure: Handle, RayFlags: I32, InstanceInclusionMask: I32, RayContributionToHitGroupIndex: I32,
        MultiplierForGeometryContributionToShaderIndex: I32, MissShaderIndex: I32, Origin_X: F32, Origin_Y: F32,
        Origin_Z: F32, TMin: F32, Direction_X: F32, Direction_Y: F32, Direction_Z: F32, TMax: F32, payload: Overload
    ) -> Void, Write { TraceRay = 157 [UDT], in [LIBRARY TRACERS]; }
    reportHit(THit: F32, HitKind: I32, Attributes: Overload) -> I1, Write {
        ReportHit = 158 [UDT], in [LIBRARY INTERSECTION];
    }
    callShader(ShaderIndex: I32, Parameter: Overload) -> Void, Write {
        CallShader = 159 [UDT], in [LIBRARY TRACERS CALLABLE];
    }
    createHandleForLib(Resource: Overload) -> Handle, Read {
        CreateHandleForLib = 160 [OBJECT], is [LINKER_TRANSLATES];
    }
    primitiveIndex() -> Overload, None { PrimitiveIndex = 161 [I32], in [LIBRARY HITS]; }
    dot2AddHalf(acc: Overload, ax: F16, ay: F16, bx: F16, by: F16) -> Overload, None {
        Dot2AddHalf = 162 [F32], is [EXPANDED];
    }
    dot4AddPacked(acc: Overload, a: I32, b: I32) -> Overload, None {
        Dot4AddI8Packed = 163 [I32], is [EXPANDED];
        Dot4AddU8Packed = 164 [I32], is [EXPANDED];
    }
    waveMatch(value: Overload) -> FourI32, Write { WaveMatch = 165 [FLOATS I8 INTS VECTORS], is [WAVE]; }
    waveMultiPrefixOp(
        value: Overload, mask0: I32, mask1: I32, mask2: I32, mask3: I32, const op: I8, const sop: I8
    ) -> Overload, Write { WaveMultiPrefixOp = 166 [FLOATS I8 INTS VECTORS], is [WAVE]; }
    waveMultiPrefixBitCount(value: I1, mask0: I32, mask1: I32, mask2: I32, mask3: I32) -> I32, Write {
        WaveMultiPrefixBitCount = 167, is [WAVE];
    }
    setMeshOutputCounts(numVertices: I32, numPrimitives: I32) -> Void, Write { SetMeshOutputCounts = 168, in [MESH]; }
    emitIndices(PrimitiveIndex: I32, VertexIndex0: I32, VertexIndex1: I32, VertexIndex2: I32) -> Void, Write {
        EmitIndices = 169, in [MESH];
    }
    getMeshPayload() -> Overload, Read { GetMeshPayload = 170 [UDT], in [MESH]; }
    storeVertexOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: Overload, vertexIndex: I32) -> Void, Write {
        StoreVertexOutput = 171 [F16 F32 I16 I32], in [MESH];
    }
    storePrimitiveOutput(
        outputSigId: I32, rowIndex: I32, colIndex: I8, value: Overload, primitiveIndex: I32
    ) -> Void, Write { StorePrimitiveOutput = 172 [F16 F32 I16 I32], in [MESH]; }
    dispatchMesh(
        threadGroupCountX: I32, threadGroupCountY: I32, threadGroupCountZ: I32, payload: Overload
    ) -> Void, Write { DispatchMesh = 173 [UDT], in [AMPLIFICATION]; }
    writeSamplerFeedback(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, clamp: F32
    ) -> Void, Write { WriteSamplerFeedback = 174, in [PIXEL LIBRARY], is [GRADIENT FEEDBACK]; }
    writeSamplerFeedbackBias(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, bias: F32,
        clamp: F32
    ) -> Void, Write { WriteSamplerFeedbackBias = 175, in [PIXEL LIBRARY], is [GRADIENT FEEDBACK]; }
    writeSamplerFeedbackLevel(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, lod: F32
    ) -> Void, Write { WriteSamplerFeedbackLevel = 176, is [FEEDBACK]; }
    writeSamplerFeedbackGrad(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, ddx0: F32,
        ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> Void, Write { WriteSamplerFeedbackGrad = 177, is [FEEDBACK]; }
    allocateRayQuery(const constRayFlags: I32) -> I32, Write { AllocateRayQuery = 178; }
    rayQuery_TraceRayInline(
        rayQueryHandle: I32, accelerationStructure: Handle, rayFlags: I32, instanceInclusionMask: I32, origin_X: F32,
        origin_Y: F32, origin_Z: F32, tMin: F32, direction_X: F32, direction_Y: F32, direction_Z: F32, tMax: F32
    ) -> Void, Write { RayQuery_TraceRayInline = 179; }
    rayQuery_Proceed(rayQueryHandle: I32) -> Overload, Write { RayQuery_Proceed = 180 [I1]; }
    rayQuery_Abort(rayQueryHandle: I32) -> Void, Write { RayQuery_Abort = 181; }
    rayQuery_CommitNonOpaqueTriangleHit(rayQueryHandle: I32) -> Void, Write {
        RayQuery_CommitNonOpaqueTriangleHit = 182;
    }
    rayQuery_CommitProceduralPrimitiveHit(rayQueryHandle: I32, t: F32) -> Void, Write {
        RayQuery_CommitProceduralPrimitiveHit = 183;
    }
    rayQuery_StateScalar(rayQueryHandle: I32) -> Overload, Read {
        RayQuery_CommittedStatus = 184 [I32];
        RayQuery_CandidateType = 185 [I32];
        RayQuery_CandidateProceduralPrimitiveNonOpaque = 190 [I1];
        RayQuery_CandidateTriangleFrontFace = 191 [I1];
        RayQuery_CommittedTriangleFrontFace = 192 [I1];
        RayQuery_RayFlags = 195 [I32];
        RayQuery_RayTMin = 198 [F32];
        RayQuery_CandidateTriangleRayT = 199 [F32];
        RayQuery_CommittedRayT = 200 [F32];
        RayQuery_CandidateInstanceIndex = 201 [I32];
        RayQuery_CandidateInstanceID = 202 [I32];
        RayQuery_CandidateGeometryIndex = 203 [I32];
        RayQuery_CandidatePrimitiveIndex = 204 [I32];
        RayQuery_CommittedInstanceIndex = 207 [I32];
        RayQuery_CommittedInstanceID = 208 [I32];
        RayQuery_CommittedGeometryIndex = 209 [I32];
        RayQuery_CommittedPrimitiveIndex = 210 [I32];
        RayQuery_CandidateInstanceContributionToHitGroupIndex = 214 [I32];
        RayQuery_CommittedInstanceContributionToHitGroupIndex = 215 [I32];
    }
    rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> Overload, Read {
        RayQuery_CandidateObjectToWorld3x4 = 186 [F32];
        RayQuery_CandidateWorldToObject3x4 = 187 [F32];
        RayQuery_CommittedObjectToWorld3x4 = 188 [F32];
        RayQuery_CommittedWorldToObject3x4 = 189 [F32];
    }
    rayQuery_StateVector(rayQueryHandle: I32, const component: I8) -> Overload, Read {
        RayQuery_CandidateTriangleBarycentrics = 193 [F32];
        RayQuery_CommittedTriangleBarycentrics = 194 [F32];
        RayQuery_WorldRayOrigin = 196 [F32];
        RayQuery_WorldRayDirection = 197 [F32];
        RayQuery_CandidateObjectRayOrigin = 205 [F32];
        RayQuery_CandidateObjectRayDirection = 206 [F32];
        RayQuery_CommittedObjectRayOrigin = 211 [F32];
        RayQuery_CommittedObjectRayDirection = 212 [F32];
    }
    geometryIndex() -> Overload, None { GeometryIndex = 213 [I32], in [LIBRARY HITS]; }
    annotateHandle(res: Handle, const props: ResourceProperties) -> Handle, None {
        AnnotateHandle = 216, is [LINKER_TRANSLATES];
    }
    createHandleFromBinding(const bind: ResBind, index: I32, const nonUniformIndex: I1) -> Handle, None {
        CreateHandleFromBinding = 217, is [LINKER_TRANSLATES];
    }
    createHandleFromHeap(index: I32, const samplerHeap: I1, const nonUniformIndex: I1) -> Handle, None {
        CreateHandleFromHeap = 218;
    }
    unpack4x8(unpackMode: I8, pk: I32) -> Four, None { Unpack4x8 = 219 [I16 I32], is [EXPANDED]; }
    pack4x8(packMode: I8, x: Overload, y: Overload, z: Overload, w: Overload) -> I32, None {
        Pack4x8 = 220 [I16 I32], is [EXPANDED];
    }
    isHelperLane() -> Overload, Read { IsHelperLane = 221 [I1], is [EXPANDED]; }
    quadVote(cond: I1, const op: I8) -> ShapedI1, Write {
        QuadVote = 222 [I1], in [PIXEL GROUPS LIBRARY], is [WAVE LINKER_TRANSLATES EXPANDED];
    }
    textureGatherRaw(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32
    ) -> ResRet, Read { TextureGatherRaw = 223 [INTS]; }
    sampleCmpLevel(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, lod: F32
    ) -> ResRet, Read { SampleCmpLevel = 224 [F16 F32]; }
    textureStoreSample(
        srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: Overload, value1: Overload, value2: Overload,
        value3: Overload, const mask: I8, sampleIdx: I32
    ) -> Void, Write { TextureStoreSample = 225 [F16 F32 I16 I32]; }
    allocateNodeOutputRecords(output: NodeHandle, numRecords: I32, const perThread: I1) -> NodeRecordHandle, Write {
        AllocateNodeOutputRecords = 238, in [NODE];
    }
    getNodeRecordPtr(recordhandle: NodeRecordHandle, arrayIndex: I32) -> Overload, None {
        GetNodeRecordPtr = 239 [UDT], in [NODE];
    }
    incrementOutputCount(output: NodeHandle, count: I32, const perThread: I1) -> Void, Write {
        IncrementOutputCount = 240, in [NODE];
    }
    outputComplete(output: NodeRecordHandle) -> Void, Write { OutputComplete = 241, in [NODE]; }
    getInputRecordCount(input: NodeRecordHandle) -> I32, Read { GetInputRecordCount = 242, in [NODE]; }
    finishedCrossGroupSharing(input: NodeRecordHandle) -> I1, Write { FinishedCrossGroupSharing = 243, in [NODE]; }
    barrierByMemoryType(const MemoryTypeFlags: I32, const SemanticFlags: I32) -> Void, NoDuplicate {
        BarrierByMemoryType = 244, is [BARRIER LINKER_TRANSLATES];
    }
    barrierByMemoryHandle(object: Handle, const SemanticFlags: I32) -> Void, NoDuplicate {
        BarrierByMemoryHandle = 245, is [BARRIER];
    }
    barrierByNodeRecordHandle(object: NodeRecordHandle, const SemanticFlags: I32) -> Void, NoDuplicate {
        BarrierByNodeRecordHandle = 246, in [NODE], is [BARRIER];
    }
    createNodeOutputHandle(const MetadataIdx: I32) -> NodeHandle, None { CreateNodeOutputHandle = 247, in [NODE]; }
    indexNodeHandle(NodeOutputHandle: NodeHandle, ArrayIndex: I32) -> NodeHandle, None {
        IndexNodeHandle = 248, in [NODE];
    }
    annotateNodeHandle(node: NodeHandle, const props: NodeInfo) -> NodeHandle, None {
        AnnotateNodeHandle = 249, in [NODE];
    }
    createNodeInputRecordHandle(const MetadataIdx: I32) -> NodeRecordHandle, None {
        CreateNodeInputRecordHandle = 250, in [NODE];
    }
    annotateNodeRecordHandle(noderecord: NodeRecordHandle, const props: NodeRecordInfo) -> NodeRecordHandle, None {
        AnnotateNodeRecordHandle = 251, in [NODE];
    }
    nodeOutputIsValid(output: NodeHandle) -> I1, Read { NodeOutputIsValid = 252, in [NODE]; }
    getRemainingRecursionLevels() -> I32, Read { GetRemainingRecursionLevels = 253, in [NODE]; }
    sampleCmpGrad(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> ResRet, Read { SampleCmpGrad = 254 [F16 F32]; }
    sampleCmpBias(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, bias: F32, clamp: F32
    ) -> ResRet, Read { SampleCmpBias = 255 [F16 F32], in [PIXEL GROUPS LIBRARY], is [GRADIENT]; }
    startVertexLocation() -> Overload, None { StartVertexLocation = 256 [I32], in [VERTEX]; }
    startInstanceLocation() -> Overload, None { StartInstanceLocation = 257 [I32], in [VERTEX]; }
    allocateRayQuery2(const constRayFlags: I32, const constRayQueryFlags: I32) -> I32, Write {
        AllocateRayQuery2 = 258;
    }
    hitObject_TraceRay(
        accelerationStructure: Handle, rayFlags: I32, instanceInclusionMask: I32, rayContributionToHitGroupIndex: I32,
        multiplierForGeometryContributionToHitGroupIndex: I32, missShaderIndex: I32, Origin_X: F32, Origin_Y: F32,
        Origin_Z: F32, TMin: F32, Direction_X: F32, Direction_Y: F32, Direction_Z: F32, TMax: F32, payload: Overload
    ) -> HitObject, Write { HitObject_TraceRay = 262 [UDT], in [LIBRARY TRACERS]; }
    hitObject_FromRayQuery(rayQueryHandle: I32) -> HitObject, Read {
        HitObject_FromRayQuery = 263, in [LIBRARY TRACERS];
    }
    hitObject_FromRayQueryWithAttrs(rayQueryHandle: I32, HitKind: I32, CommittedAttribs: Overload) -> HitObject, Read {
        HitObject_FromRayQueryWithAttrs = 264 [UDT], in [LIBRARY TRACERS];
    }
    hitObject_MakeMiss(
        RayFlags: I32, MissShaderIndex: I32, Origin_X: F32, Origin_Y: F32, Origin_Z: F32, TMin: F32, Direction_X: F32,
        Direction_Y: F32, Direction_Z: F32, TMax: F32
    ) -> HitObject, None { HitObject_MakeMiss = 265, in [LIBRARY TRACERS]; }
    hitObject_MakeNop() -> HitObject, None { HitObject_MakeNop = 266, in [LIBRARY TRACERS]; }
    hitObject_Invoke(hitObject: HitObject, payload: Overload) -> Void, Write {
        HitObject_Invoke = 267 [UDT], in [LIBRARY TRACERS];
    }
    maybeReorderThread(hitObject: HitObject, coherenceHint: I32, numCoherenceHintBitsFromLSB: I32) -> Void, Write {
        MaybeReorderThread = 268, in [LIBRARY RAY_GENERATION];
    }
    hitObject_StateScalar(hitObject: HitObject) -> Overload, None {
        HitObject_IsMiss = 269 [I1], in [LIBRARY TRACERS];
        HitObject_IsHit = 270 [I1], in [LIBRARY TRACERS];
        HitObject_IsNop = 271 [I1], in [LIBRARY TRACERS];
        HitObject_RayFlags = 272 [I32], in [LIBRARY TRACERS];
        HitObject_RayTMin = 273 [F32], in [LIBRARY TRACERS];
        HitObject_RayTCurrent = 274 [F32], in [LIBRARY TRACERS];
        HitObject_GeometryIndex = 281 [I32], in [LIBRARY TRACERS];
        HitObject_InstanceIndex = 282 [I32], in [LIBRARY TRACERS];
        HitObject_InstanceID = 283 [I32], in [LIBRARY TRACERS];
        HitObject_PrimitiveIndex = 284 [I32], in [LIBRARY TRACERS];
        HitObject_HitKind = 285 [I32], in [LIBRARY TRACERS];
        HitObject_ShaderTableIndex = 286 [I32], in [LIBRARY TRACERS];
    }
    hitObject_StateVector(hitObject: HitObject, const component: I32) -> Overload, None {
        HitObject_WorldRayOrigin = 275 [F32], in [LIBRARY TRACERS];
        HitObject_WorldRayDirection = 276 [F32], in [LIBRARY TRACERS];
        HitObject_ObjectRayOrigin = 277 [F32], in [LIBRARY TRACERS];
        HitObject_ObjectRayDirection = 278 [F32], in [LIBRARY TRACERS];
    }
    hitObject_StateMatrix(hitObject: HitObject, const row: I32, const col: I32) -> Overload, None {
        HitObject_ObjectToWorld3x4 = 279 [F32], in [LIBRARY TRACERS];
        HitObject_WorldToObject3x4 = 280 [F32], in [LIBRARY TRACERS];
    }
    hitObject_SetShaderTableIndex(hitObject: HitObject, shaderTableIndex: I32) -> HitObject, None {
        HitObject_SetShaderTableIndex = 287, in [LIBRARY TRACERS];
    }
    hitObject_LoadLocalRootTableConstant(hitObject: HitObject, offset: I32) -> I32, Read {
        HitObject_LoadLocalRootTableConstant = 288, in [LIBRARY TRACERS];
    }
    hitObject_Attributes(hitObject: HitObject, attributes: Overload) -> Void, Arguments {
        HitObject_Attributes = 289 [UDT], in [LIBRARY TRACERS];
    }
    rawBufferVectorLoad(buf: Handle, index: I32, elementOffset: I32, const alignment: I32) -> ResRet, Read {
        RawBufferVectorLoad = 303 [FLOATS INTS VECTORS];
    }
    rawBufferVectorStore(
        uav: Handle, index: I32, elementOffset: I32, value0: Overload, const alignment: I32
    ) -> Void, Write { RawBufferVectorStore = 304 [FLOATS INTS VECTORS]; }
    vectorReduce(a: Overload) -> Element, None {
        VectorReduceAnd = 309 [I1 I8 INTS VECTORS NO_SCALARS];
        VectorReduceOr = 310 [I1 I8 INTS VECTORS NO_SCALARS];
    }
    dot(a: Overload, b: Overload) -> Element, None { FDot = 311 [F16 F32 VECTORS NO_SCALARS]; }
}
