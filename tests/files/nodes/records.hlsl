// A record has the layout of a structured buffer's element, and is read and written in place, wherever its handle is passed.

// --- members of every kind, at computed indices
// run: dxc -T lib_6_8 -enable-16bit-types -Fo -
// check-not: select
// call: turn
// input: given 1 f32 1 2 3 4 5 6 7 8 9 10 11 12 u32 1 u16 3 4 @64 f64 0.5
// expect: told 0 0 1 f32 6 12 u32 7 0 f64 1
struct Base { uint index; };
struct Shape : Base {
    float2x3 by_columns;
    row_major float2x3 by_rows;
    bool is_set;
    uint16_t sides[2];
    double scale;
};
struct Result { float2 corners; uint sides; bool is_clear; double scale; };
[Shader("node")] [NodeLaunch("thread")]
void turn(ThreadNodeInputRecord<Shape> shape, [MaxRecords(1)] NodeOutput<Result> results) {
    const uint index = shape.Get().index;
    ThreadNodeOutputRecords<Result> made = results.GetThreadNodeOutputRecords(1);
    made.Get().corners[index - 1] = shape.Get().by_columns[index][index + 1];
    made.Get().corners[index] = shape.Get().by_rows[index][index + 1];
    made.Get().sides = shape.Get().sides[index] + shape.Get().sides[0];
    made.Get().is_clear = !shape.Get().is_set;
    made.Get().scale = 2 * shape.Get().scale;
    made.OutputComplete();
}

// --- handles pass through functions and templates
// run: dxc -T lib_6_8 -Fo -
// call: relay
// input: given 4 5
// expect: told 0 0 2 5 4 9 9
struct Pair { uint one, other; };
template <typename T> T same(T object) { return object; }
void swap(inout Pair pair) {
    Pair swapped = { pair.other, pair.one };
    pair = swapped;
}
ThreadNodeOutputRecords<Pair> start(NodeOutput<Pair> pairs, Pair first) {
    ThreadNodeOutputRecords<Pair> made = pairs.GetThreadNodeOutputRecords(2);
    made[0] = first;
    return made;
}
[Shader("node")] [NodeLaunch("thread")]
void relay(ThreadNodeInputRecord<Pair> given, [MaxRecords(2)] NodeOutput<Pair> pairs) {
    ThreadNodeOutputRecords<Pair> made = start(same(pairs), same(given).Get());
    swap(made[0]);
    made[1] = (Pair)(made[0].one + made[0].other);
    same(made).OutputComplete();
}

// --- two indices may name one record
// run: dxc -T lib_6_8 -Fo -
// call: overlap
// input: given 0
// expect: told 0 0 2 2 2
struct Word { uint value; };
[Shader("node")] [NodeLaunch("thread")]
void overlap(ThreadNodeInputRecord<Word> index, [MaxRecords(2)] NodeOutput<Word> words) {
    ThreadNodeOutputRecords<Word> made = words.GetThreadNodeOutputRecords(2);
    made[0].value = 1;
    made[index.Get().value].value = 2;
    made[1].value = made[0].value;
    made.OutputComplete();
}

// --- records that are made in a loop, and used after it
// run: dxc -T lib_6_8 -Fo -
// call: search
// input: given 5 3
// expect: told 0 0 1 0   0 0 1 1   0 0 1 2   0 0 1 30
struct Limits { uint rounds, stop; };
struct Word { uint value; };
[Shader("node")] [NodeLaunch("thread")]
void search(ThreadNodeInputRecord<Limits> limits, [MaxRecords(8)] NodeOutput<Word> words) {
    for (uint outer = 0; outer < limits.Get().rounds; outer++) {
        for (uint round = 0; round < limits.Get().rounds; round++) {
            ThreadNodeOutputRecords<Word> made = words.GetThreadNodeOutputRecords(1);
            if (round == limits.Get().stop) {
                made.Get().value = 10 * round;
                made.OutputComplete();
                return;
            }
            made.Get().value = round;
            made.OutputComplete();
        }
    }
}
