package acpserver

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/coder/acp-go-sdk"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/ui/display"
	"example.com/gg/internal/workspace/checkpoint"
)

const (
	rootID = "root"
	// maxText is how many bytes of each end of a text are sent, and maxDiffs and maxDiffed bound a turn's diffs.
	maxText             = 16 << 10
	maxDiffs, maxDiffed = 50, 1 << 20
	// maxNamed is how many other changed files are named.
	maxNamed = 100
)

// narrator turns the lines of a record into updates: the root's words are messages, and each program is a tool call.
// It is safe for concurrent use.
type narrator struct {
	send              func(acp.SessionUpdate)
	folder, workspace string
	// replay says that the lines are old, so that the client has not seen the person's own messages.
	replay bool

	mu     sync.Mutex
	agents map[string]*agent
	// readings are the messages to the model, by id.
	readings map[string]string
	// turn is the root's latest, which numbers the checkpoints.
	turn int
	// spoke says that a message has been sent, and said and thought that this reply's have been streamed.
	spoke, said, thought bool
	// inText says that a reply's text is its program.
	inText bool
}

type agent struct {
	language string
	// calls are those of its turn, and current is the one that is running or has last run.
	calls   []*call
	current int
}

type call struct {
	id      acp.ToolCallId
	title   string
	content []acp.ToolCallContent
	// status is empty until it has run.
	status    acp.ToolCallStatus
	locations []acp.ToolCallLocation
}

func (n *narrator) agent(id string) *agent {
	if n.agents[id] == nil {
		n.agents[id] = &agent{}
	}
	return n.agents[id]
}

// delta streams the root's reasoning, and its text unless that may turn out to be a program.
func (n *narrator) delta(agent string, delta model.Delta) {
	n.mu.Lock()
	defer n.mu.Unlock()
	switch {
	case agent != rootID:
	case delta.Kind == model.ReasoningBlock:
		n.thought = true
		n.send(acp.UpdateAgentThoughtText(delta.Text))
	case delta.Kind != model.TextBlock || n.inText:
	case n.said:
		n.send(acp.UpdateAgentMessageText(delta.Text))
	default:
		n.said = true
		n.say(delta.Text)
	}
}

// say starts a paragraph.
func (n *narrator) say(text string) {
	if text == "" {
		return
	}
	if n.spoke {
		text = "\n\n" + text
	}
	n.spoke = true
	n.send(acp.UpdateAgentMessageText(text))
}

func (n *narrator) warn(text string) { n.say(fenced("", "Warning: "+text) + "\n") }

func (n *narrator) hear(text string) {
	if n.replay {
		n.spoke = false
		n.send(acp.UpdateUserMessageText(text))
	}
}

func (n *narrator) line(line record.Line) {
	n.mu.Lock()
	defer n.mu.Unlock()
	a := n.agent(line.Agent)
	switch event := line.Event.(type) {
	case record.SessionStarted:
		n.begin(event)
		n.hear(event.Task)
	case record.SessionResumed:
		n.begin(record.SessionStarted(event))
	case record.FollowUp:
		n.hear(event.Text)
	case record.AgentSurface:
		a.language = event.Language
	case record.ContextMessage:
		if event.Role == model.User || event.Role == model.Receipt {
			n.readings[event.ID] = excerpt.Middle(event.Text, maxText)
		}
	case record.Warning:
		n.warn(event.Message)
	case record.Prompt:
		if line.Agent == rootID {
			n.said, n.thought = false, false
		}
	case record.ModelRetry:
		if line.Agent == rootID && !n.replay {
			n.said = false
			n.warn(fmt.Sprintf("attempt %d failed, and the next is in %s: %s", event.Attempt, display.Duration(event.DelayMs), event.Cause))
		}
	case record.Reply:
		if event.Turn > 0 && !event.Compaction {
			n.reply(line.Agent, event)
		}
	case record.ProgramStarted:
		if c := a.enter(event.Index); c != nil {
			n.send(acp.UpdateToolCall(c.id, acp.WithUpdateStatus(acp.ToolCallStatusInProgress)))
		}
	case record.CodeExecution:
		a.ran(event.Index, event.OK, display.Printed, strings.Join(event.Logs, "\n"))
		a.ran(event.Index, event.OK, "Error", event.Error)
	case record.CallResult:
		a.ran(event.Index, event.OK, "Result", n.readings[event.Message])
		a.enter(event.Index + 1)
	case record.FilesChanged:
		if c := a.enter(a.current); c != nil {
			n.attachChanges(c, event)
		}
	case record.Results:
		for _, id := range event.Messages {
			heading, body := display.Split(n.readings[id])
			if c := a.enter(a.current); c != nil && !slices.Contains([]string{"", display.Printed, display.CompilerError, display.RuntimeError}, heading) {
				c.content = append(c.content, acp.ToolContent(acp.TextBlock(fenced("", heading+"\n"+body))))
			}
		}
	case record.TurnOutcome:
		n.finish(a)
	case record.SessionSummary:
		n.cutOff()
		n.end(event)
	}
}

func (n *narrator) begin(start record.SessionStarted) {
	var settings struct{ Reply string }
	_ = json.Unmarshal(start.Config, &settings) // a run that has begun has settings
	n.cutOff()
	n.inText = settings.Reply == config.ReplyText
}

