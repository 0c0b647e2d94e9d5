#include <gg/files.hpp>
#include <gg/views.hpp>
#include <string>

int main() {
  for (const std::string& path : gg::files::glob("*")) {
    try {
      std::string text = std::get<gg::files::text_read>(gg::files::read_file(path)).contents;
      for (auto at = text.find("old"); at != std::string::npos; at = text.find("old", at)) text.replace(at, 3, "new");
      gg::files::write_file(path, text);
    } catch (const gg::core::api_error& error) {
      gg::views::open_text(path, error.what());
    }
  }
}
