package language

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"
)

// Band says whose fault a failed preparation is. It is chosen from the compiler's whole output, before any trimming.
type Band string

const (
	// Syntax is a parser's rejection, where the compiler tells that apart.
	Syntax Band = "syntax"
	// Compile is any other rejection of authored code.
	Compile Band = "compile"
	// Unsupported is a shape that gg cannot run. The message says what to write instead.
	Unsupported Band = "unsupported"
	// Lowering is a rejection of code that gg generated.
	Lowering Band = "lowering"
	// Toolchain is a compiler that is missing, crashed, timed out or failed without a usable diagnostic.
	Toolchain Band = "toolchain"
)

// Authored reports whether the program's author is to blame, and so gets to read the message.
func (b Band) Authored() bool { return b == Syntax || b == Compile || b == Unsupported }

// Error is a failed preparation.
type Error struct {
	Band Band
	// Message is the diagnostics, already capped, with no host path in them.
	Message string
	// Location is the first diagnostic's place in an authored file, if it has one.
	Location *Location
}

func (e *Error) Error() string { return e.Message }

// MaxDiagnostics is how many of a compiler's errors an author is shown.
const MaxDiagnostics = 8

// CapDiagnostics joins the first diagnostics with separator, and counts the rest.
func CapDiagnostics(diagnostics []string, separator string) string {
	shown := strings.Join(diagnostics[:min(len(diagnostics), MaxDiagnostics)], separator)
	if rest := len(diagnostics) - MaxDiagnostics; rest > 0 {
		return fmt.Sprintf("%s%s[%s left out]", shown, separator, english.Plural(rest, "more error", ""))
	}
	return shown
}

// Rebuilt is the error to return after building a module again. The module was accepted once, so a rejection is now
// gg's fault, and not that of the program which imports it.
func Rebuilt(module Module, err error) error {
	if rejected, ok := errors.AsType[*Error](err); ok && rejected.Band.Authored() {
		return &Error{Band: Lowering, Message: fmt.Sprintf("the module %s no longer builds:\n%s", module.File(), rejected.Message)}
	}
	return err
}

// Location is a place in an authored file. Lines and columns start at 1, and a column of 0 is unknown.
type Location struct {
	File   string `json:"file"`
	Line   uint32 `json:"line"`
	Column uint32 `json:"column,omitempty"`
}

// ParseLocation reads the digits of a line and a column. None is 0, and a number that is out of range is the largest.
func ParseLocation(file, line, column string) Location {
	l, _ := strconv.ParseUint(line, 10, 32)
	c, _ := strconv.ParseUint(column, 10, 32)
	return Location{File: file, Line: uint32(l), Column: uint32(c)}
}

func (l Location) String() string {
	if l.Column == 0 {
		return fmt.Sprintf("%s:%d", l.File, l.Line)
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}
