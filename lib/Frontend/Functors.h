// The functors and lambdas that a library runs on the device.

#ifndef MEMSPACE_FRONTEND_FUNCTORS_H
#define MEMSPACE_FRONTEND_FUNCTORS_H

#include "Frontend/FunctionLowering.h"

namespace memspace::frontend {

/// Lets the engine run each functor among a call's arguments as a kernel, if the call is sure to
/// run it on the device. That shows which of the pointers in it the device follows.
void runFunctors(FunctionLowering &Lowering, const clang::CallExpr *Call,
                 llvm::ArrayRef<ir::Operand> Arguments, const ir::CallDetails &Details);

} // namespace memspace::frontend

#endif // MEMSPACE_FRONTEND_FUNCTORS_H
