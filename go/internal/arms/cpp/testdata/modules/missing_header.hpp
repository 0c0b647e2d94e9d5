int one() { return 1; }

#include <boost/any.hpp>
