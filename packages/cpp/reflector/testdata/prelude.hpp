// == Containers ==
#include <map>
#include <vector> // The usual one.

// == Text ==
#include <string>
