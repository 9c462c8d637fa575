# CL/cl.h. A command queue is a stream.
library: OpenCL
api: opencl
prefixes: cl
unlisted: cl[A-Z]*

words:
  map-for-writing: CL_MAP_WRITE
  map-shared: clEnqueueSVMMap

roles:
  # Such a release may not be the last, so it ends nothing that came from elsewhere.
  counted-family: clReleaseMemObject
  gpu-header: cl cl_ext cl_gl opencl
  gpu-namespace: cl
  # Of OpenCL C: they write through their first argument.
  kernel-writer: atomic_* atom_* !atomic_load* !atomic_work_item_fence

constants:
  write-only-flag CL_MEM_WRITE_ONLY: 0x2
  read-only-flag CL_MEM_READ_ONLY: 0x4
  use-host-flag CL_MEM_USE_HOST_PTR: 0x8
  copy-host-flag CL_MEM_COPY_HOST_PTR: 0x20
  fine-grain-flag CL_MEM_SVM_FINE_GRAIN_BUFFER: 0x400
  map-for-reading CL_MAP_READ: 1

macros:
  # Nearly every command ends with the same three parameters: the events that it waits for, and the
  # one that it creates.
  events: num_events_in_wait_list, event_wait_list, event
  after-events:
    stream-wait(stream=command_queue, event=*event_wait_list, count=num_events_in_wait_list)
  record: create-event(to=*event) record(event=*event, stream=command_queue)
  mapping: family=clEnqueueUnmapMemObject
  errcode: status(to=*errcode_ret:32)

