int main() {
  gg::files::read_file("notes.md");
}
