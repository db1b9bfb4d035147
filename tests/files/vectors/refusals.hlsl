// A long vector may lie only where DXIL has room for it: in variables, and in raw and structured buffers.

// --- before model 6.9
// run: dxc -T cs_6_8 -Fo -
static vector<float, 5> weights; // error: hlsl.type
[numthreads(1, 1, 1)] void main() {}

// --- declarations
// run: dxc -T cs_6_9 -Fo -
struct Layer { vector<float, 8> weights[2]; };
static vector<float, 1025> endless; // error: hlsl.type
static matrix<float, 5, 2> tall; // error: hlsl.type
Layer global; // error: hlsl.long-vector
cbuffer Settings { vector<uint, 5> counts; } // error: hlsl.long-vector
ConstantBuffer<Layer> constants; // error: hlsl.long-vector
RWBuffer<vector<float, 5> > texels; // error: hlsl.long-vector
RWStructuredBuffer<Layer> layers;
[numthreads(1, 1, 1)] void main() {
    layers[0].weights[0].x = 1; // error: hlsl.swizzle
    layers[0].weights[0][8] = 1; // error: hlsl.index
}

// --- an input
// run: dxc -T ps_6_9 -Fo -
float main(vector<float, 8> weights : WEIGHTS) : SV_Target { return weights[0]; } // error: hlsl.long-vector

// --- an output
// run: dxc -T vs_6_9 -Fo -
struct Vertex { vector<float, 8> weights : WEIGHTS; };
Vertex main() { return (Vertex)0; } // error: hlsl.long-vector
