// Package selfcheck proves that an arm works as installed, by taking a program through its real toolchain and guest.
package selfcheck

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sandbox"
)

// Arm makes one round trip, and returns how long the program took to prepare, also if it then failed.
func Arm(ctx context.Context, arm *language.Registered) (time.Duration, error) {
	workspace, err := os.MkdirTemp("", "gg-selfcheck-")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(workspace)
	const name = "naïve \"note\".txt"
	marker := rand.Text()
	if err := os.WriteFile(filepath.Join(workspace, name), []byte(marker), 0o600); err != nil {
		return 0, err
	}
	source, err := arm.FileProgram([]language.FileView{{Path: name}})
	if err != nil {
		return 0, err
	}
	box, err := sandbox.New(sandbox.Options{
		Language: arm, Workspace: workspace, Grants: operation.Grants{Capabilities: []operation.Capability{operation.ReadFile}},
	})
	if err != nil {
		return 0, err
	}
	defer box.Close()

	outcome, err := box.Run(ctx, source)
	opened := box.Views().EndTurn().Opened
	switch {
	case err != nil:
	case outcome.Failure != nil:
		err = fmt.Errorf("%s: %s", outcome.Failure.Type, outcome.Failure.Text)
	case len(opened) != 1 || opened[0].Body != marker:
		err = errors.New("the program ran, but did not show the file that it was given")
	}
	return outcome.CompileTime + outcome.EngineTime, err
}
