#include <stdexcept>

static int parse(int width) {
  if (width < 0)
    throw std::invalid_argument("the width is negative"); // ### program_throw "std::invalid_argument: the width is negative"
  return width;
}

int main() {
  return parse(-1);
}
