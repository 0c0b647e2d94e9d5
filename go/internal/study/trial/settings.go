package trial

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"example.com/gg/internal/agent"
	"example.com/gg/internal/config"
	"example.com/gg/internal/study/task"
)

// settings returns a copy of the spec's, in the trial's language. A profile that has a language of its own keeps it.
func (s Spec) settings() (*config.Config, error) {
	switch {
	case s.Version > Version:
		return nil, fmt.Errorf("the trial has version %d, and this gg reads version %d: use a newer gg", s.Version, Version)
	case s.Settings == nil:
		return nil, errors.New("the trial has no settings")
	case s.Language != Control && s.Settings.Reply == config.ReplyCalls:
		return nil, fmt.Errorf("with reply: %s no program is written in %s: that mode is the control's", config.ReplyCalls, s.Language)
	}
	own := *s.Settings
	own.Change(func(p *config.Profile, inherits config.Inherits) {
		if s.Language == Control {
			p.Reply = config.ReplyCalls
		} else if inherits("language") {
			p.Language = s.Language
		}
	})
	return &own, nil
}

// Digest returns the digests that this gg has for the spec's language and settings. They do not depend on the task.
func (s Spec) Digest(ctx context.Context) (Digests, error) {
	settings, err := s.settings()
	if err != nil {
		return Digests{}, err
	}
	// What the prompt says of commands follows each worker's own flags and machine, so it is left out.
	settings.Confinement = config.Confinement{Unconfined: true}
	empty, err := os.MkdirTemp("", scratchPrefix)
	if err != nil {
		return Digests{}, err
	}
	defer os.RemoveAll(empty)
	preview, err := agent.NewPreview(ctx, empty, settings, agent.Options{Strict: true})
	if err != nil {
		return Digests{}, err
	}
	catalogue := []byte(preview.Arm.CatalogueJSON)
	if s.Language == Control {
		catalogue, err = json.Marshal(preview.Tools)
	}
	return Digests{Prompt: digest([]byte(preview.System)), Catalogue: digest(catalogue)}, err
}

// CheckSkills is agent.CheckSkills for the trial's agent.
func (s Spec) CheckSkills(workspace string) error {
	if settings, err := s.settings(); err == nil {
		return agent.CheckSkills(workspace, settings)
	}
	return nil
}

func digest(data []byte) string { return fmt.Sprintf("sha256:%x", sha256.Sum256(data)) }

// Matches refuses a trial that would not be the one that the study planned.
func (s Spec) Matches(ctx context.Context, t *task.Task) error {
	if s.TaskDigest != "" && s.TaskDigest != t.Digest() {
		return fmt.Errorf("the task %s is not the one that the study began with", s.Task)
	}
	if s.Digests == (Digests{}) {
		return nil
	}
	own, err := s.Digest(ctx)
	const differs = "this gg's %s for %s is not the study's: use the same build of gg everywhere"
	switch {
	case err != nil:
		return err
	case s.Prompt != "" && s.Prompt != own.Prompt:
		return fmt.Errorf(differs, "prompt", s.Language)
	case s.Catalogue != "" && s.Catalogue != own.Catalogue:
		return fmt.Errorf(differs, "catalogue", s.Language)
	}
	return nil
}
