// Ranks the workspace's files by how many of their lines hold a TODO, and writes the ranking to todo-report.md.
#include <algorithm>
#include <cstddef>
#include <format>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include <gg/files.hpp>
#include <gg/views.hpp>

namespace files = gg::files;

constexpr auto report_path = "todo-report.md";
constexpr auto pattern = R"(\bTODO\b)";
constexpr std::size_t rows_shown = 20;

int main() {
  std::map<std::string, std::size_t> todos;
  for (const auto& match : files::search(pattern)) ++todos[match.path];
  todos.erase(report_path);

  std::vector<std::pair<std::string, std::size_t>> ranking(todos.begin(), todos.end());
  std::ranges::stable_sort(ranking, [](const auto& a, const auto& b) { return a.second > b.second; });

  std::string report = "# TODOs by file\n\n| Lines | File |\n| ---: | --- |\n";
  std::string top;
  for (std::size_t rank = 0; const auto& [path, lines] : ranking) {
    report += std::format("| {} | `{}` |\n", lines, path);
    if (rank++ < rows_shown) top += std::format("{:>5}  {}\n", lines, path);
  }
  files::write_file(report_path, report);
  gg::views::open_text("TODO ranking", std::format("{}Files with a TODO: {}. See {}.", top, ranking.size(), report_path));
}
