library: CUB
api: library
prefixes: "cub::"
unlisted: cub::CachingDeviceAllocator::*

roles:
  includes-runtime: cub/*
  gpu-namespace: cub
  modelled-namespace: cub
  runs-on-device: cub::Device* cub::*::Device*

rules:
  # A histogram of several channels takes host arrays of device pointers.
  - functions: cub::DeviceHistogram::Multi*
    steps:
      - effects: make-context wait
      - parameters: d_temp_storage d_samples
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - parameters: d_histogram d_levels
        type: pointer
        effects: access(pointer=it, side=any, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
      - {others: any, effects: escape(pointer=it)}

  # The first of CUB's two calls has no storage: it only asks for a size, and queues nothing.
  # A segmented sort may wait for its stream. Inputs are not const, so the name says what is written.
  - functions: cub::Device* !cub::DeviceHistogram::Multi* !cub::DeviceSegmentedSort::*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context
      - parameters: d_temp_storage
        type: pointer
        effects: access(pointer=it, side=device, mode=write, stream=stream, queued-if=it, optional)
      - parameters: d_*out d_output* d_histogram d_data
        type: pointer
        effects:
          access(pointer=it, side=device, mode=write, stream=stream, queued-if=d_temp_storage,
          optional)
      - parameters: d_* !d_temp_storage !d_*out !d_output* !d_histogram !d_data
        type: pointer
        effects:
          access(pointer=it, side=device, mode=read, stream=stream, queued-if=d_temp_storage,
          optional) output(pointer=it)
      - {parameters: stream, effects: ""}
      - {others: writable-pointer, effects: output(pointer=it)}
      - {others: any, effects: escape(pointer=it)}

  - functions: cub::Device* !cub::DeviceHistogram::Multi*
    without-data: "*{Create,Destroy,Get,Set,Init,Logger,Group}* *{Shutdown,_t,Free}"
    steps:
      - effects: make-context wait
      # Without the header, the parameters have no names.
      - parameters: "{d_*,}"
        type: pointer
        effects: access(pointer=it, side=device, mode=declared, optional)
      - {others: writable-pointer, effects: output(pointer=it)}
      - {others: any, effects: escape(pointer=it)}
