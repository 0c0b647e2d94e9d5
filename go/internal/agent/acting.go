package agent

import (
	"context"

	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/workspace/checkpoint"
)

// acting holds the checkpoints while an agent's program or plain call runs, but not while that waits for a person or an agent.
type acting struct {
	run   *Run
	scope checkpoint.Scope
	held  bool
}

func (h *acting) begin() {
	if !h.held {
		h.held = true
		h.run.hold(h.scope)
	}
}

func (h *acting) end() {
	if h.held {
		h.held = false
		h.run.keeper.Release(h.scope)
	}
}

func (h *acting) called(id string) {
	if row, _ := operation.Find(id); row.Waits {
		h.end()
	} else {
		h.begin()
	}
}

// around lets go while approve waits, unless it is a running command that asks, which can write meanwhile.
func (h *acting) around(approve sandbox.Approver) sandbox.Approver {
	if approve == nil {
		return nil
	}
	return func(ctx context.Context, request sandbox.Request) (bool, error) {
		if request.Capability != string(operation.Network) && h.held {
			h.end()
			defer h.begin()
		}
		return approve(ctx, request)
	}
}

// reach is how much of the run's workspace the agent can change. From an issue's worktree, that is only the repository.
func (a *agent) reach() checkpoint.Scope {
	policy := a.profile.Sandbox.Confinement
	if a.member.Workspace == "" || policy.Unconfined || len(policy.AllowPaths) > 0 || len(a.profile.Servers) > 0 {
		return checkpoint.Everything
	}
	return checkpoint.Repositories
}
