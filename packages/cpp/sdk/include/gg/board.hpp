#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <gg/core.hpp>

namespace gg {

/// File issues that other agents work on, each in a git worktree of its own.
///
/// One board serves the whole run. As soon as an issue's blockers are all done, gg starts its agent, has its reviewers
/// judge the work, and merges it. Issues that do not block each other are worked on at the same time. A call that fails
/// changes nothing.
///
/// <ggmodule>board</ggmodule>
namespace board {

/// A status that you can give an issue.
///
/// The board also shows `in_review` and `failed`, which only gg sets.
enum class issue_status {
  /// Not begun.
  open,
  /// Being worked on.
  in_progress,
  /// Finished, so that it blocks nothing.
  done,
};

/// How full the board is.
struct board_usage {
  /// How many epics it holds.
  std::size_t epics;
  /// How many epics it may hold.
  std::size_t max_epics;
  /// How many issues it holds, finished ones included.
  std::size_t issues;
  /// How many issues it may hold.
  std::size_t max_issues;
};

/// An epic that has just been added.
struct created_epic {
  /// Its id, which is its prefix in upper case.
  std::string id;
  /// How full the board now is.
  board_usage board;
};

/// An issue that has just been filed.
struct created_issue {
  /// Its id, such as `AUTH-1` in the epic `AUTH`, or `ISSUE-1` in none.
  std::string id;
  /// How full the board now is.
  board_usage board;

  /// Has you sleep, once this turn has ended, until this issue is done or has failed.
  ///
  /// It returns an acknowledgement at once. The outcome comes later, as a notice.
  ///
  /// \throws gg::core::api_error `not_found` if it has since been removed.
  ///
  /// <ggop-alias>board.wait_for_issue</ggop-alias>
  std::string wait() const;
};

/// What a new issue may have besides its scope and its agent.
struct issue_options {
  /// Background for whoever works on it. At most 12 KiB.
  std::optional<std::string> description;
  /// The ids of the issues that must be done first. Each must exist already.
  std::vector<std::string> blocked_by;
  /// The id of the epic that it belongs to.
  std::optional<std::string> epic_id;
  /// The agents on your roster that must approve the work, one after another, before it is merged.
  std::vector<std::string> reviewers;
};

/// What to change in an issue. A field that is left out stays as it is.
struct issue_changes {
  /// The new title.
  std::optional<std::string> title;
  /// The new description as a string, or `gg::core::clear{}` to remove it.
  core::edit description;
  /// The new account of what the work covers.
  std::optional<std::string> in_scope;
  /// The new account of what it must leave alone.
  std::optional<std::string> out_of_scope;
  /// The new account of how to tell that it is done.
  std::optional<std::string> completion_criteria;
  /// The new status.
  std::optional<issue_status> status;
  /// The id of the epic to move it to, or `gg::core::clear{}` to take it out of its epic. Its own id stays.
  core::edit epic_id;
};

/// Adds an epic, which groups issues and gives their ids a prefix.
///
/// \param prefix From 3 to 6 letters, A to Z. In upper case, it is the epic's id.
/// \param title The epic's name, in at most 512 bytes.
/// \param description What its issues are to achieve together, in at most 12 KiB.
/// \throws gg::core::api_error `invalid_argument` if the prefix is malformed or a text is blank, `conflict` if the id is
/// taken, and `limit_exceeded` if the board is full or a text is too long.
///
/// <ggop>board.create_epic</ggop>
created_epic create_epic(std::string_view prefix, std::string_view title, std::string_view description);

/// Files an issue, whose agent starts as soon as its blockers are done.
///
/// That agent does not see your conversation, so put all that it needs in the issue. The workspace must be a git
/// repository with a commit, and the agent's worktree holds only what is committed.
///
/// \code
/// auto store = gg::board::create_issue("Store users", "The users table", "Any page", "The migration runs", "builder");
/// auto form = gg::board::create_issue("Add a sign-in form", "The form", "Styling", "`make check` passes", "builder",
///                                     {.blocked_by = {store.id}, .reviewers = {"critic"}});
/// form.wait();
/// \endcode
///
/// \param title What is to be done, in at most 512 bytes.
/// \param in_scope What the work covers, in at most 12 KiB.
/// \param out_of_scope What it must leave alone, in at most 12 KiB.
/// \param completion_criteria How to tell that it is done, in at most 12 KiB.
/// \param agent The agent on your roster that is to do the work.
/// \param options Its description, blockers, epic and reviewers.
/// \throws gg::core::api_error `invalid_argument` if a text is blank, the agent or a reviewer is not on your roster, or
/// this board requires a reviewer and none is named, `not_found` if the epic or a blocker does not exist, `refused` if
/// the workspace is not such a repository, and `limit_exceeded` if the board is full or a text is too long.
///
/// <ggop>board.create_issue</ggop>
created_issue create_issue(std::string_view title, std::string_view in_scope, std::string_view out_of_scope,
                           std::string_view completion_criteria, std::string_view agent, const issue_options& options = {});

/// Changes an issue's texts, status or epic.
///
/// \code
/// gg::board::update_issue("AUTH-2", {.description = gg::core::clear{}, .out_of_scope = "Styling and translations"});
/// \endcode
///
/// \param id The issue's id.
/// \param changes The fields to change, of which there must be one at least.
/// \throws gg::core::api_error `invalid_argument` if no change is given or a text that every issue needs is blank,
/// `not_found` if the issue or the epic does not exist, and `limit_exceeded` if a text is too long.
///
/// <ggop>board.update_issue</ggop>
void update_issue(std::string_view id, const issue_changes& changes);

/// Replaces the set of issues that must be done before an issue starts.
///
/// \param id The issue that waits.
/// \param blocked_by The ids of all the issues that it waits for. An empty list unblocks it.
/// \throws gg::core::api_error `invalid_argument` if an id is blank, `not_found` if the issue or a blocker does not
/// exist, and `conflict` if it would block itself or issues would wait for each other in a cycle.
///
/// <ggop>board.set_issue_blocked_by</ggop>
void set_issue_blocked_by(std::string_view id, const std::vector<std::string>& blocked_by);

/// Takes an epic off the board, and leaves its issues there without one.
///
/// \param id The epic's id.
/// \throws gg::core::api_error `not_found` if there is no such epic.
///
/// <ggop>board.remove_epic</ggop>
board_usage remove_epic(std::string_view id);

/// Takes an issue off the board, and out of every other issue's blockers.
///
/// \param id The issue's id.
/// \throws gg::core::api_error `not_found` if there is no such issue.
///
/// <ggop>board.remove_issue</ggop>
board_usage remove_issue(std::string_view id);

/// Has you sleep, once this turn has ended, until an issue is done or has failed.
///
/// The call itself returns an acknowledgement at once, so the rest of this program does not see the issue's work. A
/// notice gives you the outcome before your next turn. Call it for each issue that you want to wait for.
///
/// \param id The issue's id.
/// \throws gg::core::api_error `not_found` if there is no such issue, and `invalid_argument` if it is the one that you
/// work on.
///
/// <ggop>board.wait_for_issue</ggop>
std::string wait_for_issue(std::string_view id);

} // namespace board
} // namespace gg
