#include <gg/context.hpp>

int main() {
  gg::context::evict_file_view();
  gg::context::evict_file_view("view.txt");
  gg::context::archive_thread({{.from = 1, .to = 3}, {.from = 5, .to = 8}});
  gg::context::search_archive("error");
  gg::context::compact("Half done.");
  gg::context::compact("Nearly done.", {"a.txt", "b.txt"});
}
