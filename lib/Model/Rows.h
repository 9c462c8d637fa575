// The rows of the built-in API table. To add a function, add a row to the file for its API.

#ifndef MEMSPACE_MODEL_ROWS_H
#define MEMSPACE_MODEL_ROWS_H

#include "Model/Effect.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"
#include "llvm/ADT/StringRef.h"
#include <vector>

namespace memspace::model {

struct Row {
  /// `name|name(parameter, parameter)`. A name has no `_v2`, `_ptds`, `_ptsz` or `std::`. The
  /// number of parameters picks among overloads; a last `...` stands for any more. Parameters
  /// have the names that the API's header gives them, or `_` if no effect uses them.
  llvm::StringLiteral Prototype;
  llvm::StringLiteral Effects;
};

struct RowGroup {
  llvm::ArrayRef<Row> Rows;
  llvm::StringLiteral CommonEffects; ///< They come before each row's own.
  model::Api Api;
};

llvm::ArrayRef<RowGroup> runtimeRows();
llvm::ArrayRef<RowGroup> driverRows();
llvm::ArrayRef<RowGroup> libraryRows();
llvm::ArrayRef<RowGroup> openClRows();
llvm::ArrayRef<RowGroup> hostRows();

/// All of the above.
std::vector<RowGroup> allRows();

struct Prototype {
  llvm::StringRef Names;
  llvm::SmallVector<llvm::StringRef, 8> Parameters;
};

Prototype splitPrototype(llvm::StringRef Text);

/// A function's name as a row would spell it.
llvm::StringRef rowName(llvm::StringRef Name);

} // namespace memspace::model

#endif // MEMSPACE_MODEL_ROWS_H
