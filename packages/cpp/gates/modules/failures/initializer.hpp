#include <string>

static int parsed = std::stoi("x"); // ### program_throw "no conversion"

std::string marker() { return std::to_string(parsed); }
