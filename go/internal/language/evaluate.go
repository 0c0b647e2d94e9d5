package language

import (
	"errors"
	"time"
)

// Evaluator runs a program in an arm's guest, and returns what it logged or wrote to its standard output.
type Evaluator func(source string, modules []GuestModule) (string, error)

// EvaluationError is the failure of a program that an arm gave to Evaluate.
type EvaluationError struct{ Fault *Fault }

func (e *EvaluationError) Error() string {
	return "the arm's own program failed: " + e.Fault.Message + e.Fault.Stderr
}

// Exhausted reports whether the program ran out of stack, memory or time, which the code that it read can cause.
func (e *EvaluationError) Exhausted() bool {
	return e.Fault.StackOverflow || e.Fault.Kind == OutOfMemory || e.Fault.Kind == Timeout
}

// Evaluate runs a program of the arm's own in its prebuilt guest, so that the arm can use the language's own parser.
// The program gets no operation and no folder. Evaluate returns all that it printed, or an *EvaluationError.
func (c *Context) Evaluate(source string, modules []GuestModule) (string, error) {
	if c.Evaluator == nil {
		return "", errors.New("this preparation has no guest to evaluate in")
	}
	defer c.timeStage("evaluate", time.Now())
	return c.Evaluator(source, modules)
}
