// A member holds host memory in some objects and GPU memory in others, and no caller is in sight.
// RUN: %verify %s
#include <cstdlib>

struct Matrix { float *cells; bool isOnGpu; };
void makeOnHost(Matrix *m) { m->cells = new float[4]; }
void makeOnGpu(Matrix *m) { cudaMalloc(&m->cells, 16); }
void dropOnHost(Matrix *m) { delete[] m->cells; }
void dropOnGpu(Matrix *m) { cudaFreeHost(m->cells); } // expect: memspace-mismatched-free

struct Rows { float *first; bool isPinned; };
void makeRows(Rows *r) {
  if (r->isPinned)
    cudaMallocHost(&r->first, 16);
  else
    r->first = (float *)malloc(16);
}
void dropRows(Rows *r) {
  if (r->isPinned)
    cudaFree(r->first); // expect: memspace-mismatched-free
  else
    free(r->first);
}

// Nothing makes page-locked memory yet, and the device's is released rightly.
struct Blob { void *data; int kind; };
void makeHostBlob(Blob *b) { b->data = malloc(16); }
void makeDeviceBlob(Blob *b) { cudaMalloc(&b->data, 16); }
void dropBlob(Blob *b) {
  if (b->kind == 0)
    free(b->data);
  else if (b->kind == 1)
    cudaFree(b->data);
  else
    cudaFreeHost(b->data);
}

// A caller, or a function that is out of sight, may bring page-locked memory.
struct Given { void *data; };
void hostGiven(Given *g) { g->data = malloc(16); }
void deviceGiven(Given *g) { cudaMalloc(&g->data, 16); }
void adoptGiven(Given *g, void *pinned) { g->data = pinned; }
void dropGiven(Given *g) { cudaFreeHost(g->data); }

void *stagingArea();
struct Unseen { void *data; };
void hostUnseen(Unseen *u) { u->data = malloc(16); }
void deviceUnseen(Unseen *u) { cudaMalloc(&u->data, 16); }
void stageUnseen(Unseen *u) { u->data = stagingArea(); }
void dropUnseen(Unseen *u) { cudaFreeHost(u->data); }

// Both kinds of GPU memory are made.
struct Mirror { void *data; };
void hostMirror(Mirror *m) { m->data = malloc(16); }
void pinnedMirror(Mirror *m) { cudaMallocHost(&m->data, 16); }
void deviceMirror(Mirror *m) { cudaMalloc(&m->data, 16); }
void dropMirror(Mirror *m) { cudaFreeHost(m->data); }
