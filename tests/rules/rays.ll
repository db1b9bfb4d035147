; A library for ray tracing.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%struct.RaytracingAccelerationStructure = type { i32 }
%color = type { [3 x float] }
%weights = type { <2 x float> }

@scenes = external constant [2 x %struct.RaytracingAccelerationStructure]

define void @hit(%color* %payload, %weights* %attributes) {
; breaks Decl.PayloadStruct: %color* => float* && (%color*, => (float*,
; breaks Decl.AttrStruct: %weights* => float* && %weights*) => float*)
; breaks Decl.ShaderMissingArg: , %weights* %attributes => && , %weights*) => )
  ret void
}

define void @shade(%color* %parameter) {
; breaks Decl.ParamStruct: %color* => float* && (%color*)* @shade => (float*)* @shade
; breaks Decl.ExtraArgs: %parameter => %parameter, i32 %more && (%color*)* @shade => (%color*, i32)* @shade
  ret void
; breaks Sm.IncompatibleCallInEntry, Sm.IncompatibleStage: ret => call void @trace(i32 0)\nret
; breaks risk.overlooked: ret => br i1 true, label %a, label %b\na:\nbr label %b\nb:\nbr i1 true, label %a, label %c\nc:\nret
; breaks Flow.DeadLoop, risk.overlooked: ret void => br label %a\na:\nbr i1 true, label %b, label %c\nb:\nbr label %c\nc:\nbr i1 true, label %a, label %b
}
; breaks Decl.ResourceInFnSig: } => }\ndefine void @take({ %struct.RaytracingAccelerationStructure }* %held) {\nret void\n}

define void @trace(i32 %which) {
  %payload = alloca %color
  %address = getelementptr [2 x %struct.RaytracingAccelerationStructure], [2 x %struct.RaytracingAccelerationStructure]* @scenes, i32 0, i32 %which, !dx.nonuniform !{i32 1}
; breaks Meta.ValueRange: i32 1} => i32 0}
  %scene = load %struct.RaytracingAccelerationStructure, %struct.RaytracingAccelerationStructure* %address
; breaks Instr.ResourceUser: %scene => %new = bitcast %struct.RaytracingAccelerationStructure* %address to i32*\nstore i32 0, i32* %new\n%scene
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32 160, %struct.RaytracingAccelerationStructure %scene)
  call void @dx.op.traceRay.color(i32 157, %dx.types.Handle %handle, i32 0, i32 255, i32 0, i32 1, i32 0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 0.0, float 1.0, float 8.0, %color* %payload)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleForLib.struct.RaytracingAccelerationStructure(i32, %struct.RaytracingAccelerationStructure) #1
declare void @dx.op.traceRay.color(i32, %dx.types.Handle, i32, i32, i32, i32, i32, float, float, float, float, float, float, float, float, %color*) #2

!dx.resources = !{!3}
!dx.entryPoints = !{!0, !1, !2}
!0 = !{null, !"", null, !3, null}
; breaks nothing: null, !3 => !90, !3
!1 = !{void (%color*, %weights*)* @hit, !"hit", null, null, !{i32 8, i32 10, i32 6, i32 12, i32 7, i32 8}}
; breaks Sm.RayShaderPayloadSize: i32 12 => i32 8
; breaks Sm.RayShaderSignatures: "hit", null => "hit", !{!{!{i32 0, !"A", i8 9, i8 0, !{i32 0}, i8 0, i32 1, i8 1, i32 0, i8 0, null}}, null, null}
!2 = !{void (%color*)* @shade, !"shade", null, null, !{i32 8, i32 12, i32 6, i32 12}}
!3 = !{!{!4}, null, null, null}
; breaks Instr.ResourceMapToSingleEntry: !4 => !4, !{i32 1, [2 x %struct.RaytracingAccelerationStructure]* @scenes, !"again", i32 0, i32 4, i32 2, i32 11, i32 0, null}
!4 = !{i32 0, [2 x %struct.RaytracingAccelerationStructure]* @scenes, !"scenes", i32 0, i32 0, i32 2, i32 16, i32 0, !{i32 0, i32 4}}
; breaks risk.overlooked: i32 16 => i32 10
; breaks Instr.ResourceKindForTraceRay: i32 16 => i32 10 && !92 = !{i32 1, i32 8} => !92 = !{i32 1, i32 9}

attributes #1 = { nounwind readonly }
attributes #2 = { nounwind }

!llvm.ident = !{!90}
; breaks Meta.WellFormed: !llvm.ident => !dx.dxrPayloadAnnotations = !{!80}\n!80 = !{i32 0, %color undef, !{!{i32 0, i32 33}}}\n!llvm.ident && !92 = !{i32 1, i32 8} => !92 = !{i32 1, i32 5}
; breaks risk.validator-version: !llvm.ident => !dx.dxrPayloadAnnotations = !{!80}\n!80 = !{i32 0, %color undef, !{!{i32 0, i32 33}}}\n!llvm.ident && !92 = !{i32 1, i32 8} => !92 = !{i32 1, i32 5} && !91 = !{i32 1, i32 3} => !91 = !{i32 1, i32 6} && i32 6, i32 3} => i32 6, i32 6}
!dx.version = !{!91}
!dx.valver = !{!92}
!dx.shaderModel = !{!93}
!90 = !{!"dixel's tests"}
!91 = !{i32 1, i32 3}
!92 = !{i32 1, i32 8}
!93 = !{!"lib", i32 6, i32 3}
