package terminal

import (
	"fmt"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/dustin/go-humanize"

	"example.com/gg/internal/record"
)

const (
	frameTime      = 80 * time.Millisecond
	shellOperation = "shell.shell"
	runningProgram = "running the program"
)

var spinner = []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏")

// statusLine is the terminal's last line, which says what the run is waiting for.
type statusLine struct {
	shown bool
	// stop is nil unless the line is animated. Sending on it waits for the frame in hand.
	stop chan struct{}
}

// activity is what an agent is busy with. It is zero for one that is idle.
type activity struct {
	doing    string
	since    time.Time
	received int
	// programSince outlasts the commands of a program.
	programSince time.Time
}

// follow works out from an agent's last event what it is busy with.
func (a *agent) follow(event record.Event) {
	now := time.Now()
	begin := func(doing string) { a.activity = activity{doing: doing, since: now} }
	switch event := event.(type) {
	case record.SessionStarted, record.SessionResumed, record.AgentSurface:
		begin("starting")
	case record.Prompt:
		if begin("waiting for the model"); event.Compaction {
			begin("waiting for a summary")
		}
	case record.ModelRetry:
		begin(fmt.Sprintf("waiting for the model, attempt %d", event.Attempt+1))
	case record.Reply, record.CodeExecution:
		begin("preparing the program")
	case record.ProgramStarted:
		a.activity = activity{doing: runningProgram, since: now, programSince: now}
	case record.APICall:
		if event.ID == shellOperation {
			a.activity.doing, a.activity.since = "running "+oneLine(event.Args), now
		}
	case record.APIResult:
		a.activity.doing, a.activity.since = runningProgram, a.activity.programSince
	case record.TurnOutcome, record.LimitExceeded, record.SessionSummary:
		a.activity = activity{}
	}
}

// Progress notes how many bytes of an agent's reply have come so far.
func (r *Run) Progress(agent string, received int) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.agent(agent).activity.received = received
}

// Close takes the status line away.
func (r *Run) Close() {
	if r.status.stop != nil {
		r.status.stop <- struct{}{}
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.print("")
}

func (r *Run) animate() {
	r.status.stop = make(chan struct{})
	go func() {
		ticks := time.NewTicker(frameTime)
		defer ticks.Stop()
		for frame := 0; ; frame++ {
			select {
			case <-r.status.stop:
				return
			case <-ticks.C:
				r.mu.Lock()
				// A line that reached the last column could wrap, and then could not be erased.
				text := ansi.Truncate(r.statusText(frame), r.width()-1, "…")
				r.print(text)
				r.status.shown = text != ""
				r.mu.Unlock()
			}
		}
	}()
}

// statusText describes the busy agent that started last, and counts the others.
func (r *Run) statusText(frame int) string {
	var shown *agent
	busy := 0
	for _, a := range r.agents {
		if a.activity.doing != "" {
			shown, busy = a, busy+1
		}
	}
	if shown == nil {
		return ""
	}
	var details string
	if received := shown.activity.received; received > 0 {
		details += separator + humanize.IBytes(uint64(received)) + " received"
	}
	if busy > 1 {
		details += separator + count(busy-1, "more agent") + " at work"
	}
	elapsed := fmt.Sprintf("%.1f s", time.Since(shown.activity.since).Seconds())
	return r.heading.Render(string(spinner[frame%len(spinner)])) + " " + r.faint.Render(elapsed) + " " +
		r.name(shown, shown.activity.doing) + r.faint.Render(details)
}
