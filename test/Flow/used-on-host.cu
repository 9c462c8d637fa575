// A member that several functions read on the host is in a struct that callers fill too.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct Matrix { float *values; int count; };
void upload(Matrix *m) { cudaMalloc(&m->values, m->count * sizeof(float)); }
void release(Matrix *m) { cudaFree(m->values); }
void releaseOnHost(Matrix *m) { free(m->values); }
void print(const Matrix *m) { printf("%f", m->values[0]); }
void scale(Matrix *m, float by) { m->values[0] *= by; }
float first(const Matrix *m) { return m->values[0]; }
float justUploaded(Matrix *m) { upload(m); return m->values[0]; } // expect: memspace-device-deref

// Its one release is still judged.
struct Table { int *rows; };
void upload(Table *t) { cudaMalloc(&t->rows, 64); }
int first(const Table *t) { return t->rows[0]; }
int second(const Table *t) { return t->rows[1]; }
void clear(Table *t) { t->rows[0] = 0; }
void release(Table *t) { cudaFreeHost(t->rows); } // expect: memspace-mismatched-free

// One such function has a fault.
struct Vector { float *values; };
void upload(Vector *v) { cudaMalloc(&v->values, 64); }
void release(Vector *v) { cudaFree(v->values); }
float first(const Vector *v) { return v->values[0]; } // expect: memspace-device-deref
