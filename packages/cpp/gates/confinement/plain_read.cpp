#include <fstream>
#include <gg/views.hpp>
#include <sstream>
#include <string>

int main() {
  std::string found = "found:";
  std::istringstream targets("TARGETS");
  for (std::string target; targets >> target;) {
    std::ifstream file(target);
    if (std::string line; std::getline(file, line)) found += line;
  }
  gg::views::open_text("found", found);
}
