library: cuBLAS
api: library
prefixes: cublas
suffixes: _v2
unlisted: cublas[A-Z]*

common: make-context status
functions:
  cublasAlloc(n, elemSize, devicePtr):
    allocate(to=*devicePtr, space=device, family=cudaFree, bytes=elemSize, count=n)
  cublasFree(devicePtr): wait release(pointer=devicePtr, family=cudaFree)
  cublasSetVector|cublasSetVector_64(n, elemSize, x, _, devicePtr, _):
    copy(to=devicePtr, from=x, to-side=device, from-side=host, bytes=elemSize, count=n, stream=#0,
    blocking=#1)
  cublasSetVectorAsync|cublasSetVectorAsync_64(_, _, hostPtr, _, devicePtr, _, stream):
    copy(to=devicePtr, from=hostPtr, to-side=device, from-side=host, stream=stream)
  cublasGetVector|cublasGetVector_64(n, elemSize, x, _, y, _):
    copy(to=y, from=x, to-side=host, from-side=device, bytes=elemSize, count=n, stream=#0,
    blocking=#1)
  cublasGetVectorAsync|cublasGetVectorAsync_64(_, _, devicePtr, _, hostPtr, _, stream):
    copy(to=hostPtr, from=devicePtr, to-side=host, from-side=device, stream=stream)
  cublasSetMatrix|cublasSetMatrix_64(_, _, _, A, _, B, _):
    copy(to=B, from=A, to-side=device, from-side=host, stream=#0, blocking=#1)
  cublasSetMatrixAsync|cublasSetMatrixAsync_64(_, _, _, A, _, B, _, stream):
    copy(to=B, from=A, to-side=device, from-side=host, stream=stream)
  cublasGetMatrix|cublasGetMatrix_64(_, _, _, A, _, B, _):
    copy(to=B, from=A, to-side=host, from-side=device, stream=#0, blocking=#1)
  cublasGetMatrixAsync|cublasGetMatrixAsync_64(_, _, _, A, _, B, _, stream):
    copy(to=B, from=A, to-side=host, from-side=device, stream=stream)
  cublasSetWorkspace(_, workspace, _):
    access(pointer=workspace, side=device, mode=write, optional) escape(pointer=workspace)

rules:
  - functions: cublasLtMatmul cublasLtMatrixTransform
    steps:
      - effects: make-context
      - parameters: A B C D workspace
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=stream, optional)
      - parameters: alpha beta
        type: pointer
        effects: access(pointer=it, side=any, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

  # cublasXt takes host matrices. The info parameter is on the host for some batched calls.
  # Empty matrices, unwanted outputs and work areas of no size are all passed as null.
  - functions: cublas* !cublas{Xt,Lt,Get,Set}*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - {without: handle, effects: wait}
      - {with: result, effects: wait}
      - parameters:
          A B C AP x y P Aarray Barray Carray xarray yarray Ainv TauArray devIpiv devInfoArray
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=handle, optional)
      - parameters: alpha beta result a b c s param d1 d2 x1 y1
        type: pointer
        effects: access(pointer=it, side=any, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
      # A call that hands a result to the host waits for its own work.
      - {with: result, effects: wait}
