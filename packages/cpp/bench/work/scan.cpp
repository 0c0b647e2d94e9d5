// Runs a regular expression over a log.
#include <fstream>
#include <iostream>
#include <regex>
#include <string>

int main() {
  const std::regex failed(R"(ERROR \[(\w+)\] .* took (\d+)ms)");
  std::ifstream log("server.log");
  long long count = 0, total = 0;
  std::smatch match;
  for (std::string line; std::getline(log, line);) {
    if (std::regex_search(line, match, failed)) {
      count++;
      total += std::stoll(match[2]);
    }
  }
  std::cout << "TITLE " << count << ' ' << total << '\n';
}
