# Launches, streams and events, of the CUDA runtime and of the driver.
library: CUDA streams
api: runtime
prefixes: cu
suffixes: _ptds _ptsz _v2 _v3 _v4

constants:
  legacy-stream cudaStreamLegacy CU_STREAM_LEGACY: 1
  per-thread-stream cudaStreamPerThread CU_STREAM_PER_THREAD: 2
  non-blocking-flag cudaStreamNonBlocking CU_STREAM_NON_BLOCKING: 1
  not-ready cudaErrorNotReady CUDA_ERROR_NOT_READY: 600

groups:
  - common: make-context status
    functions:
      cudaLaunchKernel|cudaLaunchCooperativeKernel(func, _, _, args, _, stream):
        launch(function=func, pointer=args, stream=stream)
      cudaLaunchKernelExC(config, func, args):
        launch(function=func, pointer=args, stream=*config+32)
      cudaLaunchKernelEx(config, kernel, ...): launch(function=kernel, from=2, stream=*config+32)
      cudaLaunchHostFunc(stream, fn, userData):
        callback(function=fn, pointer=userData, stream=stream)
      cudaStreamAddCallback(stream, callback, userData, _):
        callback(function=callback, pointer=userData, stream=stream)

      cudaStreamCreate(pStream): create-stream(to=*pStream)
      cudaStreamCreateWithFlags|cudaStreamCreateWithPriority(pStream, flags, ...):
        create-stream(to=*pStream, flags=flags)
      cudaEventCreate|cudaEventCreateWithFlags(event, ...): create-event(to=*event)
      cudaStreamDestroy|cudaEventDestroy(_): ""
      cudaEventRecord(event, stream, ...): record(event=event, stream=stream)
      # The one flag makes it a graph's node. An event's second word says that others record it.
      cudaEventRecordWithFlags(event, stream, ...):
        record(event=event, stream=stream) alias(to=*event+8, pointer=#1)
      cudaStreamWaitEvent(stream, event, ...): stream-wait(stream=stream, event=event, flags=2)
      cudaDeviceSynchronize|cudaThreadSynchronize(): wait(one-device)
      cudaStreamSynchronize(stream): wait(stream=stream)
      cudaEventSynchronize(event): wait(event=event)
      cudaStreamQuery(stream): query(stream=stream)
      cudaEventQuery(event): query(event=event)
      cudaEventElapsedTime(_, _, end): query(event=end)

  - api: driver
    common: need-context status
    functions:
      cuLaunchKernel(f, _, _, _, _, _, _, _, hStream, kernelParams, extra):
        escape(pointer=extra) launch(function=f, pointer=kernelParams, stream=hStream)
      cuLaunchCooperativeKernel(f, _, _, _, _, _, _, _, hStream, kernelParams):
        launch(function=f, pointer=kernelParams, stream=hStream)
      cuLaunchKernelEx(config, f, kernelParams, extra):
        escape(pointer=extra) launch(function=f, pointer=kernelParams, stream=*config+32)
      cuStreamCreate|cuStreamCreateWithPriority(phStream, flags, ...):
        create-stream(to=*phStream, flags=flags)
      cuEventCreate(phEvent, _): create-event(to=*phEvent)
      cuCtxSynchronize(): wait(one-device)

  # These find the context from a stream or an event, or need none.
  - api: driver
    common: status
    functions:
      cuLaunchHostFunc(hStream, fn, userData):
        callback(function=fn, pointer=userData, stream=hStream)
      cuStreamAddCallback(hStream, callback, userData, _):
        callback(function=callback, pointer=userData, stream=hStream)
      cuStreamDestroy|cuEventDestroy(_): ""
      cuEventRecord(hEvent, hStream, ...): record(event=hEvent, stream=hStream)
      cuEventRecordWithFlags(hEvent, hStream, ...):
        record(event=hEvent, stream=hStream) alias(to=*hEvent+8, pointer=#1)
      cuStreamWaitEvent(hStream, hEvent, flags):
        stream-wait(stream=hStream, event=hEvent, flags=flags)
      cuStreamSynchronize(hStream): wait(stream=hStream)
      cuEventSynchronize(hEvent): wait(event=hEvent)
      cuStreamQuery(hStream): query(stream=hStream)
      cuEventQuery(hEvent): query(event=hEvent)
      cuEventElapsedTime(_, _, hEnd): query(event=hEnd)
