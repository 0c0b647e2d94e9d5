#include <gg/views.hpp>

int main() {
  gg::views::open_text("marker", "MARKER");
}
