package gg

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/record"
)

// RunOptions configure an agent's run. What is set here beats the configuration file, and beats the record of a run that is resumed.
type RunOptions struct {
	Options
	// Task is what the agent is to do. For a run that is resumed it is a follow-up, and may be left out. A replay falls back on the recorded one.
	Task string
	// Files are opened in the agent's first window. A relative path counts from the workspace.
	Files []string
	// Model is PROVIDER/NAME. The provider's own server gets the key in the provider's usual environment variable.
	Model string
	// BaseURL is a server to call in place of the provider's own.
	BaseURL string
	// APIKeyEnv names the environment variable that holds the server's key. Without it, a BaseURL is sent none.
	APIKeyEnv string
	// HeaderEnv holds more headers to send, each with the name of the environment variable that holds its value.
	HeaderEnv map[string]string
	// Reply is "tool", the default, "text" for a model that cannot call functions, or "calls" for plain tools and no program.
	Reply    string
	MaxTurns int

	// Runs is the folder that keeps each run's record. The default is gg/runs in the XDG state directory.
	Runs string
	// Resume is the id of a run to go on with.
	Resume string

	// OnEvent, if set, gets each line of the record as it is written, one at a time. docs/reference/records.md has the format.
	OnEvent func(line []byte)
	// OnProgress, if set, is told how many bytes of an agent's reply have come so far.
	OnProgress func(agent string, received int)
}

// Status is how a run ended.
type Status string

// The statuses. Only a Conversation has Replied: the agent has written to the person, and waits for their next message.
const (
	Completed     = Status(record.Completed)
	GaveUp        = Status(record.GaveUp)
	Replied       = Status(record.Replied)
	Exhausted     = Status(record.Exhausted)
	TimedOut      = Status(record.TimedOut)
	LimitExceeded = Status(record.OverLimit)
	ModelError    = Status(record.ModelError)
	AuthError     = Status(record.AuthError)
	Canceled      = Status(record.Canceled)
	InternalError = Status(record.InternalError)
)

// RunResult is how a run ended. The record's last line, session_summary, says more.
type RunResult struct {
	// ID is the value of Resume that goes on with this run.
	ID     string
	Status Status
	// Summary is what the agent ended with, and Error why it came to no end of its own. As in the record, keys are redacted.
	Summary, Error string
	Turns          int
	// Cost is nil unless the model is a known one or has prices.
	Cost *float64
}

// Run gives an agent a task, and returns when the agent has ended or ctx has. All capabilities are granted by default.
// The error is a *UsageError, and then nothing has run.
func Run(ctx context.Context, options RunOptions) (*RunResult, error) {
	return options.run(ctx, agent.Options{}, nil)
}

// run adds these options to those that a Conversation has. With settled, no file or option is laid over anything again.
func (o RunOptions) run(ctx context.Context, options agent.Options, settled *config.Config) (*RunResult, error) {
	run, err := o.open(ctx, options, settled)
	if err != nil {
		return nil, o.refusal(err)
	}
	summary := run.Work(ctx)
	return &RunResult{
		ID: summary.Run, Status: Status(summary.Status), Summary: summary.Summary, Error: summary.Error,
		Turns: summary.Turns, Cost: summary.Cost,
	}, nil
}

const howToSetAModel = `%w
To name it once and for all, write one of these lines in %s:
  model: anthropic/claude-sonnet-5-5    # and set ANTHROPIC_API_KEY
  model: openai/NAME                    # and set OPENAI_API_KEY
  model: {name: openai/NAME, baseUrl: "http://localhost:11434/v1"}`

func (o RunOptions) refusal(err error) error {
	if errors.Is(err, provider.ErrNoModel) && o.Defaults != "" {
		err = fmt.Errorf(howToSetAModel, err, o.Defaults)
	}
	return &UsageError{err}
}

func (o RunOptions) runs() (string, error) {
	if o.Runs != "" {
		return o.Runs, nil
	}
	return installed.State(installed.Runs)
}

func (o RunOptions) open(ctx context.Context, options agent.Options, settled *config.Config) (_ *agent.Run, err error) {
	if options.Runs, err = o.runs(); err != nil {
		return nil, err
	}
	libraries, err := o.servers()
	if err != nil {
		return nil, err
	}
	options.Listener, options.Progress, options.Approve, options.Files = o.OnEvent, o.OnProgress, o.Approve, o.Files
	options.Tools = slices.Concat(libraries, options.Tools)
	if o.Resume != "" {
		if len(o.Files) > 0 {
			return nil, errors.New("a run that is resumed keeps its first window: leave the files out, or start a new run")
		}
		if options.Defaults, err = o.personal(); err != nil {
			return nil, err
		}
		options.FollowUp = strings.TrimSpace(o.Task)
		return agent.Resume(ctx, o.Resume, func(workspace *string, settings *config.Config) error {
			if settled == nil {
				return o.readjust(workspace, settings, options.Defaults)
			}
			*workspace, *settings = o.Workspace, *settled
			return nil
		}, options)
	}
	if settled == nil {
		if settled, err = o.fresh(); err != nil {
			return nil, err
		}
	}
	if strings.TrimSpace(o.Task) == "" {
		return nil, errBlankTask
	}
	return agent.New(ctx, o.Task, o.Workspace, settled, options)
}

