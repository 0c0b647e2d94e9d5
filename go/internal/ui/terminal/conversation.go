package terminal

import (
	"cmp"
	"io"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"example.com/gg/gg"
	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/ui/slash"
)

// Converse starts the display of one task of a conversation. It is fitted to the screen, but printed to host.
func (s *Screen) Converse(host io.Writer) *Run {
	return &Run{Screen: s, host: host, byID: map[string]*agent{}, readings: map[string]reading{}}
}

// Foot is the next frame of what the run is waiting for, under the end of the reply that is being written.
func (r *Run) Foot() []string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.status.frame++; r.status.over || r.backlog != nil || len(r.agents) == 0 {
		return nil
	}
	var lines []string
	if text := r.block(indent, r.plain, r.agents[0].draft.text()); text != "" {
		lines = strings.Split(strings.TrimSuffix(text, "\n"), "\n")
		lines = lines[max(len(lines)-cmp.Or(int(r.size().Row), usualHeight)/3, 0):]
	}
	return append(lines, r.footLines()...)
}

// handBack is summary for a person who has watched the turns.
func (r *Run) handBack(event record.SessionSummary) string {
	switch event.Status {
	case record.Replied:
		return ""
	case record.Completed:
		return "\n" + r.block("", r.plain, event.Summary)
	case record.Canceled:
		return "\n" + r.block("", r.warn, "Stopped. What was changed so far stays, and /undo puts it back.")
	}
	return "\n" + r.block("", r.bad, string(event.Status)+": "+cmp.Or(event.Error, event.Summary))
}

// Welcome opens a conversation.
func (s *Screen) Welcome(about gg.About, past *record.Past) string {
	text := s.strong.Render("gg") + s.faint.Render(separator+joined(oneLine(about.Model), oneLine(about.Language), oneLine(about.Workspace))) + "\n"
	if past != nil {
		text += s.block("", s.faint, "Going on with "+past.Start.Run+", after "+display.Count(past.Totals().Turns, "turn")+". Its last task:")
		if text += s.Said(past.Tasks[len(past.Tasks)-1].Text); past.Summary != nil {
			text += s.block(indent, s.plain, shorten(cmp.Or(past.Summary.Summary, past.Summary.Error)))
		}
	}
	return text + s.block("", s.faint, "Type a task, or /help. Ctrl-C stops the agent, and Ctrl-D leaves.")
}

// Said is what a person has typed.
func (s *Screen) Said(text string) string {
	return "\n" + s.block(s.heading.Render(">")+" ", s.strong, shortenTo(text, maxView, maxProse))
}

// Remark is a word from gg.
func (s *Screen) Remark(text string) string { return s.block(indent, s.faint, text) }

// Complaint is a Remark on something that has failed.
func (s *Screen) Complaint(text string) string { return s.block(indent, s.warn, text) }

// Answer is what a slash command has to show.
func (s *Screen) Answer(answer slash.Answer) string {
	var out strings.Builder
	styles := map[byte]lipgloss.Style{'+': s.good, '-': s.bad.Bold(false), '@': s.heading.Bold(false), ' ': s.plain}
	for _, line := range linesOf(answer.Patch) {
		style, inHunk := styles[(line + " ")[0]]
		if !inHunk {
			style = s.strong
		}
		out.WriteString(style.Render(expandTabs(line)) + "\n")
	}
	return out.String() + s.block(indent, s.plain, answer.Text) + s.Changes(answer.Changes) + s.Complaint(strings.Join(answer.Problems, "\n"))
}
