# cudnn.h. The backend's graphs take their pointers as attributes, and are unlisted.
library: cuDNN
api: library
prefixes: cudnn
unlisted: cudnn[A-Z]*

advice:
  cudnn*: cuDNN takes its scalars from the host

roles:
  includes-runtime: cudnn*
  gpu-header: cudnn cudnn_*

common: make-context status
functions:
  # A handle holds its stream.
  cudnnCreate(handle): create-handle(to=*handle)
  cudnnSetStream(handle, streamId): alias(to=*handle, pointer=streamId)
  cudnnGetStream(handle, streamId): alias(to=*streamId, pointer=*handle)
  cudnnSetDropoutDescriptor|cudnnRestoreDropoutDescriptor(_, _, _, states, _, _):
    wait access(pointer=states, side=device, mode=write, optional) escape(pointer=states, borrowed)

rules:
  - functions:
      cudnn* !cudnn{Get,Create,Destroy,Backend,Init,Query,Derive,Build,Make,Restore,Fused}*
      !cudnnSet*{Descriptor,Attribute,Callback,Type,Count,Mode,Plan,Size}* !*VersionCheck
    without-data: "*_t cudnnFind*Algorithm"
    steps:
      - effects: make-context
      # A search times the algorithms that it tries.
      - {functions: cudnnFind*, effects: wait}
      - parameters:
          x y z w A B C dx dy dw db hx hy cx cy dhx dhy dcx dcy bias *Data means dMeans temp temp2
          indices work[sS]pace reserveSpace weightSpace dweightSpace bnScale bnBias normScale
          normBias dBn*Result estimated* resultRunning* resultSave* saved* theta dtheta grid dgrid
          colBuffer devSeqLengths* queries residuals keys values out weights dout dqueries dkeys
          dvalues dweights probs costs gradients
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=*handle, optional)
      - parameters: alpha* beta* valuePtr
        type: pointer
        effects: access(pointer=it, side=cpu, mode=read, optional)
      - {parameters: handle, effects: ""}
      - {others: writable-pointer, effects: output(pointer=it)}
      - {functions: cudnnFind*, effects: wait}

