// Parses the values of an audit's options. Each error names the option and what it takes.

#ifndef MEMSPACE_REPORT_OPTIONVALUES_H
#define MEMSPACE_REPORT_OPTIONVALUES_H

#include "Report/Formats.h"
#include "llvm/Support/Error.h"

namespace memspace::report {

llvm::Expected<Writer> parseFormat(llvm::StringRef Value);

/// The lowest level that fails the audit. None for `never`.
llvm::Expected<std::optional<Level>> parseFailOn(llvm::StringRef Value);

/// `K/N`, with K from 1 to N.
llvm::Expected<std::pair<unsigned, unsigned>> parseShard(llvm::StringRef Value);

/// A decimal number that is small enough to be scaled to bytes or microseconds.
llvm::Expected<unsigned> parseCount(llvm::StringRef Option, llvm::StringRef Value);

} // namespace memspace::report

#endif // MEMSPACE_REPORT_OPTIONVALUES_H
