// REQUIRES: opencl
// RUN: %verify %s
#include "Inputs/opencl.h"

SCENARIO(read) { Device d(context, id); cl_mem b = d.buffer(); float *p = d.map(b, CL_MAP_READ); d.unmap(b, p); sink = p[1]; clReleaseMemObject(b); } // expect: memspace-use-after-unmap
SCENARIO(foreignBuffer) { Device d(context, id); float *p = d.map(other, CL_MAP_WRITE); d.unmap(other, p); memset(p, 0, 16); } // expect: memspace-use-after-unmap
SCENARIO(released) { Device d(context, id); cl_mem b = d.buffer(); float *p = d.map(b, CL_MAP_READ); clReleaseMemObject(b); sink = *p; } // expect: memspace-use-after-unmap
SCENARIO(oldMapping) {
  Device d(context, id);
  float *p = d.map(other, CL_MAP_WRITE);
  for (int frame = 0; frame < 8; ++frame) {
    p[0] = frame; // expect: memspace-use-after-unmap
    if (frame == 0) d.unmap(other, p);
  }
}

// Correct code.
SCENARIO(mappedEachTime) {
  Device d(context, id);
  cl_mem b = d.buffer();
  for (int frame = 0; frame < 8; ++frame) { float *p = d.map(b, CL_MAP_WRITE); p[0] = frame; d.unmap(b, p); d.bind(b, other); d.run(); }
  clReleaseMemObject(b);
}
SCENARIO(twoMappings) {
  Device d(context, id);
  float *a = d.map(other, CL_MAP_READ), *b = d.map(other, CL_MAP_READ);
  d.unmap(other, a); sink = *b; d.unmap(other, b);
}
