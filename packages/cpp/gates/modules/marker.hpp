#include <gg/views.hpp>
#include <string>

inline const bool announced = (gg::views::open_text("loaded", "MARKER"), true);

std::string marker() {
  return "MARKER";
}
