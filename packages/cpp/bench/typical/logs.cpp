#include <algorithm>
#include <gg/files.hpp>
#include <gg/views.hpp>
#include <map>
#include <regex>
#include <sstream>
#include <string>
#include <variant>
#include <vector>

int main() {
  std::istringstream log(std::get<gg::files::text_read>(gg::files::read_file("server.log")).contents);
  const std::regex request(R"((GET|POST) (/[a-z]+)\S* (\d{3}) (\d+)ms)");
  std::map<std::string, std::vector<int>> times;
  std::map<std::string, int> failures;
  for (std::string line; std::getline(log, line);) {
    if (std::smatch match; std::regex_search(line, match, request)) {
      const std::string route = match.str(1) + " " + match.str(2);
      times[route].push_back(std::stoi(match.str(4)));
      failures[route] += std::stoi(match.str(3)) >= 500;
    }
  }
  std::ostringstream report;
  for (auto& [route, took] : times) {
    std::sort(took.begin(), took.end());
    report << route << ": " << took.size() << " requests, " << failures[route] << " failed, median " << took[took.size() / 2] << " ms\n";
  }
  gg::views::open_text("TITLE", report.str());
}
