// Package sdk binds each operation to the method that carries it out. The packages below it are the host's side of the SDK's modules.
package sdk

import (
	"reflect"
	"slices"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/board"
	"example.com/gg/internal/sdk/delegation"
	"example.com/gg/internal/sdk/docs"
	"example.com/gg/internal/sdk/memories"
	"example.com/gg/internal/sdk/programs"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/sdk/skills"
	"example.com/gg/internal/sdk/tasks"
	"example.com/gg/internal/sdk/views"
	"example.com/gg/internal/sdk/window"
	"example.com/gg/internal/workspace/files"
)

// methods are method expressions like `func(*T, context.Context, args...) ([result,] error)`, by operation.
var methods = map[string]any{
	"files.read_file":   (*files.Files).ReadFile,
	"files.write_file":  (*files.Files).WriteFile,
	"files.edit_file":   (*files.Files).EditFile,
	"files.read_bytes":  (*files.Files).ReadBytes,
	"files.write_bytes": (*files.Files).WriteBytes,
	"files.list_dir":    (*files.Files).ListDir,
	"files.tree":        (*files.Files).Tree,
	"files.search":      (*files.Files).Search,
	"files.glob":        (*files.Files).Glob,
	"files.stat":        (*files.Files).Stat,
	"files.copy":        (*files.Files).Copy,
	"files.move":        (*files.Files).Move,
	"files.remove":      (*files.Files).Remove,
	"files.make_dir":    (*files.Files).MakeDir,
	"files.set_mode":    (*files.Files).SetMode,

	"shell.shell": (*shell.Shell).Shell,

	"board.create_epic":          (*board.Operations).CreateEpic,
	"board.create_issue":         (*board.Operations).CreateIssue,
	"board.update_issue":         (*board.Operations).UpdateIssue,
	"board.set_issue_blocked_by": (*board.Operations).SetIssueBlockedBy,
	"board.remove_epic":          (*board.Operations).RemoveEpic,
	"board.remove_issue":         (*board.Operations).RemoveIssue,
	"board.wait_for_issue":       (*board.Operations).WaitForIssue,

	"tasks.add_task":       (*tasks.Tasks).AddTask,
	"tasks.update_task":    (*tasks.Tasks).UpdateTask,
	"tasks.set_blocked_by": (*tasks.Tasks).SetBlockedBy,
	"tasks.complete_task":  (*tasks.Tasks).CompleteTask,
	"tasks.remove_task":    (*tasks.Tasks).RemoveTask,

	"memories.write_memory":    (*memories.Memories).WriteMemory,
	"memories.update_memory":   (*memories.Memories).UpdateMemory,
	"memories.create_memory":   (*memories.Memories).CreateMemory,
	"memories.read_memory":     (*memories.Memories).ReadMemory,
	"memories.edit_memory":     (*memories.Memories).EditMemory,
	"memories.search_memories": (*memories.Memories).SearchMemories,
	"memories.delete_memory":   (*memories.Memories).DeleteMemory,

	"docs.search":    (*docs.Docs).Search,
	"docs.close":     (*docs.Docs).Close,
	"docs.close_all": (*docs.Docs).CloseAll,

	"views.open_file":      (*views.Views).OpenFile,
	"views.open_text":      (*views.Views).OpenText,
	"views.open_docs_view": (*docs.Docs).OpenView,
	"views.close":          (*views.Views).Close,

	"context.evict_file_view": (*window.Context).EvictFileView,
	"context.archive_thread":  (*window.Context).ArchiveThread,
	"context.search_archive":  (*window.Context).SearchArchive,
	"context.compact":         (*window.Context).Compact,

	"delegation.spawn_subagent":     (*delegation.Delegation).SpawnSubagent,
	"delegation.wait_for_subagents": (*delegation.Delegation).WaitForSubagents,
	"delegation.send_message":       (*delegation.Delegation).SendMessage,
	"delegation.transition_state":   (*delegation.Delegation).TransitionState,
	"delegation.exec":               (*delegation.Delegation).Exec,
	"delegation.fork":               (*delegation.Delegation).Fork,

	"skills.read_skill": (*skills.Skills).ReadSkill,

	"programs.history": (*programs.Library).History,
	"programs.get":     (*programs.Library).Get,
	"programs.rerun":   (*programs.Library).Rerun,

	"session.finish":          (*session.Session).Finish,
	"session.approve":         (*session.Session).Approve,
	"session.request_changes": (*session.Session).RequestChanges,

	operation.ToolCall.ID: operation.ToolFunc.Call,
}

// Method carries out an operation. The membrane calls it on the agent's own receiver.
type Method struct{ reflect.Value }

// MethodOf returns a row's method.
func MethodOf(row operation.Row) Method { return Method{reflect.ValueOf(methods[row.ID])} }

// Receiver is the type whose method this is.
func (m Method) Receiver() reflect.Type { return m.Type().In(0) }

// Params are the types of the arguments that a program passes.
func (m Method) Params() []reflect.Type { return slices.Collect(m.Type().Ins())[2:] }

// Result is the type of the value that a program gets back, or nil.
func (m Method) Result() reflect.Type {
	if m.Type().NumOut() == 2 {
		return m.Type().Out(0)
	}
	return nil
}
