// Dag operators, builders and string helpers. Names that start with _ are private.

#ifndef UTILS_TD
#define UTILS_TD

def ins;
def outs;

class Deprecated<string reason> { string odsDeprecated = reason; }
class CppDeprecated<string reason> { string odsCppDeprecated = reason; }

// Builders are C++, so tdgen accepts them and writes its own constructors.
class CArg<string ty, string value = ""> {
  string type = ty;
  string defaultValue = value;
}
class OpBuilder<dag p, code b = ""> {
  string description = "";
  dag dagParams = p;
  code body = b;
}
class DeprecatedOpBuilder<string reason, dag p, code b = "">
    : OpBuilder<p, b>, CppDeprecated<reason>;

class StrFunc<string r> { string result = r; }

class firstCharToUpper<string str> {
  string ret = !if(!empty(str), "", !toupper(!substr(str, 0, 1)) # !substr(str, 1));
}

// `name` as C++ spells it from outside `namespace`.
class _Qualified<string namespace, string name>
    : StrFunc<!if(!empty(namespace), name, namespace # "::" # name)>;

#endif
