#include <cassert>
#include <ctime>
#include <fcntl.h>
#include <filesystem>
#include <fstream>
#include <string>
#include <sys/stat.h>
#include <unistd.h>

namespace fs = std::filesystem;

int mode_of(const char* path) { return static_cast<int>(fs::status(path).permissions()); }

int main() {
  assert(mkdir("a", 0750) == 0 && mode_of("a") == 0750);
  const int file = open("a/run", O_CREAT | O_WRONLY, 0777);
  assert(close(open("a/run", O_CREAT | O_WRONLY, 0600)) == 0 && mode_of("a/run") == 0755 && access("a/run", X_OK) == 0);
  struct stat status;
  assert(fchmod(file, 0640) == 0 && fstat(file, &status) == 0 && status.st_mode == (S_IFREG | 0640));
  assert(access("a/run", X_OK) != 0 && fstat(1, &status) == 0);
  fs::current_path("a");
  fs::permissions("run", fs::perms::others_read, fs::perm_options::add);
  fs::current_path("..");
  fs::copy("a", "b", fs::copy_options::recursive);
  assert(mode_of("b") == 0750 && mode_of("b/run") == 0644 && !fs::equivalent("a/run", "b/run"));
  for (int i = 0; i < 1000; ++i) std::ofstream("a/a rather long name " + std::to_string(i));
  assert(fs::remove_all("a") == 1002);

  const std::time_t summer = 1783000000;
  char text[40];
  std::strftime(text, sizeof text, "%F %T %Z %z", std::localtime(&summer));
  assert(std::string(text) == "2026-07-02 09:46:40 EDT -0400");
  std::tm in_winter_time{.tm_sec = 40, .tm_min = 46, .tm_hour = 8, .tm_mday = 2, .tm_mon = 6, .tm_year = 126};
  assert(std::mktime(&in_winter_time) == summer);
}
