#include <gg/programs.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::programs {

using wire::take;

std::string history_entry::source() const { return get(id); }

std::vector<history_entry> history() {
  return take(wire::call("history")(gg_sandbox_programs_history), [](const auto& entry) {
    return history_entry{take(entry.id), entry.turn, entry.lines, entry.chars, entry.ok, take(entry.error)};
  });
}

std::string get(std::string_view id) {
  const wire::call call("get");
  return take(call(gg_sandbox_programs_get, call.text("id", id)));
}

void rerun(std::string_view source) {
  const wire::call call("rerun");
  call(gg_sandbox_programs_rerun, call.text("source", source));
}

} // namespace gg::programs
