package board

import (
	"fmt"
	"slices"
	"strings"

	"example.com/gg/internal/text/excerpt"
)

// The pinned board lists this many epics, issues of one status and blockers, and this many bytes of a title and either end of a note.
const shownEpics, shownIssues, shownBlockers, titleBytes, noteBytes = 12, 12, 5, 80, 160

// Pinned is the board as a model reads it, or "" if it is empty. Its size does not grow with the board's.
func (b *Board) Pinned() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	groups := map[Status][]Issue{}
	for _, issue := range b.issues.All() {
		groups[issue.Status] = append(groups[issue.Status], issue)
	}
	slices.Reverse(groups[Done])
	lines := listing("epics", b.epics.Keys(), shownEpics, func(id string) string {
		epic, _ := b.epics.Get(id)
		return id + " " + short(epic.Title)
	})
	for _, status := range []Status{Failed, InProgress, InReview, Open, Done} {
		lines = append(lines, listing(strings.ReplaceAll(string(status), "-", " "), groups[status], shownIssues, b.line)...)
	}
	return strings.Join(lines, "\n")
}

func listing[T any](heading string, items []T, most int, line func(T) string) (lines []string) {
	if len(items) == 0 {
		return nil
	}
	lines = []string{fmt.Sprintf("%s (%d):", heading, len(items))}
	for _, item := range items[:min(most, len(items))] {
		lines = append(lines, "- "+line(item))
	}
	if len(items) > most {
		lines = append(lines, fmt.Sprintf("- and %d more", len(items)-most))
	}
	return lines
}

func (b *Board) line(issue Issue) string {
	line := issue.ID + " " + short(issue.Title)
	if pending := b.pending(issue); issue.Status == Open && len(pending) > 0 {
		line += "; blocked by " + strings.Join(pending[:min(shownBlockers, len(pending))], ", ")
		if len(pending) > shownBlockers {
			line += fmt.Sprintf(" and %d more", len(pending)-shownBlockers)
		}
	}
	if w, _ := b.work.Get(issue.ID); !w.Active && w.Verdict != Done && w.Note != "" {
		line += "; " + oneLine(excerpt.Middle(w.Note, noteBytes))
	}
	return line
}

func short(title string) string {
	if title = oneLine(title); len(title) > titleBytes {
		return excerpt.Head(title, titleBytes) + "…"
	}
	return title
}
