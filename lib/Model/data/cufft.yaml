library: cuFFT
api: library
prefixes: cufft
unlisted: cufft[A-Z]*

common: make-context status
functions:
  cufftSetWorkArea(_, workArea):
    access(pointer=workArea, side=device, mode=write, optional) escape(pointer=workArea)

rules:
  - functions: cufftExec* cufftXtExec
    steps:
      - effects: make-context
      - parameters: idata odata input output
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, stream=plan, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
