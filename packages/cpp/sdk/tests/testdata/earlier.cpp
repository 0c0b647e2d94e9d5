#include <gg/views.hpp>
#include <stdexcept>

int main() {
  gg::views::open_text("clue", "The Needle is here.");
  throw std::runtime_error("on purpose");
}
