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

const documented = "files.read_file"

// Arm runs an opening turn, and returns how long its program took to prepare, also if it then failed.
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
	settings := config.Default().OpeningTurn
	settings.Functions = []string{documented}
	plan, err := opening.NewPlan(arm, grants, settings)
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
	case !shows(arm.Spell(documented), arm.Catalogue().Binding(documented).Brief):
		err = errors.New("the opening program ran, but did not show its documentation")
	}
	return took, err
}
