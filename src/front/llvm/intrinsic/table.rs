//! Every intrinsic by its name after `llvm.`, with the operands of each form that an LLVM version gives it.
//!
//! A row without a form takes any operands. The translation of a call checks its result.

use super::Intrinsic::{self, *};
use super::Sign::{Signed, Unsigned};
use super::{Float as F, Integer as I, Memory as M, Operand, Resource as R, Texture as T, Vector as V};
use crate::dxil::{AtomicBinOp, BarrierMode, Op, QuadOpKind, SignedOpKind, WaveBitOpKind, WaveOpKind};
use crate::shader::BinaryOp;
use crate::shader::expand::Update;

macro_rules! intrinsics {
    ($($($name:literal)|+ $([$($operand:ident)*])* => $intrinsic:expr;)*) => {
        pub(super) fn row(name: &[u8]) -> Option<(Intrinsic, &'static [&'static [Operand]])> {
            Some(match std::str::from_utf8(name).ok()? {
                $($($name)|+ => ($intrinsic, &[$(&[$(Operand::$operand),*]),*]),)*
                _ => return None,
            })
        }
    };
}

macro_rules! op {
    ($op:ident $(, $constant:expr)*) => { Operation(Op::$op, const { &[$($constant.code()),*] }) };
}

const SYNC: BarrierMode = BarrierMode::SYNC_THREAD_GROUP;
const GROUP: BarrierMode = BarrierMode::GROUP_SHARED_FENCE;
const DEVICE: BarrierMode = BarrierMode::UAV_FENCE_GLOBAL;

