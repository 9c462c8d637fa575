library: cuSOLVER
api: library
prefixes: cusolver
unlisted: cusolver[A-Z]*

roles:
  includes-runtime: cusolver*
  gpu-header: cusolverDn cusolverSp

common: make-context status
functions:
  # A handle holds its stream.
  cusolverDnCreate(handle): create-handle(to=*handle)
  cusolverDnSetStream(handle, streamId): alias(to=*handle, pointer=streamId)

rules:
  - functions: cusolverDn* !*{bufferSize,Create,Destroy,jSet,jGet,IRS}*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - parameters:
          A B C D E S T U V W VL VR VT TAU TAUP TAUQ tau d e Aarray dA dB dX d_* work Work Workspace
          dWorkspace bufferOnDevice devInfo info infoArray devIpiv dipiv ipiv
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=*handle, optional)
      - {parameters: handle, effects: ""}
      - {others: writable-pointer, effects: output(pointer=it)}
      # Some of them wait for their work, and the manual does not say which.
      - effects: wait

  - functions: cusolverSp* !*Host !*BufferInfo*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context wait
      - parameters: csr* b x x0 pBuffer
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

# The parameters that the rules go by, for calls whose header is missing.
prototypes:
  - cusolverDnCCgels cusolverDnCEgels cusolverDnCKgels cusolverDnCYgels cusolverDnDBgels
    cusolverDnDDgels cusolverDnDHgels cusolverDnDSgels cusolverDnDXgels cusolverDnSBgels
    cusolverDnSHgels cusolverDnSSgels cusolverDnSXgels cusolverDnZCgels cusolverDnZEgels
    cusolverDnZKgels cusolverDnZYgels cusolverDnZZgels(handle, _, _, _, dA, _, dB, _, dX, _,
    dWorkspace, _, _, d_info)
  - cusolverDnCCgesv cusolverDnCEgesv cusolverDnCKgesv cusolverDnCYgesv cusolverDnDBgesv
    cusolverDnDDgesv cusolverDnDHgesv cusolverDnDSgesv cusolverDnDXgesv cusolverDnSBgesv
    cusolverDnSHgesv cusolverDnSSgesv cusolverDnSXgesv cusolverDnZCgesv cusolverDnZEgesv
    cusolverDnZKgesv cusolverDnZYgesv cusolverDnZZgesv(handle, _, _, dA, _, dipiv, dB, _, dX, _,
    dWorkspace, _, _, d_info)
  - cusolverDnXgeev(handle, _, _, _, _, _, A, _, _, W, _, VL, _, _, VR, _, _, bufferOnDevice, _, _,
    _, info)
  - cusolverDnXgeqrf(handle, _, _, _, _, A, _, _, tau, _, bufferOnDevice, _, _, _, info)
  - cusolverDnXgesvd(handle, _, _, _, _, _, _, A, _, _, S, _, U, _, _, VT, _, _, bufferOnDevice, _,
    _, _, info)
  - cusolverDnXgesvdp(handle, _, _, _, _, _, _, A, _, _, S, _, U, _, _, V, _, _, bufferOnDevice, _,
    _, _, d_info, _)
  - cusolverDnXgesvdr(handle, _, _, _, _, _, _, _, _, _, A, _, _, _, _, _, _, _, _, _, _,
    bufferOnDevice, _, _, _, d_info)
  - cusolverDnXgetrf(handle, _, _, _, _, A, _, ipiv, _, bufferOnDevice, _, _, _, info)
  - cusolverDnXgetrs(handle, _, _, _, _, _, const A, _, const ipiv, _, B, _, info)
  - cusolverDnXlarft(handle, _, _, _, _, _, _, const V, _, _, const tau, _, T, _, _, bufferOnDevice,
    _, _, _)
  - cusolverDnXpotrf(handle, _, _, _, _, A, _, _, bufferOnDevice, _, _, _, info)
  - cusolverDnXpotrs(handle, _, _, _, _, _, const A, _, _, B, _, info)
  - cusolverDnXsyevBatched(handle, _, _, _, _, _, A, _, _, W, _, bufferOnDevice, _, _, _, info, _)
  - cusolverDnXsyevd(handle, _, _, _, _, _, A, _, _, W, _, bufferOnDevice, _, _, _, info)
  - cusolverDnXsyevdx(handle, _, _, _, _, _, _, A, _, _, _, _, _, _, _, W, _, bufferOnDevice, _, _,
    _, info)
  - cusolverDnXsytrs(handle, _, _, _, _, const A, _, const ipiv, _, B, _, bufferOnDevice, _, _, _,
    info)
  - cusolverDnXtrtri(handle, _, _, _, _, A, _, bufferOnDevice, _, _, _, devInfo)
  - cusolverDn[CDSZ]gebrd(handle, _, _, A, _, D, E, TAUQ, TAUP, Work, _, devInfo)
  - cusolverDn[CDSZ]geqrf(handle, _, _, A, _, TAU, Workspace, _, devInfo)
  - cusolverDn[CDSZ]gesvd(handle, _, _, _, _, A, _, S, U, _, VT, _, work, _, _, info)
  - cusolverDn[CDSZ]gesvdaStridedBatched(handle, _, _, _, _, const d_A, _, _, d_S, _, d_U, _, _,
    d_V, _, _, d_work, _, d_info, _, _)
  - cusolverDn[CDSZ]gesvdj(handle, _, _, _, _, A, _, S, U, _, V, _, work, _, info, _)
  - cusolverDn[CDSZ]gesvdjBatched(handle, _, _, _, A, _, S, U, _, V, _, work, _, info, _, _)
  - cusolverDn[CDSZ]getrf(handle, _, _, A, _, Workspace, devIpiv, devInfo)
  - cusolverDn[CDSZ]getrs(handle, _, _, _, const A, _, const devIpiv, B, _, devInfo)
  - cusolverDn[CDSZ]laswp(handle, _, A, _, _, _, const devIpiv, _)
  - cusolverDn[CDSZ]lauum cusolverDn[CDSZ]potri(handle, _, _, A, _, work, _, devInfo)
  - cusolverDn[CDSZ]potrf(handle, _, _, A, _, Workspace, _, devInfo)
  - cusolverDn[CDSZ]potrfBatched(handle, _, _, Aarray, _, infoArray, _)
  - cusolverDn[CDSZ]potrs(handle, _, _, _, const A, _, B, _, devInfo)
  - cusolverDn[CDSZ]potrsBatched(handle, _, _, _, A, _, B, _, d_info, _)
  - cusolverDn[CDSZ]sytrf(handle, _, _, A, _, ipiv, work, _, info)
  - cusolverDn[CDSZ]sytri(handle, _, _, A, _, const ipiv, work, _, info)
  - cusolverDn[CZ]heevd cusolverDn[DS]syevd(handle, _, _, _, A, _, W, work, _, info)
  - cusolverDn[CZ]heevdx cusolverDn[DS]syevdx(handle, _, _, _, _, A, _, _, _, _, _, _, W, work, _,
    info)
  - cusolverDn[CZ]heevj cusolverDn[DS]syevj(handle, _, _, _, A, _, W, work, _, info, _)
  - cusolverDn[CZ]heevjBatched cusolverDn[DS]syevjBatched(handle, _, _, _, A, _, W, work, _, info,
    _, _)
  - cusolverDn[CZ]hegvd cusolverDn[DS]sygvd(handle, _, _, _, _, A, _, B, _, W, work, _, info)
  - cusolverDn[CZ]hegvdx cusolverDn[DS]sygvdx(handle, _, _, _, _, _, A, _, B, _, _, _, _, _, _, W,
    work, _, info)
  - cusolverDn[CZ]hegvj cusolverDn[DS]sygvj(handle, _, _, _, _, A, _, B, _, W, work, _, info, _)
  - cusolverDn[CZ]hetrd cusolverDn[DS]sytrd(handle, _, _, A, _, d, e, tau, work, _, info)
  - cusolverDn[CZ]ungbr cusolverDn[DS]orgbr(handle, _, _, _, _, A, _, const tau, work, _, info)
  - cusolverDn[CZ]ungqr cusolverDn[DS]orgqr(handle, _, _, _, A, _, const tau, work, _, info)
  - cusolverDn[CZ]ungtr cusolverDn[DS]orgtr(handle, _, _, A, _, const tau, work, _, info)
  - cusolverDn[CZ]unmqr cusolverDn[DS]ormqr(handle, _, _, _, _, _, const A, _, const tau, C, _,
    work, _, devInfo)
  - cusolverDn[CZ]unmtr cusolverDn[DS]ormtr(handle, _, _, _, _, _, A, _, tau, C, _, work, _, info)
  - cusolverSpXcsrqrAnalysisBatched(handle, _, _, _, _, const csrRowPtrA, const csrColIndA, _)
  - cusolverSp[CDSZ]csreigvsi(handle, _, _, _, const csrValA, const csrRowPtrA, const csrColIndA, _,
    const x0, _, _, _, x)
  - cusolverSp[CDSZ]csrlsvchol cusolverSp[CDSZ]csrlsvqr(handle, _, _, _, const csrVal, const
    csrRowPtr, const csrColInd, const b, _, _, x, _)
  - cusolverSp[CDSZ]csrqrsvBatched(handle, _, _, _, _, const csrValA, const csrRowPtrA, const
    csrColIndA, const b, x, _, _, pBuffer)
