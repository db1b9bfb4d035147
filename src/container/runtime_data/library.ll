; A library with a resource, an import and subobjects.
%Buffer = type { i32 }
@data = external constant %Buffer
declare void @imported()
define void @"\01?shade@@YAXXZ"() {
  %data = load %Buffer, %Buffer* @data
  call void @imported()
  ret void
}
!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}
!dx.subobjects = !{!7, !8, !10}
!0 = !{i32 1, i32 3}
!1 = !{i32 1, i32 8}
!2 = !{!"lib", i32 6, i32 3}
!3 = !{null, !"", null, !4, null}
!4 = !{null, !5, null, null}
!5 = !{!6}
!6 = !{i32 0, %Buffer* @data, !"data", i32 2, i32 3, i32 1, i32 11, i1 true, i1 false, i1 false, null}
!7 = !{!"group", i32 11, i32 1, !"box", !"", !"shade"}
!8 = !{!"link", i32 8, !"root", !9}
!9 = !{!"group", !"shade"}
!10 = !{!"root", i32 2, !11, !""}
!11 = !{[4 x i8] c"\02\00\00\00"}
