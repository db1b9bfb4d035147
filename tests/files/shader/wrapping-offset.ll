; An optimiser drops a mask whose bits a shift pushes out anyway. What is shifted is then no index: only the offset is right.
; run: compile -T cs_6_0
; twin: inputs/wrapping-offset.hlsl -T cs_6_0
; input: u0 10 20 30 40
; expect: u0 13 23 8 8
@table = constant [16 x i32] [i32 3, i32 1, i32 4, i32 1, i32 5, i32 9, i32 2, i32 6, i32 5, i32 3, i32 5, i32 8, i32 9, i32 7, i32 9, i32 3]

define void @main() "hlsl.shader"="compute" "hlsl.numthreads"="4,1,1" {
  %results = call target("dx.RawBuffer", i32, 1, 0) @llvm.dx.resource.handlefrombinding.tdx.results(i32 0, i32 0, i32 1, i32 0, ptr null)
  %id = call i32 @llvm.dx.thread.id.in.group(i32 0)
  %place = call ptr @llvm.dx.resource.getpointer.tdx.results(target("dx.RawBuffer", i32, 1, 0) %results, i32 %id)
  %given = load i32, ptr %place
  %pair = alloca [2 x i32]
  store i32 %given, ptr %pair
  %second = getelementptr inbounds i8, ptr %pair, i32 4
  store i32 7, ptr %second
  %half = lshr i32 %id, 1
  %flagged = or i32 %half, 3221225472
  %bytes = shl i32 %flagged, 2
  %in_pair = getelementptr inbounds i8, ptr %pair, i32 %bytes
  %in_table = getelementptr inbounds i8, ptr @table, i32 %bytes
  %one = load i32, ptr %in_pair
  %other = load i32, ptr %in_table
  %sum = add i32 %one, %other
  store i32 %sum, ptr %place
  ret void
}
