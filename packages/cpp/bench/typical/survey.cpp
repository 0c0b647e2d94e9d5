#include <algorithm>
#include <format>
#include <gg/files.hpp>
#include <gg/views.hpp>
#include <string>
#include <variant>
#include <vector>

struct Row {
  std::string name;
  long lines;
  std::size_t size;
};

int main() {
  std::vector<Row> rows;
  for (const auto& entry : gg::files::list_dir("src")) {
    const auto text = std::get<gg::files::text_read>(gg::files::read_file("src/" + entry.name)).contents;
    rows.push_back({entry.name, std::count(text.begin(), text.end(), '\n'), text.size()});
  }
  std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.size != b.size ? a.size > b.size : a.name < b.name; });
  std::string report;
  for (const auto& row : rows) {
    report += std::format("{:<16}{:>6}{:>8.1f} KiB\n", row.name, row.lines, row.size / 1024.0);
  }
  gg::views::open_text("TITLE", report);
}
