#include <gg/files.hpp>
#include <gg/views.hpp>
#include <stdexcept>

int main() {
  gg::files::write_file("file", "after");
  gg::views::open_text("marker", "seen");
  throw std::runtime_error("halfway");
}
