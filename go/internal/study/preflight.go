package study

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"example.com/gg/internal/config"
	"example.com/gg/internal/executor/selfcheck"
	"example.com/gg/internal/model"
	"example.com/gg/internal/provider"
	"example.com/gg/internal/registry"
	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

// Ready lists what would keep the pending trials from running in dir, short of trying the toolchains.
// If they are remote, it leaves keys and confinement to their workers.
func (p *Plan) Ready(dir string, pending []Trial, remote bool) error {
	if len(pending) == 0 {
		return nil
	}
	var problems []error
	note := func(err error) {
		if err != nil {
			problems = append(problems, errors.New(inStudyTerms.Replace(err.Error())))
		}
	}
	open := func(label string, settings model.Settings) {
		if _, err := provider.Open(settings, p.agent.Patience()); err != nil && !remote {
			note(fmt.Errorf("the model %s: %w", label, err))
		}
	}
	secret := []string{dir}
	for _, t := range p.tasks {
		secret = append(secret, t.Dir)
		note(trial.Outside(t, dir))
	}
	for _, s := range p.subjects {
		if s.replayDir != "" {
			secret = append(secret, s.replayDir)
		} else if slices.ContainsFunc(pending, func(t Trial) bool { return t.Model == s.label }) {
			open(s.label, s.settings.Model)
		}
	}
	if compaction := p.agent.Compaction; compaction.HandsOff() {
		open(compaction.Model.Name, compaction.Model)
	}
	if !remote {
		note(p.agent.Enforceable())
	}
	note(trial.Hidden(p.agent, secret...))
	note(checkSkills(pending))
	return errors.Join(problems...)
}

// checkSkills lists, once each, the problems of the skills that come with the trials' tasks. Load has read a skills.dir.
func checkSkills(pending []Trial) error {
	var problems []error
	checked, said := map[[2]string]bool{}, map[string]bool{}
	for _, t := range pending {
		if pair := [2]string{t.task.Dir, t.Language}; !checked[pair] && t.Settings.Skills.Dir == "" {
			checked[pair] = true
			if err := t.CheckSkills(filepath.Join(t.task.Dir, task.WorkspaceDir)); err != nil && !said[err.Error()] {
				problems, said[err.Error()] = append(problems, err), true
			}
		}
	}
	return errors.Join(problems...)
}

// tryToolchains takes a program through each arm that has a trial to run.
func tryToolchains(ctx context.Context, pending []Trial) error {
	var problems []error
	for _, arm := range registry.All() {
		if slices.ContainsFunc(pending, func(t Trial) bool { return t.Language == arm.ID }) {
			if _, err := selfcheck.Arm(ctx, arm); err != nil {
				problems = append(problems, fmt.Errorf("the toolchain of %s does not work: %w", arm.ID, err))
			}
		}
	}
	return errors.Join(problems...)
}

// Verifier tries tasks' checks on this machine, under a confinement.
type Verifier struct{ config.Confinement }

// Verify runs a task's check as a trial would, with and without its solution, and says what it has shown.
func (v Verifier) Verify(ctx context.Context, dir string) (string, error) {
	t, err := task.Load(dir)
	if err != nil {
		return "", err
	}
	if err := trial.Verify(ctx, t, v.Confinement); err != nil {
		return "", fmt.Errorf("the task %s: %w", dir, err)
	}
	if !t.HasSolution() {
		return dir + ": fails untouched, and has no solution to try", nil
	}
	return dir + ": fails untouched, passes with its solution", nil
}
