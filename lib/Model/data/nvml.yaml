# The management library talks to the driver by itself. It neither selects a device nor waits for
# a stream.
library: NVML
api: host
prefixes: nvml

rules:
  - functions: nvml[A-Z]*
    steps:
      - {others: writable-pointer, effects: output(pointer=it)}
