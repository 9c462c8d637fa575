// Stands in for the common parts of MATLAB's interface to extensions.
#pragma once
#include "tmwtypes.h"
#include <stdio.h>
#include <stdlib.h>
#ifdef __cplusplus
extern "C" {
#endif
typedef struct mxArray_tag mxArray;
typedef enum {
  mxUNKNOWN_CLASS, mxCELL_CLASS, mxSTRUCT_CLASS, mxLOGICAL_CLASS, mxCHAR_CLASS, mxVOID_CLASS,
  mxDOUBLE_CLASS, mxSINGLE_CLASS, mxINT8_CLASS, mxUINT8_CLASS, mxINT16_CLASS, mxUINT16_CLASS,
  mxINT32_CLASS, mxUINT32_CLASS, mxINT64_CLASS, mxUINT64_CLASS, mxFUNCTION_CLASS
} mxClassID;
typedef enum { mxREAL, mxCOMPLEX } mxComplexity;
typedef bool mxLogical;

// These two go back to MATLAB's prompt.
__attribute__((noreturn)) void mexErrMsgTxt(const char *);
__attribute__((noreturn)) void mexErrMsgIdAndTxt(const char *, const char *, ...);
void mexWarnMsgTxt(const char *), mexWarnMsgIdAndTxt(const char *, const char *, ...);
int mexPrintf(const char *, ...), mexEvalString(const char *), mexAtExit(void (*)(void)),
    mexCallMATLAB(int, mxArray **, int, mxArray **, const char *);
void mexLock(void), mexUnlock(void), mexMakeMemoryPersistent(void *),
    mexMakeArrayPersistent(mxArray *);
void mexFunction(int, mxArray **, int, const mxArray **);

void *mxMalloc(size_t), *mxCalloc(size_t, size_t), *mxRealloc(void *, size_t);
void mxFree(void *), mxDestroyArray(mxArray *);
mxArray *mxCreateNumericArray(mwSize, const mwSize *, mxClassID, mxComplexity),
    *mxCreateNumericMatrix(mwSize, mwSize, mxClassID, mxComplexity),
    *mxCreateDoubleMatrix(mwSize, mwSize, mxComplexity), *mxCreateDoubleScalar(double),
    *mxCreateString(const char *), *mxCreateCellMatrix(mwSize, mwSize),
    *mxCreateStructMatrix(mwSize, mwSize, int, const char **), *mxDuplicateArray(const mxArray *),
    *mxGetField(const mxArray *, mwIndex, const char *), *mxGetCell(const mxArray *, mwIndex),
    *mxGetFieldByNumber(const mxArray *, mwIndex, int);
void mxSetField(mxArray *, mwIndex, const char *, mxArray *), mxSetCell(mxArray *, mwIndex, mxArray *);

void *mxGetData(const mxArray *), *mxGetImagData(const mxArray *);
double *mxGetPr(const mxArray *), *mxGetPi(const mxArray *), *mxGetDoubles(const mxArray *);
float *mxGetSingles(const mxArray *);
double mxGetScalar(const mxArray *);
char *mxArrayToString(const mxArray *);
int mxGetString(const mxArray *, char *, mwSize), mxGetNumberOfFields(const mxArray *);
size_t mxGetM(const mxArray *), mxGetN(const mxArray *), mxGetNumberOfElements(const mxArray *),
    mxGetElementSize(const mxArray *);
mwSize mxGetNumberOfDimensions(const mxArray *);
const mwSize *mxGetDimensions(const mxArray *);
mwIndex *mxGetIr(const mxArray *), *mxGetJc(const mxArray *);
mxClassID mxGetClassID(const mxArray *);
bool mxIsCell(const mxArray *), mxIsChar(const mxArray *), mxIsComplex(const mxArray *),
    mxIsDouble(const mxArray *), mxIsEmpty(const mxArray *), mxIsInt32(const mxArray *),
    mxIsLogical(const mxArray *), mxIsNumeric(const mxArray *), mxIsSingle(const mxArray *),
    mxIsSparse(const mxArray *), mxIsStruct(const mxArray *), mxIsUint8(const mxArray *),
    mxIsUint32(const mxArray *);
#ifdef __cplusplus
}
#endif
