#include <future>
#include <gg/files.hpp>

static_assert(__cplusplus > 202002L);

int main() {
  return std::async(std::launch::deferred, [] { return gg::files::tree().empty(); }).get();
}
