package gg

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/gg/internal/config"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/registry"
)

// ConfigSchema returns the JSON Schema of the file that Options.Config names.
func ConfigSchema() (json.RawMessage, error) {
	schema, err := config.Schema()
	if err != nil {
		return nil, err
	}
	return json.MarshalIndent(schema, "", "  ")
}

// configure lays the configuration file over settings, and then these options. Its error lists every problem of both.
func (o Options) configure(settings *config.Config) error {
	var fileErr error
	if o.ConfigText != nil {
		fileErr = settings.LoadText(o.Config, *o.ConfigText)
	} else if o.Config != "" {
		fileErr = settings.Load(o.Config)
	}
	if o.Profile != "" && fileErr == nil {
		fileErr = settings.Use(o.Profile)
	}
	return errors.Join(fileErr, o.setLanguage(settings), o.setGrants(settings), o.setLimits(settings), o.setSkills(settings), o.setMCPConfig(settings), o.setConfinement(settings))
}

func (o Options) setConfinement(settings *config.Config) (err error) {
	settings.AllowNetwork = settings.AllowNetwork || o.AllowNetwork
	settings.Unconfined = settings.Unconfined || o.Unconfined
	if len(o.AllowPaths) > 0 {
		var here string
		here, err = filepath.Abs(".")
		settings.AllowPaths = union(settings.AllowPaths, config.Anchor(o.AllowPaths, here))
	}
	return err
}

// setSkills stores an absolute path, so that a run can be resumed from anywhere.
func (o Options) setSkills(settings *config.Config) (err error) {
	if o.Skills != "" {
		settings.Skills.Dir, err = filepath.Abs(o.Skills)
	}
	return err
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
	allow, allowErr := capabilityNames(o.Allow)
	deny, denyErr := capabilityNames(o.Deny)
	ask, askErr := capabilityNames(o.Ask)
	settings.Allow = union(settings.Allow, allow)
	settings.Deny = slices.DeleteFunc(slices.Clone(settings.Deny), func(name string) bool { return slices.Contains(allow, name) })

	// What the user withholds is withheld from every agent of the run.
	restrict := func(p config.Profile) config.Profile {
		p.Ask = union(p.Ask, ask)
		p.Deny, p.SDKOnly = union(p.Deny, deny), p.SDKOnly || o.SDKOnly
		return p
	}
	settings.Profile = restrict(settings.Profile)
	for name, profile := range settings.Profiles {
		settings.Profiles[name] = restrict(profile)
	}
	return errors.Join(allowErr, denyErr, askErr)
}

// capabilityNames spells capabilities as a Config does.
func capabilityNames(typed []string) (names []string, err error) {
	for _, name := range typed {
		capabilities, unknown := operation.Adjust(nil, []string{name}, nil)
		if err = errors.Join(err, unknown); unknown == nil {
			names = append(names, string(capabilities[0]))
		}
	}
	return names, err
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}

func (o Options) setLimits(settings *config.Config) error {
	var problems []error
	if o.Timeout < 0 {
		problems = append(problems, fmt.Errorf("the timeout must be positive, not %s", o.Timeout))
	}
	if o.Memory < 0 || o.Memory > config.MaxMemory {
		problems = append(problems, fmt.Errorf("the memory ceiling must be positive and at most 4 GiB, not %d bytes", o.Memory))
	}
	settings.TimeoutSecs = cmp.Or(config.Seconds(o.Timeout.Seconds()), settings.TimeoutSecs)
	settings.MaxMemoryBytes = cmp.Or(o.Memory, settings.MaxMemoryBytes)
	return errors.Join(problems...)
}