intrinsics! {
    "assume" | "donothing" | "sideeffect" | "prefetch" | "fake.use" | "debugtrap" | "pseudoprobe" => Ignored;
    "lifetime.start" | "lifetime.end" | "invariant.end" | "stackrestore" | "var.annotation" => Ignored;
    "dbg.value" | "dbg.assign" => DebugValue;
    "dbg.declare" => DebugDeclare;
    "dbg.label" | "experimental.noalias.scope.decl" => Ignored;
    "expect" | "expect.with.probability" | "ssa.copy" | "annotation" | "ptr.annotation" => Identity;
    "launder.invariant.group" | "strip.invariant.group" | "threadlocal.address" => Identity;
    "dx.resource.casthandle" => Identity;
    "is.constant" | "invariant.start" | "stacksave" | "allow.runtime.check" | "allow.ubsan.check" => Zero;
    "experimental.convergence.entry" | "experimental.convergence.anchor" | "experimental.convergence.loop" => Zero;
    "objectsize" [Pointer I1 I1 I1] => ObjectSize;
    "trap" | "ubsantrap" => Trap;

    "abs" [Ints I1] => Integer(I::Abs);
    "smin" [Ints Ints] => Integer(I::Min(Signed));
    "umin" [Ints Ints] => Integer(I::Min(Unsigned));
    "smax" [Ints Ints] => Integer(I::Max(Signed));
    "umax" [Ints Ints] => Integer(I::Max(Unsigned));
    "scmp" [Ints Ints] => Integer(I::Compare(Signed));
    "ucmp" [Ints Ints] => Integer(I::Compare(Unsigned));
    "ctpop" [Ints] => Integer(I::CountOnes);
    "ctlz" [Ints I1] => Integer(I::LeadingZeros);
    "cttz" [Ints I1] => Integer(I::TrailingZeros);
    "bitreverse" [Ints] => Integer(I::ReverseBits);
    "bswap" [Ints] => Integer(I::SwapBytes);
    "fshl" [Ints Ints Ints] => Integer(I::FunnelLeft);
    "fshr" [Ints Ints Ints] => Integer(I::FunnelRight);
    "clmul" [Ints Ints] => Integer(I::CarrylessMultiply);
    "sadd.with.overflow" [Ints Ints] => Integer(I::Overflowing(BinaryOp::Add, Signed));
    "uadd.with.overflow" [Ints Ints] => Integer(I::Overflowing(BinaryOp::Add, Unsigned));
    "ssub.with.overflow" [Ints Ints] => Integer(I::Overflowing(BinaryOp::Sub, Signed));
    "usub.with.overflow" [Ints Ints] => Integer(I::Overflowing(BinaryOp::Sub, Unsigned));
    "smul.with.overflow" [Ints Ints] => Integer(I::Overflowing(BinaryOp::Mul, Signed));
    "umul.with.overflow" [Ints Ints] => Integer(I::Overflowing(BinaryOp::Mul, Unsigned));
    "sadd.sat" [Ints Ints] => Integer(I::Saturating(BinaryOp::Add, Signed));
    "uadd.sat" [Ints Ints] => Integer(I::Saturating(BinaryOp::Add, Unsigned));
    "ssub.sat" [Ints Ints] => Integer(I::Saturating(BinaryOp::Sub, Signed));
    "usub.sat" [Ints Ints] => Integer(I::Saturating(BinaryOp::Sub, Unsigned));
    "sshl.sat" [Ints Ints] => Integer(I::Saturating(BinaryOp::Shl, Signed));
    "ushl.sat" [Ints Ints] => Integer(I::Saturating(BinaryOp::Shl, Unsigned));
    "smul.fix" [Ints Ints I32] => Integer(I::FixedMultiply { sign: Signed, saturates: false });
    "umul.fix" [Ints Ints I32] => Integer(I::FixedMultiply { sign: Unsigned, saturates: false });
    "smul.fix.sat" [Ints Ints I32] => Integer(I::FixedMultiply { sign: Signed, saturates: true });
    "umul.fix.sat" [Ints Ints I32] => Integer(I::FixedMultiply { sign: Unsigned, saturates: true });
    "sdiv.fix" [Ints Ints I32] => Integer(I::FixedDivide { sign: Signed, saturates: false });
    "udiv.fix" [Ints Ints I32] => Integer(I::FixedDivide { sign: Unsigned, saturates: false });
    "sdiv.fix.sat" [Ints Ints I32] => Integer(I::FixedDivide { sign: Signed, saturates: true });
    "udiv.fix.sat" [Ints Ints I32] => Integer(I::FixedDivide { sign: Unsigned, saturates: true });

    "arithmetic.fence" [Floats] => Float(F::Fence);
    "canonicalize" [Floats] => Float(F::Canonicalize);
    "fabs" [Floats] => Float(F::Abs);
    "sqrt" [Floats] => op!(Sqrt);
    "sin" [Floats] => op!(Sin);
    "cos" [Floats] => op!(Cos);
    "tan" [Floats] => op!(Tan);
    "asin" [Floats] => Float(F::Odd(Op::Asin));
    "acos" [Floats] => op!(Acos);
    "atan" [Floats] => Float(F::Odd(Op::Atan));
    "sinh" [Floats] => Float(F::Odd(Op::Hsin));
    "cosh" [Floats] => op!(Hcos);
    "tanh" [Floats] => Float(F::Odd(Op::Htan));
    "exp2" [Floats] => op!(Exp);
    "log2" [Floats] => op!(Log);
    "minnum" | "minimumnum" [Floats Floats] => Float(F::MinNumber);
    "maxnum" | "maximumnum" [Floats Floats] => Float(F::MaxNumber);
    "fmuladd" [Floats Floats Floats] => op!(FMad);
    "fma" [Floats Floats Floats] => Float(F::Fma);
    "minimum" [Floats Floats] => Float(F::Minimum);
    "maximum" [Floats Floats] => Float(F::Maximum);
    "floor" [Floats] => Float(F::Round(Op::Round_ni));
    "ceil" [Floats] => Float(F::Round(Op::Round_pi));
    "trunc" [Floats] => Float(F::Round(Op::Round_z));
    "roundeven" | "rint" | "nearbyint" [Floats] => Float(F::Round(Op::Round_ne));
    "round" [Floats] => Float(F::RoundAway);
    "lround" | "llround" [Floats] => Float(F::RoundAwayToInteger);
    "lrint" | "llrint" [Floats] => Float(F::RoundEvenToInteger);
    "fptosi.sat" [Floats] => Float(F::Saturating(Signed));
    "fptoui.sat" [Floats] => Float(F::Saturating(Unsigned));
    "copysign" [Floats Floats] => Float(F::CopySign);
    "exp" [Floats] => Float(F::Exp);
    "exp10" [Floats] => Float(F::Exp10);
    "log" [Floats] => Float(F::Log);
    "log10" [Floats] => Float(F::Log10);
    "pow" [Floats Floats] => Float(F::Pow);
    "powi" [Floats AnyInt] => Float(F::IntegerPow);
    "atan2" [Floats Floats] => Float(F::Atan2);
    "sincos" [Floats] => Float(F::SinCos);
    "sincospi" [Floats] => Float(F::SinCosPi);
    "modf" [Floats] => Float(F::Modf);
    "frexp" [Floats] => Float(F::Frexp);
    "ldexp" [Floats AnyInts] => Float(F::Ldexp);
    "is.fpclass" [Floats I32] => Float(F::IsClass);
    "convert.from.fp16" [Ints] => Float(F::FromHalfBits);
    "convert.to.fp16" [Floats] => Float(F::ToNearestHalfBits);

    "vector.reduce.add" [Ints] => Vector(V::Reduce(BinaryOp::Add));
    "vector.reduce.mul" [Ints] => Vector(V::Reduce(BinaryOp::Mul));
    "vector.reduce.and" [Ints] => Vector(V::Reduce(BinaryOp::And));
    "vector.reduce.or" [Ints] => Vector(V::Reduce(BinaryOp::Or));
    "vector.reduce.xor" [Ints] => Vector(V::Reduce(BinaryOp::Xor));
    "vector.reduce.smin" [Ints] => Vector(V::ReduceInteger(I::Min(Signed)));
    "vector.reduce.umin" [Ints] => Vector(V::ReduceInteger(I::Min(Unsigned)));
    "vector.reduce.smax" [Ints] => Vector(V::ReduceInteger(I::Max(Signed)));
    "vector.reduce.umax" [Ints] => Vector(V::ReduceInteger(I::Max(Unsigned)));
    "vector.reduce.fadd" [Element Floats] => Vector(V::Reduce(BinaryOp::FAdd));
    "vector.reduce.fmul" [Element Floats] => Vector(V::Reduce(BinaryOp::FMul));
    "vector.reduce.fmin" [Floats] => Vector(V::ReduceFloat(F::MinNumber));
    "vector.reduce.fmax" [Floats] => Vector(V::ReduceFloat(F::MaxNumber));
    "vector.reduce.fminimum" [Floats] => Vector(V::ReduceFloat(F::Minimum));
    "vector.reduce.fmaximum" [Floats] => Vector(V::ReduceFloat(F::Maximum));
    "vector.reverse" [Numbers] => Vector(V::Reverse);
    "vector.splice" [Numbers Numbers I32] => Vector(V::Splice);
    "vector.insert" [Numbers Any AnyInt] => Vector(V::Insert);
    "vector.extract" [Numbers AnyInt] => Vector(V::Extract);
    "vector.interleave2" [Numbers Numbers] => Vector(V::Interleave);
    "vector.deinterleave2" [Numbers] => Vector(V::Deinterleave);
    "stepvector" [] => Vector(V::Steps);
    "matrix.multiply" [Numbers Any I32 I32 I32] => Vector(V::MatrixMultiply);
    "matrix.transpose" [Numbers I32 I32] => Vector(V::MatrixTranspose);

    "memcpy" | "memcpy.inline" [Pointer Pointer AnyInt I1] => Memory(M::Copy);
    "memmove" [Pointer Pointer AnyInt I1] => Memory(M::Move);
    "memset" | "memset.inline" [Pointer I8 AnyInt I1] => Memory(M::Fill);
    "masked.load" | "masked.gather" [Pointer AnyInts Numbers] [Pointer I32 AnyInts Numbers] => Memory(M::MaskedLoad);
    "masked.store" | "masked.scatter" [Numbers Pointer AnyInts] [Numbers Pointer I32 AnyInts] => Memory(M::MaskedStore);
    "matrix.column.major.load" [Pointer AnyInt I1 I32 I32] => Memory(M::MatrixLoad);
    "matrix.column.major.store" [Numbers Pointer AnyInt I1 I32 I32] => Memory(M::MatrixStore);

    "dx.thread.id" [I32] => op!(ThreadId);
    "dx.group.id" [I32] => op!(GroupId);
    "dx.thread.id.in.group" [I32] => op!(ThreadIdInGroup);
    "dx.flattened.thread.id.in.group" [] => op!(FlattenedThreadIdInGroup);
    "dx.load.input" [I32 I32 I8 I32] [I32 I32 I32 I8 I32] => LoadInput;
    "dx.store.output" [I32 I32 I8 Any] [I32 I32 I32 I8 I32 Any] => StoreOutput;
    "dx.discard" [I1] => op!(Discard);
    "dx.ddx.coarse" [Floats] => op!(DerivCoarseX);
    "dx.ddy.coarse" [Floats] => op!(DerivCoarseY);
    "dx.ddx.fine" [Floats] => op!(DerivFineX);
    "dx.ddy.fine" [Floats] => op!(DerivFineY);
    "dx.group.memory.barrier" [] => Barrier(GROUP);
    "dx.device.memory.barrier" [] => Barrier(DEVICE);
    "dx.all.memory.barrier" [] => Barrier(GROUP | DEVICE);
    "dx.group.memory.barrier.with.group.sync" [] => Barrier(GROUP | SYNC);
    "dx.device.memory.barrier.with.group.sync" [] => Barrier(DEVICE | SYNC);
    "dx.all.memory.barrier.with.group.sync" [] => Barrier(GROUP | DEVICE | SYNC);
    "dx.interlocked.add" [Pointer AnyInt] => Memory(M::Atomic(Update::Native(AtomicBinOp::Add)));
    "dx.interlocked.or" [Pointer AnyInt] => Memory(M::Atomic(Update::Native(AtomicBinOp::Or)));

    "dx.frac" [Floats] => op!(Frc);
    "dx.rsqrt" [Floats] => op!(Rsqrt);
    "dx.saturate" [Floats] => op!(Saturate);
    "dx.imad" [Ints Ints Ints] => op!(IMad);
    "dx.umad" [Ints Ints Ints] => op!(UMad);
    "dx.imul" [Ints Ints] => op!(IMul);
    "dx.umul" [Ints Ints] => op!(UMul);
    "dx.dot2" [Floats Floats Floats Floats] => op!(Dot2);
    "dx.dot3" [Floats Floats Floats Floats Floats Floats] => op!(Dot3);
    "dx.dot4" [Floats Floats Floats Floats Floats Floats Floats Floats] => op!(Dot4);
    "dx.dot2add" [F32 F16 F16 F16 F16] => op!(Dot2AddHalf);
    "dx.dot4add.i8packed" [I32 I32 I32] => op!(Dot4AddI8Packed);
    "dx.dot4add.u8packed" [I32 I32 I32] => op!(Dot4AddU8Packed);
    "dx.asdouble" [Ints Ints] => op!(MakeDouble);
    "dx.splitdouble" [Floats] => op!(SplitDouble);
    "dx.legacyf16tof32" [Ints] => Float(F::FromHalfBits);
    "dx.legacyf32tof16" [Floats] => Float(F::ToHalfBits);
    "dx.firstbitlow" [Ints] => op!(FirstbitLo);
    "dx.firstbituhigh" [Ints] => op!(FirstbitHi);
    "dx.firstbitshigh" [Ints] => op!(FirstbitSHi);
    "dx.isnan" [Floats] => op!(IsNaN);
    "dx.isinf" [Floats] => op!(IsInf);
    "dx.degrees" [Floats] => Float(F::Degrees);
    "dx.radians" [Floats] => Float(F::Radians);
    "dx.lerp" [Floats Floats Floats] => Float(F::Lerp);
    "dx.step" [Floats Floats] => Float(F::Step);
    "dx.sign" [Numbers] => SignOf;
    "dx.nclamp" [Floats Floats Floats] => Float(F::Clamp);
    "dx.sclamp" [Ints Ints Ints] => Integer(I::Clamp(Signed));
    "dx.uclamp" [Ints Ints Ints] => Integer(I::Clamp(Unsigned));
    "dx.all" [Numbers] => Vector(V::All);
    "dx.any" [Numbers] => Vector(V::Any);
    "dx.fdot" [Floats Floats] => Vector(V::Dot);
    "dx.sdot" | "dx.udot" [Ints Ints] => Vector(V::Dot);
    "dx.cross" [Floats Floats] => Vector(V::Cross);
    "dx.normalize" [Floats] => Vector(V::Normalize);

    "dx.wave.is.first.lane" [] => op!(WaveIsFirstLane);
    "dx.wave.getlaneindex" [] => op!(WaveGetLaneIndex);
    "dx.wave.get.lane.count" [] => op!(WaveGetLaneCount);
    "dx.wave.any" [I1] => op!(WaveAnyTrue);
    "dx.wave.all" [I1] => op!(WaveAllTrue);
    "dx.wave.all.equal" [Numbers] => op!(WaveActiveAllEqual);
    "dx.wave.ballot" [I1] => op!(WaveActiveBallot);
    "dx.wave.readlane" [Numbers I32] => op!(WaveReadLaneAt);
    "dx.wave.active.countbits" [I1] => op!(WaveAllBitCount);
    "dx.wave.prefix.bit.count" [I1] => op!(WavePrefixBitCount);
    "dx.wave.reduce.sum" [Numbers] => op!(WaveActiveOp, WaveOpKind::Sum, SignedOpKind::Signed);
    "dx.wave.reduce.usum" [Ints] => op!(WaveActiveOp, WaveOpKind::Sum, SignedOpKind::Unsigned);
    "dx.wave.product" [Numbers] => op!(WaveActiveOp, WaveOpKind::Product, SignedOpKind::Signed);
    "dx.wave.uproduct" [Ints] => op!(WaveActiveOp, WaveOpKind::Product, SignedOpKind::Unsigned);
    "dx.wave.reduce.min" [Numbers] => op!(WaveActiveOp, WaveOpKind::Min, SignedOpKind::Signed);
    "dx.wave.reduce.umin" [Ints] => op!(WaveActiveOp, WaveOpKind::Min, SignedOpKind::Unsigned);
    "dx.wave.reduce.max" [Numbers] => op!(WaveActiveOp, WaveOpKind::Max, SignedOpKind::Signed);
    "dx.wave.reduce.umax" [Ints] => op!(WaveActiveOp, WaveOpKind::Max, SignedOpKind::Unsigned);
    "dx.wave.reduce.and" [Ints] => op!(WaveActiveBit, WaveBitOpKind::And);
    "dx.wave.reduce.or" [Ints] => op!(WaveActiveBit, WaveBitOpKind::Or);
    "dx.wave.reduce.xor" [Ints] => op!(WaveActiveBit, WaveBitOpKind::Xor);
    "dx.wave.prefix.sum" [Numbers] => op!(WavePrefixOp, WaveOpKind::Sum, SignedOpKind::Signed);
    "dx.wave.prefix.usum" [Ints] => op!(WavePrefixOp, WaveOpKind::Sum, SignedOpKind::Unsigned);
    "dx.wave.prefix.product" [Numbers] => op!(WavePrefixOp, WaveOpKind::Product, SignedOpKind::Signed);
    "dx.wave.prefix.uproduct" [Ints] => op!(WavePrefixOp, WaveOpKind::Product, SignedOpKind::Unsigned);
    "dx.quad.read.across.x" [Numbers] => op!(QuadOp, QuadOpKind::ReadAcrossX);
    "dx.quad.read.across.y" [Numbers] => op!(QuadOp, QuadOpKind::ReadAcrossY);
    "dx.quad.read.across.diagonal" [Numbers] => op!(QuadOp, QuadOpKind::ReadAcrossDiagonal);

    "dx.resource.handlefrombinding" [I32 I32 I32 I32 Pointer] [I32 I32 I32 I32 I1 Pointer] => Resource(R::FromBinding);
    "dx.resource.handlefromimplicitbinding" [I32 I32 I32 I32 Pointer] [I32 I32 I32 I32 I1 Pointer]
        => Resource(R::FromImplicitBinding);
    "dx.resource.handlefromheap" [I32] => Resource(R::FromHeap);
    "dx.resource.nonuniformindex" [I32] => Resource(R::NonUniformIndex);
    "dx.resource.getpointer" [Handle I32s] => Resource(R::Pointer);
    "dx.resource.getbasepointer" [Handle] => Resource(R::BasePointer);
    "dx.resource.load.typedbuffer" [Handle I32] => Resource(R::Load);
    "dx.resource.load.rawbuffer" [Handle I32 I32] => Resource(R::Load);
    "dx.resource.store.typedbuffer" [Handle I32 Any] => Resource(R::Store);
    "dx.resource.store.rawbuffer" [Handle I32 I32 Any] => Resource(R::Store);
    "dx.resource.store.texture" [Handle I32s Any] => Resource(R::Store);
    "dx.resource.load.cbufferrow.2" | "dx.resource.load.cbufferrow.4" | "dx.resource.load.cbufferrow.8" [Handle I32]
        => Resource(R::LoadRow);
    "dx.resource.updatecounter" [Handle I8] => Resource(R::UpdateCounter);
    "dx.resource.atomic.binop" [Handle I32 I32 I32 I32 AnyInt] => Resource(R::Atomic);
    "dx.resource.atomic.compare.exchange" [Handle I32 I32 Ints Ints] [Handle I32 I32 I32 Ints Ints]
        => Resource(R::CompareExchange);
    "dx.resource.getdimensions.x" | "dx.resource.getdimensions.xy" [Handle] => Resource(R::Dimensions);
    "dx.resource.getdimensions.levels.xy" [Handle I32] => Resource(R::Dimensions);
    "dx.resource.load.level" | "dx.resource.load.ms" [Handle I32s I32 I32s] => Texture(T::Load);
    "dx.resource.sample" [Handle Handle F32s I32s] => Texture(T::Sample(Op::Sample));
    "dx.resource.sample.clamp" [Handle Handle F32s I32s F32] => Texture(T::Sample(Op::Sample));
    "dx.resource.samplebias" [Handle Handle F32s F32 I32s] => Texture(T::Sample(Op::SampleBias));
    "dx.resource.samplebias.clamp" [Handle Handle F32s F32 I32s F32] => Texture(T::Sample(Op::SampleBias));
    "dx.resource.samplelevel" [Handle Handle F32s F32 I32s] => Texture(T::Sample(Op::SampleLevel));
    "dx.resource.samplegrad" [Handle Handle F32s F32s F32s I32s] => Texture(T::Sample(Op::SampleGrad));
    "dx.resource.samplegrad.clamp" [Handle Handle F32s F32s F32s I32s F32] => Texture(T::Sample(Op::SampleGrad));
    "dx.resource.samplecmp" [Handle Handle F32s F32 I32s] => Texture(T::Sample(Op::SampleCmp));
    "dx.resource.samplecmp.clamp" [Handle Handle F32s F32 I32s F32] => Texture(T::Sample(Op::SampleCmp));
    "dx.resource.samplecmplevelzero" [Handle Handle F32s F32 I32s] => Texture(T::Sample(Op::SampleCmpLevelZero));
    "dx.resource.gather" [Handle Handle F32s I32 I32s] => Texture(T::Gather(Op::TextureGather));
    "dx.resource.gather.cmp" [Handle Handle F32s F32 I32 I32s] => Texture(T::Gather(Op::TextureGatherCmp));
    "dx.resource.calculate.lod" [Handle Handle F32s] => Texture(T::Lod { clamped: true });
    "dx.resource.calculate.lod.unclamped" [Handle Handle F32s] => Texture(T::Lod { clamped: false });
}
