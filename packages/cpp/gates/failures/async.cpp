#include <future>

int main() {
  auto work = [] { return 0; };
  auto answer = std::async(work); // ### program_throw "std::launch::deferred"
  return answer.get();
}
