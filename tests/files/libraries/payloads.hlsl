// From model 6.7 on, the driver learns which stages read and write each field of a payload.
// run: dxc -T lib_6_7 -Fo -
// check: !dx.dxrPayloadAnnotations
// check: !{i32 0, i32 545}
// check: !{i32 0, i32 12306}
// run: dxc -T lib_6_6 -enable-payload-qualifiers -Fo -
// check: !{i32 0, i32 545}
// run: dxc -T lib_6_6 -Fo -
// check-not: dxrPayloadAnnotations
// run: dxc -T lib_6_7 -disable-payload-qualifiers -Fo -
// check-not: dxrPayloadAnnotations
// run: dxc -T lib_6_5 -enable-payload-qualifiers -Fo -
// error: model.too-old
struct [raypayload] Seed { uint state : write(caller, anyhit) : read(anyhit, closesthit); };
struct [raypayload] Payload {
    min16float3 colour : write(closesthit, miss) : read(caller);
    Seed seed;
};
[shader("miss")] void lost(inout Payload payload) { payload.colour = 1; }
