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
	{ID: "files.read_file", Gate: ReadFile, Method: (*files.Files).ReadFile},
	{ID: "files.write_file", Gate: WriteFile, Method: (*files.Files).WriteFile, Instead: "files.edit_file"},
	{ID: "files.edit_file", Gate: EditFile, Method: (*files.Files).EditFile, Instead: "files.write_file"},
	{ID: "files.list_dir", Gate: ListDir, Method: (*files.Files).ListDir, Instead: "files.search"},
	{ID: "files.tree", Gate: ListDir, Method: (*files.Files).Tree, Instead: "files.search"},
	{ID: "files.search", Gate: Search, Method: (*files.Files).Search, Instead: "files.read_file"},

	{ID: "shell.shell", Gate: Shell, Method: (*shell.Shell).Shell},

	{ID: "board.create_epic", Gate: ProjectManagement, Method: (*board.Operations).CreateEpic},
	{ID: "board.create_issue", Gate: ProjectManagement, Method: (*board.Operations).CreateIssue},
	{ID: "board.update_issue", Gate: ProjectManagement, Method: (*board.Operations).UpdateIssue},
	{ID: "board.set_issue_blocked_by", Gate: ProjectManagement, Method: (*board.Operations).SetIssueBlockedBy},
	{ID: "board.remove_epic", Gate: ProjectManagement, Method: (*board.Operations).RemoveEpic},
	{ID: "board.remove_issue", Gate: ProjectManagement, Method: (*board.Operations).RemoveIssue},
	{ID: "board.wait_for_issue", Gate: ProjectManagement, Method: (*board.Operations).WaitForIssue},

	{ID: "tasks.add_task", Gate: Tasks, Method: (*tasks.Tasks).AddTask},
	{ID: "tasks.update_task", Gate: Tasks, Method: (*tasks.Tasks).UpdateTask},
	{ID: "tasks.set_blocked_by", Gate: Tasks, Method: (*tasks.Tasks).SetBlockedBy},
	{ID: "tasks.complete_task", Gate: Tasks, Method: (*tasks.Tasks).CompleteTask},
	{ID: "tasks.remove_task", Gate: Tasks, Method: (*tasks.Tasks).RemoveTask},

	{ID: "memories.write_memory", Gate: Memories, Method: (*memories.Memories).WriteMemory, Instead: "memories.create_memory"},
	{ID: "memories.update_memory", Gate: Memories, Method: (*memories.Memories).UpdateMemory, Instead: "memories.edit_memory"},
	{ID: "memories.create_memory", Gate: Memories, Method: (*memories.Memories).CreateMemory, Instead: "memories.write_memory"},
	{ID: "memories.read_memory", Gate: Memories, Method: (*memories.Memories).ReadMemory},
	{ID: "memories.edit_memory", Gate: Memories, Method: (*memories.Memories).EditMemory, Instead: "memories.update_memory"},
	{ID: "memories.search_memories", Gate: Memories, Method: (*memories.Memories).SearchMemories},
	{ID: "memories.delete_memory", Gate: Memories, Method: (*memories.Memories).DeleteMemory},

	{ID: "docs.search", Gate: Always, Method: (*docs.Docs).Search, Reports: true},
	{ID: "docs.close", Gate: DocViewClose, Method: (*docs.Docs).Close, Reports: true},
	{ID: "docs.close_all", Gate: DocViewClose, Method: (*docs.Docs).CloseAll, Reports: true},

	{ID: "views.open_file", Gate: ReadFile, Method: (*views.Views).OpenFile},
	{ID: "views.open_text", Gate: Always, Method: (*views.Views).OpenText, Reports: true},
	{ID: "views.open_docs_view", Gate: Always, Method: (*docs.Docs).OpenView, Reports: true},
	{ID: "views.close", Gate: ManagedContext, Method: (*views.Views).Close, Reports: true},

	{ID: "context.evict_file_view", Gate: ManagedContext, Method: (*window.Context).EvictFileView},
	{ID: "context.archive_thread", Gate: ManagedContext, Method: (*window.Context).ArchiveThread},
	{ID: "context.search_archive", Gate: ManagedContext, Method: (*window.Context).SearchArchive},
	{ID: "context.compact", Gate: Compaction, Method: (*window.Context).Compact},

	{ID: "delegation.spawn_subagent", Gate: Subagents, Method: (*delegation.Delegation).SpawnSubagent},
	{ID: "delegation.wait_for_subagents", Gate: Subagents, Method: (*delegation.Delegation).WaitForSubagents},
	{ID: "delegation.send_message", Gate: Subagents, Method: (*delegation.Delegation).SendMessage},
	{ID: "delegation.transition_state", Gate: Machine, Method: (*delegation.Delegation).TransitionState},
	{ID: "delegation.exec", Gate: Exec, Method: (*delegation.Delegation).Exec},
	{ID: "delegation.fork", Gate: Fork, Method: (*delegation.Delegation).Fork},

	{ID: "skills.read_skill", Gate: Skills, Method: (*skills.Skills).ReadSkill},

	{ID: "programs.history", Gate: ProgramLibrary, Method: (*programs.Library).History, Reports: true},
	{ID: "programs.get", Gate: ProgramLibrary, Method: (*programs.Library).Get, Reports: true},
	{ID: "programs.rerun", Gate: ProgramLibrary, Method: (*programs.Library).Rerun, Reports: true},

	{ID: "session.finish", Gate: Standard, Method: (*session.Session).Finish, Reports: true},
	{ID: "session.approve", Gate: Review, Method: (*session.Session).Approve, Reports: true},
	{ID: "session.request_changes", Gate: Review, Method: (*session.Session).RequestChanges, Reports: true},
}
