package agent

import (
	"errors"
	"sync/atomic"

	"example.com/gg/internal/config"
	"example.com/gg/internal/model"
	"example.com/gg/internal/opening"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/sandbox"
)

// profile is a configured profile with its names looked up. Its agents share it.
type profile struct {
	config.Profile
	sandbox sandbox.Options
	model   model.Model
	opening opening.Plan
	// textOnly is set once the provider has refused an image.
	textOnly atomic.Bool
}

func (r *Run) resolve(settings config.Profile) (*profile, error) {
	p := &profile{Profile: settings}
	p.textOnly.Store(!settings.Model.Images)
	var sandboxErr, modelErr error
	p.model, modelErr = provider.Open(settings.Model, r.config.Patience())
	if p.sandbox, sandboxErr = settings.Sandbox(operation.Capabilities(), operation.Standard); sandboxErr == nil {
		p.opening, sandboxErr = opening.NewPlan(p.sandbox.Language, p.sandbox.Grants, settings.OpeningTurn)
	}
	return p, errors.Join(modelErr, sandboxErr)
}
