#define ALLOCATE cudaMallocHost
