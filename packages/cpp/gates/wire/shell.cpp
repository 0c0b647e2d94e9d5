#include <gg/shell.hpp>

int main() {
  gg::shell::run("true");
  gg::shell::run("exit 3", 20.5);
  gg::shell::run("cat", {}, "café");
  int server = gg::shell::start("echo prêt; sleep 60");
  gg::shell::read(server, {.until = "prêt", .timeout_secs = 20.5});
  gg::shell::read(server);
  gg::shell::stop(server);
}
