; The module as a whole, its variables and functions, and LLVM's own instructions.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%pair = type { i32, i32 }
; breaks Meta.Target: "dxil-ms-dx" => "dxil-pc-none"
; breaks risk.layout: e-m:e-p:32:32 => E-m:e-p:32:32
; breaks risk.metadata: !llvm.ident = !{!90} =>
; breaks Meta.VersionSupported: !92 = !{i32 1, i32 8} => !92 = !{i32 0, i32 0}
; breaks Sm.DxilVersion: !91 = !{i32 1, i32 0} => !91 = !{i32 1, i32 1}
; breaks Sm.Name: "cs", i32 6 => "cs", i32 7
; breaks Sm.Name: "cs", i32 6, i32 0 => "cs", i32 6, i32 9
; breaks Bitcode.Valid: !{!"dixel's tests"} => !{i32 1}
; breaks Sm.TGSMUnsupported: "cs" => "vs" && i32 4, !{i32 8, i32 8, i32 1} => i32 0, i64 0

@shared = addrspace(3) global [4 x i32] undef
; breaks Sm.MaxTGSMSize: undef => undef\n@large = addrspace(3) global [8189 x i32] undef
; breaks Instr.AtomicConst: global => constant
@table = internal constant [2 x i32] [i32 1, i32 2]
; breaks Decl.NotUsedExternal: internal constant => constant
; breaks Decl.UsedInternal: @table => @spare = internal global i32 0\n@table
; breaks Bitcode.Valid: @table => declare internal void @hidden()\n@table
; breaks Decl.DxilFnExtern: @table => declare void @elsewhere()\n@table
; breaks Decl.UsedExternalFunction: @table => declare float @dx.op.unary.f32(i32, float)\n@table
; breaks Decl.FnFlattenParam: @table => define void @sum(%pair* %both) {\nret void\n}\n@table
; breaks Decl.FnIsCalled: @table => @address = global i32 (i32, i32)* @dx.op.threadId.i32\n@table

define void @main() #2 {
; breaks Decl.FnAttribute: #2 => "fp32-denorm-mode"="never"
; breaks nothing: #2 => "fp32-denorm-mode"="ftz"
; breaks Bitcode.Valid: #2 => readnone readonly
; breaks Meta.Used: #2 => !note !90
; breaks Flow.FunctionCall: main() => main(i32 %given) && void ()* => void (i32)*
; breaks Decl.ShaderReturnVoid: void => i32 && ret void => ret i32 0 && void ()* => i32 ()*
entry:
  %local = alloca [2 x float]
; breaks Types.NoMultiDim: %local => %new = alloca [2 x [2 x float]]\n%local
; breaks nothing: %local => %new = alloca { [2 x [2 x float]] }\n%local
; breaks Types.NoVector: %local => %new = alloca <2 x float>\n%local
; breaks Types.NoPtrToPtr: %local => %new = alloca { float* }\n%local
; breaks Types.IntWidth: %local => %new = alloca i24\n%local
; breaks Types.Defined: %local => %new = alloca fp128\n%local
; breaks Decl.DxilNsReserved: %local => %new = alloca %dx.own\n%local && %pair = => %dx.own = type { i32 }\n%pair =
; breaks Instr.StructBitCast: %local => %two = alloca %pair\n%new = bitcast %pair* %two to [2 x i32]*\n%local
  %second = getelementptr [2 x float], [2 x float]* %local, i32 0, i32 1
; breaks Instr.InBoundsAccess: i32 1 => i32 2
; breaks risk.overlooked: i32 1 => i32 -1
  %bits = bitcast float* %second to i32*
; breaks Instr.PtrBitCast: i32* => i64*
; breaks Instr.NoGenericPtrAddrSpaceCast: bitcast float* %second to i32* => addrspacecast float* %second to float addrspace(2)*
; breaks Instr.Allowed: bitcast float* %second to i32* => ptrtoint float* %second to i32
; breaks Instr.AtomicOpNonGroupsharedOrRecord: i32* => i32*\n%new = atomicrmw add i32* %bits, i32 1 seq_cst
  %id = call i32 @dx.op.threadId.i32(i32 93, i32 0)
; breaks Instr.IllegalDXILOpCode: i32 93 => i32 999
; breaks Instr.IllegalDXILOpFunction, Instr.CallOload: i32 93 => i32 96
; breaks Sm.Opcode: %id => %new = call i32 @dx.op.coverage.i32(i32 91)\n%id && declare => declare i32 @dx.op.coverage.i32(i32) #0\ndeclare
; breaks Instr.Oload: %id => %new = call i32 @dx.op.unary.i32(i32 13, i32 1)\n%id && declare => declare i32 @dx.op.unary.i32(i32, i32) #0\ndeclare
; breaks nothing: %id => %new = call i64 @dx.op.tertiary.i64(i32 52, i64 1, i64 1, i64 1)\n%id && declare => declare i64 @dx.op.tertiary.i64(i32, i64, i64, i64) #0\ndeclare && !{i32 4, => !{i32 0, i64 1048576, i32 4,
; breaks Flow.NoRecursion: %id => call void @main()\n%id
; breaks risk.call: %id => call void @other()\n%id && declare => define void @other() {\nret void\n}\ndeclare
  %half = sdiv i32 %id, 2
