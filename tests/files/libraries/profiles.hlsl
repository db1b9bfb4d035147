// No runtime loads a library of these profiles. They are for linking, and no validator has seen them.
// run: dxc -T lib_6_x -Fo -
// check: !{!"lib", i32 6, i32 15}
// check: !{i32 0, i32 0}
// check: ?plain@
// run: dxc -T lib_6_1 -Fo -
// check: !{!"lib", i32 6, i32 1}
// check: !{i32 0, i32 0}
// check-not: ?plain@
// run: dxc -T lib_6_0 -Fo -
// error: target.stage-model
float plain(float x) { return 2 * x; }
export float marked(float x) { return plain(x); }
