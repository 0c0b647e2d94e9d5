package sandbox

import (
	"slices"

	"example.com/gg/internal/language"
	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/text/excerpt"
	"example.com/gg/internal/wasm"
)

const (
	// maxMarks is how many throws' stacks are kept. Only a throw that is still in flight can be reported.
	maxMarks = 32
	// maxModuleErrors and maxModuleKey bound what a guest can have gg keep. Each is past what an agent can load.
	maxModuleErrors = 512
	maxModuleKey    = 1 << 10
)

// errorKind is the WIT enum of that name.
type errorKind string

// programError is the WIT record of that name.
type programError struct {
	Kind     errorKind
	Code     *apierror.Code
	Message  string
	Location *language.Location
	Thrown   *uint32
}

// mark is the call stack at a throw.
type mark struct {
	id     uint32
	frames []wasm.Frame
}

// reports is what a guest has said of its own failure.
type reports struct {
	failure *programError
	// frames is the stack at the failure's throw.
	frames []wasm.Frame
	marks  []mark
	// moduleErrors holds the first failure of each module.
	moduleErrors []ModuleError
}

func feedbackImports() []wasm.Import {
	const feedback = witPackage + "feedback"
	return []wasm.Import{
		wasm.Func(feedback, "log", func(g *wasm.Guest, line string) { turnOf(g).output.log(line) }),
		wasm.Func(feedback, "note-return", func(g *wasm.Guest) { turnOf(g).output.log(valueDiscarded) }),
		wasm.Func(feedback, "report-deferred", func(g *wasm.Guest, note string) { turnOf(g).output.log(workLeft(note)) }),
		wasm.Func(feedback, "report-module-error", func(g *wasm.Guest, key, message string) {
			turnOf(g).reportModuleError(key, message)
		}),
		wasm.Func(feedback, "report-error", func(g *wasm.Guest, failure programError) { turnOf(g).reportError(failure) }),
		wasm.Func(feedback, "mark-throw", func(g *wasm.Guest, id uint32) { turnOf(g).markThrow(mark{id, g.Frames()}) }),
		wasm.Func(feedback, "exit", func(_ *wasm.Guest, status int32) error { return wasm.Exit(status) }),
		wasm.Func(feedback, "time-left", func(g *wasm.Guest) uint64 { return uint64(g.TimeLeft()) }),
	}
}

func (r *reports) markThrow(m mark) {
	if len(r.marks) == maxMarks {
		r.marks = slices.Delete(r.marks, 0, 1)
	}
	r.marks = append(r.marks, m)
}

func (r *reports) reportError(failure programError) {
	if r.failure != nil {
		return
	}
	r.failure = &failure
	for _, m := range r.marks {
		if failure.Thrown != nil && m.id == *failure.Thrown {
			r.frames = m.frames
		}
	}
}

func (r *reports) reportModuleError(key, message string) {
	if len(r.moduleErrors) == maxModuleErrors || len(key) > maxModuleKey {
		return
	}
	if !slices.ContainsFunc(r.moduleErrors, func(e ModuleError) bool { return e.Key == key }) {
		r.moduleErrors = append(r.moduleErrors, ModuleError{key, excerpt.Middle(message, messageEnds)})
	}
}
