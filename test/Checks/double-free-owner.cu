// Choices that the analyser has lost do not hide a second release by the function that obtained the
// block: if they kept it from getting there, that release would be dead code.
// RUN: %verify %s

struct Settings { bool skip; };
void refresh(Settings *);
static void compact(float *data) { cudaFree(data); }

void compress(Settings *settings) {
  float *data;
  cudaMalloc(&data, 16);
  compact(data);
  refresh(settings);
  if (settings->skip) return;
  cudaFree(data); // expect: memspace-double-free
}

// The guard of a helper may be there for this very case.
static void dropUnlessSkipped(Settings *settings, float *data) { if (!settings->skip) cudaFree(data); }
void guarded(Settings *settings) {
  float *data;
  cudaMalloc(&data, 16);
  compact(data);
  settings->skip = true;
  refresh(settings);
  dropUnlessSkipped(settings, data);
}

void oneOrTheOther(Settings *settings) {
  float *data;
  cudaMalloc(&data, 16);
  refresh(settings);
  if (settings->skip) compact(data);
  refresh(settings);
  if (!settings->skip) cudaFree(data);
}
