// A function without a body is another library's. What it may write to is copied back, converted if need be.

// --- arguments
// run: dxc -T lib_6_3 -Fo -
// call: shade
// input: given f32 2  0.25  10 20 u32 5
// expect: told f32 2 4 u32 7 f32 1 2 3 4  f32 35.25
// call: inner
// input: given f32 1 2 u32 3 4  f32 8
// expect: told f32 1 2 u32 3  f32 12 1 2 u32 3 4
// call: matrices
// input: given f32 1 2 3 4  5 6 7 8
// expect: told f32 1 3 2 4  6
struct Light { float2 place; uint kind; };
struct Scene { Light sun; uint count; };
float change_light(inout Light light, float2x2 turn);
float measure(Light light);
float2x2 squared(float2x2 m);
export float shade(float x) {
    Light light = { x, 2 * x, 7 };
    float result = change_light(light, float2x2(1, 2, 3, 4));
    return result + light.place.x + light.place.y + light.kind;
}
export float inner(Scene scene) { return measure(scene.sun) + scene.count; }
export float matrices(float2x2 m) { return squared(transpose(m))._12; }

// --- results
// run: dxc -T lib_6_3 -Fo -
// call: sum
// input: given 1  3 4 5
// expect: told 0xCDCDCDCD*3 1  4
struct Three { uint all[3]; };
Three make(uint seed);
export uint sum(uint index) { return make(index).all[index]; }

// --- never called
// An import that only dead code calls is not declared.
// run: dxc -T lib_6_3 -Fo -
// check-not: missing
void missing();
export uint count() {
    uint sum = 0;
    for (uint i = 0; i < 3; i++) sum += i;
    if (sum != 3) missing();
    return sum;
}
