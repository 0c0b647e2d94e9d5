package runs

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"example.com/gg/internal/record"
	"example.com/gg/internal/ui/display"
)

const (
	// entriesPerPage counts turns, compactions and notes.
	entriesPerPage = 25
	maxChanged     = 200
)

// runView is one page of one agent's history, under what is known of its run.
type runView struct {
	overview
	Title, Scripted string
	// Resume is the command that goes on with it, if it is in the runs folder.
	Resume  string
	Summary *record.SessionSummary
	Changed []record.ChangedFile
	// DiffURL is empty for a record outside the runs folder.
	DiffURL             string
	ErrorTurns          int
	Workspace, Settings string
	Damage              string
	PercentRead         int64
	Warnings            []string
	Tree                []*agentView
	Crowded             bool
	Issues              []record.IssueState
	Agent               *agentView
	// Contents names every entry of the page. Entries has the text of those that the reader has yet to see.
	Contents, Entries []entryView
	Pager             pager
	// Poll is the address that gives what changes next. Even a run that has completed may be given more to do.
	Poll string
}

type agentView struct {
	record.AgentSurface
	ID, Kind, State, URL string
	Turns                int
	Selected             bool
	Children             []*agentView
}

// stamp is what a page has shown of a record. It stays the same until there is more to show.
type stamp struct {
	began, offset int64
	state         string
}

func (s stamp) String() string { return fmt.Sprintf("%d %d %s", s.began, s.offset, s.state) }

func parseStamp(text string) (s stamp) {
	_, _ = fmt.Sscan(text, &s.began, &s.offset, &s.state) // what cannot be read has seen nothing
	return s
}

func (o *outline) stamp(p progress) stamp {
	return stamp{o.began.UnixNano(), p.offset, p.state(o.summary)}
}

// run is the page that a query asks for. The text of an entry is left out if it has not changed since seen.
func (l loader) run(a *agent, query url.Values, p progress, seen stamp) runView {
	v := runView{
		overview: l.overview(p), Summary: l.summary, Workspace: l.start.Workspace, PercentRead: 100 * p.offset / max(p.size, 1),
		Warnings: slices.Clone(l.warnings), Issues: slices.Clone(l.issues), Crowded: len(l.agents) > 1,
	}
	if v.Task = clip(v.Task); !p.behind {
		// An older gg's summary counts it otherwise than the turns do.
		v.CompileMs = l.tally.AsOf(l.last).CompileMs
	}
	if p.err != nil {
		v.Damage = p.err.Error()
	}
	if l.summary != nil {
		v.Changed = l.summary.ChangedFiles[:min(len(l.summary.ChangedFiles), maxChanged)]
	}
	for _, n := range v.Errors {
		v.ErrorTurns += n
	}
	if settings := new(bytes.Buffer); json.Indent(settings, l.start.Config, "", "  ") == nil {
		v.Settings = clip(settings.String())
	}
	// An agent's work is in hand while its record is being written, and may be until all of that has been read.
	going := v.State == live || v.State == reading
	v.Tree, v.Agent = l.tree(a, going)

	own := url.Values{"agent": {a.id}}
	v.Pager = newPager(own, a.page(query, v.State == live), len(a.entries), entriesPerPage)
	// The last page grows for as long as it is open, so that what is watched never moves on to another.
	if v.Pager.Page == v.Pager.Pages || query.Has("grows") {
		v.Pager.Pages, v.Pager.Next, v.Pager.Last, v.Pager.to = v.Pager.Page, "", "", len(a.entries)
		own.Set("grows", "")
	}
	for i, e := range a.entries[v.Pager.from:v.Pager.to] {
		heading := a.heading(e, v.Pager.from+i, going)
		if v.Contents = append(v.Contents, heading); e.changed > seen.offset || v.State != seen.state {
			v.Entries = append(v.Entries, l.entry(heading, e))
		}
	}
	own.Set("page", strconv.Itoa(v.Pager.Page))
	own.Set("since", l.stamp(p).String())
	v.Poll = "?" + own.Encode()
	return v
}

// page is the one that a query names. A live run opens at its latest.
func (a *agent) page(query url.Values, live bool) int {
	if number, err := strconv.Atoi(query.Get("page")); err == nil {
		return number
	}
	if live {
		return len(a.entries)
	}
	return 1
}

// find is the address of the first turn that has at least the given number, or else of the last page.
func (a *agent) find(number int) string {
	at := slices.IndexFunc(a.entries, func(e *entry) bool { return e.kind == turnKind && e.number >= number })
	anchor := ""
	if at >= 0 {
		anchor = "#" + a.heading(a.entries[at], at, false).ID
	} else {
		at = max(len(a.entries)-1, 0)
	}
	return "?" + url.Values{"agent": {a.id}, "page": {strconv.Itoa(at/entriesPerPage + 1)}}.Encode() + anchor
}

// heading is what can be said of an entry without reading its lines.
func (a *agent) heading(e *entry, index int, going bool) entryView {
	v := entryView{ID: fmt.Sprintf("entry-%d", index), Kind: e.kind}
	switch e.kind {
	case noteKind:
		v.Title = "Warning" // any other note says what it is
	case compactionKind:
		v.Title = "Compaction"
	case turnKind:
		v.Title, v.State = fmt.Sprintf("Turn %d", e.number), cmp.Or(e.outcome, unfinished)
		if v.Folded = e.number == 0; v.Folded {
			v.Title = "Opening"
		}
		if !e.again {
			v.ID = fmt.Sprintf("turn-%d", e.number)
		}
		if e.outcome == "" && going && e == a.turn {
			v.State = strings.Replace(a.doing, waiting, running, 1)
		} else if e.outcome == "" && e.inProgram {
			v.State = cutOff
		}
	}
	return v
}

// tree puts each agent under its parent. One whose parent has not been heard of stands beside the root.
func (o *outline) tree(selected *agent, going bool) (roots []*agentView, own *agentView) {
	views := map[string]*agentView{}
	ids := slices.SortedFunc(maps.Keys(o.agents), display.CompareAgents)
	for _, id := range ids {
		views[id] = o.agentView(o.agents[id], going)
	}
	for _, id := range ids {
		// A parent starts before its children, so a damaged record cannot make a loop.
		if parent := o.agents[views[id].Parent]; parent != nil && parent.order < o.agents[id].order {
			views[parent.id].Children = append(views[parent.id].Children, views[id])
		} else {
			roots = append(roots, views[id])
		}
	}
	views[selected.id].Selected = true
	return roots, views[selected.id]
}

func (o *outline) agentView(a *agent, going bool) *agentView {
	v := &agentView{AgentSurface: a.surface, ID: a.id, Turns: a.turns, URL: agentURL(a.id), State: string(a.ended)}
	v.Language, v.Model, v.Profile = a.language(), modelLabel(v.Model), display.Profile(v.Profile, a.surface.State)
	if a.was != "" {
		v.Profile = a.was + " → " + v.Profile
	}
	switch {
	case v.State != "":
	case going:
		v.State = a.doing
	case a.id == rootID && o.summary != nil:
		v.State = string(o.summary.Status)
	default:
		v.State = stopped
	}
	switch {
	case v.Parent == "":
	case a.fork:
		v.Kind = "fork"
	case strings.HasPrefix(a.id, v.Parent+"."):
		v.Kind = "subagent"
	default:
		v.Kind = "board agent"
	}
	return v
}

func agentURL(id string) string { return "?agent=" + url.QueryEscape(id) }
