#include <gg/skills.hpp>

int main() {
  gg::skills::read_skill("review");
  try {
    gg::skills::read_skill("absent");
  } catch (const gg::core::api_error& e) {
    if (e.code() != gg::core::error_code::not_found) throw;
  }
}
