package trial

import (
	"example.com/gg/internal/model"
	"example.com/gg/internal/record"
)

// Verdict is how a trial came out.
type Verdict string

// The verdicts. A fault says nothing about the model, and is in no pass rate.
const (
	Pass    Verdict = "pass"
	Fail    Verdict = "fail"
	Faulted Verdict = "fault"
)

// FaultKind is whose fault it was.
type FaultKind string

// The kinds of fault.
const (
	GGFault       FaultKind = "gg"
	ProviderFault FaultKind = "provider"
	CheckFault    FaultKind = "check"
)

// Fault is why a trial has no verdict on the model.
type Fault struct {
	Kind    FaultKind `json:"kind"`
	Message string    `json:"message"`
}

func (f *Fault) Error() string { return f.Message }

// Result is a finished trial. Its JSON form is a stored format.
type Result struct {
	Version  int     `json:"version"`
	ID       string  `json:"id"`
	Task     string  `json:"task"`
	Language string  `json:"language"`
	Model    string  `json:"model"`
	Repeat   int     `json:"repeat"`
	Scripted bool    `json:"scripted"`
	Verdict  Verdict `json:"verdict"`
	// Fault is set if, and only if, the verdict is Faulted.
	Fault *Fault `json:"fault,omitempty"`

	// Status is how the agent's run ended. It is blank if the run could not start.
	Status record.Status `json:"status,omitempty"`
	Turns  int           `json:"turns"`
	model.Usage
	// Cost is absent without prices.
	Cost      *float64 `json:"cost,omitempty"`
	CompileMs float64  `json:"compileMs"`
	// DurationMs is the agent's time, without the check's.
	DurationMs float64 `json:"durationMs"`
	// Errors counts error turns by type.
	Errors map[string]int `json:"errors"`
	// GaveUp are the features that gg did without, as the model's server refused them.
	GaveUp []string `json:"gaveUp,omitempty"`

	// Check is absent if the check did not run.
	Check *Check `json:"check,omitempty"`
	// RecordAbridged is true if the record was too large to come whole from a worker.
	RecordAbridged bool `json:"recordAbridged,omitempty"`
}

// Check is how a task's check ended.
type Check struct {
	// ExitCode is absent after a signal or a timeout.
	ExitCode *int `json:"exitCode,omitempty"`
	TimedOut bool `json:"timedOut,omitempty"`
	// Output is the end of its standard output, followed by that of its standard error.
	Output     string  `json:"output"`
	Truncated  bool    `json:"truncated,omitempty"`
	DurationMs float64 `json:"durationMs"`
}

// Passed reports whether the check exited with 0.
func (c Check) Passed() bool { return c.ExitCode != nil && *c.ExitCode == 0 }

// Faulted is the result of a trial that could not be run.
func (s Spec) Faulted(kind FaultKind, message string) Result {
	return s.blank().faulted(kind, message)
}

func (s Spec) blank() Result {
	return Result{
		Version: Version, ID: s.ID, Task: s.Task, Language: s.Language, Model: s.Model, Repeat: s.Repeat,
		Scripted: s.Scripted || s.Recording != "", Errors: map[string]int{},
	}
}

func (r Result) faulted(kind FaultKind, message string) Result {
	r.Verdict, r.Fault = Faulted, &Fault{Kind: kind, Message: message}
	return r
}
