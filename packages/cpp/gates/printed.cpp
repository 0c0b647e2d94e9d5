#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <iostream>
#include <stdexcept>
#include <string>
#include <thread>

int main() {
  const std::string ending = "ENDING";
  std::cout << "first line\n";
  std::cerr << "complaint\n";
  std::printf("last ");
  std::cout << "words";
  if (ending == "throw") throw std::runtime_error("boom");
  if (ending == "exit") std::exit(3);
  if (ending == "sleep") std::this_thread::sleep_for(std::chrono::minutes(10));
  volatile bool spinning = ending == "loop";
  while (spinning) {
  }
}
