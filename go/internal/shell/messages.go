package shell

import (
	"errors"
	"syscall"
	"time"

	"example.com/gg/internal/apierror"
)

func errBlankCommand() error { return apierror.New(apierror.InvalidArgument, "the command is blank") }

func errNULInCommand() error {
	return apierror.New(apierror.InvalidArgument, "the command holds a NUL byte")
}

func errBadTimeout(secs float64) error {
	return apierror.New(apierror.InvalidArgument, "the timeout must be a positive number of seconds, not %g", secs)
}

func errTimedOut(timeout time.Duration, sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "the command timed out after %s and was killed%s", timeout, outputSoFar(sofar))
}

func errOutOfTime(sofar Result) error {
	return apierror.New(apierror.LimitExceeded, "the command timed out when the run's time was spent%s", outputSoFar(sofar))
}

func outputSoFar(sofar Result) string {
	switch {
	case sofar.Output == "":
		return "; it printed nothing"
	case sofar.Truncated:
		return "; the end of its output so far:\n" + sofar.Output
	}
	return "; its output so far:\n" + sofar.Output
}

// errCannotStart gives only the errno, since the rest of err holds host paths.
func errCannotStart(err error) error {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return apierror.New(apierror.IO, "the command could not start: %s", errno)
	}
	return apierror.New(apierror.IO, "the command could not start")
}
