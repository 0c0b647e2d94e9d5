#include <string>

int main() {
  gg::views::open_text("label", "body"); // ### transpile_compile "undeclared identifier 'gg'"
}
