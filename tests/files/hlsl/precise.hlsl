// `precise` acts backwards, through calls and the conditions that choose a value. Later uses stay fast.
// Nothing needs to read the variable.
// run: dxc -T vs_6_0 -Fo -
// check: = fmul float
// check: = fcmp ogt
// check: !dx.precise
// check: = fadd fast float
// check-not: fmul fast
float scaled(float x) { return x * 0; }

float main(float4 given : GIVEN) : RESULT {
    float chosen = given.x;
    if (given.y > 1) chosen = sqrt(given.z);
    precise float exact = scaled(chosen);
    float product = given.w * given.x;
    precise float unread = product;
    return exact + product;
}
