#include <gg/context.hpp>

#include "call.hpp"
#include "take.hpp"
#include "utf8.hpp"

namespace gg::context {

using wire::take;

namespace {

reclaim take_reclaim(const gg_sandbox_context_reclaim_t& freed) {
  return {freed.items, freed.reclaimed_tokens, take(freed.paths), take(freed.detail)};
}

} // namespace

reclaim evict_file_view(std::optional<std::string_view> path) {
  const wire::call call("evict_file_view");
  return take_reclaim(
      call(gg_sandbox_context_evict_file_view, guest_option_string_t{path.has_value(), call.text("path", path.value_or(""))}));
}

reclaim archive_thread(const std::vector<turn_span>& spans) {
  const wire::call call("archive_thread");
  wire::lent_list<gg_sandbox_context_list_turn_span_t> lent;
  for (const turn_span& span : spans) lent.items.push_back({call.count("from", span.from).val, call.count("to", span.to).val});
  return take_reclaim(call(gg_sandbox_context_archive_thread, std::move(lent)));
}

archive_search search_archive(std::string_view query) {
  const wire::call call("search_archive");
  const auto found = call(gg_sandbox_context_search_archive, call.text("query", query));
  const auto take_hit = [](const auto& hit) { return archive_hit{hit.seq, take(hit.role), take(hit.text)}; };
  return {found.archive_empty, take(found.hits, take_hit)};
}

void compact(std::string_view summary, const std::vector<std::string>& files) {
  const wire::call call("compact");
  call(gg_sandbox_context_compact, call.text("summary", wire::repaired(summary)), call.texts("files", files));
}

} // namespace gg::context
