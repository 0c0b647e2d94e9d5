package terminal

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/charmbracelet/lipgloss"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

// maxListed is how many agents, and how many issues, the summary lists. The record has them all.
const maxListed = 200

// urgency orders the states of agents and issues, for a list that has no room for all. Any other comes after these.
var urgency = []string{thinking, running, "in progress", "in review", starting, waiting, "failed", "open"}

func rank(state string) int {
	if i := slices.Index(urgency, state); i >= 0 {
		return i
	}
	return len(urgency)
}

// state is what an agent is doing, or how it ended, in a word.
func (a *agent) state() string {
	return cmp.Or(oneLine(string(a.ended)), a.activity.state, waiting)
}

func issueState(issue record.IssueState) string {
	return strings.NewReplacer("-", " ", "_", " ").Replace(oneLine(issue.Status))
}

// mark is a state's sign and colour. busy is the sign of work in hand.
func (s *Screen) mark(state, busy string) (string, lipgloss.Style) {
	switch state {
	case thinking, running, starting, "in progress", "in review":
		return busy, s.heading.Bold(false)
	case waiting, "open":
		return "○", s.faint
	case string(record.Completed), string(record.Replied), "done":
		return "✓", s.good
	case stopped, "removed":
		return "■", s.warn
	}
	return "✗", s.bad
}

// overview is the tree of agents and then the issues, in at most room lines.
func (r *Run) overview(room int, busy string) []string {
	forIssues := min(len(r.issues), max(room/3, room-len(r.agents)))
	agents := r.tree(room-forIssues, busy)
	return append(agents, r.board(room-len(agents), busy)...)
}

// tree draws each agent under its parent, in at most room lines.
func (r *Run) tree(room int, busy string) (lines []string) {
	if room < 1 {
		return nil
	}
	shown := r.mostUrgent(room)
	children, hidden := map[*agent][]*agent{}, map[string]int{}
	for _, a := range r.agents {
		if shown[a] {
			children[r.parent(a)] = append(children[r.parent(a)], a)
		} else {
			hidden[a.state()]++
		}
	}
	var draw func(a *agent, branch, below string)
	draw = func(a *agent, branch, below string) {
		lines = append(lines, r.faint.Render(branch)+r.agentRow(a, busy))
		slices.SortFunc(children[a], func(x, y *agent) int { return display.CompareAgents(x.id, y.id) })
		for i, child := range children[a] {
			if i < len(children[a])-1 {
				draw(child, below+"├─ ", below+"│  ")
			} else {
				draw(child, below+"└─ ", below+"   ")
			}
		}
	}
	for _, a := range children[nil] {
		draw(a, "", "")
	}
	return append(lines, r.others("agent", hidden)...)
}

// parent is nil for the root, and for an agent whose parent has not been heard of.
func (r *Run) parent(a *agent) *agent {
	if a.surface.Parent == "" {
		return nil
	}
	return r.byID[a.surface.Parent]
}

// mostUrgent chooses the agents that fit, each with its ancestors, and leaves a line to count the rest.
func (r *Run) mostUrgent(room int) map[*agent]bool {
	if len(r.agents) > room {
		room--
	}
	shown := map[*agent]bool{}
	byUrgency := func(a, b *agent) int { return rank(a.state()) - rank(b.state()) }
	for _, a := range slices.SortedStableFunc(slices.Values(r.agents), byUrgency) {
		var line []*agent
		for ; a != nil && !shown[a] && len(line) <= room; a = r.parent(a) {
			line = append(line, a)
		}
		if len(shown)+len(line) <= room {
			for _, member := range line {
				shown[member] = true
			}
		}
	}
	return shown
}

func (r *Run) agentRow(a *agent, busy string) string {
	state := a.state()
	sign, style := r.mark(state, busy)
	facts := []string{profileName(a.surface.Profile, a.surface.State), speaks(a.surface)}
	if a.turn.number > 0 {
		facts = append(facts, fmt.Sprintf("turn %d", a.turn.number))
	}
	if a.ended == "" && a.activity.doing != "" {
		facts = append(facts, a.activity.elapsed(), a.activity.detail)
	}
	facts = slices.DeleteFunc(facts, func(fact string) bool { return fact == "" })
	return style.Render(sign) + " " + r.strong.Render(oneLine(a.id)) + " " + style.Render(state) + r.faint.Render(separator+joined(facts...))
}

// board lists the issues in the order of filing, in at most room lines.
func (r *Run) board(room int, busy string) (lines []string) {
	if room < 1 {
		return nil
	}
	if len(r.issues) > room {
		room--
	}
	shown, hidden := map[string]bool{}, map[string]int{}
	byUrgency := func(a, b record.IssueState) int { return rank(issueState(a)) - rank(issueState(b)) }
	for i, issue := range slices.SortedStableFunc(slices.Values(r.issues), byUrgency) {
		if shown[issue.ID] = i < room; i >= room {
			hidden[issueState(issue)]++
		}
	}
	for _, issue := range r.issues {
		if shown[issue.ID] {
			lines = append(lines, r.issueRow(issue, busy))
		}
	}
	return append(lines, r.others("issue", hidden)...)
}

func (r *Run) issueRow(issue record.IssueState, busy string) string {
	state := issueState(issue)
	sign, style := r.mark(state, busy)
	return style.Render(sign) + " " + r.strong.Render(oneLine(issue.ID)) + " " + style.Render(state) + r.faint.Render(separator+oneLine(issue.Title))
}

// others counts what a list left out, by state.
func (s *Screen) others(noun string, hidden map[string]int) []string {
	var parts []string
	total := 0
	for _, state := range slices.Sorted(maps.Keys(hidden)) {
		parts, total = append(parts, fmt.Sprintf("%d %s", hidden[state], state)), total+hidden[state]
	}
	if total == 0 {
		return nil
	}
	return []string{s.faint.Render("[" + display.Count(total, "more "+noun) + ": " + strings.Join(parts, ", ") + "]")}
}

// finalTree is how every agent and issue was left.
func (r *Run) finalTree() string {
	if !r.crowded() {
		return ""
	}
	var out strings.Builder
	for _, lines := range [][]string{r.tree(maxListed, stillSign), r.board(maxListed, stillSign)} {
		if len(lines) > 0 {
			out.WriteString(indent + strings.Join(lines, "\n"+indent) + "\n\n")
		}
	}
	return out.String()
}
