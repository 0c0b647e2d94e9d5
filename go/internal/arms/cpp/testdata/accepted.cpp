// A line comment that goes on \
and on
#include <string>

int main(int argc, char **) {
  return std::string(R"(a
b)").size() == 3u + 1'000 * (argc - 1) ? 0 : 1;
}
