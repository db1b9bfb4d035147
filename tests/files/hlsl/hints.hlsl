// The validator knows no hint for `[call]`, and takes `[forcecase]` only on a `switch`.
// run: dxc -T ps_6_0 -Fo -
// check: "dx.controlflow.hints", i32 5
// check-not: "dx.controlflow.hints", i32 6
RWBuffer<uint> found;

void main(uint a : A) {
    [call] switch (a) { case 0: found[0] = 1; break; case 5: found[2] = 1; }
    [forcecase] switch (a) { case 1: found[3] = 1; break; case 6: found[4] = 1; }
    [forcecase] if (a > 9) found[5] = 1;
}
