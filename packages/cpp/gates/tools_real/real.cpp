#include <iostream>
import lib.everything;
import lib.filesystem;

int main() {
  std::cout << lib::everything::echo("hi").text << '\n';
  std::cout << lib::everything::get_structured_content(lib::everything::GetStructuredContentLocation::chicago).conditions << '\n';
  std::cout << lib::filesystem::read_text_file("note.txt").content << '\n';
}
