package sandbox

import (
	"context"
	"time"

	"example.com/gg/internal/language"
)

// Job is a program, with the code modules that it may import.
type Job struct {
	Source  string
	Modules []*language.BuiltModule
	// Script takes away the agent's role, so that the program cannot end the session.
	Script bool
	// Prepared, if set, holds the program's preparation from one run to the next. It starts out pointing at nil.
	Prepared **language.Prepared
}

// ModuleError is a module that failed while a program imported it.
type ModuleError struct {
	Key, Message string
}

// RunJob is Run for a Job.
func (s *Sandbox) RunJob(ctx context.Context, job Job) (*Outcome, error) {
	if job.Script {
		defer func(saved Options) { s.options = saved }(s.options)
		s.options.Grants.Role = ""
	}
	program := language.Program{Source: job.Source, Modules: job.Modules}
	return s.run(ctx, program, func(outcome *Outcome) (language.Prepared, error) {
		if job.Prepared != nil && *job.Prepared != nil {
			return **job.Prepared, nil
		}
		prepared, err := s.prepare(ctx, program, outcome)
		if job.Prepared != nil && err == nil && outcome.Failure == nil {
			*job.Prepared = &prepared
		}
		return prepared, err
	})
}

// PrepareModule builds a code module, between programs or from inside an operation. The Failure is its author's.
// The time that it takes is part of the CompileTime of the program that is running, or else of the next.
func (s *Sandbox) PrepareModule(ctx context.Context, module language.Module) (_ *language.BuiltModule, _ *Failure, err error) {
	defer s.contain(&err)
	if len(module.Source) > MaxSource {
		return nil, &Failure{Type: TranspileUnsupported, Text: sourceTooLarge(len(module.Source))}, nil
	}
	arm := s.options.Language
	start := time.Now()
	preparation := NewPreparation(ctx, arm, &s.compile)
	built, err := arm.Arm.PrepareModule(preparation, module)
	if err == nil {
		s.sealModule(preparation, module.Key)
	}
	if arm.Checker != "" {
		s.moduleTime += time.Since(start)
	}
	failure, err := s.blame(ctx, err)
	return built, failure, err
}
