package sandbox

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"time"
)

// Options configure a Sandbox.
type Options struct {
	// Language is that of its programs, as `gg languages` lists them. The default is TypeScript.
	Language string
	// Workspace is the one folder that they can read and write. The default is the current one.
	Workspace string
	Libraries []Library
	// Allow grants capabilities, such as "shell", and Deny withholds them. Every call of one in Ask waits for Approve.
	Allow, Deny, Ask []string
	// Approve says whether such a call may go ahead. An error stops the program, and is that of Run.
	Approve func(context.Context, ApprovalRequest) (bool, error)
	// Timeout is how long a program may run, by default 30 s, and Memory the bytes that it may use, by default 256 MiB.
	Timeout time.Duration
	Memory  int64
	// Config is a file of gg's settings, which these options beat. MCPConfig is an mcpServers file.
	Config, MCPConfig string
	// Flags are any others of `gg exec`.
	Flags []string
	// Runtime is a gg process to share with other sandboxes. Without one the sandbox starts the gg on PATH.
	Runtime *Runtime
}

func (o Options) flags() (flags []string, err error) {
	if len(o.Ask) > 0 && o.Approve == nil {
		return nil, &UsageError{"Ask needs an Approve function to answer it"}
	}
	add := func(name string, value any, given bool) {
		if given {
			flags = append(flags, fmt.Sprintf("--%s=%v", name, value))
		}
	}
	for name, path := range map[string]string{"workspace": o.Workspace, "config": o.Config, "mcp-config": o.MCPConfig} {
		absolute, pathErr := filepath.Abs(path)
		err = errors.Join(err, pathErr)
		add(name, absolute, path != "" || name == "workspace")
	}
	for name, capabilities := range map[string][]string{"allow": o.Allow, "deny": o.Deny, "ask": o.Ask} {
		for _, capability := range capabilities {
			add(name, capability, true)
		}
	}
	add("language", o.Language, o.Language != "")
	add("timeout", o.Timeout, o.Timeout != 0)
	add("memory", o.Memory, o.Memory != 0)
	return append(flags, o.Flags...), err
}
