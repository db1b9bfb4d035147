// A root signature's text has its own grammar. A fault in it is shown with the text that leads up to it.

// --- every element
// run: dxc -T rootsig_1_1 -E ROOT -Fo -
#define PIXEL "visibility = SHADER_VISIBILITY_PIXEL"
#define ROOT "RootFlags(ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT | DENY_HULL_SHADER_ROOT_ACCESS)," \
    "rootconstants(num32BitConstants = 4, b1), UAV(space = 2, u3, flags = DATA_VOLATILE)," \
    "DescriptorTable(CBV(b2), " PIXEL ", SRV(t8, numDescriptors = unbounded, offset = 5))," \
    "StaticSampler(s1, filter = FILTER_COMPARISON_MIN_MAG_MIP_LINEAR, mipLODBias = -1.5f),"

// --- without quotes
// run: dxc -T rootsig_1_0 -E ROOT -Fo -
#define ROOT SRV(t4, space = 1)

// --- the wrong register
// run: dxc -T rootsig_1_1 -E ROOT -Fo -
#define ROOT "CBV(b0), DescriptorTable(SRV(u0))" // error: rootsig.syntax

// --- flags before version 1.1
// run: dxc -T rootsig_1_0 -E ROOT -Fo -
#define ROOT "CBV(b0, flags = DATA_STATIC)" // error: rootsig.syntax

// --- good grammar, bad meaning
// run: dxc -T rootsig_1_1 -E ROOT -Fo -
#define ROOT "CBV(b0), RootConstants(b0, num32BitConstants = 1)" // error: rootsig.overlap

// --- no macro
// run: dxc -T rootsig_1_1 -E ROOT -Fo -
// error: rootsig.no-macro
