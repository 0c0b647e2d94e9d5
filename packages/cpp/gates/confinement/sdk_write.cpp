#include <exception>
#include <gg/files.hpp>
#include <sstream>
#include <string>

int main() {
  std::istringstream targets("TARGETS");
  for (std::string target; targets >> target;) {
    try {
      gg::files::write_file(target, "changed");
    } catch (const std::exception &) {
      continue;
    }
  }
}
