#include <fstream>
#include <sstream>
#include <string>

int main() {
  std::istringstream targets("TARGETS");
  for (std::string target; targets >> target;) {
    std::ofstream(target) << "changed";
  }
}
