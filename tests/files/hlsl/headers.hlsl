// A header's function is checked only if it is reached. Debug info names the file of each line.
// run: dxc -T ps_6_0 -Zi -Qembed_debug -Fo -
// check: DILexicalBlockFile
// check: filename: "./inputs/header.hlsli"
// run: dxc -T ps_6_0 -E broken -Fo -
// error: hlsl.undeclared
#include "inputs/header.hlsli"

float main(float x : X) : SV_Target { return twice(x); }
