#include <cstdlib>

static void give_up() {
  int status = 3;
  std::exit(status); // ### program_exit "\b3\b"
}

int main() {
  give_up();
}
