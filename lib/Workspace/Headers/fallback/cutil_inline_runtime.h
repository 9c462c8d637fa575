// Stands in for a part of the GPU Computing SDK.
#include <cutil_inline.h>
