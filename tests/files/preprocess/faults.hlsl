// Each fault is named at its line, and one run names all from which it can recover.

// --- directives
// run: dxc -P -Fi -
#version 450 // error: preprocess.directive
#define 3D // error: preprocess.syntax
#define PAIR(a, a) // error: preprocess.syntax
#define NAME(a) #b // error: preprocess.syntax
#define GLUE(a) a ## // error: preprocess.syntax
#undef // error: preprocess.syntax
#include lights.h // error: preprocess.syntax
#line first // error: preprocess.syntax
#pragma pack_matrix(rows) // error: preprocess.syntax

// --- conditions
// run: dxc -P -Fi -
#if VERSION > 1.5 // error: preprocess.syntax
#elif HAS(SHADOWS) // error: preprocess.syntax
#elif (1 + // error: preprocess.syntax
#elif defined(A // error: preprocess.syntax
#elif 64 / GROUP_SIZE // error: preprocess.division
#endif

// --- calls
// run: dxc -P -Fi -
#define FIELD(type, name) type name;
FIELD(vector<float, 3>, normal) // error: preprocess.arguments
FIELD(float, depth // error: preprocess.unclosed-call

// --- no file
// run: dxc -P -Fi - -I inputs
#include "Shadows.hlsli" // error: preprocess.include-missing

// --- no endif
// run: dxc -P -Fi -
#ifdef A // error: preprocess.conditional
#else

// --- two elses
// run: dxc -P -Fi -
#if 1
#else
#else // error: preprocess.conditional
#endif

// --- no end of the comment
// run: dxc -P -Fi -
float a; /* b // error: preprocess.comment

// --- warnings
// run: dxc -P -Fi -
#ifndef A || B // warning: preprocess.ignored
#pragma pack_matrix(row_major); // warning: preprocess.ignored
#pragma message("built for " __FILE__) // warning: preprocess.message
#endif
