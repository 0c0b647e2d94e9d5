package gg

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sandbox"
)

// The limits on one program, and on an agent.
const (
	DefaultMaxTurns = config.DefaultMaxTurns
	DefaultTimeout  = config.DefaultTimeout
	DefaultCallTime = config.DefaultCallTime
	DefaultMemory   = config.DefaultMemory
	// MaxSource is the size of the largest program, in bytes.
	MaxSource = sandbox.MaxSource
)

// Options configure a Sandbox. What is set here beats the configuration file, which beats the defaults.
type Options struct {
	// Config is the path of a configuration file, in the format of docs/reference/config.md.
	Config string
	// ConfigText, if set, stands for that file's contents, and the file is not read.
	ConfigText *string
	// Defaults is the path of a file in the same format, which Config and these options beat. It need not exist.
	// DefaultsText is to it as ConfigText is to Config.
	Defaults     string
	DefaultsText *string
	// Profile names one of that file's profiles, to use in place of its top level.
	Profile string
	// Language is the id of one of Languages. The default is "typescript", or the first in a build without it.
	Language string
	// Workspace is the only directory that programs can reach. The default is the current one.
	Workspace string
	// Allow and Deny name capabilities. All but "shell" and those that need a model are granted by default, and a denial wins.
	Allow, Deny []string
	// Ask names capabilities that are granted, but whose every call waits for Approve.
	Ask []string
	// Approve says whether such a call may go ahead. After a no the program gets the error "refused", and an error stops it.
	// It must return when ctx ends. The agents of a run may call it at the same time.
	Approve func(ctx context.Context, request ApprovalRequest) (bool, error)
	// Skills is the folder of skills. The default is .gg/skills and .agents/skills in the workspace.
	Skills string
	// MCPConfig is the path of an mcpServers file. Each server becomes a module, as docs/reference/tools.md describes.
	MCPConfig string
	// Libraries are the host's own tools, for every agent. A run that is resumed needs them again.
	Libraries []Library
	// Protected are more files that neither programs nor commands may change, as they may not Config and MCPConfig.
	// A path that ends in a slash is a folder.
	Protected []string
	// SDKOnly withholds the workspace from plain file I/O.
	SDKOnly bool
	// AllowPaths are more files and folders that shell commands may read and write, or only read if ":ro" follows the path.
	AllowPaths []string
	// AllowNetwork lets shell commands use the network.
	AllowNetwork bool
	// AllowHosts lets them reach only some of it: each is NAME, NAME:PORT or *.DOMAIN. With "network" in Ask, any other is a question.
	AllowHosts []string
	// CommandMemory, in bytes, and CommandProcesses bound a shell command with all that it starts. The defaults are half of the
	// machine's memory, and 2048.
	CommandMemory    int64
	CommandProcesses int
	// Unconfined gives programs, compilers and commands all of this process's access to files, and the last two its network.
	// Without it, a kernel that lacks Landlock is refused.
	Unconfined bool
	// Timeout limits each program's own running time. The default is DefaultTimeout.
	Timeout time.Duration
	// CallTime limits the time that each program's calls take in all, beyond the longest timeout among them. The default is DefaultCallTime.
	CallTime time.Duration
	// Memory limits each program's memory, in bytes. The default is DefaultMemory.
	Memory int64
	// FreshViews starts each program of a Sandbox with no view open, for a caller that keeps its own conversation.
	// Without it, documentation that is still open is not reported again.
	FreshViews bool
	// Images gives a Sandbox's view of an image its picture, unless the profile's model cannot see one.
	Images bool
	// ListCalls fills in the Calls of a Sandbox's results.
	ListCalls bool
}

// Capabilities lists the names that Allow, Deny and Ask take. Ask also takes "network".
func Capabilities() (names []string) {
	for _, c := range operation.Capabilities() {
		names = append(names, string(c))
	}
	return names
}

// ConfigSchema returns the JSON Schema of the file that Options.Config names.
func ConfigSchema() (json.RawMessage, error) {
	schema, err := config.Schema()
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(schema, "", "  ")
}

func (o Options) personal() (*config.Config, error) {
	return config.Personal(config.Source{Path: o.Defaults, Text: o.DefaultsText})
}

// defaults returns what a configuration file is laid over. model is the name that is to beat both, if any.
func (o Options) defaults(model string) (*config.Config, error) {
	settings, err := o.personal()
	settings.Model = settings.ModelFor(cmp.Or(model, o.modelInFile()))
	return settings, err
}

func (o Options) file() config.Source {
	return config.Source{Path: o.Config, Text: o.ConfigText, Profile: o.Profile}
}

func (o Options) modelInFile() string {
	named := config.Default()
	_ = named.Load(o.file()) // configure reports it
	return named.Model.Name
}

