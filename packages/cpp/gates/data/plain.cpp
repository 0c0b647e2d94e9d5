#include <filesystem>
#include <format>
#include <gg/views.hpp>

namespace fs = std::filesystem;

bool writable(const char* path) { return (fs::status(path).permissions() & fs::perms::owner_write) != fs::perms::none; }

int main() {
  fs::permissions("run.sh", static_cast<fs::perms>(0755));
  fs::copy_file("secret", "copy");
  gg::views::open_text("writable", std::format("{} {}", writable("secret"), writable("locked")));
  int found = 0;
  for (const auto& entry : fs::recursive_directory_iterator("odd")) found += entry.path().extension() == ".txt";
  gg::views::open_text("found", std::format("{}", found));
}
