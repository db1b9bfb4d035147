// Reading an input does not fold, so a long loop over control points is smaller as it is.
// run: dxc -T ds_6_0 -Fo -
// check: phi
struct Point { float4 place : PLACE; };
[domain("quad")]
float4 main(OutputPatch<Point, 20> patch) : SV_Position {
    float4 sum = 0;
    for (uint i = 0; i < 20; i++) sum += patch[i].place;
    return sum;
}