func (n *narrator) reply(id string, reply record.Reply) {
	if id == rootID {
		if n.turn = reply.Turn; !n.thought && reply.Reasoning != "" {
			n.send(acp.UpdateAgentThoughtText(reply.Reasoning))
		}
		if !n.said {
			n.say(display.Prose(reply))
		}
	}
	a := n.agent(id)
	a.calls, a.current = nil, 0
	start := func(title, language, source string, input any) {
		if id != rootID {
			title = id + ": " + title
		}
		c := &call{id: acp.ToolCallId(fmt.Sprintf("%s/%d/%d", id, reply.Turn, len(a.calls))), title: title}
		c.content, a.calls = []acp.ToolCallContent{acp.ToolContent(acp.TextBlock(fenced(language, excerpt.Middle(source, 4*maxText))))}, append(a.calls, c)
		n.send(acp.StartToolCall(c.id, title, acp.WithStartKind(acp.ToolKindExecute), acp.WithStartStatus(acp.ToolCallStatusPending),
			acp.WithStartContent(c.content), acp.WithStartRawInput(input)))
	}
	name := a.language
	if arm, err := registry.Lookup(name); err == nil {
		name = arm.Name
	}
	for _, program := range reply.Programs {
		start(fmt.Sprintf("Turn %d: a %s program", reply.Turn, name), a.language, program, map[string]string{"program": program})
	}
	for _, plain := range reply.Calls {
		start(plain.Name, "json", plain.Arguments, plain)
	}
}

// enter makes a call the current one. It is nil for one of the opening turn, or of a reply that an earlier prompt showed.
func (a *agent) enter(index int) *call {
	if index < 0 || index >= len(a.calls) {
		return nil
	}
	a.current = index
	return a.calls[index]
}

func (a *agent) ran(index int, ok bool, heading, text string) {
	c := a.enter(index)
	if c == nil {
		return
	}
	if c.status = acp.ToolCallStatusCompleted; !ok {
		c.status = acp.ToolCallStatusFailed
	}
	if text != "" {
		c.content = append(c.content, section(heading, excerpt.Middle(text, maxText)))
	}
}

// attachChanges gives a turn's last call the diffs of the whole turn, and names the files that have none.
func (n *narrator) attachChanges(c *call, changed record.FilesChanged) {
	left := map[string]bool{}
	for _, file := range changed.Files {
		left[file.Path] = true
	}
	if history, err := checkpoint.Peek(n.folder); err == nil {
		defer history.Close()
		room := maxDiffs
		for _, text := range history.Texts(n.turn, maxDiffed, func(path string) bool {
			if left[path] {
				room--
			}
			return left[path] && room >= 0
		}) {
			path := filepath.Join(n.workspace, text.Path)
			c.content = append(c.content, acp.ToolCallContent{Diff: &acp.ToolCallContentDiff{
				Type: "diff", Path: path, OldText: text.Before, NewText: *cmp.Or(text.After, new("")),
			}})
			if text.After != nil {
				c.locations = append(c.locations, acp.ToolCallLocation{Path: path})
				delete(left, text.Path)
			}
		}
	}
	var names []string
	for _, file := range changed.Files {
		if left[file.Path] {
			names = append(names, file.Change+" "+file.Path)
		}
	}
	if more := max(len(names)-maxNamed, 0) + changed.More; more > 0 {
		names = append(names[:min(len(names), maxNamed)], "and "+display.Count(more, "more file"))
	}
	if len(names) > 0 {
		c.content = append(c.content, section("Changed", strings.Join(names, "\n")))
	}
}

// finish ends an agent's calls. They wait for the end of the turn, since only then is it known what they changed.
func (n *narrator) finish(a *agent) {
	for _, c := range a.calls {
		if c.status == "" {
			c.status, c.content = acp.ToolCallStatusFailed, append(c.content, acp.ToolContent(acp.TextBlock("It was cut off, or never began.")))
		}
		update := []acp.ToolCallUpdateOpt{acp.WithUpdateStatus(c.status), acp.WithUpdateContent(c.content)}
		if len(c.locations) > 0 {
			update = append(update, acp.WithUpdateLocations(c.locations))
		}
		n.send(acp.UpdateToolCall(c.id, update...))
	}
	a.calls = nil
}

func (n *narrator) cutOff() {
	for _, a := range n.agents {
		n.finish(a)
	}
}

func (n *narrator) end(summary record.SessionSummary) {
	switch summary.Status {
	case record.Completed:
		n.say(summary.Summary)
	case record.GaveUp:
		n.say("**Gave up:** " + summary.Summary)
	case record.Exhausted, record.TimedOut, record.OverLimit:
		n.warn(summary.Error)
	}
}

// borrow returns the id of an agent's running call, for a question to be shown in its place until restore is called.
func (n *narrator) borrow(agent string) (_ acp.ToolCallId, restore func()) {
	n.mu.Lock()
	defer n.mu.Unlock()
	a := n.agent(agent)
	c := a.enter(a.current)
	if c == nil {
		return acp.ToolCallId(agent), func() {}
	}
	update := acp.UpdateToolCall(c.id, acp.WithUpdateTitle(c.title), acp.WithUpdateContent(c.content), acp.WithUpdateStatus(acp.ToolCallStatusInProgress))
	return c.id, func() { n.send(update) }
}

func section(heading, text string) acp.ToolCallContent {
	return acp.ToolContent(acp.TextBlock(heading + ":\n" + fenced("", text)))
}

var backticks = regexp.MustCompile("```+")

// fenced keeps text from being read as Markdown.
func fenced(language, text string) string {
	fence := "```"
	for _, run := range backticks.FindAllString(text, -1) {
		fence = max(fence, run+"`")
	}
	return fence + language + "\n" + strings.TrimRight(text, "\n") + "\n" + fence
}
