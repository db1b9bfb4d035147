; The target and the attributes decide which function is compiled, and a doubt is refused.
; --- none is marked
; run: compile -T cs_6_0
; error: entry.none
; run: compile -T cs_6_0 -E other
; error: entry.unknown
; run: compile -T cs_6_0 -E main
; error: entry.no-threads
; run: compile -T rootsig_1_1
; error: rootsig.absent
define void @main() {
  ret void
}
; --- several
; run: compile -T cs_6_0
; error: entry.several
; run: compile -T ps_6_0
; error: entry.stage
; run: compile -E second
; check: !{!"cs", i32 6, i32 3}
; check-not: @first
; run: compile
; check: !{!"lib", i32 6, i32 3}
target triple = "dxil-pc-shadermodel6.3-library"
define void @first() "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  ret void
}
define void @second() "hlsl.shader"="compute" "hlsl.numthreads"="4,2,1" {
  ret void
}
; --- a stage without a form in LLVM
; run: compile -T gs_6_0
define void @main() "hlsl.shader"="geometry" { ; error: entry.unsupported-stage
  ret void
}
; --- two thread counts
; run: compile -T cs_6_0
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="8,8" { ; error: entry.attribute
  ret void
}
; --- wave sizes
; run: compile -T cs_6_8
; check: !{i32 16, i32 64, i32 32}
; run: compile -T cs_6_6
; error: model.too-old
define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="64,1,1" "hlsl.wavesize"="16,64,32" {
  ret void
}
; --- a kernel with a number
; run: compile -T cs_6_0 -E main --threads 8,1,1
define void @main(i32 %count) { ; error: entry.signature
  ret void
}
; --- a reserved name
; run: compile -T lib_6_3
define void @dx.op.mine() { ; error: entry.name
  ret void
}
; --- a root signature
; run: compile -T cs_6_0
; run: compile -T rootsig_1_1
; check: RTS0
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  store i32 1, ptr %out
  ret void
}
!dx.rootsignatures = !{!3}
!3 = !{ptr @main, !0, i32 2}
!0 = !{!{!"RootFlags", i32 0}, !{!"RootConstants", i32 0, i32 1, i32 0, i32 4}, !{!"RootSRV", i32 0, i32 2, i32 0, i32 4}, !1, !2}
!1 = !{!"DescriptorTable", i32 0, !{!"UAV", i32 2, i32 0, i32 0, i32 -1, i32 2}}
!2 = !{!"StaticSampler", i32 21, i32 1, i32 2, i32 3, float 0.5, i32 16, i32 4, i32 2, float 0.0, float 8.0, i32 0, i32 0, i32 0}
; --- a root signature that misses a buffer
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: rootsig.uncovered
define void @main(ptr %out) {
  store i32 1, ptr %out
  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!{!"RootUAV", i32 0, i32 1, i32 0, i32 2}}, i32 2}
; --- a root signature that is cut short
; run: compile -T cs_6_0 -E main --threads 8,1,1
; error: ir.metadata
define void @main(ptr %out) {

  ret void
}
!dx.rootsignatures = !{!0}
!0 = !{ptr @main, !{!{!"RootUAV", i32 0}}, i32 2}
; --- a triple that cannot be compiled for
; run: compile
; error: target.no-model
; run: compile --target dxilv1.6-pc-shadermodel6.0-compute
; error: target.dxil-version
; run: compile -T lib_6_2
; error: target.stage-model
target triple = "dxilv1.3-unknown-unknown"
