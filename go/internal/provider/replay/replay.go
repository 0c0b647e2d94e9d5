// Package replay is a model that gives the replies of a recorded run again.
package replay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

// Prefix starts the name of a model that is a recording. The rest is the file.
const Prefix = "replay/"

// rootAgent owns the lines that name no agent.
const rootAgent = "root"

// Recording is a run's replies, as a model.Model.
type Recording struct {
	// Path is the record's absolute path. Task and Language are those that its run started with.
	Path, Task, Language string
	// PlainCalls says that its root agent began by calling plain tools, as under `reply: calls`.
	PlainCalls bool

	decided bool
	replies map[string][]record.Reply
	// committed counts, by agent, the replies that its state had taken in at its last commit.
	committed map[string]int
	// redacted says that a reply lacks a secret, and so is not what the model wrote.
	redacted bool
}

// Open reads a record, or the record in a run's folder. secrets are those that may have been struck out of it.
func Open(file string, secrets ...string) (_ *Recording, err error) {
	if file == "" {
		return nil, errors.New("the model " + Prefix + " names no file: write " + Prefix + "FILE, with a run's record or its folder")
	}
	defer func() {
		if err != nil {
			err = fmt.Errorf("cannot replay %s: %w", file, err)
		}
	}()
	r := &Recording{replies: map[string][]record.Reply{}, committed: map[string]int{}}
	if r.Path, err = filepath.Abs(file); err != nil {
		return nil, err
	}
	info, err := os.Stat(r.Path)
	if err == nil && info.IsDir() {
		r.Path = filepath.Join(r.Path, record.FileName)
		info, err = os.Stat(r.Path)
	}
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is not a regular file")
	}
	source, err := os.Open(r.Path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	if _, err := record.Restore(source, filepath.Base(r.Path), secrets, r.add); err != nil {
		return nil, err
	}
	if r.redacted {
		return nil, record.ErrKeyMissing
	}
	if len(r.replies) == 0 {
		return nil, errors.New("it holds no reply with a turn of 1 or more")
	}
	return r, nil
}

func (r *Recording) add(line record.Line) {
	switch event := line.Event.(type) {
	case record.SessionStarted:
		r.Task, r.Language = event.Task, event.Language
	case record.State:
		r.committed[line.Agent] = len(r.replies[line.Agent])
	case record.SessionResumed:
		// A reply that came after an agent's last commit was lost, and asked for again.
		for agent, n := range r.committed {
			if r.replies[agent] = r.replies[agent][:n]; n == 0 {
				delete(r.replies, agent)
			}
		}
	case record.Reply:
		agent := cmp.Or(line.Agent, rootAgent)
		if agent == rootAgent && !r.decided && len(event.Programs)+len(event.Calls) > 0 {
			r.PlainCalls, r.decided = len(event.Calls) > 0, true
		}
		if event.Turn == 0 {
			return // gg's own opening
		}
		r.replies[agent] = append(r.replies[agent], event)
		r.redacted = r.redacted || line.Redacted
	}
}

// Complete gives the asking agent's next reply, whatever the conversation holds.
func (r *Recording) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	if err := ctx.Err(); err != nil {
		return model.Reply{}, err
	}
	agent := cmp.Or(request.Agent, rootAgent)
	replies := r.replies[agent]
	if request.Replies >= len(replies) {
		return model.Reply{}, &model.Error{
			Kind:    model.Rejected,
			Message: fmt.Sprintf("the recording %s has run out: it has no reply %d for the agent %s", r.Path, request.Replies+1, agent),
		}
	}
	recorded := replies[request.Replies]
	message := model.Message{Role: model.Assistant}
	if recorded.Reasoning != "" {
		message.Reasoning = []model.Reasoning{{Model: Prefix + r.Path, Text: recorded.Reasoning}}
	}
	if len(request.Tools) == 0 && !recorded.Compaction {
		message.Text = strings.Join(recorded.Programs, "\n")
		return model.Reply{Message: message}, nil
	}
	message.Text = recorded.Text
	for i, program := range recorded.Programs {
		message.Calls = append(message.Calls, model.Submit(fmt.Sprintf("r%05d%03d", request.Replies+1, i), program))
	}
	for _, call := range recorded.Calls {
		id := fmt.Sprintf("r%05d%03d", request.Replies+1, len(message.Calls))
		message.Calls = append(message.Calls, model.Call{ID: id, Name: call.Name, Arguments: call.Arguments})
	}
	return model.Reply{Message: message}, nil
}
