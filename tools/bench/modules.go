package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/base/journal"
	"example.com/gg/internal/executor/lib"
	"example.com/gg/internal/language"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/code"
)

const (
	// crowd is how many modules the second agent has loaded, and crowdTarget the most that they may multiply a turn by.
	crowd       = 20
	crowdTarget = 1.1
	// A round has at least this many pairs of turns and lasts at least this long: a tenth of a short turn is lost in few.
	pairs, roundTime = 40, 3 * time.Second
	// imported is the key of the module that the program uses. The others have a number after it.
	imported = "tables"
)

// agent is a sandbox with some copies of the arm's bench module loaded.
type agent struct {
	box    *sandbox.Sandbox
	loader *lib.Loader
}

// modules alternates one program, which imports one module, between an agent with that one alone and an agent with a crowd.
func modules(arm *language.Registered, dir string) error {
	module, moduleErr := benchFile(arm, "module"+arm.Modules.Extensions[0])
	program, err := benchFile(arm, "importer"+arm.Extensions[0])
	if err := errors.Join(moduleErr, err); err != nil {
		return err
	}
	fmt.Printf("\n%s, with modules of %d bytes\n", arm.Name, len(module))

	s := newSeries()
	var sides []side
	for _, count := range []int{1, crowd} {
		box, err := openSandbox(arm, dir)
		if err != nil {
			return err
		}
		defer box.Close()
		a := &agent{box: box, loader: lib.New(&journal.Journal{}, box)}
		for i := range count {
			took, err := a.load(i, module)
			if err != nil {
				return err
			}
			s.addTime("loading one", took)
		}
		// Untimed, so that neither side pays for starting its toolchain.
		if err := a.turn(program); err != nil {
			return err
		}
		sides = append(sides, side{fmt.Sprintf("%d loaded", count), func() error { return a.turn(program) }})
	}

	alone, crowded := sides[0], sides[1]
	taken := 0
	for start := time.Now(); taken < *rounds*pairs || time.Since(start) < time.Duration(*rounds)*roundTime; taken++ {
		if err := s.pair(crowded, alone, taken%2 == 1); err != nil {
			return err
		}
	}
	if err := s.print(fmt.Sprintf("%d pairs", taken)); err != nil {
		return err
	}
	ratio := s.quantile(crowded.name+" (ms)", 0.5) / s.quantile(alone.name+" (ms)", 0.5)
	fmt.Printf("ratio of the medians: %.3f\n", ratio)
	if ratio > crowdTarget {
		return fmt.Errorf("the ratio is over its target of %v", crowdTarget)
	}
	return nil
}

func benchFile(arm *language.Registered, name string) (string, error) {
	path, err := installed.Path("packages/" + arm.ID + "/bench/" + name)
	if err != nil {
		return "", err
	}
	data, err := os.ReadFile(path)
	return string(data), err
}

// load gives each copy text of its own, so that no cache can stand in for a build.
func (a *agent) load(i int, source string) (time.Duration, error) {
	name := imported
	if i > 0 {
		name += strconv.Itoa(i)
	}
	start := time.Now()
	diagnostics, err := a.loader.Use(context.Background(), code.Code{Owner: name, Name: name, Module: strings.ReplaceAll(source, "TITLE", name)})
	if diagnostics != "" {
		err = fmt.Errorf("the module was refused:\n%s", diagnostics)
	}
	return time.Since(start), err
}

func (a *agent) turn(program string) error {
	outcome, err := a.loader.Run(context.Background(), program)
	a.box.Views().EndTurn()
	if err == nil && outcome.Failure != nil {
		err = fmt.Errorf("the program failed:\n%s", outcome.Failure.Text)
	}
	return err
}
