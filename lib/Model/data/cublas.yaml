# cublas_v2.h, cublasLt.h, and the legacy interface of cublas.h, which has no handles.
library: cuBLAS
api: library
prefixes: cublas
suffixes: _64 _v2
unlisted: cublas[A-Z]*

advice:
  cublas* cusparse*: pass a variable of the host's, or set the handle's pointer mode to the device

roles:
  includes-runtime: cublas*
  gpu-header: cublas cublas_api cublas_v2 cublasLt cublasXt

constants:
  CUBLAS_POINTER_MODE_HOST: 0
  CUBLAS_POINTER_MODE_DEVICE: 1

common: make-context status
functions:
  # A handle holds its stream, and then its pointer mode.
  cublasCreate(handle): create-handle(to=*handle)
  cublasSetStream(handle, streamId): alias(to=*handle, pointer=streamId)
  cublasGetStream(handle, streamId): alias(to=*streamId, pointer=*handle)
  cublasSetPointerMode(handle, mode): alias(to=*handle+8:32, pointer=mode)
  cublasGetPointerMode(handle, mode): alias(to=*mode:32, pointer=*handle+8:32)
  cublasSet{MathMode,AtomicsMode,SmCountTarget,EmulationStrategy}(_, _): ""
  cublasGet{MathMode,AtomicsMode,SmCountTarget,EmulationStrategy,Version}(_, _): output(pointer=1)

  cublasAlloc(n, elemSize, devicePtr):
    allocate(to=*devicePtr, space=device, family=cudaFree, bytes=elemSize, count=n)
  cublasFree(devicePtr): wait release(pointer=devicePtr, family=cudaFree)
  cublasSetVector(n, elemSize, x, _, devicePtr, _):
    copy(to=devicePtr, from=x, to-side=device, from-side=host, bytes=elemSize, count=n, stream=#0,
    blocking=#1)
  cublasSetVectorAsync(_, _, hostPtr, _, devicePtr, _, stream):
    copy(to=devicePtr, from=hostPtr, to-side=device, from-side=host, stream=stream)
  cublasGetVector(n, elemSize, x, _, y, _):
    copy(to=y, from=x, to-side=host, from-side=device, bytes=elemSize, count=n, stream=#0,
    blocking=#1)
  cublasGetVectorAsync(_, _, devicePtr, _, hostPtr, _, stream):
    copy(to=hostPtr, from=devicePtr, to-side=host, from-side=device, stream=stream)
  cublasSetMatrix(_, _, _, A, _, B, _):
    copy(to=B, from=A, to-side=device, from-side=host, stream=#0, blocking=#1)
  cublasSetMatrixAsync(_, _, _, A, _, B, _, stream):
    copy(to=B, from=A, to-side=device, from-side=host, stream=stream)
  cublasGetMatrix(_, _, _, A, _, B, _):
    copy(to=B, from=A, to-side=host, from-side=device, stream=#0, blocking=#1)
  cublasGetMatrixAsync(_, _, _, A, _, B, _, stream):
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
      # The description says where these are.
      - parameters: alpha beta
        type: pointer
        effects: access(pointer=it, side=any, mode=declared, optional)

  # cublasXt takes host matrices. The info parameter is on the host for some batched calls.
  # Empty matrices, unwanted outputs and work areas of no size are all passed as null.
  - functions: cublas* !cublas{Xt,Lt,Get,Set}*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - {without: handle, effects: wait}
      - parameters:
          A B C AP x y P Aarray Barray Carray xarray yarray Ainv TauArray devIpiv devInfoArray
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=*handle, optional)
      - parameters: alpha beta result a b c s param d1 d2 x1 y1
        type: pointer
        effects: access(pointer=it, side=any, side-from=*handle+8:32, mode=declared, optional)
      - {parameters: handle, effects: ""}
      - {others: writable-pointer, effects: output(pointer=it)}
      # A call that hands a result to the host waits for its own work.
      - {with: result, effects: wait}

# The parameters that the rules go by, for calls whose header is missing.
prototypes:
  - cublasAsumEx cublasNrm2Ex(handle, _, const x, _, _, result, _, _)
  - cublasAxpyEx(handle, _, const alpha, _, const x, _, _, y, _, _, _)
  - cublasCgemm3mBatched cublas[CDHSZ]gemmBatched(handle, _, _, _, _, _, const alpha, const Aarray,
    _, const Barray, _, const beta, const Carray, _, _)
  - cublasCgemm3mEx cublas[CS]gemmEx(handle, _, _, _, _, _, const alpha, const A, _, _, const B, _,
    _, const beta, C, _, _)
  - cublasCgemm3mStridedBatched cublas[CDHSZ]gemmStridedBatched(handle, _, _, _, _, _, const alpha,
    const A, _, _, const B, _, _, const beta, C, _, _, _)
  - cublasCherk3mEx cublasCherkEx cublasCsyrk3mEx cublasCsyrkEx(handle, _, _, _, _, const alpha,
    const A, _, _, const beta, C, _, _)
  - cublasCopyEx(handle, _, const x, _, _, y, _, _)
  - cublasCsrot cublasZdrot cublas[CDSZ]rot(handle, _, x, _, y, _, const c, const s)
  - cublasCsrot cublasZdrot cublas[CDSZ]rot(_, x, _, y, _, _, _)
  - cublasCsscal cublasZdscal cublas[CDSZ]scal(handle, _, const alpha, x, _)
  - cublasCsscal cublasZdscal cublas[CDSZ]scal(_, _, x, _)
  - cublasDotEx cublasDotcEx(handle, _, const x, _, _, const y, _, _, result, _, _)
  - cublasDzasum cublasDznrm2 cublasI[cdsz]amax cublasI[cdsz]amin cublasScasum cublasScnrm2
    cublas[DS]asum cublas[DS]nrm2(handle, _, const x, _, result)
  - cublasDzasum cublasDznrm2 cublasI[cdsz]amax cublasI[cdsz]amin cublasScasum cublasScnrm2
    cublas[DS]asum cublas[DS]nrm2(_, const x, _)
  - cublasGemmBatchedEx(handle, _, _, _, _, _, const alpha, const Aarray, _, _, const Barray, _, _,
    const beta, const Carray, _, _, _, _, _)
  - cublasGemmEx(handle, _, _, _, _, _, const alpha, const A, _, _, const B, _, _, const beta, C, _,
    _, _, _)
  - cublasGemmGroupedBatchedEx(handle, _, _, _, _, _, _, const Aarray, _, _, const Barray, _, _, _,
    const Carray, _, _, _, _, _)
  - cublasGemmStridedBatchedEx(handle, _, _, _, _, _, const alpha, const A, _, _, _, const B, _, _,
    _, const beta, C, _, _, _, _, _, _)
  - cublasHSHgemvBatched cublasHSSgemvBatched cublasTSSgemvBatched cublasTSTgemvBatched
    cublas[CDSZ]gemvBatched(handle, _, _, _, const alpha, const Aarray, _, const xarray, _, const
    beta, const yarray, _, _)
  - cublasHSHgemvStridedBatched cublasHSSgemvStridedBatched cublasTSSgemvStridedBatched
    cublasTSTgemvStridedBatched cublas[CDSZ]gemvStridedBatched(handle, _, _, _, const alpha, const
    A, _, _, const x, _, _, const beta, y, _, _, _)
  - cublasIamaxEx cublasIaminEx(handle, _, const x, _, _, result)
  - cublasLtMatmul(_, _, const alpha, const A, _, const B, _, const beta, const C, _, D, _, _,
    workspace, _, stream)
  - cublasLtMatrixTransform(_, _, const alpha, const A, _, const beta, const B, _, C, _, stream)
  - cublasRotEx(handle, _, x, _, _, y, _, _, const c, const s, _, _)
  - cublasRotmEx(handle, _, x, _, _, y, _, _, const param, _, _)
  - cublasScalEx(handle, _, const alpha, _, x, _, _, _)
  - cublasSwapEx(handle, _, x, _, _, y, _, _)
  - cublasUint8gemmBias(handle, _, _, _, _, _, _, const A, _, _, const B, _, _, C, _, _, _, _)
  - cublas[CDHSZ]gemm cublas[CZ]gemm3m(handle, _, _, _, _, _, const alpha, const A, _, const B, _,
    const beta, C, _)
  - cublas[CDSZ]axpy(handle, _, const alpha, const x, _, y, _)
  - cublas[CDSZ]axpy(_, _, const x, _, y, _)
  - cublas[CDSZ]copy(handle, _, const x, _, y, _)
  - cublas[CDSZ]copy(_, const x, _, y, _)
  - cublas[CDSZ]dgmm(handle, _, _, _, const A, _, const x, _, C, _)
  - cublas[CDSZ]gbmv(handle, _, _, _, _, _, const alpha, const A, _, const x, _, const beta, y, _)
  - cublas[CDSZ]gbmv(_, _, _, _, _, _, const A, _, const x, _, _, y, _)
  - cublas[CDSZ]geam(handle, _, _, _, _, const alpha, const A, _, const beta, const B, _, C, _)
  - cublas[CDSZ]gelsBatched(handle, _, _, _, _, const Aarray, _, const Carray, _, _, devInfoArray,
    _)
  - cublas[CDSZ]gemm(_, _, _, _, _, _, const A, _, const B, _, _, C, _)
  - cublas[CDSZ]gemv cublas[CZ]hbmv cublas[DS]sbmv(handle, _, _, _, const alpha, const A, _, const
    x, _, const beta, y, _)
  - cublas[CDSZ]gemv cublas[CZ]hbmv cublas[DS]sbmv(_, _, _, _, const A, _, const x, _, _, y, _)
  - cublas[CDSZ]geqrfBatched(handle, _, _, const Aarray, _, const TauArray, _, _)
  - cublas[CDSZ]getrfBatched(handle, _, const A, _, P, _, _)
  - cublas[CDSZ]getriBatched(handle, _, const A, _, const P, const C, _, _, _)
  - cublas[CDSZ]getrsBatched(handle, _, _, _, const Aarray, _, const devIpiv, const Barray, _, _, _)
  - cublas[CDSZ]matinvBatched(handle, _, const A, _, const Ainv, _, _, _)
  - cublas[CDSZ]swap(handle, _, x, _, y, _)
  - cublas[CDSZ]swap(_, x, _, y, _)
  - cublas[CDSZ]symm cublas[CDSZ]syr2k cublas[CDSZ]syrkx cublas[CZ]hemm cublas[CZ]her2k
    cublas[CZ]herkx(handle, _, _, _, _, const alpha, const A, _, const B, _, const beta, C, _)
  - cublas[CDSZ]symm cublas[CDSZ]syr2k cublas[CZ]hemm cublas[CZ]her2k(_, _, _, _, _, const A, _,
    const B, _, _, C, _)
  - cublas[CDSZ]symv cublas[CZ]hemv(handle, _, _, const alpha, const A, _, const x, _, const beta,
    y, _)
  - cublas[CDSZ]syr cublas[CZ]her(handle, _, _, const alpha, const x, _, A, _)
  - cublas[CDSZ]syr2 cublas[CZ]gerc cublas[CZ]geru cublas[CZ]her2 cublas[DS]ger(handle, _, _, const
    alpha, const x, _, const y, _, A, _)
  - cublas[CDSZ]syrk cublas[CZ]herk(handle, _, _, _, _, const alpha, const A, _, const beta, C, _)
  - cublas[CDSZ]syrk cublas[CZ]herk(_, _, _, _, _, const A, _, _, C, _)
  - cublas[CDSZ]tbmv cublas[CDSZ]tbsv(handle, _, _, _, _, _, const A, _, x, _)
  - cublas[CDSZ]tbmv cublas[CDSZ]tbsv(_, _, _, _, _, const A, _, x, _)
  - cublas[CDSZ]tpmv cublas[CDSZ]tpsv(handle, _, _, _, _, const AP, x, _)
  - cublas[CDSZ]tpmv cublas[CDSZ]tpsv(_, _, _, _, const AP, x, _)
  - cublas[CDSZ]tpttr(handle, _, _, const AP, A, _)
  - cublas[CDSZ]trmm(handle, _, _, _, _, _, _, const alpha, const A, _, const B, _, C, _)
  - cublas[CDSZ]trmm cublas[CDSZ]trsm(_, _, _, _, _, _, _, const A, _, B, _)
  - cublas[CDSZ]trmv cublas[CDSZ]trsv(handle, _, _, _, _, const A, _, x, _)
  - cublas[CDSZ]trmv cublas[CDSZ]trsv(_, _, _, _, const A, _, x, _)
  - cublas[CDSZ]trsm(handle, _, _, _, _, _, _, const alpha, const A, _, B, _)
  - cublas[CDSZ]trsmBatched(handle, _, _, _, _, _, _, const alpha, const A, _, const B, _, _)
  - cublas[CDSZ]trttp(handle, _, _, const A, _, AP)
  - cublas[CZ]dotc cublas[CZ]dotu cublas[DS]dot(handle, _, const x, _, const y, _, result)
  - cublas[CZ]dotc cublas[CZ]dotu cublas[DS]dot(_, const x, _, const y, _)
  - cublas[CZ]gerc cublas[CZ]geru cublas[CZ]her2 cublas[DS]ger cublas[DS]syr2(_, _, _, const x, _,
    const y, _, A, _)
  - cublas[CZ]hemv cublas[DS]symv(_, _, _, const A, _, const x, _, _, y, _)
  - cublas[CZ]her cublas[DS]syr(_, _, _, const x, _, A, _)
  - cublas[CZ]hpmv cublas[DS]spmv(handle, _, _, const alpha, const AP, const x, _, const beta, y, _)
  - cublas[CZ]hpmv cublas[DS]spmv(_, _, _, const AP, const x, _, _, y, _)
  - cublas[CZ]hpr cublas[DS]spr(handle, _, _, const alpha, const x, _, AP)
  - cublas[CZ]hpr cublas[DS]spr(_, _, _, const x, _, AP)
  - cublas[CZ]hpr2 cublas[DS]spr2(handle, _, _, const alpha, const x, _, const y, _, AP)
  - cublas[CZ]hpr2 cublas[DS]spr2(_, _, _, const x, _, const y, _, AP)
  - cublas[DS]gemmGroupedBatched(handle, _, _, _, _, _, _, const Aarray, _, const Barray, _, _,
    const Carray, _, _, _)
  - cublas[DS]rotm(handle, _, x, _, y, _, const param)
  - cublas[DS]rotm(_, x, _, y, _, _)