var errBlankTask = errors.New("the task is blank: say what the agent is to do")

// fresh returns the settings of a new run, and fills in the task of a replay.
func (o *RunOptions) fresh() (*config.Config, error) {
	settings, err := o.defaults(o.Model)
	if m := &settings.Model; o.BaseURL != "" && m.Name != "" && m.Server() != o.BaseURL {
		m.APIKeyEnv, m.HeaderEnv = "", nil // the person named them for their usual server
	}
	if err := errors.Join(err, o.adjust(&o.Workspace, settings)); err != nil {
		return nil, err
	}
	recording, err := o.pinReplay(settings)
	if err == nil && recording != nil {
		o.Task = cmp.Or(o.Task, recording.Task)
		settings.Language = cmp.Or(o.Language, recording.Language, settings.Language)
		if recording.PlainCalls && o.Reply == "" {
			settings.Reply = config.ReplyCalls
		}
	}
	return settings, err
}

// readjust is adjust for a run that is resumed. What the person's defaults said of its model does not pass to another.
func (o RunOptions) readjust(workspace *string, settings, defaults *config.Config) error {
	if name := cmp.Or(o.Model, o.modelInFile()); name != "" && defaults.HasMade(settings.Model) {
		settings.Model = defaults.ModelFor(name)
	}
	return o.adjust(workspace, settings)
}

// adjust lays the configuration file over settings, and then these options.
func (o RunOptions) adjust(workspace *string, settings *config.Config) error {
	if err := o.configure(settings); err != nil {
		return err
	}
	*workspace = cmp.Or(o.Workspace, *workspace)
	server := o.overrideServer(settings.Model, func(string) bool { return true }).Server()
	settings.Change(func(p *config.Profile, inherits config.Inherits) {
		p.Model = o.overrideServer(p.Model, inherits)
		for section, m := range map[string]*model.Settings{"model": &p.Model, "compaction.model": &p.Compaction.Model} {
			if m.Name != "" && m.Server() == server {
				o.overrideKeys(m, inherits(section+".apiKeyEnv"), inherits(section+".headerEnv"))
			}
		}
		if inherits("reply") {
			p.Reply = cmp.Or(strings.ToLower(o.Reply), p.Reply)
		}
		if inherits("maxTurns") {
			p.MaxTurns = cmp.Or(o.MaxTurns, p.MaxTurns)
		}
	})
	return nil
}

// overrideServer leaves behind a key that was named for another server. One that was named for none goes to BaseURL.
func (o RunOptions) overrideServer(m model.Settings, inherits config.Inherits) model.Settings {
	was := m
	if inherits("model.name") {
		m.Name = cmp.Or(o.Model, m.Name)
	}
	if inherits("model.baseUrl") {
		m.BaseURL = cmp.Or(o.BaseURL, m.BaseURL)
	}
	if was.BaseURL == "" && m.BaseURL != "" && o.Resume == "" {
		return m
	}
	return m.MovedFrom(was)
}

// overrideKeys replaces what a model of the root's server inherits, and otherwise adds only what it lacks.
func (o RunOptions) overrideKeys(m *model.Settings, inheritsKey, inheritsHeaders bool) {
	if inheritsKey || m.APIKeyEnv == "" {
		m.APIKeyEnv = cmp.Or(o.APIKeyEnv, m.APIKeyEnv)
	}
	if len(o.HeaderEnv) > 0 {
		headers := maps.Clone(o.HeaderEnv)
		for header, variable := range m.HeaderEnv {
			if _, named := headers[header]; !named || !inheritsHeaders {
				headers[header] = variable
			}
		}
		m.HeaderEnv = headers
	}
}

// pinReplay opens the recording that the model names, if it names one, and names it so that a resumed run finds it from anywhere.
func (o RunOptions) pinReplay(settings *config.Config) (*replay.Recording, error) {
	file, isReplay := strings.CutPrefix(settings.Model.Name, replay.Prefix)
	if !isReplay {
		return nil, nil
	}
	recording, err := replay.Open(file, provider.Secrets()...)
	if err == nil {
		settings.Model.Name = replay.Prefix + recording.Path
	}
	return recording, err
}
