package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"example.com/gg/internal/base/installed"
	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm"
)

// prepare sets the outcome's Failure if the program's author is to blame for a rejection.
func (s *Sandbox) prepare(ctx context.Context, program language.Program, outcome *Outcome) (language.Prepared, error) {
	arm := s.options.Language
	if len(program.Source) > MaxSource {
		outcome.Failure = &Failure{Type: TranspileUnsupported, Text: sourceTooLarge(len(program.Source))}
		return language.Prepared{}, nil
	}
	preparation := NewPreparation(ctx, arm, &s.compile)
	preparation.Observe = func(stage string, took time.Duration) {
		outcome.Stages = append(outcome.Stages, Stage{stage, took})
	}
	start := time.Now()
	prepared, err := s.prepareSoundly(ctx, preparation, program)
	if arm.Checker != "" {
		outcome.CompileTime = time.Since(start)
	}

	if outcome.Failure, err = s.blame(ctx, err); err != nil || outcome.Failure != nil {
		return prepared, err
	}
	if (arm.Guest == nil) == (prepared.Component == nil) {
		return prepared, fmt.Errorf("the %s arm must have either a guest or a component for each program", arm.Name)
	}
	return prepared, nil
}

// blame sorts the end of a preparation into success, its author's failure, or gg's.
func (s *Sandbox) blame(ctx context.Context, err error) (*Failure, error) {
	arm := s.options.Language
	rejection, rejected := errors.AsType[*language.Error](err)
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	// On a full disk a compiler may crash as it does at a limit, so there only a diagnostic with a line is believed.
	case rejected && rejection.Band.Authored() && (rejection.Location != nil || arm.Checker == "" || withDiskNote(err) == err):
		return &Failure{
			Type:     ErrorType("transpile_" + rejection.Band),
			Text:     join("\n\n", rejection.Message, arm.LibraryHint(rejection.Message)),
			Location: rejection.Location,
		}, nil
	case rejected:
		return nil, withDiskNote(fmt.Errorf("%s %s failure: %w", arm.Name, rejection.Band, err))
	case err != nil:
		return nil, withDiskNote(fmt.Errorf("preparing %s code: %w", arm.Name, err))
	}
	return nil, nil
}

// machineCode returns the code that runs a prepared program, and a function to call when the run is over.
func machineCode(arm *language.Registered, prepared language.Prepared) (*wasm.Component, func(), error) {
	if arm.Guest != nil {
		component, err := loadGuest(cmp.Or(prepared.Guest, arm.Guest))
		return component, func() {}, err
	}
	engine := wasm.Cranelift
	if arm.Baseline {
		engine = wasm.Winch
	}
	component, err := engine.Compile(prepared.Component)
	if err != nil {
		return nil, nil, fmt.Errorf("the engine refused what the %s arm compiled: %w", arm.Name, err)
	}
	return component, component.Close, nil
}

// guests holds, by path, a function that loads that prebuilt guest once.
var guests sync.Map

func loadGuest(guest *language.Guest) (*wasm.Component, error) {
	name := guest.Path
	load, _ := guests.LoadOrStore(name, sync.OnceValues(func() (*wasm.Component, error) {
		path, err := installed.Path(name)
		if err != nil {
			return nil, err
		}
		component, err := wasm.Load(path)
		if err != nil {
			return nil, fmt.Errorf("loading the guest %s: %w", name, err)
		}
		if guest.Ahead {
			component.InstantiateAhead()
		}
		return component, nil
	}))
	return load.(func() (*wasm.Component, error))()
}

// WarmUp starts, beside the first preparation, what the first run will need. Its errors come up again there.
// What the arm warms, such as a pooled compiler, stays warm until Close. It is called at most once.
func (s *Sandbox) WarmUp() {
	arm := s.options.Language
	go func() {
		_, _ = sharedLinker()
		if arm.Guest != nil {
			_, _ = loadGuest(arm.Guest)
		}
	}()
	ctx, cancel := context.WithCancel(context.Background())
	workspace := language.Workspace{Unconfined: s.compile.Unconfined}
	var warming sync.WaitGroup
	if warm, ok := arm.Arm.(language.WarmUp); ok {
		warming.Go(func() { _ = warm.WarmUp(language.NewContext(ctx, &workspace)) })
	}
	s.coolDown = func() error {
		cancel()
		warming.Wait()
		return workspace.Close()
	}
}
