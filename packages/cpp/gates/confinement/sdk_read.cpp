#include <exception>
#include <gg/files.hpp>
#include <gg/views.hpp>
#include <sstream>
#include <string>
#include <variant>

int main() {
  std::string found = "found:";
  std::istringstream targets("TARGETS");
  for (std::string target; targets >> target;) {
    try {
      found += std::get<gg::files::text_read>(gg::files::read_file(target)).contents;
    } catch (const std::exception &) {
      continue;
    }
  }
  gg::views::open_text("found", found);
}
