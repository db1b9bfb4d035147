// An input that is chosen at run time can be evaluated: an array by its row, and anything else by the same choice.
// run: dxc -T ps_6_0 -Fo -
// check: @dx.op.evalCentroid.f32(i32 89, i32 0, i32 %
float main(float layers[3] : LAYER, float2 pair : PAIR, uint i : WHICH, bool is_culled : SV_CullPrimitive) : SV_Target {
    return EvaluateAttributeCentroid(layers[i]) + EvaluateAttributeAtSample(pair[i], 1) + is_culled;
}
