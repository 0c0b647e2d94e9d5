#include <cstdio>
#include <string>

int main() {
  const std::string lines(1 << 20, '\n');
  while (true)
    std::fputs(lines.c_str(), stdout);
}
