; Readers that know only DXC's output fail on some valid forms. Of two forms, DXC's is written.

; --- a double and its bits
; run: compile -T cs_6_3
; input: u0 f64 1.5
; expect: u0 f64 -3
; check-not: bitcast
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %number = load double, ptr %io
  %twice = fadd double %number, %number
  %bits = bitcast double %twice to i64
  %flipped = xor i64 %bits, -9223372036854775808
  %negated = bitcast i64 %flipped to double
  %same = fmul double %negated, %number
  %result = fdiv double %same, %number
  store double %result, ptr %io
  ret void
}

; --- booleans are neither cut from words nor compared
; run: compile -T cs_6_0
; expect: u0 110 10 1 110
; check-not: trunc
; check-not: icmp ult i1
define void @main(ptr %out) "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %thread = call i32 @llvm.dx.thread.id(i32 0)
  %upper = lshr i32 %thread, 1
  %a = trunc i32 %thread to i1
  %b = trunc i32 %upper to i1
  %below = icmp ult i1 %a, %b
  %at_most = icmp sle i1 %a, %b
  %equal = icmp eq i1 %a, %b
  %ones = zext i1 %below to i32
  %tens = select i1 %at_most, i32 10, i32 0
  %hundreds = select i1 %equal, i32 100, i32 0
  %some = add i32 %ones, %tens
  %all = add i32 %some, %hundreds
  %to = getelementptr inbounds i32, ptr %out, i32 %thread
  store i32 %all, ptr %to
  ret void
}

; --- no phi is its own operand
; run: compile -T cs_6_0
; input: u0 7
; expect: u0 12
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
start:
  %end = load i32, ptr %io
  br label %round
round:
  %i = phi i32 [ 0, %start ], [ %next, %round ], [ %next, %even ]
  %sum = phi i32 [ 0, %start ], [ %sum, %round ], [ %more, %even ]
  %next = add i32 %i, 1
  %is_odd = trunc i32 %i to i1
  br i1 %is_odd, label %round, label %even
even:
  %more = add i32 %sum, %i
  %goes_on = icmp ult i32 %next, %end
  br i1 %goes_on, label %round, label %done
done:
  store i32 %more, ptr %io
  ret void
}

; --- one lane of sixteen is one load
; run: compile -T cs_6_0
; input: u0 100..116 9
; expect: u0 @64 109
; check-not: alloca
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %last = getelementptr inbounds i32, ptr %io, i32 16
  %all = load <16 x i32>, ptr %io, align 4
  %lane = load i32, ptr %last
  %one = extractelement <16 x i32> %all, i32 %lane
  store i32 %one, ptr %last
  ret void
}

; --- but not once the memory has changed
; run: compile -T cs_6_0
; input: u0 100..106 3
; expect: u0 100 101 102 0 104 105 103
define void @main(ptr %io) "hlsl.shader"="compute" "hlsl.numthreads"="1,1,1" {
  %last = getelementptr inbounds i32, ptr %io, i32 6
  %all = load <6 x i32>, ptr %io, align 4
  %lane = load i32, ptr %last
  %chosen = getelementptr inbounds i32, ptr %io, i32 %lane
  store i32 0, ptr %chosen
  %one = extractelement <6 x i32> %all, i32 %lane
  store i32 %one, ptr %last
  ret void
}
