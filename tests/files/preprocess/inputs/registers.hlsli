#ifndef REGISTERS
#define REGISTERS
#define REGISTER(kind, slot) register(kind ## slot)
SamplerState linearSampler : REGISTER(s, 0);
#ifdef STRICT
#error STRICT needs explicit spaces
#endif
#endif
