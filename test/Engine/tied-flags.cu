// Flags tell how a member was allocated, also when there are too many objects to keep paths apart.
// RUN: %verify %s
struct Block {
  bool onHost = false, onDevice = false;
  float *host, *device;
  void allocate(bool h, bool d) {
    if (h) { if (d) cudaMallocHost(&host, 64); else host = new float[16]; onHost = true; }
    if (d) { cudaMalloc(&device, 64); onDevice = true; }
  }
  Block(int where) { if (where) allocate(true, false); else allocate(false, true); }
  ~Block() {
    if (onHost) { if (onDevice) cudaFreeHost(host); else delete[] host; }
    if (onDevice) cudaFree(device);
  }
};
int wanted(int);
int main() { Block a(wanted(0)), b(wanted(1)), c(wanted(2)), d(wanted(3)), e(wanted(4)), f(wanted(5)); }
