library: cuFFT
api: library
prefixes: cufft
unlisted: cufft[A-Z]*

roles:
  includes-runtime: cufft*
  gpu-header: cufft cufftXt

common: make-context status
functions:
  # A plan holds its stream.
  # Making a plan waits for the device.
  cufftPlan1d|cufftPlan2d|cufftPlan3d|cufftPlanMany(plan, ...): wait create-handle(to=*plan:32)
  cufftSetStream(plan, stream): alias(to=*plan, pointer=stream)
  cufftSetWorkArea(_, workArea):
    access(pointer=workArea, side=device, mode=write, optional) escape(pointer=workArea)

rules:
  - functions: cufftExec* cufftXtExec
    steps:
      - effects: make-context
      - parameters: idata input
        type: pointer
        effects: access(pointer=it, side=device, mode=read, stream=*plan, optional)
      - parameters: odata output
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=*plan, optional)

# The parameters that the rules go by, for calls whose header is missing.
prototypes:
  - cufftExecC2C cufftExecZ2Z(plan, idata, odata, _)
  - cufftExecC2R cufftExecD2Z cufftExecR2C cufftExecZ2D(plan, idata, odata)
  - cufftXtExec(plan, input, output, _)
