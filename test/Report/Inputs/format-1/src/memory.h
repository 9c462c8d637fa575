inline float *deviceFloats(int n) { float *p; cudaMalloc(&p, n * sizeof(float)); return p; }
inline void drop(void *p) { cudaFree(p); }
