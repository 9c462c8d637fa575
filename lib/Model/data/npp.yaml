# npp.h. A planar image is a host array of device pointers, of which the first is checked.
library: NPP
api: library
prefixes: npp nppi npps
unlisted: npp[A-Z]* npp[is][A-Z]*

roles:
  includes-runtime: npp*
  gpu-header: npp npp[is] npp[is]_*

macros:
  inputs: pSrc pSrc[123] pSrcY pSrcCb pSrcCr pSrcCbCr pTpl pMask pKernel pXMap pYMap
  outputs:
    pDst pSrcDst pDstY pDstX pDstCb pDstCr pDstCbCr pDstMag pDstAngle pDeviceBuffer pBuffer pHist
    pError pNorm pMean pStdDev pSum pDp pMin pMax
  images: $inputs $outputs

common: make-context
functions:
  ? nppiMalloc_16s_C1 | nppiMalloc_16s_C2 | nppiMalloc_16s_C4 | nppiMalloc_16sc_C1 |
    nppiMalloc_16sc_C2 | nppiMalloc_16sc_C3 | nppiMalloc_16sc_C4 | nppiMalloc_16u_C1 |
    nppiMalloc_16u_C2 | nppiMalloc_16u_C3 | nppiMalloc_16u_C4 | nppiMalloc_32f_C1 |
    nppiMalloc_32f_C2 | nppiMalloc_32f_C3 | nppiMalloc_32f_C4 | nppiMalloc_32fc_C1 |
    nppiMalloc_32fc_C2 | nppiMalloc_32fc_C3 | nppiMalloc_32fc_C4 | nppiMalloc_32s_C1 |
    nppiMalloc_32s_C3 | nppiMalloc_32s_C4 | nppiMalloc_32sc_C1 | nppiMalloc_32sc_C2 |
    nppiMalloc_32sc_C3 | nppiMalloc_32sc_C4 | nppiMalloc_8u_C1 | nppiMalloc_8u_C2 | nppiMalloc_8u_C3
    | nppiMalloc_8u_C4(_, _, pStepBytes)
  : output(pointer=pStepBytes) allocate(to=result, space=device, family=cudaFree)
  ? nppsMalloc_16s | nppsMalloc_16sc | nppsMalloc_16u | nppsMalloc_32f | nppsMalloc_32fc |
    nppsMalloc_32s | nppsMalloc_32sc | nppsMalloc_32u | nppsMalloc_64f | nppsMalloc_64fc |
    nppsMalloc_64s | nppsMalloc_64sc | nppsMalloc_8s | nppsMalloc_8u(_)
  : allocate(to=result, space=device, family=cudaFree)
  # Both are cudaFree under other names.
  nppiFree|nppsFree(_): wait release(pointer=0, family=cudaFree)

