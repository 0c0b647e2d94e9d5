#include <algorithm>
#include <gg/views.hpp>
#include <map>
#include <stdexcept>
#include <string>
#include <vector>

/// Rows of text under named columns.
struct Table {
  std::vector<std::string> columns;
  std::vector<std::vector<std::string>> rows;
};

/// Splits one line at its commas, except those between double quotes.
std::vector<std::string> split(const std::string& line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (char c : line) {
    if (c == '"') {
      quoted = !quoted;
    } else if (c == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += c;
    }
  }
  return cells;
}

/// Reads a table whose first line names its columns.
Table parse(const std::string& text) {
  Table table;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find('\n', start), text.size());
    auto cells = split(text.substr(start, end - start));
    start = end + 1;
    if (table.columns.empty()) {
      table.columns = cells;
    } else if (cells.size() != table.columns.size()) {
      throw std::invalid_argument("a row has " + std::to_string(cells.size()) + " cells");
    } else {
      table.rows.push_back(cells);
    }
  }
  return table;
}

/// Finds a column by its name.
std::size_t position(const Table& table, const std::string& column) {
  const auto found = std::find(table.columns.begin(), table.columns.end(), column);
  if (found == table.columns.end()) {
    throw std::out_of_range("there is no column " + column);
  }
  return found - table.columns.begin();
}

/// Keeps the rows that have a value in a column.
Table where(const Table& table, const std::string& column, const std::string& value) {
  const std::size_t at = position(table, column);
  Table kept{table.columns, {}};
  for (const auto& row : table.rows) {
    if (row[at] == value) {
      kept.rows.push_back(row);
    }
  }
  return kept;
}

/// Adds up one column for each value of another.
Table totals(const Table& table, const std::string& by, const std::string& column) {
  const std::size_t group = position(table, by), amount = position(table, column);
  std::map<std::string, long> sums;
  for (const auto& row : table.rows) {
    sums[row[group]] += std::stol(row[amount]);
  }
  Table result{{by, column}, {}};
  for (const auto& [name, sum] : sums) {
    result.rows.push_back({name, std::to_string(sum)});
  }
  return result;
}

/// Writes a table with its columns lined up.
std::string render(const Table& table) {
  auto lines = table.rows;
  lines.insert(lines.begin(), table.columns);
  std::vector<std::size_t> widths(table.columns.size());
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      widths[i] = std::max(widths[i], line[i].size());
    }
  }
  std::string text;
  for (const auto& line : lines) {
    for (std::size_t i = 0; i < line.size(); ++i) {
      text += line[i] + std::string(widths[i] - line[i].size() + 2, ' ');
    }
    text += '\n';
  }
  return text;
}

/// Opens a view of a table.
void show(const Table& table) { gg::views::open_text("TITLE", render(table)); }
