// A fault in a header, or in a macro's text, is of no use without the way that led there.

// --- through includes
// run: dxc -P -Fi - -I inputs -D STRICT
// error: preprocess.error
#include "lights.hlsli"

// --- through macros
// run: dxc -P -Fi - -I inputs
#include "lights.hlsli"
LIGHT(sun, -1); // error: preprocess.paste

// --- against the command line
// run: dxc -P -Fi - -D COUNT=2 -D SAME=a+b -WX
#define SAME   a+b
#define COUNT 4 // error: preprocess.redefined
