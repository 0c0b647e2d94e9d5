#include <cstdio>
int noise = std::puts("noise");
