// What arith's ops compute. Folds and lowerings of arith, index, llvm, reductions and atomics
// all read this table, through tdgen/transforms/arithmetic.py.

#ifndef DIALECT_TABLE_ROW
#define DIALECT_TABLE_ROW
// Every other field of a record that derives from this class is a column of its table.
class DialectTableRow<Dialect dialect_, string table_> {
  Dialect dialect = dialect_;
  string table = table_;
}
#endif

class Arith_Meaning<string arith_, string index_, string llvm_, string formula_, bit unsigned_,
                    string neutral_ = "", string absorbing_ = "", list<string> kinds_ = []>
    : DialectTableRow<Arith_Dialect, "meaning"> {
  // Its mnemonic in each dialect that has it. `llvm` is LLVM's instruction or intrinsic.
  string arith = arith_;
  string index = index_;
  string llvm = llvm_;
  // How the evaluator computes it on integers, which it first reads with or without a sign.
  string formula = formula_;
  bit unsigned = unsigned_;
  // The right operand that leaves the left one as it is, and the one that is itself the result.
  // `least` and `greatest` are the ends of the signed range.
  string neutral = neutral_;
  string absorbing = absorbing_;
  // What reductions and atomics call it, besides by its mnemonic.
  list<string> kinds = kinds_;
}

def : Arith_Meaning<"addi",       "add",       "add",  "sum",        0, "0", "", ["add"]>;
def : Arith_Meaning<"subi",       "sub",       "sub",  "difference", 0, "0">;
def : Arith_Meaning<"muli",       "mul",       "mul",  "product",    0, "1", "0", ["mul"]>;
def : Arith_Meaning<"andi",       "and",       "and",  "and",        0, "-1", "0", ["and"]>;
def : Arith_Meaning<"ori",        "or",        "or",   "or",         0, "0", "-1", ["or"]>;
def : Arith_Meaning<"xori",       "xor",       "xor",  "xor",        0, "0", "", ["xor"]>;
def : Arith_Meaning<"maxsi",      "maxs",      "smax", "max",        0, "least", "greatest", ["maxs"]>;
def : Arith_Meaning<"minsi",      "mins",      "smin", "min",        0, "greatest", "least", ["mins"]>;
def : Arith_Meaning<"maxui",      "maxu",      "umax", "max",        1, "0", "-1", ["maxu"]>;
def : Arith_Meaning<"minui",      "minu",      "umin", "min",        1, "-1", "0", ["minu"]>;
def : Arith_Meaning<"divsi",      "divs",      "sdiv", "quotient",   0, "1">;
def : Arith_Meaning<"divui",      "divu",      "udiv", "quotient",   1, "1">;
def : Arith_Meaning<"floordivsi", "floordivs", "",     "floor",      0, "1">;
def : Arith_Meaning<"ceildivsi",  "ceildivs",  "",     "ceiling",    0, "1">;
def : Arith_Meaning<"ceildivui",  "ceildivu",  "",     "ceiling",    1, "1">;
def : Arith_Meaning<"remsi",      "rems",      "srem", "remainder",  0>;
def : Arith_Meaning<"remui",      "remu",      "urem", "remainder",  1>;
def : Arith_Meaning<"shli",       "shl",       "shl",  "left",       0, "0">;
def : Arith_Meaning<"shrsi",      "shrs",      "ashr", "right",      0, "0">;
def : Arith_Meaning<"shrui",      "shru",      "lshr", "right",      1, "0">;

class Arith_FloatMeaning<string arith, string llvm, string neutral = "", list<string> kinds = []>
    : Arith_Meaning<arith, "", llvm, "", 0, neutral, "", kinds>;
def : Arith_FloatMeaning<"addf",     "fadd",    "-0.0", ["add"]>;
def : Arith_FloatMeaning<"subf",     "fsub",    "0.0">;
def : Arith_FloatMeaning<"mulf",     "fmul",    "1.0", ["mul"]>;
def : Arith_FloatMeaning<"divf",     "fdiv",    "1.0">;
def : Arith_FloatMeaning<"remf",     "frem">;
def : Arith_FloatMeaning<"maximumf", "maximum", "-inf">;
def : Arith_FloatMeaning<"minimumf", "minimum", "inf">;
def : Arith_FloatMeaning<"maxnumf",  "maxnum",  "nan">;
def : Arith_FloatMeaning<"minnumf",  "minnum",  "nan">;

// Of these, only how they read or give an integer is stated.
class Arith_Sign<string arith, string index, string llvm, bit unsigned>
    : Arith_Meaning<arith, index, llvm, "", unsigned>;
def : Arith_Sign<"extsi",          "",      "sext",   0>;
def : Arith_Sign<"extui",          "",      "zext",   1>;
def : Arith_Sign<"trunci",         "",      "trunc",  0>;
def : Arith_Sign<"index_cast",     "casts", "",       0>;
def : Arith_Sign<"index_castui",   "castu", "",       1>;
def : Arith_Sign<"sitofp",         "",      "sitofp", 0>;
def : Arith_Sign<"uitofp",         "",      "uitofp", 1>;
def : Arith_Sign<"fptosi",         "",      "fptosi", 0>;
def : Arith_Sign<"fptoui",         "",      "fptoui", 1>;
def : Arith_Sign<"addui_extended", "",      "",       1>;
def : Arith_Sign<"mulsi_extended", "",      "",       0>;
def : Arith_Sign<"mului_extended", "",      "",       1>;