groups:
  - functions:
      clCreateBuffer(_, flags, size, host_ptr, errcode_ret):
        allocate(to=result, space=cl-buffer, family=clReleaseMemObject, bytes=size, flags=flags,
        pointer=host_ptr) $errcode
      clCreateBufferWithProperties(_, _, flags, size, host_ptr, errcode_ret):
        allocate(to=result, space=cl-buffer, family=clReleaseMemObject, bytes=size, flags=flags,
        pointer=host_ptr) $errcode
      clCreateSubBuffer(buffer, _, _, _, errcode_ret):
        escape(pointer=buffer) allocate(to=result, space=cl-buffer, family=clReleaseMemObject)
        $errcode
      clCreateImage(_, flags, _, image_desc, host_ptr, errcode_ret):
        escape(pointer=image_desc) allocate(to=result, space=cl-buffer, family=clReleaseMemObject,
        flags=flags, pointer=host_ptr) $errcode
      clCreateImage2D(_, flags, _, _, _, _, host_ptr, errcode_ret):
        allocate(to=result, space=cl-buffer, family=clReleaseMemObject, flags=flags,
        pointer=host_ptr) $errcode
      clSVMAlloc(_, flags, size, _):
        allocate(to=result, space=cl-shared, family=clSVMFree, bytes=size, flags=flags)
      clSVMFree(_, svm_pointer): release(pointer=svm_pointer, family=clSVMFree)

      clCreateCommandQueue(_, _, properties, errcode_ret):
        cl-create-queue(to=result, flags=properties) $errcode
      clCreateCommandQueueWithProperties(_, _, properties, errcode_ret):
        cl-create-queue(to=result, pointer=properties) $errcode
      clCreateProgramWithSource(_, _, strings, _, errcode_ret):
        cl-create-program(to=result, pointer=strings) $errcode
      clCreateKernel(program, kernel_name, errcode_ret):
        cl-create-kernel(to=result, from=program, pointer=kernel_name) $errcode

      ? clEnqueueMapBuffer(command_queue, buffer, blocking_map, map_flags, offset, size, $events,
        errcode_ret)
      : $after-events cl-map(to=result, $mapping, from=buffer, flags=map_flags, stream=command_queue,
        blocking=blocking_map, value=offset, bytes=size, event=*event) $errcode
      ? clEnqueueMapImage(command_queue, image, blocking_map, map_flags, _, _, _, _, $events,
        errcode_ret)
      : $after-events cl-map(to=result, $mapping, from=image, flags=map_flags, stream=command_queue,
        blocking=blocking_map, event=*event) $errcode

  - common: $after-events status
    functions:
      clEnqueueReadBuffer(command_queue, buffer, blocking_read, offset, size, ptr, $events):
        copy(to=ptr, from=buffer, to-side=host, from-side=device, bytes=size, stream=command_queue,
        value=offset, blocking=blocking_read, event=*event)
      clEnqueueWriteBuffer(command_queue, buffer, blocking_write, offset, size, ptr, $events):
        copy(to=buffer, from=ptr, to-side=device, from-side=host, bytes=size, stream=command_queue,
        value=offset, blocking=blocking_write, event=*event)
      ? clEnqueueReadBufferRect(command_queue, buffer, blocking_read, _, _, _, _, _, _, _, ptr,
        $events)
      : copy(to=ptr, from=buffer, to-side=host, from-side=device, stream=command_queue,
        blocking=blocking_read, event=*event)
      ? clEnqueueWriteBufferRect(command_queue, buffer, blocking_write, _, _, _, _, _, _, _, ptr,
        $events)
      : copy(to=buffer, from=ptr, to-side=device, from-side=host, stream=command_queue,
        blocking=blocking_write, event=*event)
      clEnqueueReadImage(command_queue, image, blocking_read, _, _, _, _, ptr, $events):
        copy(to=ptr, from=image, to-side=host, from-side=device, stream=command_queue,
        blocking=blocking_read, event=*event)
      clEnqueueWriteImage(command_queue, image, blocking_write, _, _, _, _, ptr, $events):
        copy(to=image, from=ptr, to-side=device, from-side=host, stream=command_queue,
        blocking=blocking_write, event=*event)
      clEnqueueCopyBuffer(command_queue, src_buffer, dst_buffer, _, _, size, $events):
        copy(to=dst_buffer, from=src_buffer, to-side=device, from-side=device, bytes=size,
        stream=command_queue, event=*event)
      clEnqueueFillBuffer(command_queue, buffer, _, _, _, size, $events):
        fill(pointer=buffer, side=device, bytes=size, stream=command_queue) $record
      clEnqueueUnmapMemObject(command_queue, memobj, mapped_ptr, $events):
        cl-unmap(from=memobj, pointer=mapped_ptr, stream=command_queue) $record

      clEnqueueSVMMemcpy(command_queue, blocking_copy, dst_ptr, src_ptr, size, $events):
        copy(to=dst_ptr, from=src_ptr, bytes=size, stream=command_queue, blocking=blocking_copy,
        event=*event)
      clEnqueueSVMMemFill(command_queue, svm_ptr, _, _, size, $events):
        fill(pointer=svm_ptr, side=any, bytes=size, stream=command_queue) $record
      clEnqueueSVMMap(command_queue, blocking_map, flags, svm_ptr, _, $events):
        cl-map-shared(pointer=svm_ptr, flags=flags, stream=command_queue, blocking=blocking_map)
        $record
      clEnqueueSVMUnmap(command_queue, svm_ptr, $events):
        cl-unmap-shared(pointer=svm_ptr, stream=command_queue) $record

      clEnqueueNDRangeKernel(command_queue, kernel, _, _, _, _, $events):
        cl-launch(function=kernel, stream=command_queue, event=*event)
      clEnqueueTask(command_queue, kernel, $events):
        cl-launch(function=kernel, stream=command_queue, event=*event)
      clEnqueueMarkerWithWaitList|clEnqueueBarrierWithWaitList(command_queue, $events): $record

  - common: status
    functions:
      clRetainMemObject(memobj): retain(pointer=memobj)
      clReleaseMemObject(memobj): release(pointer=memobj, family=clReleaseMemObject)
      clSetKernelArg(kernel, arg_index, _, arg_value):
        cl-set-argument(function=kernel, value=arg_index, pointer=*arg_value)
      clSetKernelArgSVMPointer(kernel, arg_index, arg_value):
        cl-set-argument(function=kernel, value=arg_index, pointer=arg_value)
      clFinish(command_queue): wait(stream=command_queue)
      clWaitForEvents(num_events, event_list): wait(event=*event_list, count=num_events)
      # The status that a polling loop reads is not followed, so asking for it counts as a wait.
      clGetEventInfo(event, _, _, param_value, _): wait(event=event) escape(pointer=param_value)
      clSetEventCallback(event, _, _, user_data): wait(event=event) escape(pointer=user_data)
      clEnqueueMarker(command_queue, event): $record
      clEnqueueWaitForEvents(command_queue, num_events, event_list):
        stream-wait(stream=command_queue, event=*event_list, count=num_events)
      ? clFlush | clEnqueueBarrier | clReleaseEvent | clReleaseKernel | clReleaseProgram |
        clReleaseCommandQueue | clReleaseContext | clRetainEvent | clRetainCommandQueue(_)
      : ""
      clBuildProgram(_, _, _, _, _, user_data): escape(pointer=user_data)
