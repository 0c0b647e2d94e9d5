"""The templates of libc++ whose code is compiled once, into a library, instead of into every program.

Each file in prebuilt/ lists explicit instantiations. The header module declares them extern and never inlined, so
clang does not even read their bodies. They are compiled with a program's own flags, and so keep its checks.
They save 39 ms of a small turn of 127, and 205 of a typical one of 538.
"""

_MAPS = ["%s<%s>" % (map, types) for map in ["map", "unordered_map"] for types in [
    "char, int",
    "int, int",
    "string, double",
    "string, int",
    "string, size_t",
    "string, string",
    "string, vector<string>",
]]

_SETS = ["%s<%s>" % (set, type) for set in ["set", "unordered_set"] for type in ["char", "int", "string"]]

_PAIRS = ["pair<int, int>", "pair<string, int>"]

# Each file, with the types that its GG_T stands for. A file comes before those that use what it lists.
_LISTS = [
    ("string", [""]),
    ("ostream", [""]),
    ("istream", [""]),
    ("sstream", [""]),
    ("vector", ["char", "int", "size_t", "long long", "float", "double", "string", "vector<int>"] + _PAIRS),
    ("sort", ["string"] + _PAIRS),
    ("tree", [""]),
    ("map", _MAPS),
    ("set", _SETS),
    ("regex", [""]),
    ("format", [""]),
    ("print", [""]),
    ("files", [""]),
]

_PARTS = {
    "%s_%d" % (name, i): '#define GG_T %s\nnamespace std {\n#include "prebuilt/%s.inc"\n}\n#undef GG_T\n' % (type, name)
    for name, types in _LISTS
    for i, type in enumerate(types)
}

# The text of prebuilt.hpp, for the header module.
DECLARATIONS = "#define GG_PREBUILT extern template __attribute__((noinline))\n" + "".join(_PARTS.values())

# The source of each of the library's objects, by name.
DEFINITIONS = {
    name: "#pragma clang module import libcxx\n#define GG_PREBUILT template\n" + part
    for name, part in _PARTS.items()
}
