# The calls that <memspace/runtime.hpp> overloads: which arguments take a typed pointer, or the
# address of one, and in which spaces.
library: memspace
api: runtime
prefixes: cuda
suffixes: _ptds _ptsz

roles:
  modelled-namespace: memspace
  includes-runtime: memspace/*

typed:
  cudaMalloc{,Pitch,Async,FromPoolAsync} cudaGetSymbolAddress cudaFreeAsync: {0: device}
  cudaMallocManaged cudaMemPrefetchAsync cudaMemAdvise: {0: managed}
  cudaMallocHost cudaHostAlloc: {0: pinned}
  cudaHostGetDevicePointer: {0: device, 1: pinned mapped}
  cudaFree: {0: device managed}
  cudaFreeHost: {0: pinned mapped}
  cudaMemcpy{,Async}: {0: any, 1: any}
  cudaMemcpy2D{,Async}: {0: any, 2: any}
  cudaMemcpyToSymbol{,Async} cudaHostGetFlags cudaPointerGetAttributes: {1: any}
  cudaMemcpy{FromSymbol,2DFromArray}{,Async} cudaMemset{,2D}{,Async}: {0: any}
  cudaMemcpy2DToArray{,Async}: {3: any}
  cudaMemcpyPeer{,Async}: {0: device managed mapped, 2: device managed mapped}
  cudaStreamAttachMemAsync: {1: managed}
