// Loads a CSV file and groups its rows.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>

int main() {
  std::ifstream file("orders.csv");
  std::vector<std::vector<std::string>> rows;
  for (std::string line; std::getline(file, line);) {
    std::istringstream fields(line);
    auto& row = rows.emplace_back();
    for (std::string field; std::getline(fields, field, ',');) row.push_back(field);
  }
  auto column = [&](const char* name) { return std::find(rows[0].begin(), rows[0].end(), name) - rows[0].begin(); };
  auto region = column("region"), cents = column("cents");
  std::map<std::string, long long> totals;
  for (size_t i = 1; i < rows.size(); i++) totals[rows[i][region]] += std::stoll(rows[i][cents]);
  long long most = 0;
  for (const auto& [name, total] : totals) most = std::max(most, total);
  std::cout << "TITLE " << rows.size() - 1 << ' ' << totals.size() << ' ' << most << '\n';
}
