IMPORT

int main() {
  ACCESS();
  gg::views::open_text("label", "body"); // ### transpile_compile "'gg'|'open_text'"
}
