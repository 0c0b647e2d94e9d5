#include <string>

static int parsed = std::stoi("x");
int answer() { return parsed; }
