// Package tasks is the host side of the tasks module: one agent's private graph of work. A failed call changes nothing.
package tasks

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/config"
	"example.com/gg/internal/operation/wire"
	"example.com/gg/internal/sdk/argument"
	"example.com/gg/internal/sdk/graph"
)

// The longest id, title and description, in characters. Every task is pinned in the window.
const maxID, maxTitle, maxDescription = 128, 512, 4096

// Status is how far a task has come.
type Status string

// The statuses, by their WIT names.
const (
	Pending    Status = "pending"
	InProgress Status = "in-progress"
	Done       Status = "done"
)

// Task is stored in run records.
type Task struct {
	ID          string   `json:"id"`
	Title       string   `json:"title"`
	Description string   `json:"description,omitempty"`
	Status      Status   `json:"status"`
	BlockedBy   []string `json:"blockedBy,omitempty"`
}

// Usage is how many tasks there are.
type Usage struct{ Count, MaxTasks uint32 }

// Tasks is not safe for concurrent use.
type Tasks struct {
	settings config.Tasks
	tasks    *journal.Map[Task]
}

// New returns the tasks as the journal left them.
func New(j *journal.Journal, settings config.Tasks) *Tasks {
	return &Tasks{settings: settings, tasks: journal.NewMap[Task](j, "tasks")}
}

// List returns every task, oldest first.
func (t *Tasks) List() []Task {
	all := []Task{}
	for _, task := range t.tasks.All() {
		all = append(all, task)
	}
	return all
}

// AddTask adds a pending task.
func (t *Tasks) AddTask(_ context.Context, id, title string, description *string, blockedBy []string) (Usage, error) {
	task := Task{ID: id, Title: title, Status: Pending}
	if description != nil {
		task.Description = *description
	}
	if err := task.check(); err != nil {
		return Usage{}, err
	}
	if _, taken := t.tasks.Get(id); taken {
		return Usage{}, errTaken(id)
	}
	if t.tasks.Len() >= t.settings.MaxTasks {
		return Usage{}, errFull(t.settings.MaxTasks)
	}
	var err error
	if task.BlockedBy, err = t.graph().Check(id, blockedBy); err != nil {
		return Usage{}, err
	}
	t.tasks.Set(id, task)
	return t.usage(), nil
}

// UpdateTask changes the fields that are given.
func (t *Tasks) UpdateTask(_ context.Context, id string, title *string, description wire.Edit, status *Status) error {
	if title == nil && !description.Changes() && status == nil {
		return errNothingToUpdate()
	}
	return t.change(id, func(task *Task) error {
		if title != nil {
			task.Title = *title
		}
		if status != nil {
			task.Status = *status
		}
		task.Description = description.Apply(task.Description)
		return task.check()
	})
}

// SetBlockedBy replaces a task's blockers.
func (t *Tasks) SetBlockedBy(_ context.Context, id string, blockedBy []string) error {
	return t.change(id, func(task *Task) (err error) {
		task.BlockedBy, err = t.graph().Check(id, blockedBy)
		return err
	})
}

// CompleteTask marks a task done.
func (t *Tasks) CompleteTask(ctx context.Context, id string) error {
	return t.UpdateTask(ctx, id, nil, wire.Edit{}, new(Done))
}

// RemoveTask removes a task, and every edge to it.
func (t *Tasks) RemoveTask(_ context.Context, id string) (Usage, error) {
	if !t.tasks.Delete(id) {
		return Usage{}, errNoTask(id)
	}
	for _, task := range t.tasks.All() {
		var changed bool
		if task.BlockedBy, changed = graph.Without(task.BlockedBy, id); changed {
			t.tasks.Set(task.ID, task)
		}
	}
	return t.usage(), nil
}

func (t *Tasks) change(id string, edit func(*Task) error) error {
	task, ok := t.tasks.Get(id)
	if !ok {
		return errNoTask(id)
	}
	if err := edit(&task); err != nil {
		return err
	}
	t.tasks.Set(id, task)
	return nil
}

func (t *Tasks) graph() graph.Graph {
	return graph.Graph{Noun: "task", Blockers: func(id string) ([]string, bool) {
		task, ok := t.tasks.Get(id)
		return task.BlockedBy, ok
	}}
}

func (t *Tasks) usage() Usage { return Usage{uint32(t.tasks.Len()), uint32(t.settings.MaxTasks)} }

func (task Task) check() error {
	field := func(name, text string, most int, required bool) error {
		if required && strings.TrimSpace(text) == "" {
			return argument.Blank(name)
		}
		if size := utf8.RuneCountInString(text); size > most {
			return errTooLong(name, size, most)
		}
		return nil
	}
	return errors.Join(field("id", task.ID, maxID, true), field("title", task.Title, maxTitle, true),
		field("description", task.Description, maxDescription, false))
}
