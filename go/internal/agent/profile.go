package agent

import (
	"errors"
	"strings"
	"sync/atomic"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/model"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/sdk/delegation"
)

// profile is a configured profile that is ready for use. Its agents share it.
type profile struct {
	*executor.Spec
	manner
	name  string
	model model.Model
	// summarizer is the model that a compaction is handed off to, if there is one.
	summarizer model.Model
	// textOnly is set once the provider has refused an image.
	textOnly *atomic.Bool

	// The rest belongs to one agent's copy: its machine's state and that state's exits, and its memories.
	state    string
	exits    []string
	store    delegation.Store
	readOnly bool
}

func (r *Run) resolve(name string, settings config.Profile) (*profile, error) {
	p := &profile{name: name, manner: manners[settings.Reply], textOnly: &atomic.Bool{}}
	p.textOnly.Store(!settings.Model.Images)
	var modelErr, specErr error
	if !r.modelless {
		modelErr = r.openModels(p, settings)
	}
	confinement := r.config.Policy()
	confinement.OwnCaches = r.options.OwnCaches
	if r.options.Runs != "" {
		confinement.Protected = append(confinement.Protected, r.options.Runs+"/")
	}
	p.Spec, specErr = executor.Resolve(settings, executor.Host{
		Workspace: r.workspace, Confinement: confinement, Defaults: operation.Capabilities(), Approve: r.options.Approve, Surface: p.surface,
	})
	if p.Spec != nil {
		_, openingErr := opening.NewPlan(p.Sandbox.Language, p.Sandbox.Grants, settings.OpeningTurn)
		specErr = errors.Join(specErr, openingErr, checkCompaction(settings.Compaction.Strategy, p.Sandbox.Grants))
		if r.options.Strict {
			specErr = errors.Join(specErr, errors.Join(p.Skills.Problems...))
		}
	}
	return p, errors.Join(modelErr, specErr)
}

func (r *Run) openModels(p *profile, settings config.Profile) error {
	var modelErr, summarizerErr error
	p.model, modelErr = r.openModel(settings.Model)
	if strings.HasPrefix(settings.Model.Name, replay.Prefix) {
		p.summarizer = p.model // the recording holds the summaries too
	} else if settings.Compaction.HandsOff() {
		p.summarizer, summarizerErr = r.openModel(settings.Compaction.Model)
	}
	return errors.Join(modelErr, summarizerErr)
}

// checkCompaction refuses a strategy that asks for a call which the agent cannot make.
func checkCompaction(strategy string, grants operation.Grants) error {
	switch {
	case !grants.Has(operation.Compaction):
	case strategy == config.SelfCompaction && !grants.Allows("context.compact"):
		return errors.New("compaction.strategy: self-compaction needs the operation context.compact")
	case strategy == config.MemoryCompaction && memoryWrite(grants) == "":
		return errors.New("compaction.strategy: memory-compaction needs an operation that adds a memory")
	}
	return nil
}

// memoryWrite is the operation with which the agent adds a memory, if it has one.
func memoryWrite(grants operation.Grants) string {
	for _, id := range []string{"memories.write_memory", "memories.create_memory"} {
		if grants.Allows(id) {
			return id
		}
	}
	return ""
}
