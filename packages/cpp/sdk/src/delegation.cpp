#include <gg/delegation.hpp>

#include "call.hpp"
#include "take.hpp"

namespace gg::delegation {

using wire::take;

static_assert(static_cast<int>(agent_status::gave_up) == GG_SANDBOX_DELEGATION_AGENT_STATUS_GAVE_UP,
              "agent_status lists the WIT's statuses in the WIT's order");

namespace {

agent_handle take_handle(const gg_sandbox_delegation_agent_handle_t& handle) {
  return {take(handle.id), take(handle.slot), take(handle.model_id)};
}

} // namespace

void agent_handle::send(std::string_view message) const { send_message(id, message); }

agent_handle spawn_subagent(std::string_view agent, const agent_brief& brief) {
  const wire::call call("spawn_subagent");
  return take_handle(call(gg_sandbox_delegation_spawn_subagent, call.text("agent", agent), call.optional_text("prompt", brief.prompt),
                          call.optional_text("issue_id", brief.issue_id)));
}

std::vector<agent_result> wait_for_subagents(const std::vector<std::string>& ids) {
  const wire::call call("wait_for_subagents");
  auto lent = call.texts("ids", ids);
  const guest_option_list_string_t chosen{!ids.empty(), {lent.items.data(), lent.items.size()}};
  return take(call(gg_sandbox_delegation_wait_for_subagents, chosen), [](const auto& result) {
    const auto status = take(result.status).transform([](auto number) { return static_cast<agent_status>(number); });
    return agent_result{take(result.id), status, take(result.summary)};
  });
}

void send_message(std::string_view agent_id, std::string_view message) {
  const wire::call call("send_message");
  call(gg_sandbox_delegation_send_message, call.text("agent_id", agent_id), call.text("message", message));
}

void transition_state(std::string_view state, std::optional<std::string_view> note) {
  const wire::call call("transition_state");
  call(gg_sandbox_delegation_transition_state, call.text("state", state), call.optional_text("note", std::optional<std::string>(note)));
}

void exec(std::string_view agent, std::optional<std::string_view> prompt) {
  const wire::call call("exec");
  call(gg_sandbox_delegation_exec, call.text("agent", agent), call.optional_text("prompt", std::optional<std::string>(prompt)));
}

agent_handle fork(std::string_view prompt) {
  const wire::call call("fork");
  return take_handle(call(gg_sandbox_delegation_fork, call.text("prompt", prompt)));
}

} // namespace gg::delegation
