// Package core holds the error that a failed call returns, and the types that several packages share.
//
// A function that takes options takes one struct of them or none. A field that is left at zero has its default.
package core

// ErrorCode is why a call failed.
//
// A code is an error too, so that errors.Is can look for it.
type ErrorCode string

// The codes.
const (
	// An argument was blank, malformed or out of range.
	InvalidArgument ErrorCode = "invalid-argument"
	// What the call named does not exist.
	NotFound ErrorCode = "not-found"
	// The call clashes with the current state, as a duplicate or an ambiguous match does.
	Conflict ErrorCode = "conflict"
	// The call is barred, as one on a path outside the workspace is.
	Refused ErrorCode = "refused"
	// This agent was not granted the operation.
	Unavailable ErrorCode = "unavailable"
	// A cap or a timeout was reached.
	LimitExceeded ErrorCode = "limit-exceeded"
	// The operating system or a child process failed.
	IOError ErrorCode = "io-error"
	// gg itself failed.
	Other ErrorCode = "other"
)

// Error returns the code as text.
func (c ErrorCode) Error() string { return string(c) }

// APIError is the error that every gg function returns when it fails.
//
// An error that the program drops goes unnoticed, so panic with any that it cannot handle. Test for a code with
// errors.Is, and reach the fields with errors.As and a *core.APIError.
//
//	_, err := files.ReadFile("notes.md")
//	if err != nil && !errors.Is(err, core.NotFound) {
//		panic(err)
//	}
type APIError struct {
	// Why the call failed.
	Code ErrorCode
	// The operation that failed, such as `read_file`.
	Operation string
	// What went wrong, without the operation and the code.
	Message string
}

// Error returns the operation, the code and the message.
func (e *APIError) Error() string {
	return e.Operation + " failed with " + string(e.Code) + ": " + e.Message
}

// Unwrap returns the code.
func (e *APIError) Unwrap() error { return e.Code }

// Edit is a change to an optional text field. The zero value leaves the field as it is.
type Edit struct {
	set, clear bool
	text       string
}

// Set returns the edit that gives a field this text.
func Set(text string) Edit { return Edit{set: true, text: text} }

// Clear returns the edit that removes a field's value.
func Clear() Edit { return Edit{clear: true} }

// Text returns the text that the edit sets, and whether it sets one.
func (e Edit) Text() (string, bool) { return e.text, e.set }
