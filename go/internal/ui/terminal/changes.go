package terminal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

// How many rows of changed files a summary and a turn list. The record has more.
const maxChanged, maxTurnChanged = 100, 10

// changeRow is a file or, if count is above 1, the files in a repository's .git that fared alike.
type changeRow struct {
	record.ChangedFile
	count int
}

// changes lists files, deletions first. more counts others that are not given.
func (s *Screen) changes(files []record.ChangedFile, more, limit int) string {
	rows := changeRows(files)
	var out strings.Builder
	for i, row := range rows {
		// What cannot be put back is named even past the limit.
		if i >= limit && (!row.NotKept || row.Change == "added" || i >= limit*10) {
			more += row.count
			continue
		}
		style := s.warn
		switch row.Change {
		case "added":
			style = s.good
		case "deleted":
			style = s.bad.Bold(false)
		}
		out.WriteString(indent + style.Render(fmt.Sprintf("%-9s", oneLine(row.Change))) + oneLine(row.Path))
		if row.count > 1 {
			out.WriteString("  " + s.faint.Render(display.Count(row.count, "file")))
		} else if row.Added+row.Removed > 0 {
			out.WriteString("  " + s.faint.Render(fmt.Sprintf("+%d -%d", row.Added, row.Removed)))
		}
		if row.NotKept {
			out.WriteString("  " + s.warn.Render("not kept, so it cannot be undone"))
		}
		out.WriteString("\n")
	}
	if more > 0 {
		out.WriteString(s.block(indent, s.faint, "["+display.Count(more, "more file")+"]"))
	}
	return out.String()
}

// changeRows folds git's own files, but not the configuration and hooks, which can run commands.
func changeRows(files []record.ChangedFile) (rows []changeRow) {
	folded := map[record.ChangedFile]int{}
	for _, file := range files {
		above, inner, inGit := strings.Cut("/"+file.Path, "/.git/")
		if inGit && !file.NotKept && (file.Change == "deleted" || inner != "config" && !strings.HasPrefix(inner, "hooks/")) {
			group := record.ChangedFile{Path: (above + "/.git/")[1:], Change: file.Change}
			if at, seen := folded[group]; seen {
				rows[at] = changeRow{group, rows[at].count + 1}
				continue
			}
			folded[group] = len(rows)
		}
		rows = append(rows, changeRow{file, 1})
	}
	rank := map[bool]int{false: 1}
	slices.SortStableFunc(rows, func(a, b changeRow) int {
		return cmp.Or(record.DeletionsFirst(a.ChangedFile, b.ChangedFile), rank[a.NotKept]-rank[b.NotKept])
	})
	return rows
}

// Changes lists files as a run's summary does.
func (s *Screen) Changes(files []record.ChangedFile) string { return s.changes(files, 0, maxChanged) }
