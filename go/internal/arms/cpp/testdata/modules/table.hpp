// Helpers for tables.
#pragma once
#ifndef TABLE_HPP
#define TABLE_HPP

#include <format> /* for rows,
                     and for cells */
#if __has_include(<boost/any.hpp>)
#include <boost/any.hpp>
#else
#  include <map>
#endif
#define NDEBUG
#include <cassert>
#include <string>
#include <unordered_set>
#include <vector>

using namespace std;

static int calls = 0;
static int twice(int n);
int twice(int n) { return 2 * n; }
static int next_id() {
  static int id = 0;
  return ++id;
}
namespace {
vector<string> seen{"start"};
}

struct row;

/// One line of a table.
struct row {
  string name;
  explicit row(string text) : name(std::move(text)) {}
  size_t width() const { return name.size(); }
  bool operator==(const row &) const = default;
  static int made;
};
int row::made = 0;

template <> struct std::hash<row> {
  size_t operator()(const row &r) const { return r.width(); }
};

enum class align { left, right };
using rows = vector<row>;
const string separator = ",";

/**
 * Counts the rows by name.
 *
 * \param all The rows.
 */
auto tally(const vector<row> &all, // in any order
           unsigned long least = 1) -> map<string, int> {
  assert(false);
  map<string, int> counts;
  for (const auto &r : all) counts[r.name] += least;
  return counts;
}

#include <set>

/// Pads a cell.
string pad(string_view cell, align how);
string pad(string_view cell, align how) { return how == align::left ? format("{:<3}", cell) : format("{:>3}", cell); }
// Pads a number.
string pad(int cell) { return pad(to_string(cell), align::right); }

template <class T> T note(T value) {
  calls++;
  seen.push_back("note");
  return value + twice(next_id());
}

namespace stats {
string summary() { return format("{} {} {} {}", calls, seen.size(), next_id(), set{1, 1}.size()); }
} // namespace stats

const char *text = R"(
#include <nothing>
)";

#define CONSTANT(name) int name(char) { return 1; }
CONSTANT(one)

int main() { return 1; }
#endif
