// Package apierror is the failure of an operation, as a program sees it.
package apierror

import "fmt"

// Code is the kind of a failure. It is chosen where the failure happens, never from a message's text.
type Code string

// The codes, by their WIT names.
const (
	InvalidArgument Code = "invalid-argument"
	NotFound        Code = "not-found"
	Conflict        Code = "conflict"
	Refused         Code = "refused"
	Unavailable     Code = "unavailable"
	LimitExceeded   Code = "limit-exceeded"
	IO              Code = "io-error"
	Other           Code = "other"
)

// Error is raised inside the program. The membrane fills in Operation.
type Error struct {
	Code      Code
	Operation string
	Message   string
}

func (e *Error) Error() string { return string(e.Code) + ": " + e.Message }

// New returns an *Error. The model reads the message, so it must hold no host path.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
