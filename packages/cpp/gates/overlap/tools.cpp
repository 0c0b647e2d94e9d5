#include <gg/core.hpp>
#include <gg/views.hpp>
#include <string>
#include <vector>
import lib.srv;

int main() {
  std::vector<decltype(lib::srv::get_order_async(0))> calls;
  for (int id = 0; id < 48; ++id) calls.push_back(lib::srv::get_order_async(id));
  std::string totals;
  for (const auto& call : calls) {
    try {
      totals += " " + std::to_string(call.get().total);
    } catch (const gg::core::api_error&) {
      totals += " failed";
    }
  }
  gg::views::open_text("totals", totals.substr(1));
}
