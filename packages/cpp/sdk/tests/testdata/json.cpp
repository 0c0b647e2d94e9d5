#include <cassert>
#include <cmath>
#include <cstdint>
#include <gg/json.hpp>
#include <map>
#include <sstream>
#include <string>
#include <vector>

using gg::json;

template <class Action> std::string error_of(Action action) {
  try {
    action();
  } catch (const gg::json_error& error) {
    return error.what();
  }
  return "";
}

void making() {
  json value{{"name", "x"}, {"sizes", {1, 2.5}}, {"none", nullptr}};
  value["deep"]["on"] = true;
  value["copy"] = value["name"];
  value["list"].push_back(std::vector<bool>{false});
  assert(value.dump() == R"({"name":"x","sizes":[1,2.5],"none":null,"deep":{"on":true},"copy":"x","list":[[false]]})");
  value = value["deep"];
  assert(value.dump(2) == "{\n  \"on\": true\n}");
  assert(json::array({{"a", 1}}).dump() == R"([["a",1]])");
  assert(json(std::map<std::string, int>{{"a", 1}}) == json::object({{"a", 1.0}}));
  assert(json::array({0.1, NAN, INT64_MIN, UINT64_MAX}).dump() == "[0.1,null,-9223372036854775808,1.8446744073709552e+19]");
  std::ostringstream out;
  out << json("a\n\1");
  assert(out.str() == R"("a\n\u0001")");
}

void reading() {
  const json value = json::parse("\uFEFF{\"n\": 1, \"n\": 3e2,\r\n\"s\": \"\\ud83d\\ude00\\ud83d\\u00E9\", \"l\": [[1], []]}");
  assert(value["n"].get<int>() == 300 && value["s"] == "😀\uFFFDé" && value["s"] != "other");
  assert((value["l"].get<std::vector<std::vector<int>>>() == std::vector<std::vector<int>>{{1}, {}}));
  assert(value.value("n", 0) == 300 && value.value("gone", "fallback") == "fallback" && !value.contains("gone"));

  assert(error_of([&] { value["gone"]; }) == R"(the JSON object has no member "gone")");
  assert(error_of([&] { value["l"][2]; }) == "index 2 is outside a JSON array of 2");
  assert(error_of([&] { value["n"].get<std::string>(); }) == "the JSON value must be a string, but is 300");
  assert(error_of([&] { value["n"].get<std::uint8_t>(); }).contains("range"));
  assert(error_of([&] { json(1.5).get<int>(); }).contains("an integer"));
  assert(error_of([&] { value.begin(); }).contains("items()"));
}

void refusing() {
  for (const char* text : {"", "[1,]", "{\"a\" 1}", "{a:1}", "01", "-", "1.", "1e", "1e999", "\"a", "\"\n\"", "\"\\", "\"\\u12\"", "nul", "1 1"}) {
    assert(error_of([&] { json::parse(text); }).starts_with("invalid JSON: expected "));
  }
  assert(error_of([] { json::parse("[1 2]"); }).ends_with("a comma or ] at byte offset 3"));
  assert(error_of([] { json::parse(std::string(100000, '[')); }).contains("500 levels"));
  const std::string deep = std::string(500, '[') + std::string(500, ']');
  assert(json(json::parse(deep)).dump() == deep);
}

int main() {
  making();
  reading();
  refusing();
}
