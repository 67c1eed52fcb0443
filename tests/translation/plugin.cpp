// The loom dialect as a plugin for mlir-opt, in one translation unit.
#include "loom/lib/Loom.cpp"
#include "loom/lib/Sums.cpp"
#include "loom/lib/Sharing.cpp"
#include "loom/lib/Choices.cpp"
#include "loom/lib/Questions.cpp"
#include "mlir/Tools/Plugins/DialectPlugin.h"

extern "C" mlir::DialectPluginLibraryInfo mlirGetDialectPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "loom", "1",
          [](mlir::DialectRegistry *registry) { registry->insert<loom::LoomDialect>(); }};
}
