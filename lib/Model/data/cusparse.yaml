library: cuSPARSE
api: library
prefixes: cusparse
suffixes: _v2
unlisted: cusparse[A-Z]*

roles:
  includes-runtime: cusparse*
  gpu-header: cusparse cusparse_v2 cusparseLt

constants:
  CUSPARSE_POINTER_MODE_HOST: 0
  CUSPARSE_POINTER_MODE_DEVICE: 1

common: make-context status
functions:
  # A handle holds its stream, and then its pointer mode.
  cusparseCreate(handle): create-handle(to=*handle)
  cusparseSetStream(handle, streamId): alias(to=*handle, pointer=streamId)
  cusparseSetPointerMode(handle, mode): alias(to=*handle+8:32, pointer=mode)
  cusparseGetPointerMode(handle, mode): alias(to=*mode:32, pointer=*handle+8:32)

rules:
  # cuSPARSELt. A search times the kernels that it tries.
  - functions: cusparseLtMatmul{,Search} cusparseLtSpMMA{Prune,PruneCheck,Compress}{,2}
    steps:
      - effects: make-context wait
      - parameters: d_* valid workspace
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - parameters: alpha beta
        type: pointer
        effects: access(pointer=it, side=any, mode=read, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

  - functions: cusparseCreate* cusparse*SetPointers cusparse*SetValues
    without-data: cusparseCreate *{Descr,Info,Permutation}
    steps:
      - effects: make-context
      - parameters: values indices csr* csc* coo* bsr* ell* sell*
        type: pointer
        effects: access(pointer=it, side=device, mode=read, optional) escape(pointer=it)
      - {others: writable-pointer, effects: output(pointer=it)}

  - functions: cusparse* !*{Get,bufferSize,BufferSize}* !cusparse{Create,Lt}*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - parameters:
          A B C X P x y f xVal xInd d dl du ds dw csr* csc* coo* bsr* bsc* pBuffer externalBuffer*
          nnzPerRow*
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=*handle, optional)
      - parameters: alpha beta
        type: pointer
        effects: access(pointer=it, side=any, side-from=*handle+8:32, mode=declared, optional)
      - parameters: result nnzTotalDevHostPtr
        type: pointer
        effects: access(pointer=it, side=any, mode=declared, optional)
      - {parameters: handle, effects: ""}
      - {others: writable-pointer, effects: output(pointer=it)}
      # Some of them wait for their work, and the manual does not say which.
      - effects: wait

  # Old code calls these, which CUDA 11 and 12 no longer declare, so their parameters have no names.
  - functions:
      cusparse[SDCZ]{axpyi,doti,dotci,gthr,gthrz,roti,sctr,gemmi,gtsv*}
      cusparse[SDCZX]{csr,csc,hyb,dense2}* !*{bufferSize,BufferSize}*
    steps:
      - effects: make-context wait
      - parameters: "*"
        type: pointer
        effects: access(pointer=it, side=any, mode=read, optional)
      - {parameters: "*", type: writable-pointer, effects: output(pointer=it)}

