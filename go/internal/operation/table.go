// Package operation is the table of all that a program can ask gg to do, and the one predicate that gates it.
//
// To add an operation, write its function in wit/gg-sandbox.wit, a row here, and a method with the same shape
// (see package wire), which package sdk lists.
package operation

// Table holds every operation, in the order in which they are presented.
var Table = []Row{
	{ID: "files.read_file", Arguments: "path offset limit encoding", Gate: ReadFile},
	{ID: "files.write_file", Arguments: "path contents encoding", Gate: WriteFile, Instead: "files.edit_file"},
	{ID: "files.edit_file", Arguments: "path old_string new_string replace_all encoding", Gate: EditFile, Instead: "files.write_file"},
	{ID: "files.read_bytes", Arguments: "path offset limit", Gate: ReadFile},
	{ID: "files.write_bytes", Arguments: "path data", Gate: WriteFile},
	{ID: "files.list_dir", Arguments: "path", Gate: ListDir, Instead: "files.search"},
	{ID: "files.tree", Arguments: "path depth", Gate: ListDir, Instead: "files.search"},
	{ID: "files.search", Arguments: "query path limit", Gate: Search, Instead: "files.read_file"},
	{ID: "files.glob", Arguments: "pattern path skip_ignored", Gate: ListDir, Instead: "files.search"},
	{ID: "files.stat", Arguments: "path", Gate: ListDir},
	{ID: "files.copy", Arguments: "source destination overwrite", Gate: WriteFile},
	{ID: "files.move", Arguments: "source destination overwrite", Gate: WriteFile},
	{ID: "files.remove", Arguments: "path recursive", Gate: WriteFile},
	{ID: "files.make_dir", Arguments: "path", Gate: WriteFile},
	{ID: "files.set_mode", Arguments: "path mode", Gate: WriteFile},

	{ID: "shell.shell", Arguments: "command timeout_secs stdin", Gate: Shell},

	{ID: "board.create_epic", Arguments: "prefix title description", Gate: ProjectManagement},
	{ID: "board.create_issue", Arguments: "title in_scope out_of_scope completion_criteria agent description blocked_by epic_id reviewers", Gate: ProjectManagement},
	{ID: "board.update_issue", Arguments: "id title description in_scope out_of_scope completion_criteria status epic", Gate: ProjectManagement},
	{ID: "board.set_issue_blocked_by", Arguments: "id blocked_by", Gate: ProjectManagement},
	{ID: "board.remove_epic", Arguments: "id", Gate: ProjectManagement},
	{ID: "board.remove_issue", Arguments: "id", Gate: ProjectManagement},
	{ID: "board.wait_for_issue", Arguments: "id", Gate: ProjectManagement},

	{ID: "tasks.add_task", Arguments: "id title description blocked_by", Gate: Tasks},
	{ID: "tasks.update_task", Arguments: "id title description status", Gate: Tasks},
	{ID: "tasks.set_blocked_by", Arguments: "id blocked_by", Gate: Tasks},
	{ID: "tasks.complete_task", Arguments: "id", Gate: Tasks},
	{ID: "tasks.remove_task", Arguments: "id", Gate: Tasks},

	{ID: "memories.write_memory", Arguments: "name description body code on_use", Gate: Memories, Instead: "memories.create_memory"},
	{ID: "memories.update_memory", Arguments: "name description body code on_use", Gate: Memories, Instead: "memories.edit_memory"},
	{ID: "memories.create_memory", Arguments: "name description body code on_use", Gate: Memories, Instead: "memories.write_memory"},
	{ID: "memories.read_memory", Arguments: "name", Gate: Memories},
	{ID: "memories.edit_memory", Arguments: "name search replace", Gate: Memories, Instead: "memories.update_memory"},
	{ID: "memories.search_memories", Arguments: "keywords", Gate: Memories},
	{ID: "memories.delete_memory", Arguments: "name", Gate: Memories},

	{ID: "docs.search", Arguments: "query modules type kind offset limit", Gate: Always, Reports: true},
	{ID: "docs.close", Arguments: "key", Gate: DocViewClose, Reports: true},
	{ID: "docs.close_all", Gate: DocViewClose, Reports: true},

	{ID: "views.open_file", Arguments: "path offset limit max_line_chars", Gate: ReadFile},
	{ID: "views.open_text", Arguments: "label body", Gate: Always, Reports: true},
	{ID: "views.open_docs_view", Arguments: "name", Gate: Always, Reports: true},
	{ID: "views.close", Arguments: "selector", Gate: ManagedContext, Reports: true},

	{ID: "context.evict_file_view", Arguments: "path", Gate: ManagedContext},
	{ID: "context.archive_thread", Arguments: "spans", Gate: ManagedContext},
	{ID: "context.search_archive", Arguments: "query", Gate: ManagedContext},
	{ID: "context.compact", Arguments: "summary files", Gate: Compaction},

	{ID: "delegation.spawn_subagent", Arguments: "agent prompt issue_id", Gate: Subagents},
	{ID: "delegation.wait_for_subagents", Arguments: "ids", Gate: Subagents},
	{ID: "delegation.send_message", Arguments: "agent_id message", Gate: Subagents},
	{ID: "delegation.transition_state", Arguments: "state note", Gate: Machine},
	{ID: "delegation.exec", Arguments: "agent prompt", Gate: Exec},
	{ID: "delegation.fork", Arguments: "prompt", Gate: Fork},

	{ID: "skills.read_skill", Arguments: "name", Gate: Skills},

	{ID: "programs.history", Gate: ProgramLibrary, Reports: true},
	{ID: "programs.get", Arguments: "id", Gate: ProgramLibrary, Reports: true},
	{ID: "programs.rerun", Arguments: "source", Gate: ProgramLibrary, Reports: true},

	{ID: "session.finish", Arguments: "summary", Gate: Standard, Reports: true},
	{ID: "session.approve", Gate: Review, Reports: true},
	{ID: "session.request_changes", Arguments: "items", Gate: Review, Reports: true},
}
