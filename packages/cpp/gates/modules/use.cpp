#include <gg/views.hpp>
IMPORT

int main() {
  gg::views::open_text("marker", ACCESS());
}
