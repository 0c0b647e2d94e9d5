package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"gg/board"
	"gg/context"
	"gg/core"
	"gg/delegation"
	"gg/docs"
	"gg/files"
	"gg/memories"
	"gg/programs"
	"gg/session"
	"gg/shell"
	"gg/skills"
	"gg/tasks"
	"gg/views"
)

// An example uses only some of the imports.
var _ = []any{
	errors.New, fmt.Sprint, strings.Cut, time.Second, board.CreateEpic, context.Compact, core.NotFound, delegation.Fork, docs.Search,
	files.Tree, memories.ReadMemory, programs.History, session.Finish, shell.Run, skills.ReadSkill, tasks.AddTask, views.OpenText,
}

func main() {
	EXAMPLE
}
