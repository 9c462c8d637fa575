library: CUB
api: library
prefixes: "cub::"
unlisted: cub::CachingDeviceAllocator::*

roles:
  includes-runtime: cub/*
  gpu-namespace: cub
  runs-on-device: cub::Device* cub::*::Device*

# Nothing is queued by the first of CUB's two calls, which only asks for a size.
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
