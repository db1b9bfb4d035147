// A vector of more than four has no letters for its members.
// run: compile -T cs_6_9 -g
// check: name: "vector<int, 6>", size: 192
// check: name: "c5", baseType
// input: u0 i32 1 2 3 4 5 6
// expect: u0 i32 1 4 9 16 25 36
RWByteAddressBuffer data;
[numthreads(1, 1, 1)] void main() {
    vector<int, 6> given = data.Load<vector<int, 6> >(0);
    vector<int, 6> scale = { 1, 2, 3, 4, 5, 6 };
    data.Store(0, given * scale);
}
