// An index into an array of structs does not reach another member of the same type.
// RUN: %verify %s

struct Buffers {
  float *voltage;
  int count;
};
static Buffers onDevice() {
  Buffers made{};
  cudaMalloc(&made.voltage, 64);
  return made;
}
static void upload(Buffers *to, const Buffers *from) {
  cudaMemcpy(to->voltage, from->voltage, 64, cudaMemcpyHostToDevice);
}

struct Network {
  Buffers devices[4], staging[4], host;
};

void fromAnotherMember(Network *net, int gpu) {
  cudaMalloc(&net->devices[gpu].voltage, 64);
  upload(&net->devices[gpu], &net->host);
  net->host.voltage[0] = 1;
}
void fromAnotherArray(Network *net, int slot) {
  cudaMalloc(&net->devices[0].voltage, 64);
  upload(&net->devices[0], &net->staging[slot]);
}
void assignedWhole(Network *net, int gpu) {
  net->devices[gpu] = onDevice();
  upload(&net->devices[gpu], &net->host);
}

void fromTheSameArray(Network *net, int gpu, int other) {
  cudaMalloc(&net->staging[gpu].voltage, 64);
  net->staging[other].voltage[0] = 1; // expect: memspace-device-deref
}
void afterACopy(Network *net, int other) {
  net->staging[1] = onDevice();
  net->staging[other].voltage[0] = 1; // expect: memspace-device-deref
}
void afterACopyToAnyElement(Network *net, int gpu) {
  net->staging[gpu] = onDevice();
  net->staging[2].voltage[0] = 1; // expect: memspace-device-deref
}
