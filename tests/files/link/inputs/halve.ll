define i32 @"\01?Halved@@YAII@Z"(i32 %x) {
  %half = lshr i32 %x, 1
  ret i32 %half
}
