package tasks

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/operation/apierror"
)

// Pinned is the tasks as the model reads them, or "" if there are none.
func (t *Tasks) Pinned() string {
	var lines []string
	for _, task := range t.tasks.All() {
		state := strings.ReplaceAll(string(task.Status), "-", "_")
		waiting := slices.DeleteFunc(slices.Clone(task.BlockedBy), func(id string) bool {
			blocker, _ := t.tasks.Get(id)
			return blocker.Status == Done
		})
		switch {
		case task.Status != Done && len(waiting) > 0:
			state += ", blocked by " + strings.Join(waiting, ", ")
		case task.Status == Pending:
			state += ", ready"
		}
		line := fmt.Sprintf("%s [%s] %s", task.ID, state, task.Title)
		if task.Description != "" {
			line += "\n" + task.Description
		}
		lines = append(lines, "- "+strings.ReplaceAll(line, "\n", "\n  "))
	}
	return strings.Join(lines, "\n")
}

func errTooLong(field string, size, most int) error {
	return apierror.New(apierror.LimitExceeded, "the %s has %d characters; the most is %d", field, size, most)
}

func errTaken(id string) error {
	return apierror.New(apierror.Conflict, "there is already a task %q", id)
}

func errFull(most int) error {
	return apierror.New(apierror.LimitExceeded, "there are already %d tasks, which is the most", most)
}

func errNoTask(id string) error {
	return apierror.New(apierror.NotFound, "there is no task %.100q", id)
}

func errNothingToUpdate() error {
	return apierror.New(apierror.InvalidArgument, "nothing to update: give a title, a description or a status")
}