; breaks Instr.NoIDivByZero: , 2 => , 0
; breaks Instr.NoUDivByZero: sdiv i32 %id, 2 => udiv i32 %id, 0
; breaks Instr.NoReadingUninitialized: %id => undef
; breaks Bitcode.Valid: %id => %old
; breaks Bitcode.Valid: , 2 => , 2, !range !{i32 0, i32 4}
; breaks Types.I8: %half => %new = trunc i32 %id to i8\n%half
; breaks risk.type: %half => %new = trunc i32 %id to i24\n%half
; breaks Instr.MinPrecisonBitCast: %half => %new = bitcast i16 1 to half\n%half
; breaks Instr.ExtractValue: %half => %new = extractvalue %pair zeroinitializer, 0\n%half
; breaks Meta.Used: , 2 => , 2, !note !90
; breaks Meta.ControlFlowHintNotOnControlFlow: , 2 => , 2, !dx.controlflow.hints !1
  %entry.address = getelementptr [2 x i32], [2 x i32]* @table, i32 0, i32 %half
  %step = load i32, i32* %entry.address
; breaks Meta.WellFormed: .address => .address, !tbaa !{!"int", !90, i64 2}
  %slot = getelementptr [4 x i32], [4 x i32] addrspace(3)* @shared, i32 0, i32 %step
; breaks Instr.FailToResloveTGSMPointer: %step => %step\n%new = getelementptr i32, i32 addrspace(3)* %slot, i32 %id
  br label %loop
; breaks Flow.Reducible: label %loop => i1 true, label %loop, label %latch
loop:
  %old = atomicrmw add i32 addrspace(3)* %slot, i32 1 seq_cst
  br label %latch
latch:
  call void @dx.op.barrier(i32 80, i32 9)
; breaks Instr.BarrierModeNoMemory: i32 9 => i32 1
; breaks Instr.BarrierModeUselessUGroup: i32 9 => i32 7
; breaks Instr.OpConst: i32 9 => i32 %id
  %again = icmp ult i32 %id, 4
  br i1 %again, label %loop, label %done, !dx.controlflow.hints !1, !llvm.loop !2
; breaks Flow.DeadLoop: %done => %loop
done:
  ret void
; breaks Instr.Allowed: ret void => unreachable
}

declare i32 @dx.op.threadId.i32(i32, i32) #0
; breaks risk.attributes: #0 => #2
declare void @dx.op.barrier(i32, i32) #3

!dx.entryPoints = !{!0}
; breaks Meta.Known: !dx => !notes = !{!90}\n!dx
; breaks Meta.WellFormed: !{!0} => !{!0, !0}
!0 = !{void ()* @main, !"main", null, null, !{i32 4, !{i32 8, i32 8, i32 1}}}
; breaks Sm.ThreadGroupChannelRange: i32 1} => i32 0}
; breaks Sm.MaxTheadGroup: i32 1} => i32 17}
; breaks Meta.FlagsUsage: i32 4, => i32 0, i64 4, i32 4,
; breaks Meta.WellFormed: i32 4, => i32 99, i32 0, i32 4,
; breaks Meta.NoEntryPropsForEntry: void ()* @main => null
; breaks Meta.EntryFunction: @main => @absent && declare => declare void @absent()\ndeclare
; breaks Sm.CSNoSignatures: "main", null => "main", !{!{!{i32 0, !"A", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}}, null, null}
; breaks Meta.SemaKindValid: "main", null => "main", !{!{!{i32 0, !"SV_GroupID", i8 5, i8 22, !{i32 0}, i8 0, i32 1, i8 3, i32 -1, i8 -1, null}}, null, null}
; breaks Sm.WaveSizeNeedsSM66or67: i32 4, => i32 11, !{i32 32}, i32 4,
; breaks Sm.WaveSizeExpectsOneParam: i32 4, => i32 11, !{i32 32, i32 64}, i32 4,
; breaks Sm.WaveSizeRangeNeedsSM68Plus: i32 4, => i32 23, !{i32 32, i32 64, i32 0}, i32 4,
!1 = distinct !{!1, !"dx.controlflow.hints", i32 1}
; breaks Meta.BranchFlatten: i32 1 => i32 1, i32 2
; breaks Meta.ForceCaseOnSwitch: i32 1 => i32 5
; breaks Meta.InvalidControlFlowHint: i32 1 => i32 0
!2 = distinct !{!2, !{!"llvm.loop.unroll.disable"}}
; breaks Meta.WellFormed: disable => enable

attributes #0 = { nounwind readnone }
attributes #2 = { nounwind }
attributes #3 = { noduplicate nounwind }

!llvm.ident = !{!90}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 0}
!92 = !{i32 1, i32 8}
!93 = !{!"cs", i32 6, i32 0}
