// The calls of NVIDIA's libraries that the rules in LibraryRules.cpp do not describe.

#include "Model/Rows.h"

namespace memspace::model {
namespace {

// clang-format off
constexpr Row Rows[] = {
  {"cublasAlloc(n, elemSize, devicePtr)",
   "allocate(to=*devicePtr, space=device, family=cudaFree, bytes=elemSize, count=n)"},
  {"cublasFree(devicePtr)", "wait release(pointer=devicePtr, family=cudaFree)"},
  {"cublasSetVector(n, elemSize, x, _, devicePtr, _)",
   "copy(to=devicePtr, from=x, to-side=device, from-side=host, bytes=elemSize, count=n, "
   "stream=#0, blocking=#1)"},
  {"cublasSetVectorAsync(_, _, hostPtr, _, devicePtr, _, stream)",
   "copy(to=devicePtr, from=hostPtr, to-side=device, from-side=host, stream=stream)"},
  {"cublasGetVector(n, elemSize, x, _, y, _)",
   "copy(to=y, from=x, to-side=host, from-side=device, bytes=elemSize, count=n, stream=#0, "
   "blocking=#1)"},
  {"cublasGetVectorAsync(_, _, devicePtr, _, hostPtr, _, stream)",
   "copy(to=hostPtr, from=devicePtr, to-side=host, from-side=device, stream=stream)"},
  {"cublasSetMatrix(_, _, _, A, _, B, _)",
   "copy(to=B, from=A, to-side=device, from-side=host, stream=#0, blocking=#1)"},
  {"cublasSetMatrixAsync(_, _, _, A, _, B, _, stream)",
   "copy(to=B, from=A, to-side=device, from-side=host, stream=stream)"},
  {"cublasGetMatrix(_, _, _, A, _, B, _)",
   "copy(to=B, from=A, to-side=host, from-side=device, stream=#0, blocking=#1)"},
  {"cublasGetMatrixAsync(_, _, _, A, _, B, _, stream)",
   "copy(to=B, from=A, to-side=host, from-side=device, stream=stream)"},
  {"cublasSetWorkspace(_, workspace, _)",
   "access(pointer=workspace, side=device, mode=write, optional) escape(pointer=workspace)"},

  {"cufftSetWorkArea(_, workArea)",
   "access(pointer=workArea, side=device, mode=write, optional) escape(pointer=workArea)"},

  // A generator fills device memory, unless curandCreateGeneratorHost made it.
  {"curandCreateGenerator(generator, _)", "alias(to=*generator, pointer=#1)"},
  {"curandGenerate|curandGenerateLongLong|curandGenerateUniform|curandGenerateUniformDouble|"
   "curandGenerateNormal|curandGenerateNormalDouble|curandGenerateLogNormal|"
   "curandGenerateLogNormalDouble|curandGeneratePoisson(generator, outputPtr, ...)",
   "access(pointer=outputPtr, side=any, mode=write, device-if=generator)"},

  {"ncclMemAlloc(ptr, size)", "allocate(to=*ptr, space=device, family=ncclMemFree, bytes=size)"},
  {"ncclMemFree(ptr)", "wait release(pointer=ptr, family=ncclMemFree)"},
  {"ncclGroupStart|ncclGroupEnd()", ""},
};
// clang-format on

constexpr RowGroup Groups[] = {{Rows, "make-context status", Api::Library}};

} // namespace

llvm::ArrayRef<RowGroup> libraryRows() { return Groups; }

} // namespace memspace::model
