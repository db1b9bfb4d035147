float main(float4 position : SV_Position) : SV_Target {
    uint x = position.x, y = position.y;
    // The CPU driver that runs this gives every lane full coverage, so only discards are compared.
    bool uncovered = IsHelperLane();
    if ((x & 3) == 1) discard;
    if ((y & 7) == 2) discard;
    bool own = (x & 3) == 1 || (y & 7) == 2;
    return QuadReadAcrossX((uint)(IsHelperLane() && (own || !uncovered)));
}
