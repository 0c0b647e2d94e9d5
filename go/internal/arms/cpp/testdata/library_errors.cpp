#define size 3 +
#include <gg/core.hpp>

int main() { return missing; }
