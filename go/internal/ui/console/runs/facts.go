package runs

import (
	"cmp"
	"encoding/json"
	"path"
	"strings"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/record"
)

// control is what stands for the language of an agent that makes plain tool calls.
const control = "Plain tools"

// facts are what a record says of its run as a whole.
type facts struct {
	start record.SessionStarted
	// summary is nil unless the last process came to an orderly end.
	summary     *record.SessionSummary
	began, last time.Time
	tally       *record.Tally
}

func newFacts() *facts { return &facts{tally: record.NewTally()} }

func (f *facts) add(line record.Line) {
	f.tally.Add(line.Time, line.Event)
	f.last = line.Time
	switch event := line.Event.(type) {
	case record.SessionStarted:
		f.start, f.began = event, line.Time
	case record.SessionResumed:
		f.start, f.summary = record.SessionStarted(event), nil
	case record.SessionSummary:
		f.summary = &event
	}
}

// overview is a run at a glance.
type overview struct {
	Task, Language, Model, State string
	Began                        time.Time
	record.Totals
}

func (f *facts) overview(p progress) overview {
	var settings struct {
		Model struct{ Name string }
		Reply string
	}
	_ = json.Unmarshal(f.start.Config, &settings) // a script that was written by hand has none
	until := f.last
	if now := time.Now(); p.state(f.summary) == live && now.After(until) {
		until = now // the run goes on while its record is quiet
	}
	o := overview{
		Task: strings.TrimSpace(f.start.Task), Language: f.start.Language, Model: modelLabel(settings.Model.Name),
		State: p.state(f.summary), Began: f.began, Totals: f.tally.AsOf(until),
	}
	if settings.Reply == config.ReplyCalls {
		o.Language = control
	}
	if f.summary != nil {
		o.Totals = f.summary.Totals
	}
	return o
}

// modelLabel leaves the folders out of a replay's name.
func modelLabel(name string) string {
	if file, isReplay := strings.CutPrefix(name, replay.Prefix); isReplay {
		return replay.Prefix + path.Base(file)
	}
	return name
}

// tone is the class that colours the state of a run, an agent, a turn or an issue.
func tone(state string) string {
	return cmp.Or(tones[state], "bad")
}

var tones = map[string]string{
	string(record.Completed): "ok", "done": "ok", "ok": "ok", "finished": "ok", "added": "ok",
	live: "accent", reading: "accent", thinking: "accent", running: "accent", "in progress": "accent", "in review": "accent",
	interrupted: "warn", stopped: "warn", string(record.Canceled): "warn", "removed": "warn", "modified": "warn", unfinished: "warn", cutOff: "warn",
	string(record.Replied): "accent",
	waiting:                "idle", "open": "idle",
}
