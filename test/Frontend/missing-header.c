// In C, a type from a missing header is taken for an integer.
// RUN: %verify %s
#include <cuda_runtime.h>
#include <vendor/all.h>

struct solver { vendor_int_t n; vendor_queue_t *queue; vendor_complex *work; void *scratch; };

VENDOR_API void open_solver(struct solver *s, const vendor_options *options) {
  s->n = options->size + vendor_block_size(VENDOR_DEFAULT);
  cudaMallocHost((void **)&s->work, s->n * sizeof(vendor_complex));
  cudaMalloc(&s->scratch, options->size);
}
void close_solver(struct solver *s) {
  vendor_wait(s->queue);
  cudaFree(s->work); // expect: memspace-mismatched-free
  cudaFree(s->scratch);
}
void by_macro(void) { void *d = 0; VENDOR_ALLOCATE(d, 16); cudaMemset(d, 0, 16); }
