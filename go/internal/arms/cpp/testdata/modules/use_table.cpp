#include <format>
#include <map>
import lib.table;
#include <cstdio>
#include <string>
#include <unordered_set>
#include <vector>

#if defined(TABLE_HPP) || defined(NDEBUG) || defined(assert) || defined(__hide)
#error a macro came with the module
#endif
// None of these clashes with a name that the module used.
int string, row;

int main() {
  namespace table = lib::table;
  std::vector<table::row> rows{table::row("a"), table::row("a")};
  std::unordered_set<table::row> distinct(rows.begin(), rows.end());
  int noted = table::note(1);
  std::puts(std::format("{} {} {}{}{} {}", table::tally(rows)["a"], distinct.size(), table::pad(7), table::separator, noted,
                        table::stats::summary()).c_str());
}
