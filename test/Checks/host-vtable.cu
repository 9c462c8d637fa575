// RUN: %verify %s
#include <new>

struct Shape { __host__ __device__ virtual float area() const { return 0; } float scale = 1; };
struct Square : Shape { __host__ __device__ float area() const override { return scale; } };

__global__ void measure(const Shape *shape, float *out) { *out = shape->area(); }
__global__ void readScale(const Shape *shape, float *out) { *out = shape->scale; }
__global__ void build(Square *where) { new (where) Square; }
__global__ void buildAndMeasure(Square *where, float *out) { Shape *s = new (where) Square; *out = s->area(); }
__global__ void repair(Square *where) {
  Square fresh;
  for (int i = 0; i < 8; ++i) ((char *)where)[i] = ((char *)&fresh)[i];
}

static Square *upload() {
  Square host, *d;
  cudaMalloc(&d, sizeof host);
  cudaMemcpy(d, &host, sizeof host, cudaMemcpyHostToDevice);
  return d;
}

void copied(float *out) { Square *d = upload(); measure<<<1, 1>>>(d, out); cudaFree(d); } // expect: memspace-host-kernel-arg
void managed(float *out) {
  void *m;
  cudaMallocManaged(&m, sizeof(Square));
  measure<<<1, 1>>>(new (m) Square, out); // expect: memspace-host-kernel-arg
  cudaFree(m);
}

void dataOnly(float *out) { Square *d = upload(); readScale<<<1, 1>>>(d, out); cudaFree(d); }
void rebuilt(float *out) { Square *d = upload(); build<<<1, 1>>>(d); measure<<<1, 1>>>(d, out); cudaFree(d); }
void atOnce(float *out) { Square *d = upload(); buildAndMeasure<<<1, 1>>>(d, out); cudaFree(d); }
void repaired(float *out) { Square *d = upload(); repair<<<1, 1>>>(d); measure<<<1, 1>>>(d, out); cudaFree(d); }
