package main

import (
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"example.com/gg/gg"
	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/text/nearest"
)

// addSandboxFlags declares the flags of every command that runs programs.
func addSandboxFlags(flags *pflag.FlagSet, options *gg.Options) {
	options.Defaults = installed.Defaults()
	flags.StringVar(&options.Config, "config", "", "a YAML or JSON `FILE` of settings, which flags override")
	flags.StringVar(&options.Profile, "profile", "", "use the profile of this `NAME` in that file")
	flags.StringVar(&options.Workspace, "workspace", "", "the `DIR` that programs work in (default: the current one)")
	flags.StringVar(&options.Skills, "skills", "", "the `DIR` of skills (default: .gg/skills and .agents/skills in the workspace)")
	addMCPConfigFlag(flags, &options.MCPConfig)
	flags.StringSliceVar(&options.Allow, "allow", nil, "grant a `CAPABILITY`, such as shell")
	flags.StringSliceVar(&options.Deny, "deny", nil, "withhold a `CAPABILITY`, such as write-file")
	flags.StringSliceVar(&options.Ask, "ask", nil, "ask on the terminal before each call of a `CAPABILITY`, or with network, before each new host")
	flags.BoolVar(&options.SDKOnly, "sdk-only", false, "withhold the workspace from plain file I/O")
	flags.StringArrayVar(&options.AllowPaths, "allow-path", nil, "let shell commands read and write a `PATH`, or only read PATH:ro")
	flags.BoolVar(&options.AllowNetwork, "allow-network", false, "let shell commands use the network")
	flags.StringSliceVar(&options.AllowHosts, "allow-host", nil, "let shell commands reach the host of this `NAME`, NAME:PORT or *.DOMAIN")
	flags.Var((*size)(&options.CommandMemory), "command-memory", "the memory of a shell command and all that it starts (default: half of the machine's)")
	flags.IntVar(&options.CommandProcesses, "command-processes", 0, "let a shell command have `N` processes at once (default 2048)")
	flags.BoolVar(&options.Unconfined, "unconfined", false, "give programs, compilers and commands all of your own access")
	flags.Var((*timeout)(&options.Timeout), "timeout", fmt.Sprintf("each program's own running time (default %s)", gg.DefaultTimeout))
	flags.Var((*timeout)(&options.CallTime), "call-time", fmt.Sprintf("the time of each program's calls in all, beyond their longest timeout (default %s)", gg.DefaultCallTime))
	flags.Var((*size)(&options.Memory), "memory", fmt.Sprintf("each program's memory ceiling (default %dMiB)", gg.DefaultMemory>>20))
}

func addMCPConfigFlag(flags *pflag.FlagSet, path *string) {
	flags.StringVar(path, "mcp-config", "", "an mcpServers `FILE`, each of whose servers becomes a module")
}

func addLanguageFlag(flags *pflag.FlagSet, id *string) {
	flags.StringVarP(id, "language", "l", "", "the language's `ID`; gg languages lists them")
}

// timeout is a flag that takes a positive duration.
type timeout time.Duration

func (t *timeout) Set(text string) error {
	parsed, err := time.ParseDuration(text)
	if err != nil || parsed <= 0 {
		return errors.New("write a positive duration with its unit, such as 30s or 500ms")
	}
	*t = timeout(parsed)
	return nil
}

func (t *timeout) String() string { return "" }
func (t *timeout) Type() string   { return "DURATION" }

// size is a flag that takes a positive number of bytes.
type size int64

func (s *size) Set(text string) error {
	parsed, err := humanize.ParseBytes(text)
	if err != nil || parsed == 0 || parsed > math.MaxInt64 {
		return errors.New("write a positive size, such as 256MiB or 1GiB")
	}
	*s = size(parsed)
	return nil
}

func (s *size) String() string { return "" }
func (s *size) Type() string   { return "SIZE" }

func explainFlagError(command *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok {
		return err
	}
	var known []string
	command.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	return fmt.Errorf("%w (the nearest is --%s)", err, nearest.Name(unknown.GetSpecifiedName(), known))
}

func unknownCommand(parent *cobra.Command, name string) error {
	var known []string
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() {
			known = append(known, command.Name())
		}
	}
	return nearest.Unknown("command", name, known)
}
