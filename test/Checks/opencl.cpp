// The checks that OpenCL shares with CUDA.
// REQUIRES: opencl
// RUN: %verify %s
#include "Inputs/opencl.h"

#define READ(buffer, to, blocking, event) clEnqueueReadBuffer(d.queue, buffer, blocking, 0, 16, to, 0, nullptr, event)

SCENARIO(mappingFreed) { Device d(context, id); free(d.map(other, CL_MAP_READ)); } // expect: memspace-mismatched-free
SCENARIO(sharedFreed) { free(clSVMAlloc(context, CL_MEM_READ_WRITE, 16, 0)); } // expect: memspace-mismatched-free
SCENARIO(heapAsShared) { clSVMFree(context, malloc(16)); } // expect: memspace-mismatched-free
SCENARIO(releasedTwice) { cl_mem b = Device(context, id).buffer(); clReleaseMemObject(b); clReleaseMemObject(b); } // expect: memspace-double-free
SCENARIO(usedAfterRelease) { Device d(context, id); float h[4]; cl_mem b = d.buffer(); clReleaseMemObject(b); READ(b, h, CL_TRUE, nullptr); } // expect: memspace-use-after-free
SCENARIO(lost) { cl_mem b = clCreateBuffer(context, 0, 16, nullptr, nullptr); Device d(context, id); d.bind(b, other); d.run(); } // expect: memspace-leak
SCENARIO(beyondBuffer) { Device d(context, id); float h[4]; cl_mem b = d.buffer(4); READ(b, h, CL_TRUE, nullptr); clReleaseMemObject(b); } // expect: memspace-size-mismatch
SCENARIO(readNotFinished) { Device d(context, id); float h[4]; READ(other, h, CL_FALSE, nullptr); clFlush(d.queue); sink = h[0]; } // expect: memspace-unsynchronized-access
SCENARIO(mapNotFinished) { Device d(context, id); float *p = d.map(other, CL_MAP_READ, CL_FALSE); sink = *p; d.unmap(other, p); } // expect: memspace-unsynchronized-access
SCENARIO(sourceFreed) {
  Device d(context, id);
  void *h = calloc(4, 4);
  clEnqueueWriteBuffer(d.queue, other, CL_FALSE, 0, 16, h, 0, nullptr, nullptr);
  free(h); // expect: memspace-unsynchronized-access
  clFinish(d.queue);
}
SCENARIO(writesReadMapping) { Device d(context, id); float *p = d.map(other, CL_MAP_READ); *p = 1; d.unmap(other, p); } // expect: memspace-invalid-mapping
SCENARIO(neverUnmapped) { Device d(context, id); cl_mem b = d.buffer(); *d.map(b, CL_MAP_WRITE) = 1; d.bind(other, b); size_t one = 1; clEnqueueNDRangeKernel(d.queue, d.copy, 1, nullptr, &one, nullptr, 0, nullptr, nullptr); clReleaseMemObject(b); } // expect: memspace-invalid-mapping
SCENARIO(wrongBuffer) {
  Device d(context, id);
  cl_mem a = d.buffer(), b = d.buffer();
  clEnqueueUnmapMemObject(d.queue, b, d.map(a, CL_MAP_READ), 0, nullptr, nullptr); // expect: memspace-invalid-mapping
  clReleaseMemObject(a); clReleaseMemObject(b);
}
SCENARIO(sharedNotMapped) {
  float *p = (float *)clSVMAlloc(context, CL_MEM_READ_WRITE, 16, 0);
  p[0] = 1; // expect: memspace-invalid-mapping
  clSVMFree(context, p);
}
SCENARIO(deletedAfterUnmap) { Device d(context, id); float *view = d.map(other, CL_MAP_READ); d.unmap(other, view); delete[] view; } // expect: memspace-mismatched-free
SCENARIO(pastTheEndFromOffset) { Device d(context, id); cl_mem b = d.buffer(16); float out[4]; clEnqueueReadBuffer(d.queue, b, CL_TRUE, 8, 16, out, 0, nullptr, nullptr); clReleaseMemObject(b); } // expect: memspace-size-mismatch

// Correct code.
SCENARIO(retained) { cl_mem b = Device(context, id).buffer(); clRetainMemObject(b); clReleaseMemObject(b); clReleaseMemObject(b); }
SCENARIO(creationFails) { cl_int e; cl_mem b = clCreateBuffer(context, 0, 16, nullptr, &e); if (e != CL_SUCCESS) return; clReleaseMemObject(b); }
SCENARIO(inOrder) { Device d(context, id); float a[4], b[4]; READ(other, a, CL_FALSE, nullptr); READ(other, b, CL_TRUE, nullptr); sink = a[0]; }
SCENARIO(eventList) {
  Device d(context, id);
  float a[4], b[4]; cl_event done[2];
  READ(other, a, CL_FALSE, &done[0]); READ(other, b, CL_FALSE, &done[1]);
  clWaitForEvents(2, done);
  sink = a[0] + b[0];
}
SCENARIO(acrossQueues) {
  Device d(context, id), e(context, id);
  float a[4], b[4]; cl_event done;
  READ(other, a, CL_FALSE, &done);
  clEnqueueReadBuffer(e.queue, other, CL_TRUE, 0, 16, b, 1, &done, nullptr);
  sink = a[0];
}
SCENARIO(bothOnlyRead) { Device d(context, id); cl_mem b = d.buffer(); float *p = d.map(b, CL_MAP_READ); d.bind(other, b); d.run(); sink = *p; d.unmap(b, p); clReleaseMemObject(b); }
SCENARIO(staging) {
  Device d(context, id);
  cl_mem b = clCreateBuffer(context, CL_MEM_ALLOC_HOST_PTR, 16, nullptr, nullptr);
  float *p = d.map(b, CL_MAP_READ | CL_MAP_WRITE);
  for (int i = 0; i < 4; ++i) { *p = i; clEnqueueWriteBuffer(d.queue, other, CL_TRUE, 0, 16, p, 0, nullptr, nullptr); d.bind(other, other); d.run(); }
  d.unmap(b, p); clReleaseMemObject(b);
}
SCENARIO(sharedMapped) {
  Device d(context, id);
  float *p = (float *)clSVMAlloc(context, CL_MEM_READ_WRITE, 16, 0);
  float *fine = (float *)clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER, 16, 0);
  clEnqueueSVMMap(d.queue, CL_TRUE, CL_MAP_WRITE, p, 16, 0, nullptr, nullptr);
  p[0] = fine[0] = 1;
  clEnqueueSVMUnmap(d.queue, p, 0, nullptr, nullptr);
  clSetKernelArgSVMPointer(d.copy, 0, p); clSetKernelArgSVMPointer(d.copy, 1, fine); d.run();
  clFinish(d.queue);
  clSVMFree(context, p); clSVMFree(context, fine);
}
SCENARIO(copiedAtCreation) { float *h = (float *)calloc(4, 4); cl_mem b = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, 16, h, nullptr); free(h); Device d(context, id); d.bind(b, other); d.run(); clReleaseMemObject(b); }