rules:
  # A context starts with its stream.
  - functions: npp[is]*_Ctx !*{Host,Size,Init}*
    steps:
      - effects: make-context
      - {parameters: $images, type: pointer, effects: ""}
      - parameters: $inputs
        type: plain-pointer
        effects: access(pointer=it, side=device, mode=read, stream=*last, optional)
      - parameters: $outputs
        type: plain-pointer
        effects: access(pointer=it, side=device, mode=read-write, stream=*last, optional)
      - parameters: $inputs
        type: pointer-array
        effects: access(pointer=*it, side=device, mode=read, stream=*last, optional)
      - parameters: $outputs
        type: pointer-array
        effects: access(pointer=*it, side=device, mode=read-write, stream=*last, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

  # These run on whichever stream nppSetStream has chosen.
  - functions: npp[is]*_* !*{Host,Size,Init}*
    steps:
      - effects: make-context wait
      - {parameters: $images, type: pointer, effects: ""}
      - parameters: $inputs
        type: plain-pointer
        effects: access(pointer=it, side=device, mode=read, optional)
      - parameters: $outputs
        type: plain-pointer
        effects: access(pointer=it, side=device, mode=read-write, optional)
      - parameters: $inputs
        type: pointer-array
        effects: access(pointer=*it, side=device, mode=read, optional)
      - parameters: $outputs
        type: pointer-array
        effects: access(pointer=*it, side=device, mode=read-write, optional)
      - {others: writable-pointer, effects: output(pointer=it)}

# The images among the parameters, for calls whose header is missing. The first that fits applies.
prototypes:
  - nppi{BGRToCbYCr422, BGRToYCbCr422, CbYCr422ToBGR, CbYCr422ToRGB, ColorToGray, Copy, Dup,
    GradientColorToGray, RGBToCbYCr422, RGBToCbYCr422Gamma, RGBToGray, RGBToYCbCr422, RGBToYCrCb422,
    RGBToYUV422, SwapChannels, YCbCr422ToBGR, YCbCr422ToRGB, YCrCb422ToRGB,
    YUV422ToRGB}_*C?C?R*(pSrc, _, pDst, ...)
  - nppiCFAToRGB_*C?C?R*(pSrc, _, _, _, pDst, ...)
  - nppi{P208, RGB, RGBA, UYVP, UYVY, UYVY16, V210, Y410, YUV444}_*C?C?R*(pSrc, _, _, pDst, ...)
  - nppi{GradientVectorPrewittBorder, GradientVectorScharrBorder,
    GradientVectorSobelBorder}_*C?C?R*(pSrc, _, _, _, pDst, _, pDst, _, pDst, _, pDst, ...)
  - nppiFilterCannyBorder_*C?C?R*(pSrc, _, _, _, pDst, _, _, _, _, _, _, _, _, pDst, ...)
  - nppiMinMaxIndx_*C?CMR*(pSrc, _, pSrc, _, _, _, _, _, _, _, pDst, ...)
  - nppi{Mean, Norm}_*C?CMR*(pSrc, _, pSrc, _, _, _, pDst, pDst, ...)
  - nppi{NormDiff, NormRel}_*C?CMR*(pSrc, _, pSrc, _, pSrc, _, _, _, _, pDst, ...)
  - nppi{AddSquare, AddWeighted}_*C?IMR*(pSrc, _, pSrc, _, pDst, ...)
  - nppiAddProduct_*C?IMR*(pSrc, _, pSrc, _, pSrc, _, pDst, ...)
  - nppi{CbYCr422ToYCbCr420, Copy, YCbCr422ToYCbCr411, YCbCr422ToYCbCr420}_*C?P?R*(pSrc, ...)
  - nppi{BGRToHLS, BGRToYCbCr, BGRToYCbCr411, BGRToYCbCr420, BGRToYCbCr422, BGRToYCbCr444,
    BGRToYCrCb420, BGRToYUV, BGRToYUV420, CbYCr422ToYCbCr411, CbYCr422ToYCbCr422,
    CbYCr422ToYCrCb420, HLSToBGR, RGBToNV12, RGBToYCbCr, RGBToYCbCr411, RGBToYCbCr420,
    RGBToYCbCr422, RGBToYCbCr444, RGBToYCrCb420, RGBToYUV, RGBToYUV420, RGBToYUV422, YCbCr422,
    YCbCr422ToRGB, YCbCr422ToYCrCb420, YCrCb422ToRGB, YCrCb422ToYCbCr411, YCrCb422ToYCbCr420,
    YCrCb422ToYCbCr422}_*C?P?R*(pSrc, _, pDst[], ...)
  - nppi{RGB, UYVP, UYVY, UYVY16}_*C?P?R*(pSrc, _, _, pDst[], ...)
  - nppiCopy_*P?C?R*(_, _, pDst, ...)
  - nppi{BGRToHLS, CMYKOrYCCKToBGR, CMYKOrYCCKToRGB, HLSToBGR, NV12ToBGR, NV12ToRGB, NV21ToBGR,
    NV21ToRGB, P010ToRGB, P016ToRGB, RGBToYCbCr422, RGBToYCrCb422, YCbCr411ToBGR, YCbCr411ToRGB,
    YCbCr411ToYCrCb422, YCbCr420ToBGR, YCbCr420ToRGB, YCbCr422, YCbCr422ToBGR, YCbCr422ToRGB,
    YCbCr422ToYCrCb422, YCbCr444ToBGR, YCbCr444ToRGB, YCbCrToBGR, YCbCrToRGB, YCrCb420ToCbYCr422,
    YCrCb420ToRGB, YCrCb420ToYCbCr422, YUV420ToBGR, YUV420ToRGB, YUV422ToRGB, YUVToBGR,
    YUVToRGB}_*P?C?R*(pSrc[], _, pDst, ...)
  - nppi{YCbCr411ToYCbCr422, YCbCr420ToBGRBatch, YCbCr420ToRGBBatch, YCbCr422ToBGRBatch,
    YCbCr422ToRGBBatch, YCbCrToBGRBatch, YCbCrToRGBBatch, YUV420ToBGRBatch, YUV420ToRGBBatch,
    YUV422ToBGRBatch, YUV422ToRGBBatch, YUVToBGRBatch, YUVToRGBBatch}_*P?C?R*(...)
  - nppi{YCbCr420ToCbYCr422, YCbCr420ToYCbCr422}_*P?C?R*(pSrc, _, pSrc, _, pDst, ...)
  - nppi{I444, NV12, NV16, P010, P210, RGB}_*P?C?R*(pSrc[], _, _, pDst, ...)
  - nppi{CMYKOrYCCKToBGR, CMYKOrYCCKToRGB, NV12ToYUV420, RGBToNV12, YUV420ToNV12}_*P?P?R*(pSrc[], _,
    pDst[], ...)
  - nppi{YCbCr411, YCbCr411ToYCbCr420, YCbCr420, YCbCr420ToYCbCr411}_*P?P?R*(...)
  - nppi{YCbCr422ToYCbCr411, YCbCr422ToYCbCr420, YCrCb420ToYCbCr411,
    YCrCb420ToYCbCr420}_*P?P?R*(pSrc[], _, pDst, _, pDst, ...)
  - nppi{YCbCr411ToYCbCr422, YCbCr411ToYCrCb420, YCbCr420ToYCbCr422,
    YCbCr420ToYCrCb420}_*P?P?R*(pSrc, _, pSrc, _, pDst[], ...)
  - nppiSet_*C?CR*(_, pDst, ...)
  - nppiCopy_*C?CR*(pSrc, _, pDst, ...)
  - nppiMinMaxIndx_*C?CR*(pSrc, _, _, _, _, _, _, _, pDst, ...)
  - nppiMean_*C?CR*(pSrc, _, _, _, pDst, pDst, pDst, ...)
  - nppi{Abs, AlphaPremul, ColorTwist, ColorTwist32f, ColorTwist32fC, Exp, GammaFwd, GammaInv, LUT,
    Ln, Mirror, Not, SegmentWatershed, Sqr, Sqrt, SwapChannels, Threshold}_*C?IR*(pDst, ...)
  - nppi{AddC, AddDeviceC, AlphaPremulC, AndC, DivC, DivDeviceC, LShiftC, MulC, MulCScale,
    MulDeviceC, MulDeviceCScale, OrC, RShiftC, SubC, SubDeviceC, XorC}_*C?IR*(_, pDst, ...)
  - nppi{Add, AddSquare, AddWeighted, And, Div, MaxEvery, MinEvery, Mul, MulScale, Or, Sub,
    Xor}_*C?IR*(pSrc, _, pDst, ...)
  - nppiAddProduct_*C?IR*(pSrc, _, pSrc, _, pDst, ...)
  - nppi{ColorTwistBatch, ColorTwistBatch32f, ColorTwistBatch32fC, CompressMarkerLabelsUFBatch,
    MirrorBatch}_*C?IR*(...)
  - nppiFloodFill_*C?IR*(pDst, _, _, _, _, _, _, pDst, ...)
  - nppiFloodFillBoundary_*C?IR*(pDst, _, _, _, _, _, _, _, pDst, ...)
  - nppi{FloodFillGradient, FloodFillRange}_*C?IR*(pDst, _, _, _, _, _, _, _, _, pDst, ...)
  - nppi{FloodFillGradientBoundary, FloodFillRangeBoundary}_*C?IR*(pDst, _, _, _, _, _, _, _, _, _,
    pDst, ...)
  - nppiCompressMarkerLabelsUF_*C?IR*(pDst, _, _, _, _, pDst, ...)
  - nppiSet_*C?MR*(_, pDst, _, _, pSrc, ...)
  - nppiCopy_*C?MR*(pSrc, _, pDst, _, _, pSrc, ...)
  - nppiMinMaxIndx_*C?MR*(pSrc, _, pSrc, _, _, _, _, _, _, pDst, ...)
  - nppi{Mean, Norm}_*C?MR*(pSrc, _, pSrc, _, _, pDst, pDst, ...)
  - nppi{NormDiff, NormRel}_*C?MR*(pSrc, _, pSrc, _, pSrc, _, _, _, pDst, ...)
  - nppiSet_*C?R*(_, pDst, ...)
  - nppi{Abs, AbsDiffC, AbsDiffDeviceC, AlphaPremul, BGRToHLS, BGRToLab, BGRToYUV,
    CbYCr422ToYCbCr422, ColorTwist, ColorTwist32f, ColorTwist32fC, Convert, Copy, CopySubpix,
    Dilate3x3, Erode3x3, Exp, FilterBox, FilterGauss, FilterHighPass, FilterLaplace, FilterLowPass,
    FilterMax, FilterMin, FilterPrewittHoriz, FilterPrewittVert, FilterRobertsDown, FilterRobertsUp,
    FilterScharrHoriz, FilterScharrVert, FilterSharpen, FilterSobelCross, FilterSobelHoriz,
    FilterSobelHorizMask, FilterSobelHorizSecond, FilterSobelVert, FilterSobelVertMask,
    FilterSobelVertSecond, GammaFwd, GammaInv, HLSToRGB, HSVToRGB, Integral, LUT, LUTPalette,
    LUVToRGB, LabToBGR, Ln, Magnitude, MagnitudeSqr, Mirror, Not, RGBToHLS, RGBToHSV, RGBToLUV,
    RGBToXYZ, RGBToYCC, RGBToYCbCr, RGBToYUV, Scale, Sqr, SqrIntegral, Sqrt, SumWindowColumn,
    SumWindowRow, SwapChannels, Threshold, Transpose, XYZToRGB, YCCToRGB, YCbCr422ToCbYCr422,
    YCbCr422ToYCrCb422, YCbCrToRGB, YUVToBGR, YUVToRGB}_*C?R*(pSrc, _, pDst, ...)
  - nppi{AddC, AddDeviceC, AlphaPremulC, AndC, CompareC, CompareEqualEpsC, CopyConstBorder,
    CopyReplicateBorder, CopyWrapBorder, DivC, DivDeviceC, LShiftC, Max, MaxIndx, Mean, Min,
    MinIndx, MulC, MulCScale, MulDeviceC, MulDeviceCScale, OrC, RShiftC, SubC, SubDeviceC, Sum,
    XorC}_*C?R*(pSrc, _, _, pDst, ...)
  - nppi{AbsDiff, Add, AlphaComp, And, CompColorKey, Compare, CompareEqualEps, Div, Mul, MulScale,
    Or, Sub, Xor}_*C?R*(pSrc, _, pSrc, _, pDst, ...)
  - nppi{AlphaCompC, AlphaCompColorKey, CrossCorrFull, CrossCorrSame, CrossCorrValid,
    SqrDistanceFull, SqrDistanceSame, SqrDistanceValid}_*C?R*(pSrc, _, _, pSrc, _, _, pDst, ...)
  - nppi{ColorTwistBatch, ColorTwistBatch32f, ColorTwistBatch32fC,
    CompressedMarkerLabelsUFContoursGenerateGeometryLists, CompressedMarkerLabelsUFInfo,
    ContoursImageMarchingSquaresInterpolation, LabelMarkersUFBatch, MSEBatch, MirrorBatch,
    PSNRBatch, ResizeBatch, SSIMBatch, WMSSSIMBatch, WarpAffineBatch, WarpPerspectiveBatch,
    YCbCrToBGRBatch, YCbCrToRGBBatch, YUVToBGRBatch, YUVToRGBBatch}_*C?R*(...)
  - nppi{Dilate, Erode, Filter, Filter32f, FilterColumn, FilterColumn32f, FilterRow,
    FilterRow32f}_*C?R*(pSrc, _, pDst, _, _, pSrc, ...)
  - nppi{DilateBorder, ErodeBorder, FilterBorder, FilterBorder32f, FilterColumnBorder,
    FilterColumnBorder32f, FilterRowBorder, FilterRowBorder32f, GrayDilateBorder,
    GrayErodeBorder}_*C?R*(pSrc, _, _, _, pDst, _, _, pSrc, ...)
  - nppi{Dilate3x3Border, Erode3x3Border, FilterBilateralGaussBorder, FilterBoxBorder,
    FilterBoxBorderAdvanced, FilterGaussBorder, FilterHighPassBorder, FilterLaplaceBorder,
    FilterLowPassBorder, FilterMaxBorder, FilterMinBorder, FilterPrewittHorizBorder,
    FilterPrewittVertBorder, FilterRobertsDownBorder, FilterRobertsUpBorder,
    FilterScharrHorizBorder, FilterScharrVertBorder, FilterSharpenBorder, FilterSobelCrossBorder,
    FilterSobelHorizBorder, FilterSobelHorizMaskBorder, FilterSobelHorizSecondBorder,
    FilterSobelVertBorder, FilterSobelVertMaskBorder, FilterSobelVertSecondBorder,
    FilterThresholdAdaptiveBoxBorder, FilterWienerBorder, Norm, RectStdDev, Resize, ResizeSqrPixel,
    Rotate, SumWindowColumnBorder, SumWindowRowBorder, WarpAffine, WarpAffineBack, WarpPerspective,
    WarpPerspectiveBack}_*C?R*(pSrc, _, _, _, pDst, ...)
  - nppi{MorphBlackHatBorder, MorphCloseBorder, MorphGradientBorder, MorphOpenBorder,
    MorphTopHatBorder}_*C?R*(pSrc, _, _, _, pDst, _, _, pSrc, _, _, pDst, ...)
  - nppiFilterMedian_*C?R*(pSrc, _, pDst, _, _, _, _, pDst, ...)
  - nppiFilterMedianBorder_*C?R*(pSrc, _, _, _, pDst, _, _, _, _, pDst, ...)
  - nppiFilterGaussAdvanced_*C?R*(pSrc, _, pDst, _, _, _, pSrc, ...)
  - nppiFilterGaussAdvancedBorder_*C?R*(pSrc, _, _, _, pDst, _, _, _, pSrc, ...)
  - nppi{FilterGaussPyramidLayerDownBorder, FilterGaussPyramidLayerUpBorder}_*C?R*(pSrc, _, _, _,
    pDst, _, _, _, _, pSrc, ...)
  - nppiFilterUnsharpBorder_*C?R*(pSrc, _, _, pDst, _, _, _, _, _, _, _, pDst, ...)
  - nppi{GradientVectorPrewittBorder, GradientVectorScharrBorder,
    GradientVectorSobelBorder}_*C?R*(pSrc, _, _, _, pDst, _, pDst, _, pDst, _, pDst, ...)
  - nppi{DistanceTransformAbsPBA, DistanceTransformPBA}_*C?R*(pSrc, _, _, _, _, _, _, _, _, _, _, _,
    _, pDst, ...)
  - nppi{SignedDistanceTransformAbsPBA, SignedDistanceTransformPBA}_*C?R*(pSrc, _, _, _, _, _, _, _,
    _, _, _, _, _, _, pDst, ...)
  - nppi{FilterCannyBorder, FilterHarrisCornersBorder}_*C?R*(pSrc, _, _, _, pDst, _, _, _, _, _, _,
    _, _, pDst, ...)
  - nppiFilterHoughLine_*C?R*(pSrc, _, _, _, _, _, _, _, pDst, ...)
  - nppiFilterHoughLineRegion_*C?R*(pSrc, _, _, _, _, _, _, _, _, pDst, ...)
  - nppi{CircularRadialProfile, EllipticalRadialProfile, HistogramOfGradientsBorder}_*C?R*(pSrc,
    ...)
  - nppiLabelMarkersUF_*C?R*(pSrc, _, pDst, _, _, _, pDst, ...)
  - nppi{MinMax, WarpAffineQuad, WarpPerspectiveQuad}_*C?R*(pSrc, _, _, _, _, pDst, ...)
  - nppi{HistogramEven, MinMaxIndx}_*C?R*(pSrc, _, _, _, _, _, _, pDst, ...)
  - nppi{DotProd, MSE, MSSSIM, NormDiff, NormRel, PSNR, SSIM, WMSSSIM}_*C?R*(pSrc, _, pSrc, _, _, _,
    pDst, ...)
  - nppi{CountInRange, HistogramRange}_*C?R*(pSrc, _, _, _, _, _, pDst, ...)
  - nppi{AverageError, AverageRelativeError, MaximumError, MaximumRelativeError,
    QualityIndex}_*C?R*(pSrc, _, pSrc, _, _, pDst, pDst, ...)
  - nppiRemap_*C?R*(pSrc, _, _, _, pSrc, _, pSrc, _, pDst, ...)
  - nppi{BGRToHLS, BGRToYCbCr411, BGRToYCbCr420, BGRToYCbCr422, BGRToYCbCr444, BGRToYUV, HLSToBGR,
    RGBToYCbCr, RGBToYCbCr411, RGBToYCbCr420, RGBToYCbCr422, RGBToYCbCr444, RGBToYUV, RGBToYUV420,
    RGBToYUV422, YCCKToCMYK, YCbCr411ToBGR, YCbCr411ToRGB, YCbCr411ToYCbCr420, YCbCr411ToYCbCr422,
    YCbCr411ToYCrCb422, YCbCr420ToBGR, YCbCr420ToRGB, YCbCr420ToYCbCr422, YCbCr422ToBGR,
    YCbCr422ToRGB, YCbCr422ToYCbCr411, YCbCr422ToYCbCr420, YCbCr444ToBGR, YCbCr444ToRGB, YCbCrToRGB,
    YCrCb420ToYCbCr422, YUV420ToRGB, YUV422ToRGB, YUVToBGR, YUVToRGB}_*P?R*(pSrc[], _, pDst[], ...)
  - nppi{ColorTwist, ColorTwist32f, GammaFwd, GammaInv, WarpAffine}_*P?R*(...)
  - nppi{Resize, ResizeSqrPixel, WarpAffineBack, WarpPerspective, WarpPerspectiveBack}_*P?R*(pSrc[],
    _, _, _, pDst[], ...)
  - nppiRemap_*P?R*(pSrc[], _, _, _, pSrc, _, pSrc, _, pDst[], ...)
  - nppi{WarpAffineQuad, WarpPerspectiveQuad}_*P?R*(pSrc[], _, _, _, _, pDst[], ...)
  - npps{Abs, Arctan, Cauchy, CauchyD, CauchyDD2, Exp, Ln, Not, Sqr, Sqrt, Threshold}_*_I*(pDst,
    ...)
  - npps{AddC, AndC, DivC, DivCRev, LShiftC, MulC, OrC, RShiftC, SubC, SubCRev, XorC}_*_I*(_, pDst,
    ...)
  - npps{Add, And, Div, MaxEvery, MinEvery, Mul, Or, Sub, Xor}_*_I*(pSrc, pDst, ...)
  - nppsSet_*(_, pDst, ...)
  - nppsZero_*(pDst, ...)
  - npps{Abs, Arctan, Convert, Copy, Cubrt, Exp, Ln, Normalize, Not, Sqr, Sqrt, Threshold}_*(pSrc,
    pDst, ...)
  - npps{AddC, AddProductC, AndC, DivC, DivCRev, LShiftC, Mean, MulC, Norm, OrC, RShiftC, StdDev,
    SubC, SubCRev, Sum, XorC}_*(pSrc, _, pDst, ...)
  - npps{Add, AddProduct, And, Div, Mul, Or, Sub, Xor}_*(pSrc, pSrc, pDst, ...)
  - npps{Max, MeanStdDev, Min, SumLn}_*(pSrc, _, pDst, pDst, ...)
  - npps{MaxIndx, MinIndx}_*(pSrc, _, pDst, _, pDst, ...)
  - npps{MaxAbs, MinAbs}_*(pSrc, _, _, pDst, ...)
  - npps{MaxAbsIndx, MinAbsIndx, ZeroCrossing}_*(pSrc, _, _, _, pDst, ...)
  - nppsMinMax_*(pSrc, _, pDst, pDst, pDst, ...)
  - nppsMinMaxIndx_*(pSrc, _, pDst, _, pDst, _, pDst, ...)
  - npps{DotProd, NormDiff}_*(pSrc, pSrc, _, pDst, ...)
  - nppsCountInRange_*(pSrc, _, _, _, _, pDst, ...)
  - npps{AverageError, AverageRelativeError, MaximumError, MaximumRelativeError}_*(pSrc, pSrc, _,
    pDst, pDst, ...)
  - nppsIntegral_*(pSrc, pDst, _, pDst, ...)
