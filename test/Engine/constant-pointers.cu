// A constant pointer or a reference to a global names that global, with or without a main.
// RUN: %verify %s
#include "../Checks/Inputs/common.h"

struct State { float *buffer; };
static State state, other;
static State *const current = &state;
static State &same = state;
static float **const slot = &state.buffer;
static State *const elsewhere = &other;

void throughPointer() { cudaFree(state.buffer); current->buffer = deviceFloats(4); cudaFree(state.buffer); }
void throughReference() { cudaFree(state.buffer); same.buffer = nullptr; cudaFree(state.buffer); }
void throughSlot() { cudaFree(state.buffer); cudaMalloc(slot, 16); cudaFree(state.buffer); }

void twoNames() { cudaFree(state.buffer); cudaFree(current->buffer); } // expect: memspace-double-free
void anotherObject() { cudaFree(state.buffer); elsewhere->buffer = nullptr; cudaFree(state.buffer); } // expect: memspace-double-free
