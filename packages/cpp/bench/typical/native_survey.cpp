#include <algorithm>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <string>
#include <vector>

struct Row {
  std::string name;
  long lines;
  std::size_t size;
};

int main() {
  std::vector<Row> rows;
  for (const auto& entry : std::filesystem::directory_iterator("src")) {
    std::ifstream file(entry.path());
    const std::string text(std::istreambuf_iterator<char>(file), {});
    rows.push_back({entry.path().filename(), std::count(text.begin(), text.end(), '\n'), text.size()});
  }
  std::sort(rows.begin(), rows.end(), [](const Row& a, const Row& b) { return a.size != b.size ? a.size > b.size : a.name < b.name; });
  std::cout << "TITLE\n" << std::fixed << std::setprecision(1);
  for (const auto& row : rows) {
    std::cout << std::left << std::setw(16) << row.name << std::right << std::setw(6) << row.lines << std::setw(8) << row.size / 1024.0
              << " KiB\n";
  }
}
