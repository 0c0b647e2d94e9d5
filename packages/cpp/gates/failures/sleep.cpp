#include <chrono>
#include <thread>

int main() {
  auto nap = std::chrono::hours(1);
  std::this_thread::sleep_for(nap); // ### sandbox_timeout "(?i)time"
}