// load lays the configuration file over settings. A profile that names its own model has only what the person's defaults
// say of that one.
func (o Options) load(settings *config.Config) error {
	personal, _ := o.personal()
	fromDefaults := personal.HasMade(settings.Model)
	err := settings.Load(o.file())
	for name, profile := range settings.Profiles {
		if err != nil || !fromDefaults || !slices.Contains(settings.Own[name], "model.name") {
			continue
		}
		again, _ := o.personal()
		if again.Model = again.ModelFor(profile.Model.Name); again.Load(o.file()) == nil && again.Profiles[name].Model.Name == profile.Model.Name {
			profile.Model = again.Profiles[name].Model
			settings.Profiles[name] = profile
		}
	}
	return err
}

// settings are those of something that calls no model. Its error lists every problem.
func (o Options) settings() (*config.Config, error) {
	settings, err := o.defaults("")
	return settings, errors.Join(err, o.configure(settings))
}

// configure lays the configuration file over settings, and then these options. Its error lists every problem of both.
func (o Options) configure(settings *config.Config) error {
	return errors.Join(o.load(settings), o.setLanguage(settings), o.setGrants(settings), o.setLimits(settings), o.setPaths(settings))
}

// setPaths stores absolute ones, so that a run can be resumed from anywhere.
func (o Options) setPaths(settings *config.Config) error {
	named := config.Confinement{AllowPaths: o.AllowPaths}
	problems := [3]error{named.AnchorHere()}
	if len(o.AllowPaths) > 0 {
		settings.AllowPaths = config.Union(settings.AllowPaths, named.AllowPaths)
	}
	settings.Protect(slices.DeleteFunc(append([]string{o.Config, o.Defaults}, o.Protected...), func(path string) bool { return path == "" })...)
	if len(o.AllowHosts) > 0 {
		settings.AllowHosts = config.Union(settings.AllowHosts, o.AllowHosts)
	}
	settings.AllowNetwork, settings.Unconfined = settings.AllowNetwork || o.AllowNetwork, settings.Unconfined || o.Unconfined
	if o.Skills != "" {
		settings.Skills.Dir, problems[1] = filepath.Abs(o.Skills)
	}
	settings.Change(func(p *config.Profile, inherits config.Inherits) {
		if o.MCPConfig != "" && inherits("mcpConfig") {
			p.MCPConfig, problems[2] = filepath.Abs(o.MCPConfig)
		}
	})
	return errors.Join(problems[:]...)
}

func (o Options) setLanguage(settings *config.Config) error {
	if o.Language == "" {
		return nil
	}
	arm, err := registry.Lookup(o.Language)
	if err == nil {
		settings.Language = arm.ID
	}
	return err
}

func (o Options) setGrants(settings *config.Config) error {
	allow, allowErr := capabilityNames(o.Allow, operation.Capabilities())
	deny, denyErr := capabilityNames(o.Deny, operation.Capabilities())
	ask, askErr := capabilityNames(o.Ask, operation.Askable())
	settings.Allow = config.Union(settings.Allow, allow)
	settings.Deny = slices.DeleteFunc(slices.Clone(settings.Deny), func(name string) bool { return slices.Contains(allow, name) })

	// What the user withholds is withheld from every agent of the run.
	settings.Change(func(p *config.Profile, _ config.Inherits) {
		p.Ask, p.Deny, p.SDKOnly = config.Union(p.Ask, ask), config.Union(p.Deny, deny), p.SDKOnly || o.SDKOnly
	})
	return errors.Join(allowErr, denyErr, askErr)
}

// capabilityNames spells capabilities as a Config does.
func capabilityNames(typed []string, among []operation.Capability) (names []string, err error) {
	for _, name := range typed {
		capabilities, unknown := operation.Parse([]string{name}, among)
		if err = errors.Join(err, unknown); unknown == nil {
			names = append(names, string(capabilities[0]))
		}
	}
	return names, err
}

func (o Options) setLimits(settings *config.Config) error {
	var problems []error
	if least := min(o.Timeout, o.CallTime); least < 0 {
		problems = append(problems, fmt.Errorf("the timeout must be positive, not %s", least))
	}
	if o.Memory < 0 || o.Memory > config.MaxMemory {
		problems = append(problems, fmt.Errorf("the memory ceiling must be positive and at most 4 GiB, not %d bytes", o.Memory))
	}
	if o.CommandMemory < 0 || o.CommandProcesses < 0 {
		problems = append(problems, errors.New("a command's memory and processes must be positive"))
	}
	settings.CommandMemoryBytes = cmp.Or(config.Bytes(o.CommandMemory), settings.CommandMemoryBytes)
	settings.CommandProcesses = cmp.Or(o.CommandProcesses, settings.CommandProcesses)
	limits := config.ProgramLimits{
		TimeoutSecs: config.Seconds(o.Timeout.Seconds()), CallTimeSecs: config.Seconds(o.CallTime.Seconds()), MaxMemoryBytes: config.Bytes(o.Memory),
	}
	settings.ProgramLimits = limits.Or(settings.ProgramLimits)
	return errors.Join(problems...)
}

type (
	// ApprovalRequest is a call that waits for Options.Approve: its Agent, Capability, Operation and Arguments.
	ApprovalRequest = sandbox.Request
	// Argument is the Name and the whole Value of one of that call's arguments.
	Argument = sandbox.Argument
)
