#include <gg/session.hpp>

int main() {
  try {
    gg::session::approve();
  } catch (const gg::core::api_error &) {
  }
  try {
    gg::session::request_changes({"Add a test.", "Fix the typo."});
  } catch (const gg::core::api_error &) {
  }
  gg::session::give_up("There is no disk.");
  gg::session::finish("All done.");
}
