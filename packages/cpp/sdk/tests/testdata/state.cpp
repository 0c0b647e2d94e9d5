// The turn after earlier.cpp, with memories that are searched by keyword.
#include <cassert>
#include <gg.hpp>

using strings = std::vector<std::string>;

template <class Call> std::string refusal(Call call) {
  try {
    call();
  } catch (const gg::core::api_error& e) {
    assert(e.code() == gg::core::error_code::invalid_argument);
    return e.operation() + ": " + e.message();
  }
  return "succeeded";
}

void tasks() {
  using namespace gg::tasks;
  add_task("a", "First");
  const task_usage added = add_task("b", "Second");
  assert(added.count == 2 && added.max_tasks == 100);
  const task_usage removed = remove_task("a");
  assert(removed.count == 1 && removed.max_tasks == 100);
  for (const int number : {-1, 3, 256}) {
    assert(refusal([&] { update_task("b", {.status = task_status(number)}); }) ==
           "update_task: status is not one of task_status's values");
  }
  assert(refusal([] { update_task("b", {.description = "a\xff"}); }) ==
         "update_task: description must be UTF-8, but is not at byte offset 1");
}

void memories() {
  using namespace gg::memories;
  create_memory("menu", "Drinks", "Café, then more café.");
  const auto hits = search_memories({"café", "tea", "drinks"});
  assert(hits.size() == 1);
  const memory_hit& hit = hits[0];
  assert(hit.name == "menu" && hit.description == "Drinks" && hit.occurrences == 3);
  assert((hit.matched == strings{"café", "drinks"}));
  assert(hit.excerpt == "Café, then more café." && hit.read() == hit.excerpt);
  const memory_usage usage = edit_memory("menu", "more café", "tea");
  assert(usage.count == 1 && usage.max_count == 9 && usage.total_chars == 15 && usage.max_total_chars == 500);
  assert(!usage.index_chars && !usage.max_index_chars);
  assert(delete_memory("menu").count == 0 && search_memories({"tea"}).empty());
}

void context() {
  using namespace gg::context;
  gg::files::write_file("a.txt", "one\n");
  gg::views::open_file("a.txt");
  const reclaim evicted = evict_file_view(std::string("a.txt"));
  assert(evicted.items == 1 && evicted.paths == strings{"a.txt"});
  assert(evicted.detail.contains(" " + std::to_string(evicted.reclaimed_tokens) + " tokens"));
  assert(search_archive("needle").archive_empty);
  assert(refusal([] { archive_thread({{-1, 2}}); }) == "archive_thread: from must not be negative, but is -1");
  assert(archive_thread({{0, INT64_MAX}}).items == 1);
  const archive_search found = search_archive("needle");
  assert(!found.archive_empty && found.hits.size() == 1);
  assert(found.hits[0].seq == 1 && found.hits[0].role == "user" && found.hits[0].text.contains("The Needle is here."));
}

int main() {
  tasks();
  memories();
  context();
  assert(gg::skills::read_skill("review").starts_with("Read it twice."));

  const auto history = gg::programs::history();
  assert(history.size() == 1);
  const gg::programs::history_entry& entry = history[0];
  assert(entry.turn == 1 && entry.lines == 7 && entry.chars == entry.source().size());
  assert(!entry.ok && entry.error->contains("on purpose"));
  gg::views::open_text(entry.id, entry.source());
  gg::programs::rerun("#include <gg/session.hpp>\nint main() { gg::session::finish(\"again\"); }");
}
