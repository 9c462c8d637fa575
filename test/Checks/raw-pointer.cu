// RUN: %verify %s --checks=memspace-raw-pointer -- -I%root/include
// RUN: memspace audit %s '--checks=memspace-*' -- -I%root/include | count 0
#include <cstdlib>
#include <memspace/memspace.hpp>

void device() { float *d; cudaMalloc(&d, 16); cudaFree(d); } // expect: memspace-raw-pointer
void pinned(void **h) { cudaMallocHost(h, 16); } // expect: memspace-raw-pointer

void typed() { memspace::device_ptr<float> d; cudaMalloc(&d, 16); cudaFree(d); }
void owned() { auto d = memspace::device_buffer<float>::zeros(4); }
void pageable() { std::free(std::malloc(16)); }
