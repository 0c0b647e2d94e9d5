#include <gg/programs.hpp>

int main() {
  gg::programs::history();
  try {
    gg::programs::get("zz99");
  } catch (const gg::core::api_error& e) {
    if (e.code() != gg::core::error_code::not_found) throw;
  }
  gg::programs::rerun("the next program");
}
