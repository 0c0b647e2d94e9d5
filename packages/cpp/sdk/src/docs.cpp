#include <gg/docs.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::docs {

using wire::take;

static_assert(static_cast<int>(doc_kind::type) == GG_SANDBOX_DOCS_DOC_KIND_TYPE, "doc_kind lists the WIT's kinds in the WIT's order");

namespace {

doc_page find(const std::optional<std::string>& query, const doc_filters& filters) {
  const wire::call call("search");
  const auto page = call(gg_sandbox_docs_search, call.optional_text("query", query), call.texts("modules", filters.modules),
                         call.optional_text("type", filters.type),
                         call.choice<gg_sandbox_docs_option_doc_kind_t>("kind", filters.kind, doc_kind::type, "doc_kind"),
                         call.count("offset", filters.offset), call.count("limit", filters.limit));
  const auto take_hit = [](const auto& hit) {
    return doc_hit{take(hit.key),      static_cast<doc_kind>(hit.kind), take(hit.module), take(hit.name), take(hit.summary),
                   take(hit.signature)};
  };
  return {page.total, page.offset, take(page.hits, take_hit)};
}

} // namespace

doc_page search(std::string_view query, const doc_filters& filters) { return find(std::string(query), filters); }

doc_page search(const doc_filters& filters) { return find(std::nullopt, filters); }

std::size_t close(std::string_view key) {
  const wire::call call("close");
  return call(gg_sandbox_docs_close, call.text("key", key));
}

std::size_t close_all() { return wire::call("close_all")(gg_sandbox_docs_close_all); }

} // namespace gg::docs
