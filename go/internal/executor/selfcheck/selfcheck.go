// Package selfcheck proves that an arm works as installed, by taking the opening program through its real toolchain and guest.
package selfcheck

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/opening"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/views"
)

// Arm runs the default opening turn, and returns how long its program took to prepare, also if it then failed.
func Arm(ctx context.Context, arm *language.Registered) (time.Duration, error) {
	// A copy has nothing cached, so the toolchain really runs.
	arm = language.Register(arm.Arm, arm.Parts)
	workspace, err := os.MkdirTemp("", "gg-selfcheck-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(workspace)
	name := "naïve " + rand.Text()
	if err := os.WriteFile(filepath.Join(workspace, name), nil, 0o600); err != nil {
		return 0, err
	}
	grants := operation.Grants{Capabilities: operation.Capabilities()}
	plan, err := opening.NewPlan(arm, grants, config.Default().OpeningTurn)
	if err != nil {
		return 0, err
	}
	box, err := sandbox.New(sandbox.Options{Language: arm, Workspace: workspace, Grants: grants})
	if err != nil {
		return 0, err
	}
	defer box.Close()
	box.WarmUp()

	_, took, err := plan.RunTimed(ctx, box)
	opened := box.Views().EndTurn().Opened
	shows := func(label, text string) bool {
		return slices.ContainsFunc(opened, func(v views.View) bool { return v.Label == label && strings.Contains(v.Body, text) })
	}
	switch {
	case err != nil:
	case !shows(opening.TreeLabel, name):
		err = errors.New("the opening program ran, but its tree lacks the workspace's file")
	case !shows(opening.ListingLabel, arm.Spell("files.read_file")) || !shows(opening.ListingLabel, arm.Spell("shell.shell")):
		err = errors.New("the opening program ran, but did not list its modules' functions")
	}
	return took, err
}
