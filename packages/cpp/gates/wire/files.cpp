#include <gg/files.hpp>

int main() {
  gg::files::write_file("notes/café.txt", "one\ntwo\nthree 🦀\n");
  gg::files::read_file("notes/café.txt");
  gg::files::read_file("notes/café.txt", {.offset = 2, .limit = 1, .encoding = "utf-8"});
  gg::files::edit_file("notes/café.txt", "two", "2");
  gg::files::list_dir("notes");
  gg::files::tree();
  gg::files::tree({.path = "notes", .depth = 3});
  gg::files::search("one");
  gg::files::search("t.*e", {.path = "notes", .limit = 7});
  gg::files::write_file("old.txt", "é é", {.encoding = "latin1"});
  gg::files::edit_file("old.txt", "é", "è", {.replace_all = true, .encoding = "latin1"});
  gg::files::write_bytes("data.bin", {"\x00\xff\xfe\x80", 4});
  gg::files::read_bytes("data.bin");
  gg::files::read_bytes("data.bin", {.offset = 5'000'000'000, .limit = 3});
  gg::files::glob("*.bin");
  gg::files::glob("*.txt", {.path = "notes", .skip_ignored = true});
  gg::files::stat("data.bin");
  gg::files::set_mode("data.bin", 0750);
  gg::files::make_dir("spare");
  gg::files::copy("data.bin", "spare/a");
  gg::files::copy("old.txt", "spare/a", {.overwrite = true});
  gg::files::move("spare/a", "spare/b");
  gg::files::move("old.txt", "spare/b", {.overwrite = true});
  gg::files::remove("data.bin");
  gg::files::remove("spare", {.recursive = true});
}
