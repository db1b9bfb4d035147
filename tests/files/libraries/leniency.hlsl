// DXC refuses a static resource in an export. One that never changes is only another name, so dixel takes it.
// run: dxc -T lib_6_3 -Fo -
// call: put
// input: b0 1
// input: given 7
// input: u0 0
// expect: u1 7
cbuffer Settings : register(b0) { uint chosen; };
RWStructuredBuffer<uint> all[2] : register(u0);
static const RWStructuredBuffer<uint> output = all[chosen];
export void put(uint value) { output[0] = value; }
