// Reads every file of a folder.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>

int main() {
  int lines = 0;
  for (const auto& entry : std::filesystem::directory_iterator("notes")) {
    std::ifstream file(entry.path());
    for (std::string line; std::getline(file, line);) lines++;
  }
  std::cout << "TITLE " << lines << '\n';
}
