package files

import (
	"context"
	"errors"
	"fmt"
	"regexp/syntax"
	"syscall"

	"example.com/gg/internal/apierror"
	"example.com/gg/internal/excerpt"
)

const (
	emptyTreeNote  = "(empty directory)"
	unreadableNote = " (cannot be read)"
	imageNotShown  = "reading an image does not show it; open a view of the file to see it"
)

func hiddenEntriesNote(n int) string {
	return fmt.Sprintf(" (%s not shown)", count(n, "entry", "entries"))
}

func treeCutNote(lines int) string {
	return fmt.Sprintf("[tree cut after %d lines; ask for a subdirectory or a smaller depth]", lines)
}

func count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// failure words an error of the OS by its errno alone, since the rest of it holds host paths.
func failure(name string, err error) error {
	if errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	switch errno, _ := errors.AsType[syscall.Errno](err); errno {
	case syscall.ENOENT:
		return apierror.New(apierror.NotFound, "%q does not exist", name)
	case syscall.ENOTDIR:
		return apierror.New(apierror.NotFound, "%q does not exist: one of its parents is not a directory", name)
	case syscall.ENXIO:
		return errNotRegular(name, false)
	}
	return apierror.New(apierror.IO, "cannot read %q: %s", name, cause(err))
}

func errWrite(name string, err error) error {
	return apierror.New(apierror.IO, "cannot write %q: %s", name, cause(err))
}

func cause(err error) string {
	if errno, ok := errors.AsType[syscall.Errno](err); ok {
		return errno.Error()
	}
	return "the workspace changed during the call"
}

func invalid(format string, args ...any) error {
	return apierror.New(apierror.InvalidArgument, format, args...)
}

func errEmptyPath() error { return invalid("the path is empty") }

func errNULInPath() error { return invalid("the path holds a NUL byte") }

func errLongPath(size int) error {
	return invalid("the path is %d bytes long; the most is %d", size, maxPathBytes)
}

func errAbsoluteOutside() error {
	return apierror.New(apierror.Refused, "that absolute path is outside the workspace")
}

func errReadOnly(root string) error {
	return apierror.New(apierror.Refused, "the files in %s can be read, but not written", root)
}

func errNoOutput() error {
	return apierror.New(apierror.NotFound, "%q does not exist: no command's output has been saved", OutputRoot)
}

func errOutside(name string) error {
	return apierror.New(apierror.Refused, "%q leads outside the workspace", name)
}

func errNotRegular(name string, isDir bool) error {
	if isDir {
		return invalid("%q is a directory, not a file", name)
	}
	return invalid("%q is a pipe, socket or device, not a regular file", name)
}

func errNotDirectory(name string) error { return invalid("%q is not a directory", name) }

func errZero(argument string) error { return invalid("the %s must be at least 1", argument) }

func errPastEnd(name string, offset, lines int64) error {
	return invalid("offset %d is past the end of %q, which has %s", offset, name, count(lines, "line", "lines"))
}

func errEmptyOld() error { return invalid("the text to replace is empty") }

func errTooBigToEdit(name string, size int64) error {
	return apierror.New(apierror.LimitExceeded, "%q is %d bytes; the most that can be edited is %d", name, size, maxEditBytes)
}

func errNoMatch(name string) error {
	return apierror.New(apierror.NotFound, "the text to replace does not occur in %q", name)
}

func errSeveralMatches(name string, n int) error {
	return apierror.New(apierror.Conflict, "the text to replace occurs %d times in %q; it must occur exactly once", n, name)
}

func errBlankQuery() error { return invalid("the query is blank") }

func errLongQuery(size int) error {
	return invalid("the query is %d bytes long; the most is %d", size, maxQueryBytes)
}

func errComplexQuery() error {
	return invalid("the query's repetitions expand to more than %d steps", maxQuerySteps)
}

func errBadQuery(err error) error {
	reason := err.Error()
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		reason = fmt.Sprintf("%s: `%s`", bad.Code, excerpt.Line(bad.Expr, maxMatchChars))
	}
	return invalid("the query is not a valid RE2 regular expression: %s", excerpt.Valid(reason))
}

func errTooManyEntries(name string, entries int) error {
	return apierror.New(apierror.LimitExceeded, "%q has %d entries, and a listing holds at most %d", name, entries, maxListed)
}
