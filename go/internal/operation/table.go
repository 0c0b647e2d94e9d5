// Package operation is the table of all that a program can ask gg to do, and the one predicate that gates it.
//
// To add an operation, write its function in wit/gg-sandbox.wit, a method with the same shape (see package wire),
// and a row here.
package operation

import (
	"example.com/gg/internal/board"
	"example.com/gg/internal/delegation"
	"example.com/gg/internal/docs"
	"example.com/gg/internal/files"
	"example.com/gg/internal/memories"
	"example.com/gg/internal/programs"
	"example.com/gg/internal/session"
	"example.com/gg/internal/shell"
	"example.com/gg/internal/skills"
	"example.com/gg/internal/tasks"
	"example.com/gg/internal/views"
	"example.com/gg/internal/window"
)

// Table holds every operation, in the order in which they are presented.
var Table = []Row{
	{ID: "files.read_file", Arguments: "path offset limit encoding", Gate: ReadFile, Method: (*files.Files).ReadFile},
	{ID: "files.write_file", Arguments: "path contents encoding", Gate: WriteFile, Method: (*files.Files).WriteFile, Instead: "files.edit_file"},
	{ID: "files.edit_file", Arguments: "path old_string new_string replace_all encoding", Gate: EditFile, Method: (*files.Files).EditFile, Instead: "files.write_file"},
	{ID: "files.read_bytes", Arguments: "path offset limit", Gate: ReadFile, Method: (*files.Files).ReadBytes},
	{ID: "files.write_bytes", Arguments: "path data", Gate: WriteFile, Method: (*files.Files).WriteBytes},
	{ID: "files.list_dir", Arguments: "path", Gate: ListDir, Method: (*files.Files).ListDir, Instead: "files.search"},
	{ID: "files.tree", Arguments: "path depth", Gate: ListDir, Method: (*files.Files).Tree, Instead: "files.search"},
	{ID: "files.search", Arguments: "query path limit", Gate: Search, Method: (*files.Files).Search, Instead: "files.read_file"},
	{ID: "files.glob", Arguments: "pattern path skip_ignored", Gate: ListDir, Method: (*files.Files).Glob, Instead: "files.search"},
	{ID: "files.stat", Arguments: "path", Gate: ListDir, Method: (*files.Files).Stat},
	{ID: "files.copy", Arguments: "source destination overwrite", Gate: WriteFile, Method: (*files.Files).Copy},
	{ID: "files.move", Arguments: "source destination overwrite", Gate: WriteFile, Method: (*files.Files).Move},
	{ID: "files.remove", Arguments: "path recursive", Gate: WriteFile, Method: (*files.Files).Remove},
	{ID: "files.make_dir", Arguments: "path", Gate: WriteFile, Method: (*files.Files).MakeDir},
	{ID: "files.set_mode", Arguments: "path mode", Gate: WriteFile, Method: (*files.Files).SetMode},

	{ID: "shell.shell", Arguments: "command timeout_secs stdin", Gate: Shell, Method: (*shell.Shell).Shell},

	{ID: "board.create_epic", Arguments: "prefix title description", Gate: ProjectManagement, Method: (*board.Operations).CreateEpic},
	{ID: "board.create_issue", Arguments: "title in_scope out_of_scope completion_criteria agent description blocked_by epic_id reviewers", Gate: ProjectManagement, Method: (*board.Operations).CreateIssue},
	{ID: "board.update_issue", Arguments: "id title description in_scope out_of_scope completion_criteria status epic", Gate: ProjectManagement, Method: (*board.Operations).UpdateIssue},
	{ID: "board.set_issue_blocked_by", Arguments: "id blocked_by", Gate: ProjectManagement, Method: (*board.Operations).SetIssueBlockedBy},
	{ID: "board.remove_epic", Arguments: "id", Gate: ProjectManagement, Method: (*board.Operations).RemoveEpic},
	{ID: "board.remove_issue", Arguments: "id", Gate: ProjectManagement, Method: (*board.Operations).RemoveIssue},
	{ID: "board.wait_for_issue", Arguments: "id", Gate: ProjectManagement, Method: (*board.Operations).WaitForIssue},

	{ID: "tasks.add_task", Arguments: "id title description blocked_by", Gate: Tasks, Method: (*tasks.Tasks).AddTask},
	{ID: "tasks.update_task", Arguments: "id title description status", Gate: Tasks, Method: (*tasks.Tasks).UpdateTask},
	{ID: "tasks.set_blocked_by", Arguments: "id blocked_by", Gate: Tasks, Method: (*tasks.Tasks).SetBlockedBy},
	{ID: "tasks.complete_task", Arguments: "id", Gate: Tasks, Method: (*tasks.Tasks).CompleteTask},
	{ID: "tasks.remove_task", Arguments: "id", Gate: Tasks, Method: (*tasks.Tasks).RemoveTask},

	{ID: "memories.write_memory", Arguments: "name description body code on_use", Gate: Memories, Method: (*memories.Memories).WriteMemory, Instead: "memories.create_memory"},
	{ID: "memories.update_memory", Arguments: "name description body code on_use", Gate: Memories, Method: (*memories.Memories).UpdateMemory, Instead: "memories.edit_memory"},
	{ID: "memories.create_memory", Arguments: "name description body code on_use", Gate: Memories, Method: (*memories.Memories).CreateMemory, Instead: "memories.write_memory"},
	{ID: "memories.read_memory", Arguments: "name", Gate: Memories, Method: (*memories.Memories).ReadMemory},
	{ID: "memories.edit_memory", Arguments: "name search replace", Gate: Memories, Method: (*memories.Memories).EditMemory, Instead: "memories.update_memory"},
	{ID: "memories.search_memories", Arguments: "keywords", Gate: Memories, Method: (*memories.Memories).SearchMemories},
	{ID: "memories.delete_memory", Arguments: "name", Gate: Memories, Method: (*memories.Memories).DeleteMemory},

	{ID: "docs.search", Arguments: "query modules type kind offset limit", Gate: Always, Method: (*docs.Docs).Search, Reports: true},
	{ID: "docs.close", Arguments: "key", Gate: DocViewClose, Method: (*docs.Docs).Close, Reports: true},
	{ID: "docs.close_all", Gate: DocViewClose, Method: (*docs.Docs).CloseAll, Reports: true},

	{ID: "views.open_file", Arguments: "path offset limit max_line_chars", Gate: ReadFile, Method: (*views.Views).OpenFile},
	{ID: "views.open_text", Arguments: "label body", Gate: Always, Method: (*views.Views).OpenText, Reports: true},
	{ID: "views.open_docs_view", Arguments: "name", Gate: Always, Method: (*docs.Docs).OpenView, Reports: true},
	{ID: "views.close", Arguments: "selector", Gate: ManagedContext, Method: (*views.Views).Close, Reports: true},

	{ID: "context.evict_file_view", Arguments: "path", Gate: ManagedContext, Method: (*window.Context).EvictFileView},
	{ID: "context.archive_thread", Arguments: "spans", Gate: ManagedContext, Method: (*window.Context).ArchiveThread},
	{ID: "context.search_archive", Arguments: "query", Gate: ManagedContext, Method: (*window.Context).SearchArchive},
	{ID: "context.compact", Arguments: "summary files", Gate: Compaction, Method: (*window.Context).Compact},

	{ID: "delegation.spawn_subagent", Arguments: "agent prompt issue_id", Gate: Subagents, Method: (*delegation.Delegation).SpawnSubagent},
	{ID: "delegation.wait_for_subagents", Arguments: "ids", Gate: Subagents, Method: (*delegation.Delegation).WaitForSubagents},
	{ID: "delegation.send_message", Arguments: "agent_id message", Gate: Subagents, Method: (*delegation.Delegation).SendMessage},
	{ID: "delegation.transition_state", Arguments: "state note", Gate: Machine, Method: (*delegation.Delegation).TransitionState},
	{ID: "delegation.exec", Arguments: "agent prompt", Gate: Exec, Method: (*delegation.Delegation).Exec},
	{ID: "delegation.fork", Arguments: "prompt", Gate: Fork, Method: (*delegation.Delegation).Fork},

	{ID: "skills.read_skill", Arguments: "name", Gate: Skills, Method: (*skills.Skills).ReadSkill},

	{ID: "programs.history", Gate: ProgramLibrary, Method: (*programs.Library).History, Reports: true},
	{ID: "programs.get", Arguments: "id", Gate: ProgramLibrary, Method: (*programs.Library).Get, Reports: true},
	{ID: "programs.rerun", Arguments: "source", Gate: ProgramLibrary, Method: (*programs.Library).Rerun, Reports: true},

	{ID: "session.finish", Arguments: "summary", Gate: Standard, Method: (*session.Session).Finish, Reports: true},
	{ID: "session.approve", Gate: Review, Method: (*session.Session).Approve, Reports: true},
	{ID: "session.request_changes", Arguments: "items", Gate: Review, Method: (*session.Session).RequestChanges, Reports: true},
}
