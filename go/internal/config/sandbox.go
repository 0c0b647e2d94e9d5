package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"example.com/gg/internal/docs"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/shell"
)

// Sandbox fills in all that the profile decides. The workspace, the folders and the observers are left to the caller.
func (p Profile) Sandbox(defaults []operation.Capability, role operation.Role) (sandbox.Options, error) {
	arm, languageErr := registry.Lookup(p.Language)
	grants, grantsErr := p.Grants(defaults, role)
	options := sandbox.Options{
		Language: arm, Grants: grants, SDKOnly: p.SDKOnly, Timeout: p.TimeoutSecs.Duration(), Memory: p.MaxMemoryBytes,
		DocViewTypes: new(docs.ViewTypes(p.DocViewTypes)),
	}
	if p.ReadFile.Mode == "default-cap" {
		options.LineCap = p.ReadFile.LineCap
	}
	if p.Shell.Mode == "offload" {
		options.Offload = &shell.Offload{MaxLines: p.Shell.MaxLines, MaxChars: p.Shell.MaxChars}
	}
	return options, errors.Join(languageErr, grantsErr)
}

// Workspace checks that dir is a directory, and returns its absolute path. "" is the current directory.
func Workspace(dir string) (absolute string, err error) {
	dir = cmp.Or(dir, ".")
	if info, err := os.Stat(dir); err != nil {
		return "", fmt.Errorf("cannot use the workspace %s: %w", dir, errors.Unwrap(err))
	} else if !info.IsDir() {
		return "", fmt.Errorf("the workspace %s is not a directory", dir)
	}
	return filepath.Abs(dir)
}
