package agent

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/base/disk"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/model"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/window"
)

// Sitting is a person who stays with a run from one task to the next. Each task resumes the run from its record, and the
// Sitting keeps going what a record cannot hold: the MCP servers, and the root agent's commands. The caller must Close it.
type Sitting struct {
	// Said, if set, takes what the person has written since it was last called. It is called before each of the root's turns.
	Said func() []string
	// Stream, if set, is given each agent's replies as they are written.
	Stream func(agent string, delta model.Delta)

	outside executor.Outside
	root    sandbox.Lasting
	// models have learnt what their servers refuse. They are kept by their settings.
	models map[string]model.Model
	// spent is the agents' /tmp, if the last task left nothing to go on with.
	spent string
}

// Close ends the servers and the commands.
func (s *Sitting) Close() error {
	s.outside.Close()
	return errors.Join(s.root.Close(), disk.RemoveAll(s.spent))
}

func (r *Run) openModel(settings model.Settings) (model.Model, error) {
	s := cmp.Or(r.options.Sitting, &Sitting{})
	key, err := json.Marshal([]any{settings, r.config.Patience()})
	if known := s.models[string(key)]; err != nil || known != nil {
		return known, err
	}
	opened, err := provider.Open(settings, r.config.Patience())
	if s.models == nil {
		s.models = map[string]model.Model{}
	}
	if err == nil {
		s.models[string(key)] = opened
	}
	return opened, err
}

// clearTemp removes the agents' /tmp once their work is complete, or leaves that to the Sitting.
func (r *Run) clearTemp(status record.Status) {
	var spent string
	if status == record.Completed {
		spent = filepath.Join(r.record.Dir(), tempFolder)
	}
	if s := r.options.Sitting; s != nil {
		s.spent = spent
	} else if err := os.RemoveAll(spent); err != nil {
		r.warn(rootID, err.Error())
	}
}

// lasting is nil unless the agent is the root of a Sitting.
func (a *agent) lasting() *sandbox.Lasting {
	if s := a.run.options.Sitting; s != nil && a.id == rootID {
		return &s.root
	}
	return nil
}

// addressesPerson reports whether the reply that has just been accepted is only words, with someone there to read them.
func (a *agent) addressesPerson(reply model.Message) bool {
	return a.lasting() != nil && a.progress.Turn.ErrorType != "" && a.progress.Debt == nil &&
		len(reply.Calls) == 0 && strings.TrimSpace(reply.Text) != ""
}

// company tells the root whether a person is at hand, once that is not as the system prompt has it. Changing the prompt
// instead would void the provider's cache of the whole conversation.
func (a *agent) company() []window.Pin {
	attended := a.lasting() != nil
	if a.progress.Switched = a.progress.Switched || a.id == rootID && attended != a.run.conversation; !a.progress.Switched {
		return nil
	}
	pin := window.Pin{Key: "company", Heading: noticeHeading, Body: nowAlone}
	if attended {
		pin.Body = nowAttended
	}
	return []window.Pin{pin}
}
