#include <gg/shell.hpp>

int main() {
  gg::shell::run("true");
  gg::shell::run("exit 3", 20.5);
  gg::shell::run("cat", {}, "café");
}
