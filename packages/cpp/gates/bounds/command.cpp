#include <gg/shell.hpp>

int main() {
  gg::shell::run("yes");
}
