// Paths that had to be joined have lost which flags go with which pointer.
// RUN: %verify %s
struct Block {
  bool onHost = false, onDevice = false;
  float *host, *device;
  Block(bool h, bool d) {
    if (h) { if (d) cudaMallocHost(&host, 64); else host = new float[16]; onHost = true; }
    if (d) { cudaMalloc(&device, 64); onDevice = true; }
  }
  ~Block() {
    if (onHost) { if (onDevice) cudaFreeHost(host); else delete[] host; }
    if (onDevice) cudaFree(device);
  }
};
bool wanted(int);
static Block *make(int i) { bool w = wanted(i); return new Block(w, !w); }
int main() {
  Block *a = make(0), *b = make(1), *c = make(2), *d = make(3), *e = make(4), *f = make(5), *g = make(6), *h = make(7);
  delete a; delete b; delete c; delete d; delete e; delete f; delete g; delete h;
}
