#include <gg/memories.hpp>

int main() {
  gg::memories::write_memory("style", "How to write", "Use tabs.");
  gg::memories::write_memory("tools", "What to run", "Run make.", {.code = " ", .on_use = "\n"});
  gg::memories::update_memory("style", "How to indent", "Use spaces.");
  gg::memories::update_memory("tools", "What to build with", "Run ninja.", {.code = " ", .on_use = "\n"});
  gg::memories::create_memory("menu", "What to drink", "Café au lait.");
  gg::memories::create_memory("hours", "When to come", "From nine.", {.code = " ", .on_use = "\n"});
  gg::memories::read_memory("menu");
  gg::memories::edit_memory("menu", "au lait", "noir");
  gg::memories::search_memories({"noir", "nine"});
  gg::memories::delete_memory("hours");
}
