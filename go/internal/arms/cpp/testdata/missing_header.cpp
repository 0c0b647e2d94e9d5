#include <boost/any.hpp>

int main() {}
