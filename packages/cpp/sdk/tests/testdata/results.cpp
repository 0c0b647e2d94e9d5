// Every kind of argument and result crosses the wire whole.
#include <cassert>
#include <gg.hpp>

using namespace gg::files;

int main() {
  assert(write_file("a/é.txt", "one\ntwo 😀\nthree\n") == 19);
  edit_file("a/é.txt", "three", "3");
  auto text = std::get<text_read>(read_file("a/é.txt", {.offset = 2, .limit = 1}));
  assert(text.contents.starts_with("two 😀") && text.first_line == 2 && text.last_line == 2);
  assert(text.total_lines == 3 && !text.byte_truncated);
  assert(std::get<text_read>(read_file("a/é.txt", {.limit = 1LL << 32})).contents == "one\ntwo 😀\n3\n");

  assert(write_file("empty", {}) == 0);
  assert(std::get<text_read>(read_file("empty")).contents.empty());
  auto entries = list_dir();
  assert(entries.size() == 2 && entries[0].name == "a" && entries[0].kind == entry_kind::directory);
  assert(entries[1].kind == entry_kind::file);
  assert(tree({.path = "a"}) == "é.txt");
  auto matches = search("^t", {.path = "a", .limit = 5});
  assert(matches.size() == 1 && matches[0].path == "a/é.txt" && matches[0].line == 2 && matches[0].text == "two 😀");
  assert(search("absent").empty());

  auto exited = gg::shell::run(R"(printf '\211PNG\r\n\032\n' >dot.png; echo hi; exit 3)");
  assert(exited.exit_code == 3 && exited.output == "hi\n" && !exited.truncated);
  assert(!gg::shell::run("kill -9 $$", 30).exit_code);
  auto image = std::get<image_read>(read_file("dot.png"));
  assert(image.media_type == "image/png" && image.bytes == 8 && !image.shown);

  assert(std::get<text_read>(gg::views::open_file("a/é.txt", {.max_line_chars = 2})).total_lines == 3);
  assert(gg::views::close("a/é.txt") == 1);
  gg::views::open_text("cut", std::string("né!").substr(0, 2) + "!");
  gg::session::finish("done");
}
