package sandbox

import "errors"

var (
	// ErrClosed is the error of a Sandbox after Close.
	ErrClosed = errors.New("the sandbox is closed")
	// ErrExited says that the gg process has ended, and its sandboxes with it.
	ErrExited = errors.New("gg has ended")
)

// UsageError says that an option, a tool or a request is wrong.
type UsageError struct{ Message string }

func (e *UsageError) Error() string { return e.Message }

// Result is what became of one program.
type Result struct {
	OK bool
	// Logs are the last lines that it printed.
	Logs  []string
	Views []View
	// ErrorType is the kind of failure, which is named the same way in every language.
	Error, ErrorType string
	Location         *Location
	// Text is all of the result, as a model should read it.
	Text string
	// Finished is true if the program ended its session, with Summary. GaveUp says that it did so with its task undone.
	Finished, GaveUp bool
	Summary          string
	DurationMs       float64
}

// Location is a place in the program, or in a module that it imported. A column of 0 is unknown.
type Location struct {
	File         string
	Line, Column int
}

// View is something that a program chose to show. Its Kind is "text", "file", "docs" or "search".
type View struct {
	Kind, Label, Body string
	Image             *Image
}

// Image is a picture, as its file holds it.
type Image struct {
	MediaType string
	Data      []byte
}

// DocsQuery is a search. With no Text and no Module, it lists the modules. The default Limit is 20.
type DocsQuery struct {
	Text, Module  string
	Offset, Limit uint32
}

// DocsPage is one page of a search's hits, best first.
type DocsPage struct {
	Total int
	Hits  []DocsHit
	// Text is the page, as a model should read it.
	Text string
}

// DocsHit is a module, a function or a type. ReadDocs takes its Key.
type DocsHit struct{ Key, Kind, Module, Name, Summary, Signature string }

// ApprovalRequest is a call that waits for a yes or a no.
type ApprovalRequest struct {
	Capability, Operation string
	Arguments             map[string]string
}
