#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <regex>
#include <sstream>
#include <string>
#include <vector>

int main() {
  std::ifstream log("server.log");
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
  std::cout << "TITLE\n" << report.str();
}
