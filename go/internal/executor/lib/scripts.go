package lib

import (
	"context"
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

// maxScripts is how many on-use scripts one submission can set off. Each has a program's whole time limit.
const maxScripts = 100

// scripts are the on-use scripts that wait for a program to end, and those that have been prepared.
type scripts struct {
	queue []code.Code
	// started holds the owners of the scripts that this submission has run.
	started  []string
	skipped  int
	prepared map[string]*script
}

// script is an on-use script, and what came of preparing it against one build of its module.
type script struct {
	source   string
	module   *language.BuiltModule
	prepared *language.Prepared
	rejected *sandbox.Failure
}

func (s *scripts) enqueue(c code.Code) {
	switch {
	// A script may set off others, but none that has run, or one that reads its own skill would never end.
	case c.OnUse == "" || slices.Contains(s.started, c.Owner):
	case len(s.queue)+len(s.started) >= maxScripts:
		s.skipped++
	default:
		s.queue = append(s.queue, c)
	}
}

func (s *scripts) forget(owner string) {
	delete(s.prepared, owner)
	s.queue = slices.DeleteFunc(s.queue, func(c code.Code) bool { return c.Owner == owner })
}

// DropScripts forgets the on-use scripts that are waiting.
func (l *Loader) DropScripts() { l.scripts = scripts{prepared: l.scripts.prepared} }

// RunScripts runs the on-use scripts that are waiting, adds their calls, logs and times to outcome, and returns what the model is to be told.
func (l *Loader) RunScripts(ctx context.Context, outcome *sandbox.Outcome) (notices []string, err error) {
	defer l.DropScripts()
	for s := &l.scripts; len(s.queue) > 0; {
		c := s.queue[0]
		s.queue, s.started = s.queue[1:], append(s.started, c.Owner)
		result, err := l.runScript(ctx, c)
		if err != nil {
			return nil, err
		}
		outcome.Add(result)
		notices = append(notices, l.Notices(result)...)
		if result.Failure != nil {
			if notice := scriptFailed(c.Name, c.OnUse, l.box.Language().ProgramFile, result.Failure); !slices.Contains(notices, notice) {
				notices = append(notices, notice)
			}
		}
	}
	if l.scripts.skipped > 0 {
		notices = append(notices, scriptsSkipped(l.scripts.skipped))
	}
	return notices, nil
}

func (l *Loader) runScript(ctx context.Context, c code.Code) (*sandbox.Outcome, error) {
	if _, err := l.modules(ctx); err != nil {
		return nil, err
	}
	s := l.scripts.prepared[c.Owner]
	if s == nil || s.source != c.OnUse || s.module != l.built[c.Owner] {
		s = &script{source: c.OnUse, module: l.built[c.Owner]}
		l.scripts.prepared[c.Owner] = s
	}
	if s.rejected != nil {
		return &sandbox.Outcome{Failure: s.rejected}, nil
	}
	job := sandbox.Job{Source: s.source, Script: true, Prepared: &s.prepared}
	if s.module != nil {
		job.Modules = []*language.BuiltModule{s.module}
	}
	result, err := l.box.RunJob(ctx, job)
	if err == nil && s.prepared == nil {
		s.rejected = result.Failure
	}
	return result, err
}
