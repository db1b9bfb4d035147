cbuffer Start : register(b0) { uint start; };
static uint seed = start + 1;
export uint Seed() { return seed; }
