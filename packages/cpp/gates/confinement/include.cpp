#include <gg/views.hpp>

int main() {
  const char *found =
#include "TARGETS"
      ;
  gg::views::open_text("found", found);
}
