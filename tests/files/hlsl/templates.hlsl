// Templates are read again for each use: with deduction, defaults, specialisations, and failures that only drop a candidate.
// run: dxc -T cs_6_0 -Fo -
// twin: templates.hlsl -T cs_6_0
// expect: u0 6 3 120 1 2 3 4 5 46 7 8 2 12 15 10 9 6 32 1
RWStructuredBuffer<uint> found : register(u0);

template <typename T, int N> T sum(vector<T, N> all) {
    T total = 0;
    [unroll] for (int i = 0; i < N; i++) total += all[i];
    return total;
}
template <typename T, uint N> uint count(T all[N]) { return N; }
template <uint N> struct Factorial { static const uint value = N * Factorial<N - 1>::value; };
template <> struct Factorial<0> { static const uint value = 1; };
template <typename T> uint kind(T x) { return 1; }
template <> uint kind<float>(float x) { return 2; }
uint kind(bool x) { return 3; }
template <bool Holds, typename T = uint> struct When {};
template <typename T> struct When<true, T> { typedef T Type; };
template <typename T> typename When<sizeof(T) == 4>::Type width(T x) { return 4; }
template <typename T> typename When<sizeof(T) != 4>::Type width(T x) { return 5; }
template <typename T> struct Pair {
    T first, second;
    Pair operator+(Pair other) { Pair both = { first + other.first, second + other.second }; return both; }
    T operator[](uint index) { return index ? second : first; }
    template <typename U> U as() { return (U)first; }
    T product();
    static const T steps[2];
};
// One instance comes before the method's definition, and the others after it.
static const Pair<uint> early = { 3, 4 };
template <typename T> T Pair<T>::product() { return first * second; }
template <typename T> const T Pair<T>::steps[2] = { (T)5, (T)6 };
template <uint N> static const uint power = 2 * power<N - 1>;
template <> static const uint power<0> = 1;
template <typename, typename> static const bool alike = false;
template <typename T> static const bool alike<T, T> = true;
template <typename T = uint> using Plain = T;
template <typename T> using Nested = Pair<vector<T, 2> >;
enum class Mode : uint { Off, Slow = 7, Fast };

[numthreads(1, 1, 1)]
void main() {
    float three[3] = { 0, 0, 0 };
    found[0] = sum(uint3(1, 2, 3));
    found[1] = count(three);
    found[2] = Factorial<5>::value;
    found[3] = kind(1u);
    found[4] = kind(1.0f);
    found[5] = kind(true);
    found[6] = width(1u);
    found[7] = width(uint2(1, 1));
    Pair<uint> low = { 1, 2 }, high = { 3, 4 };
    found[8] = 10 * (low + high)[0] + (low + high)[1];
    Pair<float> real = { 7.5, 0 };
    found[9] = real.as<uint>();
    found[10] = (uint)Mode::Fast;
    Nested<uint> nested = { 1, 2, 3, 4 };
    found[11] = nested.first.y;
    found[12] = high.product();
    real.second = 2;
    found[13] = real.product();
    found[14] = 10 * std::is_same<__decltype(low.first + 1), uint>::value + std::is_same<int, uint>::value;
    Plain plain = 9.5;
    found[15] = plain;
    found[16] = Pair<uint>::steps[1];
    uint many[power<5>];
    found[17] = sizeof(many) / 4;
    found[18] = 10 * alike<int, bool> + alike<int, int>;
}