# The parameters that the rules go by, for calls whose header is missing.
prototypes:
  - cusparseCooSetPointers(_, cooRows, cooColumns, cooValues)
  - cusparseCreateBlockedEll(_, _, _, _, _, ellColInd, ellValue, _, _, _)
  - cusparseCreateBsr(_, _, _, _, _, _, bsrRowOffsets, bsrColInd, bsrValues, _, _, _, _, _)
  - cusparseCreateConstBlockedEll(_, _, _, _, _, const ellColInd, const ellValue, _, _, _)
  - cusparseCreateConstBsr(_, _, _, _, _, _, const bsrRowOffsets, const bsrColInd, const bsrValues,
    _, _, _, _, _)
  - cusparseCreateConstCoo(_, _, _, _, const cooRowInd, const cooColInd, const cooValues, _, _, _)
  - cusparseCreateConstCsc(_, _, _, _, const cscColOffsets, const cscRowInd, const cscValues, _, _,
    _, _)
  - cusparseCreateConstCsr(_, _, _, _, const csrRowOffsets, const csrColInd, const csrValues, _, _,
    _, _)
  - cusparseCreateConstDnMat(_, _, _, _, const values, _, _)
  - cusparseCreateConstDnVec(_, _, const values, _)
  - cusparseCreateConstSlicedEll(_, _, _, _, _, _, const sellSliceOffsets, const sellColInd, const
    sellValues, _, _, _, _)
  - cusparseCreateConstSpVec(_, _, _, const indices, const values, _, _, _)
  - cusparseCreateCoo(_, _, _, _, cooRowInd, cooColInd, cooValues, _, _, _)
  - cusparseCreateCsc(_, _, _, _, cscColOffsets, cscRowInd, cscValues, _, _, _, _)
  - cusparseCreateCsr(_, _, _, _, csrRowOffsets, csrColInd, csrValues, _, _, _, _)
  - cusparseCreateDnMat(_, _, _, _, values, _, _)
  - cusparseCreateDnVec(_, _, values, _)
  - cusparseCreateSlicedEll(_, _, _, _, _, _, sellSliceOffsets, sellColInd, sellValues, _, _, _, _)
  - cusparseCreateSpVec(_, _, _, indices, values, _, _, _)
  - cusparseCscSetPointers(_, cscColOffsets, cscRowInd, cscValues)
  - cusparseCsr2cscEx2(handle, _, _, _, const csrVal, const csrRowPtr, const csrColInd, cscVal,
    cscColPtr, cscRowInd, _, _, _, _, _)
  - cusparseCsrSetPointers(_, csrRowOffsets, csrColInd, csrValues)
  - cusparseDenseToSparse_analysis cusparseDenseToSparse_convert cusparseSparseToDense(handle, _, _,
    _, externalBuffer)
  - cusparseDnMatSetValues cusparseDnVecSetValues cusparseSpMatSetValues cusparseSpVecSetValues(_,
    values)
  - cusparseDpruneDense2csrNnz(handle, _, _, const A, _, _, _, csrSortedRowPtrC, nnzTotalDevHostPtr,
    pBuffer)
  - cusparseLtMatmul cusparseLtMatmulSearch(handle, _, const alpha, const d_A, const d_B, const
    beta, const d_C, d_D, workspace, _, _)
  - cusparseLtSpMMACompress(handle, _, const d_dense, d_compressed, d_compressed_buffer, _)
  - cusparseLtSpMMACompress2(handle, _, _, _, const d_dense, d_compressed, d_compressed_buffer, _)
  - cusparseLtSpMMAPrune(handle, _, const d_in, d_out, _, _)
  - cusparseLtSpMMAPrune2(handle, _, _, _, const d_in, d_out, _, _)
  - cusparseLtSpMMAPruneCheck(handle, _, const d_in, valid, _)
  - cusparseLtSpMMAPruneCheck2(handle, _, _, _, const d_in, d_valid, _)
  - cusparseSDDMM cusparseSDDMM_preprocess cusparseSpMM cusparseSpMM_preprocess(handle, _, _, const
    alpha, _, _, const beta, _, _, _, externalBuffer)
  - cusparseSpGEMM_compute(handle, _, _, const alpha, _, _, const beta, _, _, _, _, _,
    externalBuffer2)
  - cusparseSpGEMM_estimateMemory(handle, _, _, const alpha, _, _, const beta, _, _, _, _, _, _,
    externalBuffer3, _)
  - cusparseSpGEMM_workEstimation(handle, _, _, const alpha, _, _, const beta, _, _, _, _, _,
    externalBuffer1)
  - cusparseSpGEMMreuse_copy(handle, _, _, _, _, _, _, _, _, externalBuffer5)
  - cusparseSpGEMMreuse_nnz(handle, _, _, _, _, _, _, _, _, externalBuffer2, _, externalBuffer3, _,
    externalBuffer4)
  - cusparseSpGEMMreuse_workEstimation(handle, _, _, _, _, _, _, _, _, externalBuffer1)
  - cusparseSpMMOp(_, externalBuffer)
  - cusparseSpMV cusparseSpMV_preprocess(handle, _, const alpha, _, _, const beta, _, _, _,
    externalBuffer)
  - cusparseSpSM_analysis(handle, _, _, const alpha, _, _, _, _, _, _, externalBuffer)
  - cusparseSpSV_analysis(handle, _, const alpha, _, _, _, _, _, _, externalBuffer)
  - cusparseSpVV(handle, _, _, _, result, _, externalBuffer)
  - cusparseXcoo2csr(handle, const cooRowInd, _, _, csrSortedRowPtr, _)
  - cusparseXcoosortByColumn cusparseXcoosortByRow(handle, _, _, _, cooRowsA, cooColsA, P, pBuffer)
  - cusparseXcscsort(handle, _, _, _, _, const cscColPtrA, cscRowIndA, P, pBuffer)
  - cusparseXcsr2bsrNnz(handle, _, _, _, _, const csrSortedRowPtrA, const csrSortedColIndA, _, _,
    bsrSortedRowPtrC, nnzTotalDevHostPtr)
  - cusparseXcsr2coo(handle, const csrSortedRowPtr, _, _, cooRowInd, _)
  - cusparseXcsr2gebsrNnz(handle, _, _, _, _, const csrSortedRowPtrA, const csrSortedColIndA, _,
    bsrSortedRowPtrC, _, _, nnzTotalDevHostPtr, pBuffer)
  - cusparseXcsrgeam2Nnz(handle, _, _, _, _, const csrSortedRowPtrA, const csrSortedColIndA, _, _,
    const csrSortedRowPtrB, const csrSortedColIndB, _, csrSortedRowPtrC, nnzTotalDevHostPtr, _)
  - cusparseXcsrsort(handle, _, _, _, _, const csrRowPtrA, csrColIndA, P, pBuffer)
  - cusparseXgebsr2csr(handle, _, _, _, _, const bsrSortedRowPtrA, const bsrSortedColIndA, _, _, _,
    csrSortedRowPtrC, csrSortedColIndC)
  - cusparseXgebsr2gebsrNnz(handle, _, _, _, _, _, const bsrSortedRowPtrA, const bsrSortedColIndA,
    _, _, _, bsrSortedRowPtrC, _, _, nnzTotalDevHostPtr, pBuffer)
  - cusparse[CDSZ]bsr2csr(handle, _, _, _, _, const bsrSortedValA, const bsrSortedRowPtrA, const
    bsrSortedColIndA, _, _, csrSortedValC, csrSortedRowPtrC, csrSortedColIndC)
  - cusparse[CDSZ]bsric02 cusparse[CDSZ]bsrilu02 cusparse[CDSZ]bsrilu02_analysis(handle, _, _, _, _,
    bsrSortedVal, const bsrSortedRowPtr, const bsrSortedColInd, _, _, _, pBuffer)
  - cusparse[CDSZ]bsric02_analysis(handle, _, _, _, _, const bsrSortedVal, const bsrSortedRowPtr,
    const bsrSortedColInd, _, _, _, _)
  - cusparse[CDSZ]bsrmm(handle, _, _, _, _, _, _, _, const alpha, _, const bsrSortedValA, const
    bsrSortedRowPtrA, const bsrSortedColIndA, _, const B, _, const beta, C, _)
  - cusparse[CDSZ]bsrmv(handle, _, _, _, _, _, const alpha, _, const bsrSortedValA, const
    bsrSortedRowPtrA, const bsrSortedColIndA, _, const x, const beta, y)
  - cusparse[CDSZ]bsrsm2_analysis(handle, _, _, _, _, _, _, _, const bsrSortedVal, const
    bsrSortedRowPtr, const bsrSortedColInd, _, _, _, pBuffer)
  - cusparse[CDSZ]bsrsm2_solve(handle, _, _, _, _, _, _, const alpha, _, const bsrSortedVal, const
    bsrSortedRowPtr, const bsrSortedColInd, _, _, const B, _, X, _, _, pBuffer)
  - cusparse[CDSZ]bsrsv2_analysis(handle, _, _, _, _, _, const bsrSortedValA, const
    bsrSortedRowPtrA, const bsrSortedColIndA, _, _, _, pBuffer)
  - cusparse[CDSZ]bsrsv2_solve(handle, _, _, _, _, const alpha, _, const bsrSortedValA, const
    bsrSortedRowPtrA, const bsrSortedColIndA, _, _, const f, x, _, pBuffer)
  - cusparse[CDSZ]bsrxmv(handle, _, _, _, _, _, _, const alpha, _, const bsrSortedValA, const
    bsrSortedMaskPtrA, const bsrSortedRowPtrA, const bsrSortedEndPtrA, const bsrSortedColIndA, _,
    const x, const beta, y)
  - cusparse[CDSZ]csr2bsr(handle, _, _, _, _, const csrSortedValA, const csrSortedRowPtrA, const
    csrSortedColIndA, _, _, bsrSortedValC, bsrSortedRowPtrC, bsrSortedColIndC)
  - cusparse[CDSZ]csr2csr_compress(handle, _, _, _, const csrSortedValA, const csrSortedColIndA,
    const csrSortedRowPtrA, _, const nnzPerRow, csrSortedValC, csrSortedColIndC, csrSortedRowPtrC,
    _)
  - cusparse[CDSZ]csr2csru cusparse[CDSZ]csru2csr(handle, _, _, _, _, csrVal, const csrRowPtr,
    csrColInd, _, pBuffer)
  - cusparse[CDSZ]csr2gebsr(handle, _, _, _, _, const csrSortedValA, const csrSortedRowPtrA, const
    csrSortedColIndA, _, bsrSortedValC, bsrSortedRowPtrC, bsrSortedColIndC, _, _, pBuffer)
  - cusparse[CDSZ]csrcolor(handle, _, _, _, const csrSortedValA, const csrSortedRowPtrA, const
    csrSortedColIndA, _, _, _, _, _)
  - cusparse[CDSZ]csrgeam2(handle, _, _, const alpha, _, _, const csrSortedValA, const
    csrSortedRowPtrA, const csrSortedColIndA, const beta, _, _, const csrSortedValB, const
    csrSortedRowPtrB, const csrSortedColIndB, _, csrSortedValC, csrSortedRowPtrC, csrSortedColIndC,
    pBuffer)
  - cusparse[CDSZ]csric02 cusparse[CDSZ]csrilu02(handle, _, _, _, csrSortedValA_valM, const
    csrSortedRowPtrA, const csrSortedColIndA, _, _, pBuffer)
  - cusparse[CDSZ]csric02_analysis cusparse[CDSZ]csrilu02_analysis(handle, _, _, _, const
    csrSortedValA, const csrSortedRowPtrA, const csrSortedColIndA, _, _, pBuffer)
  - cusparse[CDSZ]gebsr2csr(handle, _, _, _, _, const bsrSortedValA, const bsrSortedRowPtrA, const
    bsrSortedColIndA, _, _, _, csrSortedValC, csrSortedRowPtrC, csrSortedColIndC)
  - cusparse[CDSZ]gebsr2gebsc(handle, _, _, _, const bsrSortedVal, const bsrSortedRowPtr, const
    bsrSortedColInd, _, _, bscVal, bscRowInd, bscColPtr, _, _, pBuffer)
  - cusparse[CDSZ]gebsr2gebsr(handle, _, _, _, _, _, const bsrSortedValA, const bsrSortedRowPtrA,
    const bsrSortedColIndA, _, _, _, bsrSortedValC, bsrSortedRowPtrC, bsrSortedColIndC, _, _,
    pBuffer)
  - cusparse[CDSZ]gemvi(handle, _, _, _, const alpha, const A, _, _, const xVal, const xInd, const
    beta, y, _, pBuffer)
  - cusparse[CDSZ]gpsvInterleavedBatch(handle, _, _, ds, dl, d, du, dw, x, _, pBuffer)
  - cusparse[CDSZ]gtsv2 cusparse[CDSZ]gtsv2_nopivot(handle, _, _, const dl, const d, const du, B, _,
    pBuffer)
  - cusparse[CDSZ]gtsv2StridedBatch(handle, _, const dl, const d, const du, x, _, _, pBuffer)
  - cusparse[CDSZ]gtsvInterleavedBatch(handle, _, _, dl, d, du, x, _, pBuffer)
  - cusparse[CDSZ]nnz(handle, _, _, _, _, const A, _, nnzPerRowCol, nnzTotalDevHostPtr)
  - cusparse[CDSZ]nnz_compress(handle, _, _, const csrSortedValA, const csrSortedRowPtrA, nnzPerRow,
    _, _)
  - cusparse[DHS]pruneCsr2csr(handle, _, _, _, _, const csrSortedValA, const csrSortedRowPtrA, const
    csrSortedColIndA, _, _, csrSortedValC, const csrSortedRowPtrC, csrSortedColIndC, pBuffer)
  - cusparse[DHS]pruneCsr2csrByPercentage(handle, _, _, _, _, const csrSortedValA, const
    csrSortedRowPtrA, const csrSortedColIndA, _, _, csrSortedValC, const csrSortedRowPtrC,
    csrSortedColIndC, _, pBuffer)
  - cusparse[DHS]pruneCsr2csrNnz(handle, _, _, _, _, const csrSortedValA, const csrSortedRowPtrA,
    const csrSortedColIndA, _, _, csrSortedRowPtrC, nnzTotalDevHostPtr, pBuffer)
  - cusparse[DHS]pruneCsr2csrNnzByPercentage(handle, _, _, _, _, const csrSortedValA, const
    csrSortedRowPtrA, const csrSortedColIndA, _, _, csrSortedRowPtrC, nnzTotalDevHostPtr, _,
    pBuffer)
  - cusparse[DHS]pruneDense2csr(handle, _, _, const A, _, _, _, csrSortedValC, const
    csrSortedRowPtrC, csrSortedColIndC, pBuffer)
  - cusparse[DHS]pruneDense2csrByPercentage(handle, _, _, const A, _, _, _, csrSortedValC, const
    csrSortedRowPtrC, csrSortedColIndC, _, pBuffer)
  - cusparse[DHS]pruneDense2csrNnzByPercentage(handle, _, _, const A, _, _, _, csrRowPtrC,
    nnzTotalDevHostPtr, _, pBuffer)
  - cusparse[HS]pruneDense2csrNnz(handle, _, _, const A, _, _, _, csrRowPtrC, nnzTotalDevHostPtr,
    pBuffer)
