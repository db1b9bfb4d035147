// A `discard` that cannot happen would still cost the pixel its early depth test.
// run: dxc -T ps_6_0 -Fo -
// check-not: discard
float4 main() : SV_Target { clip(1); return 0; }
