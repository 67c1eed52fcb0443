#ifndef LOOM_SUMS_H
#define LOOM_SUMS_H

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SmallVector.h"

#define LOOM_SQUARE(x) ((x) * (x))
#define LOOM_TRY(step)                                                         \
  if (failed(step))                                                            \
  return failure()

namespace loom {
constexpr int64_t kHeaviest = 60;

/// Applies the function called `kind` to at least three numbers.
llvm::SmallVector<int64_t> sum(llvm::StringRef kind, llvm::ArrayRef<int64_t> v);
llvm::SmallVector<int64_t> share(llvm::StringRef kind, llvm::ArrayRef<int64_t> v);
llvm::SmallVector<int64_t> choose(llvm::StringRef kind, llvm::ArrayRef<int64_t> v);
/// Gives no text if there is no question called `kind`.
std::string ask(llvm::StringRef kind, llvm::ArrayRef<int64_t> v, mlir::Operation *op);
int64_t scaled(int64_t value, int64_t factor = 3);
} // namespace loom

#endif
