// A library's static variables get their values before the entry point runs, and after those of the libraries that it calls,
// in whatever order the files are given. The entry point has run its own library's initialiser already, which must not repeat.
// run: link -T cs_6_0 inputs/ticket.hlsl inputs/seed.hlsl
// run: link -T cs_6_0 inputs/seed.hlsl inputs/ticket.hlsl
uint Seed();
uint Ticket();
// input: b0 4
// expect: u0 5 50 51 50
RWStructuredBuffer<uint> results : register(u0);
static uint first = Ticket();

export uint First() { return first; }

[shader("compute")] [numthreads(1, 1, 1)]
void main() {
    results[0] = Seed();
    results[1] = first;
    results[2] = Ticket();
    results[3] = First();
}
