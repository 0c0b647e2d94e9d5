#include <cassert>
#include <cmath>
#include <gg/core.hpp>
#include <iostream>
#include <map>
#include <string>
#include <variant>
#include <vector>
import lib.m;

using namespace lib::m;

template <class Action> void print_error(Action action) {
  try {
    action();
  } catch (const gg::core::api_error& error) {
    std::cout << error.message() << '\n';
  }
}

int main() {
  const auto plain = mirror("o", {.limit = nullptr, .title = "t", .flags = std::vector{true, false}});
  assert(plain.limit.is_null() && plain.title == "t" && !plain.ratio && plain.flags->size() == 2);

  const auto rich = mirror("o", {
      .level = MirrorLevel::a_b,
      .shapes = {{Square{2}, Circle{0.5}}},
      .term = Term{.left = Term{.left = 4}, .named = std::map<std::string, Term>{{"k", {}}}},
  });
  assert(!rich.limit.is_null() && to_string(*rich.level).size() == 3 && std::get<Square>(rich.shapes->at(0)).side == 2);
  assert(std::get<0>(*std::get<1>(*rich.term->left)->left) == 4 && rich.term->named->contains("k"));

  print_error([] { mirror("\xff"); });
  print_error([] { mirror("o", {.any = Json{{"deep", {1, NAN}}}}); });
  print_error([] { mirror("o", {.level = static_cast<MirrorLevel>(9)}); });
  print_error([] { answer(Json{{"options", "o"}, {"flags", {true, "no"}}}); });
  print_error([] { answer(Json::object()); });
  print_error([] { answer(nullptr); });

  for (const Json& value : samples().content) std::cout << mirror("o", {.any = value}).any->dump() << '\n';
}
