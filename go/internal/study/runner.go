// Package study runs tasks × languages × models × repeats, and keeps the results in a folder that it can resume from.
// Load turns a file into a Plan, and Run takes a Plan through a Runner. docs/reference/study.md is the manual.
package study

import (
	"context"

	"example.com/gg/internal/study/task"
	"example.com/gg/internal/study/trial"
)

// Runner runs trials, many at once.
type Runner interface {
	// Run leaves the trial's record in dir, an empty folder. What the record has cost counts towards the ceiling as soon as
	// it is there. A fault is a Result. An error, such as ctx's, leaves the trial unfinished and stops the study.
	Run(ctx context.Context, spec trial.Spec, t *task.Task, dir string) (trial.Result, error)
}

// Remote is a Runner whose trials run on other machines, so that this one needs no keys and no toolchains.
type Remote interface {
	Runner
	// Reclaim is given the folder of a trial that has no result, and brings it up to date with what the trial has cost.
	// It stops a trial that still runs, unless that is the one wanted, which may be nil.
	Reclaim(ctx context.Context, wanted *trial.Spec, dir string) (Standing, error)
}

// Standing is what has become of a trial that an earlier coordinator handed out.
type Standing int

// Run starts a trial that is Gone afresh, and picks up any other.
const (
	Gone Standing = iota
	UnderWay
	Done
)

// Local runs trials in this process.
type Local struct{}

// Run implements Runner.
func (Local) Run(ctx context.Context, spec trial.Spec, t *task.Task, dir string) (trial.Result, error) {
	return trial.Run(ctx, spec, t, dir)
}
