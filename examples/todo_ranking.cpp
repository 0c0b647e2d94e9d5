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
constexpr std::size_t search_cap = 200;
constexpr std::size_t rows_shown = 20;

using counts = std::map<std::string, std::size_t>;

// A search returns at most 200 matches and has no next page. When one comes back full, its files are counted one
// directory entry at a time instead, down to a single file that fills a search by itself.
void count_todos(const std::string& path, bool is_directory, counts& todos) {
  const auto matches = files::search(pattern, {.path = path, .limit = search_cap});
  if (matches.size() < search_cap || !is_directory) {
    for (const auto& match : matches) ++todos[match.path];
    return;
  }
  // list_dir shows ignored entries and tree does not, but a tree stops at 1,000 lines or 16 KiB.
  const std::string tree = "\n" + files::tree({.path = path, .depth = 1}) + "\n";
  const bool whole_tree = std::ranges::count(tree, '\n') <= 1'000 && tree.size() < 16'000;
  for (const auto& entry : files::list_dir(path)) {
    const bool directory = entry.kind == files::entry_kind::directory;
    if (whole_tree && !tree.contains("\n" + entry.name + (directory ? "/" : "\n"))) continue;
    count_todos(path == "." ? entry.name : path + "/" + entry.name, directory, todos);
  }
}

int main() {
  counts todos;
  count_todos(".", true, todos);
  todos.erase(report_path);

  std::vector<std::pair<std::string, std::size_t>> ranking(todos.begin(), todos.end());
  std::ranges::stable_sort(ranking, [](const auto& a, const auto& b) { return a.second > b.second; });

  std::string report = "# TODOs by file\n\n| Lines | File |\n| ---: | --- |\n";
  std::string top;
  for (std::size_t rank = 0; const auto& [path, lines] : ranking) {
    const std::string count = std::to_string(lines) + (lines == search_cap ? "+" : "");
    report += std::format("| {} | `{}` |\n", count, path);
    if (rank++ < rows_shown) top += std::format("{:>5}  {}\n", count, path);
  }
  files::write_file(report_path, report);
  gg::views::open_text("TODO ranking", std::format("{}Files with a TODO: {}. See {}.", top, ranking.size(), report_path));
}
