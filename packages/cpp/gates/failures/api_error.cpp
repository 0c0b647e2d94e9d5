#include <gg/files.hpp>

static void load() {
  gg::files::read_file("missing.txt"); // ### program_api_error "not.found.*missing\.txt"
}

int main() {
  load();
}
