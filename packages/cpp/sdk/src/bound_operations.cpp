// Every program links this export, so it stays clear of the C++ library.
#include <stdlib.h>

#include "guest.h"

namespace {

constexpr const char* operations[] = {
    "files.read_file", "files.write_file", "files.edit_file", "files.list_dir", "files.tree", "files.search",
    "files.read_bytes", "files.write_bytes", "files.glob", "files.stat", "files.copy", "files.move", "files.remove",
    "files.make_dir", "files.set_mode",
    "shell.shell",
    "board.create_epic", "board.create_issue", "board.update_issue", "board.set_issue_blocked_by", "board.remove_epic",
    "board.remove_issue", "board.wait_for_issue",
    "tasks.add_task", "tasks.update_task", "tasks.set_blocked_by", "tasks.complete_task", "tasks.remove_task",
    "memories.write_memory", "memories.update_memory", "memories.create_memory", "memories.read_memory",
    "memories.edit_memory", "memories.search_memories", "memories.delete_memory",
    "docs.search", "docs.close", "docs.close_all",
    "views.open_file", "views.open_text", "views.open_docs_view", "views.close",
    "context.evict_file_view", "context.archive_thread", "context.search_archive", "context.compact",
    "delegation.spawn_subagent", "delegation.wait_for_subagents", "delegation.send_message",
    "delegation.transition_state", "delegation.exec", "delegation.fork",
    "skills.read_skill",
    "programs.history", "programs.get", "programs.rerun",
    "session.finish", "session.approve", "session.request_changes",
};

} // namespace

// The bindings free the list and its strings once the host has read them.
void exports_guest_bound_operations(guest_list_string_t* list) {
  list->len = sizeof operations / sizeof *operations;
  list->ptr = static_cast<guest_string_t*>(malloc(list->len * sizeof(guest_string_t)));
  for (size_t i = 0; i < list->len; ++i) guest_string_dup(&list->ptr[i], operations[i]);
}
