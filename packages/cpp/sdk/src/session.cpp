#include <gg/session.hpp>

#include "call.hpp"
#include "utf8.hpp"

namespace gg::session {

void finish(std::string_view summary) {
  const wire::call call("finish");
  call(gg_sandbox_session_finish, call.text("summary", wire::repaired(summary)));
}

void give_up(std::string_view reason) {
  const wire::call call("give_up");
  call(gg_sandbox_session_give_up, call.text("reason", wire::repaired(reason)));
}

void approve() {
  const wire::call call("approve");
  call(gg_sandbox_session_approve);
}

void request_changes(const std::vector<std::string>& items) {
  const wire::call call("request_changes");
  call(gg_sandbox_session_request_changes, call.texts("items", items));
}

} // namespace gg::session
