#include <gg/views.hpp>
#include <string>

int main() {
  gg::views::open_text("large", std::string(SIZE, 'x'));
}
