library: cuRAND
api: library
prefixes: curand
unlisted: curand[A-Z]*

roles:
  includes-runtime: curand*
  gpu-header: curand

common: make-context status
functions:
  # A generator fills device memory, unless curandCreateGeneratorHost made it.
  curandCreateGenerator(generator, _): alias(to=*generator, pointer=#1)
  ? curandGenerate | curandGenerateLongLong | curandGenerateUniform | curandGenerateUniformDouble |
    curandGenerateNormal | curandGenerateNormalDouble | curandGenerateLogNormal |
    curandGenerateLogNormalDouble | curandGeneratePoisson(generator, outputPtr, ...)
  : access(pointer=outputPtr, side=any, mode=write, device-if=generator)
