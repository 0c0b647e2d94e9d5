#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// Hand work to other agents, or carry on as another one.
///
/// A subagent works at the same time as you and in the same workspace, so give each its own files to change.
///
/// <ggmodule>delegation</ggmodule>
namespace delegation {

/// An agent that you have started.
struct agent_handle {
  /// The id by which you wait for it or send it a message.
  std::string id;
  /// The name of its profile.
  std::string slot;
  /// The model that it runs on.
  std::string model_id;

  /// Sends this agent a message, which it reads at its next turn.
  ///
  /// \param message The text, in at most 64 KiB.
  /// \throws gg::core::api_error `conflict` if the agent has ended, and `invalid_argument` if the message is blank.
  ///
  /// <ggop-alias>delegation.send_message</ggop-alias>
  void send(std::string_view message) const;
};

/// How an agent ended.
enum class agent_status {
  /// It finished its work.
  completed,
  /// It used up its turns.
  exhausted,
  /// It ran out of time.
  timed_out,
  /// Its model could not be reached, or failed.
  model_error,
  /// Its model's provider refused the key.
  auth_error,
  /// It reached another of the run's limits.
  limit_exceeded,
  /// It could not do its task, and its summary says why.
  gave_up,
};

/// What came of a subagent.
struct agent_result {
  /// Its id.
  std::string id;
  /// How it ended. Empty if it never started, or was stopped.
  std::optional<agent_status> status;
  /// What it said when it finished, or else why it did not finish.
  std::string summary;
};

/// A subagent's work. Give exactly one of the fields.
struct agent_brief {
  /// All that it needs to know, in your own words and at most 64 KiB.
  std::optional<std::string> prompt;
  /// The id of an issue on the board that describes the work.
  std::optional<std::string> issue_id;
};

/// Starts a subagent, and returns without waiting for it.
///
/// It sees its brief and none of your conversation. Start several before you wait, and they work at the same time.
///
/// \code
/// gg::delegation::spawn_subagent("builder", {.prompt = "Make the tests in parser/ pass."});
/// gg::delegation::spawn_subagent("builder", {.prompt = "Make the tests in printer/ pass."});
/// for (const auto& result : gg::delegation::wait_for_subagents()) {
///   const bool completed = result.status == gg::delegation::agent_status::completed;
///   gg::views::open_text(result.id, (completed ? "Done: " : "Not done: ") + result.summary);
/// }
/// \endcode
///
/// \param agent The agent on your roster to start.
/// \param brief Its work: either `{.prompt = ...}` or `{.issue_id = ...}`, never both.
/// \throws gg::core::api_error `invalid_argument` if the agent is not on your roster, the prompt is blank, or the brief
/// has both fields or neither, `not_found` if there is no such issue, and `limit_exceeded` if agents may nest no deeper
/// or the prompt is too long.
///
/// <ggop>delegation.spawn_subagent</ggop>
agent_handle spawn_subagent(std::string_view agent, const agent_brief& brief);

/// Blocks until subagents have ended, and returns what came of each.
///
/// The results are in the order in which the agents were started, and you see one only if you open it in a view. The
/// wait does not count against this program's time limit.
///
/// \param ids The subagents to wait for. If there are none, all that have started and whose results you have not had yet.
/// \throws gg::core::api_error `not_found` if an id is not one of your subagents, and `refused` if it is a fork from this
/// turn.
///
/// <ggop>delegation.wait_for_subagents</ggop>
std::vector<agent_result> wait_for_subagents(const std::vector<std::string>& ids = {});

/// Sends one of your subagents a message, which it reads at its next turn.
///
/// \param agent_id The id in the subagent's handle.
/// \param message The text, in at most 64 KiB.
/// \throws gg::core::api_error `not_found` if it is not one of your subagents, `conflict` if it has ended,
/// `invalid_argument` if the message is blank, and `limit_exceeded` if it is too long or the agent has had 1,000.
///
/// <ggop>delegation.send_message</ggop>
void send_message(std::string_view agent_id, std::string_view message);

/// Moves your state machine to another state once this turn has ended.
///
/// The rest of this program still runs. That state's agent then takes over.
///
/// \param state One of the present state's exits.
/// \param note What the next agent should know, in at most 64 KiB.
/// \throws gg::core::api_error `invalid_argument` if the state is not an exit, with a list of those that are, and
/// `refused` if this turn has already asked to go on as another agent.
///
/// <ggop>delegation.transition_state</ggop>
void transition_state(std::string_view state, std::optional<std::string_view> note = std::nullopt);

/// Has you carry on as another agent once this turn has ended.
///
/// The rest of this program still runs. The conversation is kept, and the model, the language and the functions become
/// that agent's. It does not run a command.
///
/// \param agent The agent on your roster to become.
/// \param prompt What that agent should do next, in at most 64 KiB.
/// \throws gg::core::api_error `invalid_argument` if the agent is not on your roster, and `refused` if this turn has
/// already asked to go on as another agent.
///
/// <ggop>delegation.exec</ggop>
void exec(std::string_view agent, std::optional<std::string_view> prompt = std::nullopt);

/// Makes a subagent that is a copy of you, with this conversation so far.
///
/// It starts when this turn has ended, so wait for it in a later turn. This program is not copied.
///
/// \param prompt What the copy is to do, in at most 64 KiB.
/// \throws gg::core::api_error `invalid_argument` if the prompt is blank, and `limit_exceeded` if agents may nest no
/// deeper or the prompt is too long.
///
/// <ggop>delegation.fork</ggop>
agent_handle fork(std::string_view prompt);

} // namespace delegation
} // namespace gg
