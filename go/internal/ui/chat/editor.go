package chat

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"
	"unicode"

	"charm.land/bubbles/v2/textarea"
	tea "charm.land/bubbletea/v2"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/runlist"
)

const (
	// editorRows is the height of the editor at its tallest, and maxInline the most bytes that are pasted into it as they are.
	editorRows, maxInline = 8, 2000
	// historyRuns is how many of the workspace's runs the history goes back.
	historyRuns = 20
)

// editor is a text area with a history.
type editor struct {
	area textarea.Model
	// pastes holds labels and their texts in turn. The area would slow down on a long text, and turn its tabs into spaces.
	pastes []string
	// history ends with the latest, and earlier adds to its start on first need.
	history []string
	earlier func() []string
	// back is how far into the history the text is from, and draft the text that was there before.
	back  int
	draft string
}

func newEditor(earlier func() []string) *editor {
	area := textarea.New()
	area.SetStyles(textarea.Styles{Cursor: textarea.CursorStyle{Blink: true}})
	area.SetVirtualCursor(false)
	area.ShowLineNumbers, area.DynamicHeight, area.MaxHeight, area.MaxContentHeight, area.MaxWidth = false, true, editorRows, math.MaxInt32, 0
	area.SetPromptFunc(2, func(line textarea.PromptInfo) string {
		if line.LineNumber == 0 {
			return "> "
		}
		return "  "
	})
	area.KeyMap.InsertNewline.SetKeys("alt+enter", "shift+enter")
	area.KeyMap.Paste.SetEnabled(false) // the terminal pastes
	area.SetWidth(80)
	area.SetHeight(1)
	area.Focus()
	return &editor{area: area, earlier: earlier}
}

func (e *editor) update(message tea.Msg) (command tea.Cmd) {
	switch message := message.(type) {
	case tea.WindowSizeMsg:
		if message.Width > 0 {
			e.area.SetWidth(message.Width)
		}
		return nil
	case tea.PasteMsg:
		e.insert(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(message.Content))
		return nil
	case tea.KeyPressMsg:
		row := e.area.LineInfo()
		switch key := message.String(); {
		case (key == "up" || key == "ctrl+p") && e.area.Line() == 0 && row.RowOffset == 0:
			e.recall(1)
			return nil
		case (key == "down" || key == "ctrl+n") && e.area.Line() == e.area.LineCount()-1 && row.RowOffset >= row.Height-1:
			e.recall(-1)
			return nil
		}
	}
	e.area, command = e.area.Update(message)
	return command
}

func (e *editor) insert(text string) {
	if len(text) > maxInline || strings.ContainsFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		lines := strings.Count(strings.TrimSuffix(text, "\n"), "\n") + 1
		label := fmt.Sprintf("[paste %d, %s]", len(e.pastes)/2+1, display.Count(lines, "line"))
		e.pastes, text = append(e.pastes, label, text), label
	}
	e.area, _ = e.area.Update(tea.PasteMsg{Content: text})
}

func (e *editor) empty() bool { return e.area.Value() == "" }

func (e *editor) text() string { return strings.NewReplacer(e.pastes...).Replace(e.area.Value()) }

// continues turns a backslash at the end into a new line.
func (e *editor) continues() bool {
	text, found := strings.CutSuffix(e.area.Value(), `\`)
	if found {
		e.area.SetValue(text + "\n")
	}
	return found
}

// take empties the editor.
func (e *editor) take() string {
	text := strings.TrimSpace(e.text())
	e.area.Reset()
	e.pastes, e.back = nil, 0
	return text
}

func (e *editor) remember(line string) { e.history = slices.Compact(append(e.history, line)) }

func (e *editor) recall(by int) {
	if e.earlier != nil && e.back+by > len(e.history) {
		e.history, e.earlier = slices.Compact(append(e.earlier(), e.history...)), nil
	}
	back := e.back + by
	if back < 0 || back > len(e.history) {
		return
	}
	if e.back == 0 {
		e.draft = e.text()
	}
	e.take()
	if e.back = back; back == 0 {
		e.insert(e.draft)
	} else {
		e.insert(e.history[len(e.history)-back])
	}
}

func (e *editor) view() (string, *tea.Cursor) { return e.area.View(), e.area.Cursor() }

// earlierTasks are those that a workspace's runs were given before a time, the oldest first. So the history needs no file
// of its own, holds no key, and goes when the runs are deleted.
func earlierTasks(folder, workspace string, before time.Time) (tasks []string) {
	runs, _ := runlist.List(folder) // a folder that cannot be read has no history
	runs = runlist.Filter{Workspace: workspace}.Apply(runs)
	slices.SortStableFunc(runs, func(a, b runlist.Run) int { return a.Updated.Compare(b.Updated) })
	for _, run := range runs[max(len(runs)-historyRuns, 0):] {
		_ = record.Read(folder, run.ID, func(line record.Line) { // nor has a damaged part
			if !line.Time.Before(before) {
				return
			}
			switch event := line.Event.(type) {
			case record.SessionStarted:
				tasks = append(tasks, event.Task)
			case record.FollowUp:
				tasks = append(tasks, event.Text)
			}
		})
	}
	return tasks
}
