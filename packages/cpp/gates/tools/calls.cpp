#include <format>
#include <gg/core.hpp>
#include <gg/views.hpp>
#include <optional>
#include <vector>
import lib.awkward;

using namespace lib::awkward;

int main() {
  gg::views::open_text("sum", std::format("{}", get_sum_2(1.5, 2).sum_total));
  gg::views::open_text("note", get_sum_2(0, 5000000000, {.round = false}).note.value());
  get_sum();
  get_sum_3();
  const auto text = files_read("a", "b").text;
  gg::views::open_text("text", text);
  tool_3d_print(true);
  class_("t", "f", "s", {.proto = "p"});
  u5929_u6c17(1, text, "d");

  const auto picked = pick(7, std::nullopt, PickMode::read_only_2, {}, {{"a-b", 1}});
  gg::views::open_text("mode", picked.mode == Option::read_write && !picked.owner ? "yes" : "no");

  const auto grown = tree({.label = "a", .children = std::vector{Node{"b"}}, .next = Node{"c"}});
  gg::views::open_text("leaf", grown.root.children->at(0).next->label);

  move({.x = 1, .y_pos = 2}, {.x = 3}, {1, "two"});
  broken({{"any", 1}});
  try {
    fail();
  } catch (const gg::core::api_error& error) {
    gg::views::open_text("caught", error.message());
  }
}
