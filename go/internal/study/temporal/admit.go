package temporal

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/selfcheck"
	"example.com/gg/internal/model"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/provider/replay"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

// admit gives a trial this worker's confinement, or says why this worker will not run it.
func (w *Worker) admit(ctx context.Context, spec *trial.Spec, t *task.Task) error {
	own := w.options.Confinement
	switch asked := spec.Settings.Confinement; {
	case asked.Unconfined:
		return errors.New("a trial cannot be unconfined")
	case asked.AllowNetwork && !own.AllowNetwork:
		return errors.New("the study has allowNetwork, and this worker was not started with --allow-network")
	case !own.AllowNetwork && slices.ContainsFunc(asked.AllowHosts, func(host string) bool { return !slices.Contains(own.AllowHosts, host) }):
		return fmt.Errorf("the study has allowHosts, and this worker was not started with --allow-host %s", strings.Join(asked.AllowHosts, ","))
	case len(asked.AllowPaths) > 0 && len(own.AllowPaths) == 0:
		return errors.New("the study has allowPaths, and this worker was not started with --allow-path")
	}
	own.CommandMemoryBytes, own.CommandProcesses = spec.Settings.CommandMemoryBytes, spec.Settings.CommandProcesses
	spec.Settings.Confinement = own
	if err := selfContained(*spec); err != nil {
		return err
	}
	if err := w.tryArm(ctx, spec.Language); err != nil {
		return err
	}
	if err := spec.Matches(ctx, t); err != nil || spec.Recording != "" {
		return err
	}
	_, err := provider.Open(spec.Settings.Model, spec.Settings.Patience())
	return err
}

// tryArm takes a program through an arm before its first trial, so that a broken toolchain is a refusal and not a fault.
func (w *Worker) tryArm(ctx context.Context, id string) error {
	if _, works := w.arms.Load(id); works || id == trial.Control {
		return nil
	}
	arm, err := registry.Lookup(id)
	if err != nil {
		return fmt.Errorf("this gg has no language %s", id)
	}
	if _, err := selfcheck.Arm(ctx, arm); err != nil {
		return fmt.Errorf("the toolchain of %s does not work: %w", id, err)
	}
	w.arms.Store(id, true)
	return nil
}

// lendKeys gives a trial the keys that this worker lends. It fails if the study would send any other variable.
func (w *Worker) lendKeys(spec *trial.Spec) (err error) {
	spec.Settings.Change(func(p *config.Profile, _ config.Inherits) {
		for _, settings := range []*model.Settings{&p.Model, &p.Compaction.Model} {
			var lacking []provider.Destination
			if *settings, lacking = provider.Lend(*settings, w.destinations); len(lacking) > 0 && err == nil {
				err = fmt.Errorf("the worker %s will not send a key to the server of %s: if you trust that server, start workers with --allow-base-url %s",
					w.server.identity, settings.Name, shell.Word(lacking[0].String()))
			}
		}
	})
	return err
}

// profiles lists the settings of every agent that a trial could run, less a model that a recording stands in for.
func profiles(spec trial.Spec) []config.Profile {
	root := spec.Settings.Profile
	if spec.Recording != "" {
		root.Model = model.Settings{}
	}
	return append(slices.Collect(maps.Values(spec.Settings.Profiles)), root)
}

// selfContained refuses settings that would have a worker read a file of its own, or start a server.
func selfContained(spec trial.Spec) error {
	for _, p := range profiles(spec) {
		var setting string
		switch {
		case p.MCPConfig != "":
			setting = "mcpConfig"
		case p.Skills.Dir != "":
			setting = "skills.dir"
		case strings.HasPrefix(p.Model.Name, replay.Prefix) || strings.HasPrefix(p.Compaction.Model.Name, replay.Prefix):
			setting = "a replay/ model under agent"
		default:
			continue
		}
		return fmt.Errorf("%s names a file, and no trial may name one of a worker's: run this study without --temporal", setting)
	}
	return nil
}
