package gg

import (
	"example.com/gg/internal/record"
	"example.com/gg/internal/sandbox"
	"example.com/gg/internal/sdk/session"
	"example.com/gg/internal/sdk/views"
)

// resultSchema is the version of Result's JSON form.
const resultSchema = 1

// Result is what became of one program. Its JSON form is the line that `gg exec --json` prints.
type Result struct {
	Schema   int    `json:"schema"`
	Language string `json:"language"`
	OK       bool   `json:"ok"`
	// ErrorType files the failure, the same way in every language. docs/reference/failures.md lists the types.
	ErrorType string `json:"errorType,omitempty"`
	// Error is the text that a model would read.
	Error      string    `json:"error,omitempty"`
	Location   *Location `json:"location,omitempty"`
	ExitStatus int       `json:"exitStatus,omitempty"`

	// Views are those that this program opened, also if it then failed.
	Views []View `json:"views"`
	// Pinned is the state that this program changed, of that which a model always has before it.
	Pinned []Pin `json:"pinned,omitempty"`
	// Notices are what else a model would be told: a rerun that was skipped, or a module or an on-use script that failed.
	Notices []string `json:"notices,omitempty"`
	// ProgramID is the program's id in the program library, and Rerun the source that ran last, if it asked for another.
	ProgramID string `json:"programId,omitempty"`
	Rerun     string `json:"rerun,omitempty"`
	// Printed is what a model would read of the program's output: its start and its end, or nothing under `printed: hidden`.
	Printed string `json:"-"`
	// Logs are the last lines that the program printed, and LogsSuppressed counts those before them.
	Logs           []string `json:"logs"`
	LogsSuppressed int      `json:"logsSuppressed,omitempty"`
	APICalls       int      `json:"apiCalls"`
	// Calls are the first 100 of those, and up to 100 later ones that failed, with Options.ListCalls.
	Calls []Call `json:"-"`
	// Finished is true if the program ended its session, with Summary. GaveUp says that it did so with its task undone.
	Finished bool   `json:"finished"`
	GaveUp   bool   `json:"gaveUp,omitempty"`
	Summary  string `json:"summary,omitempty"`

	// CompileMs is the checker's or compiler's time, in a language that has one.
	CompileMs float64 `json:"compileMs,omitempty"`
	// CompileWaitMs is the wait for the engine's machine code.
	CompileWaitMs float64 `json:"compileWaitMs,omitempty"`
	DurationMs    float64 `json:"durationMs"`
}

// Pin is a piece of pinned state. Its Body is empty once nothing is left of it.
type Pin struct {
	// Key is "tasks", "memories" or "skill:NAME".
	Key     string `json:"key"`
	Heading string `json:"-"`
	Body    string `json:"body"`
}

// Location is a place in the program that ran last, or in a module that it imported.
// Lines and columns start at 1, and a column of 0 is unknown.
type Location struct {
	File   string `json:"file"`
	Line   int    `json:"line"`
	Column int    `json:"column,omitempty"`
}

// View is something that a program chose to show.
type View struct {
	// Kind is "text", "file", "docs" or "search".
	Kind string `json:"kind"`
	// Label is a text view's label, or a file's path.
	Label string `json:"label"`
	// Heading is the line that a model reads above the body.
	Heading string `json:"-"`
	Body    string `json:"body"`
	// Image is the picture in a view of an image, with Options.Images.
	Image *Image `json:"image,omitempty"`
}

// Image is a picture, as its file holds it.
type Image struct {
	MediaType string `json:"mediaType"`
	Data      []byte `json:"data"`
}

func newResult(languageID string, outcome *sandbox.Outcome, opened []views.View) *Result {
	result := &Result{
		Schema: resultSchema, Language: languageID, OK: outcome.Failure == nil,
		Views: []View{}, Printed: outcome.Printed, Logs: append([]string{}, outcome.Logs...), LogsSuppressed: outcome.LogsSuppressed,
		APICalls:  outcome.Calls,
		CompileMs: record.Milliseconds(outcome.CompileTime), CompileWaitMs: record.Milliseconds(outcome.EngineTime),
		DurationMs: record.Milliseconds(outcome.RunTime),
	}
	if failure := outcome.Failure; failure != nil {
		result.ErrorType, result.Error, result.ExitStatus = string(failure.Type), failure.Text, failure.ExitStatus
		if at := failure.Location; at != nil {
			result.Location = &Location{File: at.File, Line: int(at.Line), Column: int(at.Column)}
		}
	}
	if outcome.Ending != nil {
		result.Finished, result.GaveUp, result.Summary = true, outcome.Ending.Kind == session.GiveUp, outcome.Ending.Summary
	}
	for _, view := range opened {
		result.Views = append(result.Views, View{Kind: string(view.Kind), Label: view.Label, Heading: view.Heading, Body: view.Body, Image: (*Image)(view.Image)})
	}
	return result
}