# The parameters that the rules go by, for calls whose header is missing.
prototypes:
  - cudnnActivationBackward cudnnPoolingBackward(handle, _, const alpha, _, const y, _, const dy, _,
    const x, const beta, _, dx)
  - cudnnActivationForward cudnnPoolingForward(handle, _, const alpha, _, const x, const beta, _, y)
  - cudnnAddTensor(handle, const alpha, _, const A, const beta, _, C)
  - cudnnBatchNormalizationBackward(handle, _, const alphaDataDiff, const betaDataDiff, const
    alphaParamDiff, const betaParamDiff, _, const x, _, const dy, _, dx, _, const bnScale,
    dBnScaleResult, dBnBiasResult, _, const savedMean, const savedInvVariance)
  - cudnnBatchNormalizationBackwardEx(handle, _, _, const alphaDataDiff, const betaDataDiff, const
    alphaParamDiff, const betaParamDiff, _, const xData, _, const yData, _, const dyData, _, dzData,
    _, dxData, _, const bnScaleData, const bnBiasData, dBnScaleData, dBnBiasData, _, const
    savedMean, const savedInvVariance, _, workSpace, _, reserveSpace, _)
  - cudnnBatchNormalizationForwardInference(handle, _, const alpha, const beta, _, const x, _, y, _,
    const bnScale, const bnBias, const estimatedMean, const estimatedVariance, _)
  - cudnnBatchNormalizationForwardTraining(handle, _, const alpha, const beta, _, const x, _, y, _,
    const bnScale, const bnBias, _, resultRunningMean, resultRunningVariance, _, resultSaveMean,
    resultSaveInvVariance)
  - cudnnBatchNormalizationForwardTrainingEx(handle, _, _, const alpha, const beta, _, const xData,
    _, const zData, _, yData, _, const bnScale, const bnBias, _, resultRunningMean,
    resultRunningVariance, _, resultSaveMean, resultSaveInvVariance, _, workspace, _, reserveSpace,
    _)
  - cudnnCTCLoss(handle, _, const probs, _, _, _, costs, _, gradients, _, _, workspace, _)
  - cudnnCTCLoss_v8(handle, _, _, _, const probs, _, _, _, costs, _, gradients, _, workspace)
  - cudnnConvolutionBackwardBias(handle, const alpha, _, const dy, const beta, _, db)
  - cudnnConvolutionBackwardData(handle, const alpha, _, const w, _, const dy, _, _, workSpace, _,
    const beta, _, dx)
  - cudnnConvolutionBackwardFilter(handle, const alpha, _, const x, _, const dy, _, _, workSpace, _,
    const beta, _, dw)
  - cudnnConvolutionBiasActivationForward(handle, const alpha1, _, const x, _, const w, _, _,
    workSpace, _, const alpha2, _, const z, _, const bias, _, _, y)
  - cudnnConvolutionForward(handle, const alpha, _, const x, _, const w, _, _, workSpace, _, const
    beta, _, y)
  - cudnnDivisiveNormalizationBackward(handle, _, _, const alpha, _, const x, const means, const dy,
    temp, temp2, const beta, _, dx, dMeans)
  - cudnnDivisiveNormalizationForward(handle, _, _, const alpha, _, const x, const means, temp,
    temp2, const beta, _, y)
  - cudnnDropoutBackward(handle, _, _, const dy, _, dx, reserveSpace, _)
  - cudnnDropoutForward(handle, _, _, const x, _, y, reserveSpace, _)
  - cudnnFindConvolutionBackwardDataAlgorithmEx(handle, _, const w, _, const dy, _, _, dx, _, _, _,
    workSpace, _)
  - cudnnFindConvolutionBackwardFilterAlgorithmEx(handle, _, const x, _, const y, _, _, dw, _, _, _,
    workSpace, _)
  - cudnnFindConvolutionForwardAlgorithmEx(handle, _, const x, _, const w, _, _, y, _, _, _,
    workSpace, _)
  - cudnnIm2Col(handle, _, const x, _, _, colBuffer)
  - cudnnLRNCrossChannelBackward(handle, _, _, const alpha, _, const y, _, const dy, _, const x,
    const beta, _, dx)
  - cudnnLRNCrossChannelForward cudnnSoftmaxForward(handle, _, _, const alpha, _, const x, const
    beta, _, y)
  - cudnnMultiHeadAttnBackwardData(handle, _, _, _, const devSeqLengthsDQDO, const
    devSeqLengthsDKDV, _, const dout, _, dqueries, const queries, _, dkeys, const keys, _, dvalues,
    const values, _, const weights, _, workSpace, _, reserveSpace)
  - cudnnMultiHeadAttnBackwardWeights(handle, _, _, _, const queries, _, const keys, _, const
    values, _, const dout, _, const weights, dweights, _, workSpace, _, reserveSpace)
  - cudnnMultiHeadAttnForward(handle, _, _, _, _, const devSeqLengthsQO, const devSeqLengthsKV, _,
    const queries, const residuals, _, const keys, _, const values, _, out, _, const weights, _,
    workSpace, _, reserveSpace)
  - cudnnNormalizationBackward(handle, _, _, _, const alphaDataDiff, const betaDataDiff, const
    alphaParamDiff, const betaParamDiff, _, const xData, _, const yData, _, const dyData, _, dzData,
    _, dxData, _, const normScaleData, const normBiasData, dNormScaleData, dNormBiasData, _, _,
    const savedMean, const savedInvVariance, _, workSpace, _, reserveSpace, _, _)
  - cudnnNormalizationForwardInference(handle, _, _, _, const alpha, const beta, _, const x, _,
    const normScale, const normBias, _, const estimatedMean, const estimatedVariance, _, const z, _,
    _, y, _, _)
  - cudnnNormalizationForwardTraining(handle, _, _, _, const alpha, const beta, _, const xData, _,
    const normScale, const normBias, _, _, resultRunningMean, resultRunningVariance, _,
    resultSaveMean, resultSaveInvVariance, _, _, const zData, _, yData, workspace, _, reserveSpace,
    _, _)
  - cudnnOpTensor(handle, _, const alpha1, _, const A, const alpha2, _, const B, const beta, _, C)
  - cudnnRNNBackwardData_v8(handle, _, const devSeqLengths, _, const y, const dy, _, dx, _, const
    hx, const dhy, dhx, _, const cx, const dcy, dcx, _, const weightSpace, _, workSpace, _,
    reserveSpace)
  - cudnnRNNBackwardWeights_v8(handle, _, _, const devSeqLengths, _, const x, _, const hx, _, const
    y, _, dweightSpace, _, workSpace, _, reserveSpace)
  - cudnnRNNForward(handle, _, _, const devSeqLengths, _, const x, _, y, _, const hx, hy, _, const
    cx, cy, _, const weightSpace, _, workSpace, _, reserveSpace)
  - cudnnReduceTensor(handle, _, indices, _, workspace, _, const alpha, _, const A, const beta, _,
    C)
  - cudnnReorderFilterAndBias(handle, _, _, const filterData, reorderedFilterData, _, const
    biasData, reorderedBiasData)
  - cudnnScaleTensor(handle, _, y, const alpha)
  - cudnnSetTensor(handle, _, y, const valuePtr)
  - cudnnSoftmaxBackward(handle, _, _, const alpha, _, const y, _, const dy, const beta, _, dx)
  - cudnnSpatialTfGridGeneratorBackward(handle, _, const dgrid, dtheta)
  - cudnnSpatialTfGridGeneratorForward(handle, _, const theta, grid)
  - cudnnSpatialTfSamplerBackward(handle, _, const alpha, _, const x, const beta, _, dx, const
    alphaDgrid, _, const dy, const grid, const betaDgrid, dgrid)
  - cudnnSpatialTfSamplerForward(handle, _, const alpha, _, const x, const grid, const beta, _, y)
  - cudnnTransformFilter cudnnTransformTensorEx(handle, _, const alpha, _, const srcData, const
    beta, _, destData)
  - cudnnTransformTensor(handle, const alpha, _, const x, const beta, _, y)
