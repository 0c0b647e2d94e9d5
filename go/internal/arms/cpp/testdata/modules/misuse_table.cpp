#include <format>
import lib.table;
#include <map>
#include <string>
#include <vector>

int main() {
  std::vector<lib::table::row> rows;
  std::string text = std::format("{}", lib::table::tally(rows)["a"]);
  return lib::table::calls;
}
