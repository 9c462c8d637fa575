// RUN: %verify %s
// REQUIRES: cuda
// Look-alikes of faults of order, each beside the real thing.
#include "Inputs/common.h"
#include <mpi.h>

// A small launch may leave the middle of a block to the host.
float ownShare() {
  float *m = managedFloats(1024);
  produce<<<1, 32>>>(m);
  const float kept = m[700];
  cudaFree(m);
  return kept;
}
float lastResult() {
  float *m = managedFloats(1024);
  produce<<<1, 1024>>>(m);
  const float last = m[1023]; // expect: memspace-unsynchronized-access
  cudaFree(m);
  return last;
}

// An external record is a node of the graph, and draws no stream into the capture.
#define CAPTURE(record) \
  cudaStream_t a = newStream(), b = newStream(); \
  cudaEvent_t e; \
  cudaEventCreate(&e); \
  cudaStreamBeginCapture(a, cudaStreamCaptureModeGlobal); \
  record; \
  cudaStreamWaitEvent(b, e); \
  produce<<<1, 32, 0, b>>>(d)
void externalRecord(float *d, cudaGraph_t *g) {
  CAPTURE(cudaEventRecordWithFlags(e, a, cudaEventRecordExternal));
  cudaStreamEndCapture(a, g);
}
void plainRecord(float *d, cudaGraph_t *g) {
  CAPTURE(cudaEventRecord(e, a));
  cudaStreamEndCapture(a, g); // expect: memspace-invalid-capture
}

// The root of a broadcast only reads.
void rootUploads(float *d, cudaStream_t s, int rank) {
  float *h = pinnedFloats(32);
  if (rank == 0) cudaMemcpyAsync(d, h, 128, H2D, s);
  MPI_Bcast(h, 32, MPI_FLOAT, 0, MPI_COMM_WORLD);
  cudaFreeHost(h);
}
void rootDownloads(float *d, cudaStream_t s, int rank) {
  float *h = pinnedFloats(32);
  if (rank == 0) cudaMemcpyAsync(h, d, 128, D2H, s);
  MPI_Bcast(h, 32, MPI_FLOAT, 0, MPI_COMM_WORLD); // expect: memspace-unsynchronized-access
  cudaFreeHost(h);
}
