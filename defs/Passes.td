// The passes of tdgen-opt. Their bodies are in tdgen/transforms and tdgen/conversions.
include "mlir/Pass/PassBase.td"

def Canonicalize : Pass<"canonicalize"> {
  let summary = "Fold ops, erase dead ones and apply each dialect's patterns";
  let description = [{
    Repeats until nothing changes. Constants are merged, and move to the start of their
    function. The meaning of the program stays the same.
  }];
  let options = [
    Option<"topDown", "top-down", "bool", "true",
           "Visit ops in the order of their text, not from the last one up">,
    Option<"regionSimplify", "region-simplify", "RegionSimplification",
           "RegionSimplification::Normal",
           "Read for mlir-opt's sake: each choice erases unreachable blocks", [{
      ::llvm::cl::values(
        clEnumValN(RegionSimplification::Disabled, "disabled", "The same as normal"),
        clEnumValN(RegionSimplification::Normal, "normal", "Erase unreachable blocks"),
        clEnumValN(RegionSimplification::Aggressive, "aggressive", "The same as normal"))
    }]>,
    Option<"maxIterations", "max-iterations", "int64_t", "-1",
           "Stop after this many rounds over all ops; -1 sets no limit">,
    Option<"maxNumRewrites", "max-num-rewrites", "int64_t", "-1",
           "End a round after this many rewrites; -1 sets no limit">,
    Option<"testConvergence", "test-convergence", "bool", "false",
           "Fail if the last round still found something to do">,
    ListOption<"disablePatterns", "disable-patterns", "std::string",
               "The names of rules to leave out">,
    ListOption<"enablePatterns", "enable-patterns", "std::string",
               "The names of the only rules to apply">
  ];
}

def ApplyPatterns : Pass<"apply-patterns"> {
  let summary = "Apply a loaded set of rewrite rules until none matches";
  let description = [{
    Ops are folded and dead ones erased on the way, as MLIR's greedy driver does.
  }];
  let options = [
    Option<"set", "set", "std::string", "",
           "The name of a file that `tdgen --emit patterns` wrote, without `.py`">,
    Option<"topDown", "top-down", "bool", "false",
           "Visit ops in the order of their text, not from the last one up">
  ];
}

def CSE : Pass<"cse"> {
  let summary = "Replace each op by an equal one that comes before it";
}

def SymbolDCE : Pass<"symbol-dce"> {
  let summary = "Erase the private symbols that nothing uses";
}
