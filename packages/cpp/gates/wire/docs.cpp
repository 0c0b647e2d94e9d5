#include <gg/docs.hpp>

int main() {
  gg::docs::search("edit");
  gg::docs::search({.modules = {"shell"}});
  gg::docs::search(
      "read",
      {.modules = {"files", "views"}, .type = "Text", .kind = gg::docs::doc_kind::function, .offset = 1, .limit = 5});
  gg::docs::close("tree");
  gg::docs::close_all();
}
