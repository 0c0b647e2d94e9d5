package files

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"regexp/syntax"
	"syscall"

	"example.com/gg/internal/operation/apierror"
	"example.com/gg/internal/text/charset"
	"example.com/gg/internal/text/excerpt"
)

const (
	emptyTreeNote  = "(empty directory)"
	unreadableNote = " (cannot be read)"
	imageNotShown  = "reading an image does not show it; open a view of the file to see it"
	lossInSearch   = "a search's matches"
)

func hiddenEntriesNote(n int) string {
	return fmt.Sprintf(" (%s not shown)", count(n, "entry", "entries"))
}

const treeCutNote = "[tree cut: some directories did not fit; ask for one by its path]"

func topLevelNote(shown, total int) string {
	if shown == total {
		return "[tree cut: only the top level fits; ask for a directory by its path]"
	}
	return fmt.Sprintf("[tree cut: %d of the top level's %d entries are not shown; list the directory to see them]", total-shown, total)
}

func count[N int | int64](n N, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return fmt.Sprintf("%d %s", n, many)
}

// failure words an error of the OS by its errno alone, since the rest of it holds host paths.
func failure(name string, err error) error {
	if isWorded(err) {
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

// isWorded reports whether an error needs no more words: it is a call's own failure, or its context's.
func isWorded(err error) bool {
	_, own := errors.AsType[*apierror.Error](err)
	return own || errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

func errWrite(name string, err error) error { return errChange("write", name, err) }

func errChange(verb, name string, err error) error {
	code := apierror.IO
	switch {
	case isWorded(err):
		return err
	case errors.Is(err, fs.ErrPermission):
		code = apierror.Refused
	}
	return apierror.New(code, "cannot %s %q: %s", verb, name, cause(err))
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
	return apierror.New(apierror.LimitExceeded, "%q is or would be %d bytes; the most that can be edited is %d", name, size, MaxBytes)
}

func errNoMatch(name string) error {
	return apierror.New(apierror.NotFound, "the text to replace does not occur in %q", name)
}

func errSeveralMatches(name string, n int) error {
	return apierror.New(apierror.Conflict, "the text to replace occurs %d times in %q; it must occur exactly once, unless you ask to replace all", n, name)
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
		reason = fmt.Sprintf("%s: `%s`", bad.Code, excerpt.Line(bad.Expr, 200))
	}
	return invalid("the query is not a valid RE2 regular expression: %s", excerpt.Valid(reason))
}

func errTooManyEntries(name string, entries int) error {
	return apierror.New(apierror.LimitExceeded, "%q has %d entries, and a listing holds at most %d", name, entries, maxListed)
}

func limitExceeded(format string, args ...any) error {
	return apierror.New(apierror.LimitExceeded, format, args...)
}

func errTooMuchText(name string, size int64) error {
	return limitExceeded("%q is %d bytes, and a read returns at most %d; ask for fewer lines with an offset and a limit, or read its bytes in parts",
		name, size, MaxBytes)
}

func errTooManyBytes(name string, size int64) error {
	return limitExceeded("that is %d bytes of %q, and a read returns at most %d; ask for fewer with an offset and a limit", size, name, MaxBytes)
}

func errTooBigToDecode(name string, set charset.Charset, size int64) error {
	return limitExceeded("%q is %d bytes of %s, and the most that can be decoded is %d; read its bytes in parts", name, size, set, MaxBytes)
}

func errTooManyMatches() error {
	return limitExceeded("the search has more than %d matches or %d MiB of them; give a limit, or narrow the path or the query", maxMatches, MaxBytes>>20)
}

func errTooManyPaths() error {
	return limitExceeded("the pattern matches more than %d paths; narrow it, or skip what is ignored", maxListed)
}

func errHugeIgnoreFile(name string) error {
	return limitExceeded("%q is larger than the %d MiB that an ignore file may be", name, maxIgnoreBytes>>20)
}

func errPassedOver(name string, err error) error {
	return apierror.New(apierror.IO, "cannot read %q: %s; the result would be incomplete, so give a path without it, or list it in .ignore", name, cause(err))
}

func errUnknownEncoding(name string) error {
	return invalid("there is no encoding %.80q; the usual ones are utf-8, utf-16, latin1, windows-1252 and shift_jis", name)
}

func errUndecodable(name string, set charset.Charset, m *charset.Misfit) error {
	return invalid("%q is not %s text: line %d has the byte 0x%02X, at offset %d. Give its encoding, such as \"latin1\", or work with its bytes",
		name, set, m.Line, m.Byte, m.Offset)
}

func errUnencodable(name string, set charset.Charset, m *charset.Misfit) error {
	return invalid("cannot write %q as %s, which lacks the character %#U on line %d", name, set, m.Char, m.Line)
}

func errWouldLose(name string, set charset.Charset, m *charset.Misfit) error {
	return invalid("%q is not %s text (line %d has the byte 0x%02X), and the new text has U+FFFD, which may stand for such bytes. "+
		"Read and write it with its encoding, such as \"latin1\". To store the text as it is, give the encoding \"utf-8\"", name, set, m.Line, m.Byte)
}

func lossInView(name string) string { return fmt.Sprintf("the view of %q", name) }

func errLossyText(name, source string) error {
	return invalid("the text for %q has U+FFFD, which stood for bytes that are not UTF-8 in %s. "+
		"Take those from a file, as bytes or with its encoding. To store the text as it is, give the encoding \"utf-8\"", name, source)
}

func errOutdated(name string) error {
	return apierror.New(apierror.Conflict, "another agent or the user has changed %q since you read it; read it again before you replace it, or edit it", name)
}

func errLocked(name string) error {
	return apierror.New(apierror.Conflict, "another process has kept %q locked for %s", name, lockWait)
}

func errExists(name string) error {
	return apierror.New(apierror.Conflict, "%q exists; give a path that does not, or ask to overwrite it", name)
}

func errInTheWay(name string, isDir bool) error {
	if isDir {
		return apierror.New(apierror.Conflict, "%q is a directory; give the whole new path, or remove it first", name)
	}
	return apierror.New(apierror.Conflict, "%q exists, and is not a directory", name)
}

func errIntoItself(source, destination string) error {
	return invalid("%q is %q itself, or lies inside it", destination, source)
}

func errRoot() error {
	return apierror.New(apierror.Refused, "the workspace's root must stay where it is")
}

func errNotEmpty(name string) error {
	return apierror.New(apierror.Conflict, "%q is a directory that is not empty; ask for a recursive removal", name)
}

func errBadMode(mode uint32) error {
	return invalid("a mode is at most 777 in octal, and %d is %o in octal; write it as an octal number", mode, mode)
}

func errBadPattern(pattern string) error {
	return invalid("%.200q is not a pattern: it is empty, or has a [ or a { that is not closed", pattern)
}
