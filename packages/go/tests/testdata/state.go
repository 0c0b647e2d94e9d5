// The turn after earlier.go.
package main

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	"gg/context"
	"gg/core"
	"gg/files"
	"gg/memories"
	"gg/programs"
	"gg/skills"
	"gg/tasks"
	"gg/views"
)

func checkTasks() {
	must(tasks.AddTask("a", "First"))
	same(must(tasks.AddTask("b", "Second")), tasks.Usage{Count: 2, MaxTasks: 100})
	same(must(tasks.RemoveTask("a")), tasks.Usage{Count: 1, MaxTasks: 100})
	same(tasks.UpdateTask("b", tasks.Changes{Status: "begun"}).Error(),
		`update_task failed with invalid-argument: status is "begun", but must be one of "pending", "in-progress", "done"`)
	same(tasks.UpdateTask("b", tasks.Changes{Description: core.Set("a\xff")}).Error(),
		"update_task failed with invalid-argument: description must be UTF-8, but is not at byte offset 1")
}

func checkMemories() {
	const body = "Café, then more café."
	must(memories.CreateMemory("menu", "Drinks", body))
	hits := must(memories.SearchMemories("café", "tea", "drinks"))
	same(hits, []memories.Hit{{Name: "menu", Description: "Drinks", Matched: []string{"café", "drinks"}, Occurrences: 3, Excerpt: body}})
	same(must(hits[0].Read()), body)
	same(must(memories.EditMemory("menu", "more café", "tea")), memories.Usage{Count: 1, MaxCount: 9, TotalChars: 15, MaxTotalChars: 500})
	same(must(memories.DeleteMemory("menu")).Count, 0)
}

func checkContext() {
	must(files.WriteFile("a.txt", "one\n"))
	must(views.OpenFile("a.txt"))
	evicted := must(context.EvictFileView("a.txt"))
	same([]any{evicted.Items, evicted.Paths}, []any{1, []string{"a.txt"}})
	same(strings.Contains(evicted.Detail, fmt.Sprintf(" %d tokens", evicted.ReclaimedTokens)), true)
	same(must(context.SearchArchive("needle")), context.ArchiveSearch{ArchiveEmpty: true})
	same(must(context.ArchiveThread(context.TurnSpan{To: math.MaxInt})).Items, 1)
	found := must(context.SearchArchive("needle"))
	same([]any{found.ArchiveEmpty, len(found.Hits), found.Hits[0].Seq, found.Hits[0].Role}, []any{false, 1, 1, "user"})
	same(strings.Contains(found.Hits[0].Text, "The Needle is here."), true)
}

func main() {
	checkTasks()
	checkMemories()
	checkContext()
	same(strings.HasPrefix(must(skills.ReadSkill("review")), "Read it twice."), true)

	history := must(programs.History())
	same(len(history), 1)
	entry := history[0]
	source := must(entry.Source())
	same([]any{entry.Turn, entry.Lines, entry.Chars, entry.OK}, []any{1, 8, len(source), false})
	same(strings.Contains(entry.Error, "on purpose"), true)
	same(views.OpenText(entry.ID, source), nil)
	same(programs.Rerun(`package main; import "gg/session"; func main() { session.Finish("again") }`), nil)
}

func must[T any](value T, err error) T {
	same(err, nil)
	return value
}

func same[T any](got, want T) {
	if !reflect.DeepEqual(got, want) {
		panic(fmt.Sprintf("got %+v, want %+v", got, want))
	}
}
