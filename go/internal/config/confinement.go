package config

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/launch"
)

// Confinement is how far every agent of a run may reach beyond its workspace.
type Confinement struct {
	AllowPaths         []string `json:"allowPaths,omitempty" jsonschema:"More files and folders that shell commands may read and write, or only read if :ro follows the path."`
	AllowNetwork       bool     `json:"allowNetwork,omitempty" jsonschema:"Let shell commands use the network."`
	AllowHosts         []string `json:"allowHosts,omitempty" jsonschema:"The hosts that shell commands may reach without allowNetwork, each as NAME, NAME:PORT or *.DOMAIN."`
	CommandMemoryBytes Bytes    `json:"commandMemoryBytes,omitempty" min:"0" jsonschema:"The memory of a shell command and all that it starts. The default is half of the machine's."`
	CommandProcesses   int      `json:"commandProcesses,omitempty" min:"0" max:"1e6" jsonschema:"How many processes a shell command may have at once. The default is 2048."`
	Unconfined         bool     `json:"unconfined,omitempty" jsonschema:"Give programs, compilers and commands all of your own access to files and the network."`
}

// Anchor spells paths of AllowPaths so that they mean the same from anywhere. A relative one counts from folder.
func Anchor(paths []string, folder string) []string {
	var anchored []string
	for _, entry := range paths {
		path, readOnly := strings.CutSuffix(entry, launch.ReadOnlySuffix)
		home, err := os.UserHomeDir()
		switch {
		case err == nil && (path == "~" || strings.HasPrefix(path, "~/")):
			path = filepath.Join(home, path[1:])
		case path != "" && !filepath.IsAbs(path):
			path = filepath.Join(folder, path)
		}
		if readOnly {
			path += launch.ReadOnlySuffix
		}
		anchored = append(anchored, path)
	}
	return anchored
}

// AnchorHere makes c's relative paths count from the current directory.
func (c *Confinement) AnchorHere() error {
	if len(c.AllowPaths) == 0 {
		return nil
	}
	here, err := os.Getwd()
	c.AllowPaths = Anchor(c.AllowPaths, here)
	return err
}

// Policy is c as a sandbox takes it.
func (c Confinement) Policy() launch.Confinement {
	return launch.Confinement{
		AllowPaths: c.AllowPaths, AllowNetwork: c.AllowNetwork, AllowHosts: c.AllowHosts, Unconfined: c.Unconfined,
		Memory: int64(c.CommandMemoryBytes), Processes: c.CommandProcesses,
	}
}

// Protect adds to the paths that nothing may change. A folder's ends in a slash.
func (c *Config) Protect(paths ...string) {
	here, _ := os.Getwd()
	for _, path := range paths {
		// Not cleaned, since what precedes a ".." may be a link.
		if !filepath.IsAbs(path) {
			path = here + "/" + path
		}
		c.Protected = Union(c.Protected, []string{path})
	}
}

// Policy is c's Confinement as a sandbox takes it, with the paths that c protects: also its mcpServers files, and the usual runs folder.
func (c *Config) Policy() launch.Confinement {
	policy, paths := c.Confinement.Policy(), append(slices.Clone(c.Protected), c.MCPConfig)
	for _, profile := range c.Profiles {
		paths = append(paths, profile.MCPConfig)
	}
	if runs, err := installed.State(installed.Runs); err == nil {
		paths = append(paths, runs+"/")
	}
	policy.Protected = slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(paths, func(path string) bool { return !filepath.IsAbs(path) }))))
	return policy
}

// Enforceable says why this machine cannot hold programs to c, if it cannot.
func (c Confinement) Enforceable() error {
	var problems []error
	for _, entry := range c.AllowPaths {
		if path := strings.TrimSuffix(entry, launch.ReadOnlySuffix); path == "" {
			problems = append(problems, errors.New("an allowed path is blank"))
		} else if _, err := os.Stat(path); err != nil {
			problems = append(problems, fmt.Errorf("cannot allow the path %s: %w", path, errors.Unwrap(err)))
		}
	}
	for _, entry := range c.AllowHosts {
		_, err := launch.ParseHost(entry)
		problems = append(problems, err)
	}
	if !c.Unconfined {
		if err := launch.Available(); err != nil {
			problems = append(problems, fmt.Errorf("%w; pass --unconfined to run programs with all of your own access", err))
		}
	}
	return errors.Join(problems...)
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

// TooWide returns "/" or the home folder if dir is one of them, which nobody means an agent to have by default.
func TooWide(dir string) string {
	here, _ := os.Stat(dir)
	for _, wide := range []string{"/", os.Getenv("HOME")} {
		if info, err := os.Stat(wide); err == nil && os.SameFile(here, info) {
			return wide
		}
	}
	return ""
}
