#include <gg/memories.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::memories {

using wire::take;

namespace {

memory_usage take_usage(const gg_sandbox_memories_memory_usage_t& usage) {
  return {usage.count,
          take(usage.max_count),
          usage.total_chars,
          take(usage.max_total_chars),
          take(usage.index_chars),
          take(usage.max_index_chars)};
}

memory_usage store(const char* operation, decltype(gg_sandbox_memories_write_memory)* binding, std::string_view name,
                   std::string_view description, std::string_view body, const memory_code& options) {
  const wire::call call(operation);
  return take_usage(call(binding, call.text("name", name), call.text("description", description), call.text("body", body),
                         call.optional_text("code", options.code), call.optional_text("on_use", options.on_use)));
}

} // namespace

std::string memory_hit::read() const { return read_memory(name); }

memory_usage write_memory(std::string_view name, std::string_view description, std::string_view body, const memory_code& options) {
  return store("write_memory", gg_sandbox_memories_write_memory, name, description, body, options);
}

memory_usage update_memory(std::string_view name, std::string_view description, std::string_view body, const memory_code& options) {
  return store("update_memory", gg_sandbox_memories_update_memory, name, description, body, options);
}

memory_usage create_memory(std::string_view name, std::string_view description, std::string_view body, const memory_code& options) {
  return store("create_memory", gg_sandbox_memories_create_memory, name, description, body, options);
}

std::string read_memory(std::string_view name) {
  const wire::call call("read_memory");
  return take(call(gg_sandbox_memories_read_memory, call.text("name", name)));
}

memory_usage edit_memory(std::string_view name, std::string_view search, std::string_view replace) {
  const wire::call call("edit_memory");
  return take_usage(
      call(gg_sandbox_memories_edit_memory, call.text("name", name), call.text("search", search), call.text("replace", replace)));
}

std::vector<memory_hit> search_memories(const std::vector<std::string>& keywords) {
  const wire::call call("search_memories");
  return take(call(gg_sandbox_memories_search_memories, call.texts("keywords", keywords)), [](const auto& hit) {
    return memory_hit{take(hit.name), take(hit.description), take(hit.matched), hit.occurrences, take(hit.excerpt)};
  });
}

memory_usage delete_memory(std::string_view name) {
  const wire::call call("delete_memory");
  return take_usage(call(gg_sandbox_memories_delete_memory, call.text("name", name)));
}

} // namespace gg::memories
