// The functions of a class, a C handle or a library's globals run in the orders that their needs
// imply. protocols-silent.cu has the correct twins.
// RUN: %verify %s
#include <cstdlib>
#include <string>
#include <vector>

__global__ void scale(float *data) { data[threadIdx.x] *= 2; }

// Allocated again.
struct Plan { float *points, *weights; };
Plan *createPlan() {
  auto *plan = static_cast<Plan *>(calloc(1, sizeof(Plan)));
  cudaMalloc(&plan->points, 16); // expect: memspace-leak
  return plan;
}
void resizePlan(Plan *plan, int n) { cudaMalloc(&plan->points, n * sizeof(float)); }
void destroyPlan(Plan *plan) { cudaFree(plan->points); free(plan); }

struct Mesh {
  float *nodes = nullptr, *edges = nullptr;
  void load(int n) {
    cudaFree(nodes);
    cudaMalloc(&nodes, n * sizeof(float));
    cudaMalloc(&edges, n * sizeof(float)); // expect: memspace-leak
  }
  Mesh() {}
  ~Mesh() { cudaFree(nodes); cudaFree(edges); }
};

static float *scratch;
static size_t room;
void reserveScratch(size_t bytes) {
  if (bytes > room) {
    cudaMalloc(&scratch, bytes); // expect: memspace-leak
    room = bytes;
  }
}

// Released twice.
struct Stage {
  float *buffer = nullptr;
  void open() { cudaMalloc(&buffer, 16); }
  void close() { cudaFree(buffer); }
  ~Stage() { cudaFree(buffer); } // expect: memspace-double-free
};

struct Codec { float *table; };
int createCodec(Codec **out) {
  *out = static_cast<Codec *>(malloc(sizeof(Codec)));
  return cudaMalloc(&(*out)->table, 16);
}
void trimCodec(Codec *codec) { cudaFree(codec->table); }
void destroyCodec(Codec **codec) {
  cudaFree((*codec)->table); // expect: memspace-double-free
  free(*codec);
}

struct Halves {
  float *low = nullptr, *high = nullptr;
  void make() { cudaMalloc(&low, 64); high = low + 8; }
  ~Halves() { cudaFree(high); cudaFree(low); } // expect: memspace-invalid-free
};

// Released while unset.
struct Controller {
  float *state, *samples;
  Controller() { cudaMalloc(&state, 16); }
  void keepSamples(int n) { cudaMalloc(&samples, n * sizeof(float)); }
  ~Controller() { cudaFree(state); cudaFree(samples); } // expect: memspace-invalid-free
};

struct Backend {
  float *velocities, *forces;
  Backend() { velocities = nullptr; }
  void start() { cudaMalloc(&velocities, 16); cudaMalloc(&forces, 16); }
  ~Backend() { cudaFree(velocities); cudaFree(forces); } // expect: memspace-invalid-free
};

// No other file can name this class, and this one always sets it up.
struct Stage { virtual ~Stage() {} };
struct OwnStage : Stage {
  float *scores = nullptr, *anchors;
  void init() { cudaMalloc(&scores, 16); cudaMalloc(&anchors, 16); }
  ~OwnStage() { cudaFree(scores); cudaFree(anchors); }
};
Stage *createStage() { auto *stage = new OwnStage; stage->init(); return stage; }

struct HastyStage {
  float *scores = nullptr, *anchors;
  void init() { cudaMalloc(&scores, 16); cudaMalloc(&anchors, 16); }
  ~HastyStage() { cudaFree(scores); cudaFree(anchors); } // expect: memspace-invalid-free
};
void runStage(bool ready) { HastyStage stage; if (ready) stage.init(); }

struct Filter { float *taps, *history; };
Filter *createFilter() {
  auto *filter = static_cast<Filter *>(malloc(sizeof(Filter)));
  cudaMalloc(&filter->taps, 16);
  return filter;
}
void keepHistory(Filter *filter) { cudaMalloc(&filter->history, 16); }
void destroyFilter(Filter *filter) {
  cudaFree(filter->taps);
  cudaFree(filter->history); // expect: memspace-invalid-free
  free(filter);
}

// Copied implicitly.
template <int> struct Owner {
  float *data;
  Owner() { cudaMalloc(&data, 16); }
  ~Owner() { cudaFree(data); } // expect: memspace-double-free "its object is copied"
};
void make() { Owner<0> made; }
float *peek(Owner<0> byValue);
float *pass(Owner<0> &held) { return peek(held); }

struct Named {
  std::string name;
  float *data;
  Named() { cudaMalloc(&data, 16); }
  ~Named() { cudaFree(data); } // expect: memspace-double-free "its object is copied"
};
void assign(Named &to, const Named &from) { to = from; }

struct Listed {
  float *data;
  Listed() { cudaMalloc(&data, 16); }
  ~Listed() { cudaFree(data); } // expect: memspace-double-free "its object is copied"
};
void append(std::vector<Listed> &list, const Listed &item) { list.push_back(item); }

// Never released.
static float *input, *output, *bias;
void startLibrary() {
  cudaMalloc(&input, 16);
  cudaMalloc(&output, 16);
  cudaMalloc(&bias, 16); // expect: memspace-leak "'bias' is never released"
}
void stopLibrary() { cudaFree(input); cudaFree(output); }

struct Grid { float *x, *y, *z; };
void initGrid(Grid *grid) {
  cudaMalloc(&grid->x, 16);
  cudaMalloc(&grid->y, 16);
  cudaMalloc(&grid->z, 16); // expect: memspace-leak "'Grid::z' is never released"
}
void finiGrid(Grid *grid) { cudaFree(grid->x); cudaFree(grid->y); }

// Sizes go from the function that allocates to the one that copies.
struct OtherType {
  float *data;
  int count;
  void make(int n) { count = n; cudaMalloc(&data, n * sizeof(float)); }
  void upload(const double *from) {
    cudaMemcpy(data, from, count * sizeof(double), cudaMemcpyHostToDevice); // expect: memspace-size-mismatch
  }
};
struct Twice { float *data; size_t bytes; };
void makeTwice(Twice *it, int n) { it->bytes = n * sizeof(float); cudaMalloc(&it->data, it->bytes); }
void clearTwice(Twice *it) { cudaMemset(it->data, 0, it->bytes * sizeof(float)); } // expect: memspace-size-mismatch

static void *obtain(size_t bytes) { void *p; cudaMalloc(&p, bytes); return p; }
static float *samples;
static int length;
void makeSamples(int n) { samples = static_cast<float *>(obtain(length = n)); }
void fetchSamples(float *to) {
  cudaMemcpy(to, samples, length * sizeof(float), cudaMemcpyDeviceToHost); // expect: memspace-size-mismatch
}
