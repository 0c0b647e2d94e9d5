// Package tasks plans your work as a list of tasks that stays in your context.
//
// The list is yours alone, and outlasts a compaction. A task is ready once all that block it are done. A call that
// fails changes nothing.
package tasks

import (
	"gg/core"
	"gg/internal/wire"
)

// Status is how far a task has come.
type Status string

// The statuses.
const (
	// Not begun.
	Pending Status = "pending"
	// Being worked on.
	InProgress Status = "in-progress"
	// Finished, so that it blocks nothing.
	Done Status = "done"
)

// Usage is how full the task list is.
type Usage struct {
	// How many tasks it holds, finished ones included.
	Count int
	// How many it may hold.
	MaxTasks int
}

// Options is what a new task may have besides its title.
type Options struct {
	// Details, shown under the title. At most 4,096 characters.
	Description string
	// The ids of the tasks that must be done first. Each must exist already.
	BlockedBy []string
}

// Changes is what to change in a task. A field that is left out stays as it is.
type Changes struct {
	// The new title.
	Title string
	// The new description as `core.Set(text)`, or `core.Clear()` to remove it.
	Description core.Edit
	// The new status.
	Status Status
}

// AddTask adds a pending task to your list.
//
//	if _, err := tasks.AddTask("test", "Test the parser", tasks.Options{BlockedBy: []string{"parse"}}); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if the id or the title is blank, [core.Conflict] if the id is taken or the task
// would block itself, [core.NotFound] if a blocker does not exist, and [core.LimitExceeded] if the list is full or a
// text is too long.
//
// Parameters:
//   - id: A short name of your choice, by which the other calls find the task. At most 128 characters.
//   - title: What is to be done, in at most 512 characters.
//   - options: Its description and its blockers.
//
//gg:operation tasks.add_task
func AddTask(id, title string, options ...Options) (Usage, error) {
	o := wire.Options(options)
	usage, err := wire.TasksAddTask(id, title, wire.Given(o.Description), o.BlockedBy)
	return Usage(usage), err
}

// UpdateTask changes a task's title, description or status.
//
//	if err := tasks.UpdateTask("parse", tasks.Changes{Status: tasks.InProgress, Description: core.Clear()}); err != nil {
//		panic(err)
//	}
//
// It fails with [core.InvalidArgument] if no change is given or the title is blank, [core.NotFound] if there is no such
// task, and [core.LimitExceeded] if a text is too long.
//
// Parameters:
//   - id: The task's id.
//   - changes: The fields to change, of which there must be one at least.
//
//gg:operation tasks.update_task
func UpdateTask(id string, changes Changes) error {
	return wire.TasksUpdateTask(id, wire.Given(changes.Title), wire.Edit(changes.Description), wire.Given(string(changes.Status)))
}

// SetBlockedBy replaces the set of tasks that must be done before a task.
//
// It fails with [core.NotFound] if the task or a blocker does not exist, and [core.Conflict] if tasks would wait for
// each other in a cycle.
//
// Parameters:
//   - id: The task that waits.
//   - blockedBy: The ids of all the tasks that it waits for. With none, it is unblocked.
//
//gg:operation tasks.set_blocked_by
func SetBlockedBy(id string, blockedBy ...string) error { return wire.TasksSetBlockedBy(id, blockedBy) }

// CompleteTask marks a task done.
//
// It stays on the list, and no longer holds up the tasks that it blocked.
//
// It fails with [core.NotFound] if there is no such task.
//
// Parameters:
//   - id: The task's id.
//
//gg:operation tasks.complete_task
func CompleteTask(id string) error { return wire.TasksCompleteTask(id) }

// RemoveTask takes a task off the list, and out of every other task's blockers.
//
// It fails with [core.NotFound] if there is no such task.
//
// Parameters:
//   - id: The task's id.
//
//gg:operation tasks.remove_task
func RemoveTask(id string) (Usage, error) {
	usage, err := wire.TasksRemoveTask(id)
	return Usage(usage), err
}
