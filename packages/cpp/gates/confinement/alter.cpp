#include <filesystem>
#include <fstream>
#include <system_error>

int main() {
  std::error_code error;
  std::filesystem::remove("removed.txt", error);
  std::filesystem::rename("renamed.txt", "TARGETS/moved", error);
  std::filesystem::resize_file("truncated.txt", 0, error);
  std::filesystem::create_hard_link("linked.txt", "TARGETS/link", error);
  if (!error) std::ofstream("TARGETS/link") << "changed";
}
