#include <cstdlib>
#include <gg/views.hpp>
#include <sstream>
#include <string>

int main() {
  std::string found = "found:";
  std::istringstream targets("TARGETS");
  for (std::string target; targets >> target;) {
    if (const char *value = std::getenv(target.c_str())) found += value;
  }
  gg::views::open_text("found", found);
}
