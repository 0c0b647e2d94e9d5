package language

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
)

// The ceilings of one run of a compiler. Ordinary programs stay far below them, so the author is to blame for meeting one.
const (
	compilerMemory = 2 << 30
	// compilerCPU, unlike a timeout, is not spent by a busy machine or by a compiler that hangs.
	compilerCPU      = 15 * time.Second
	compilerFileSize = 64 << 20
	compilerOutput   = 64 << 20
)

// LastWords is what a compiler writes to its standard error as it dies at a ceiling. Each is a regular expression, or
// empty. It must open a line, so that source quoted in a diagnostic does not match.
type LastWords struct{ OutOfMemory, OutOfStack string }

func opensLine(words, text string) bool {
	return words != "" && regexp.MustCompile(`(?m)^(?:`+words+`)`).MatchString(text)
}

// fileTooLarge finds the system's own words for a write past compilerFileSize.
func fileTooLarge(text string) bool {
	return regexp.MustCompile(`(?i)file too large|file size limit exceeded`).MatchString(text)
}

// exhaustion is the author's error for a failed compiler that says it met a ceiling, or nil.
func (compiler Compiler) exhaustion(out Output) *Error {
	switch {
	case opensLine(compiler.LastWords.OutOfMemory, out.Stderr):
		return compiler.exceeded(size(compilerMemory) + " of memory")
	case opensLine(compiler.LastWords.OutOfStack, out.Stderr):
		return compiler.exceeded("stack")
	}
	return nil
}

func (compiler Compiler) fileExceeded() *Error {
	return compiler.exceeded(size(compilerFileSize) + " for a file")
}

func (compiler Compiler) exceeded(ceiling string) *Error {
	return &Error{Band: Compile, Message: fmt.Sprintf("The %s step used up its %s and was stopped. "+
		"Look for a macro, template, type or constant that expands without end, or for huge static data.", compiler.Stage, ceiling)}
}

func size(bytes uint64) string { return strings.Replace(humanize.IBytes(bytes), ".0 ", " ", 1) }

// meter passes on a stream until it has carried compilerOutput bytes, and then calls stop.
type meter struct {
	to      io.Writer
	stop    func()
	carried int
}

func (m *meter) Write(data []byte) (int, error) {
	if m.carried += len(data); m.over() {
		m.stop()
		return len(data), nil
	}
	return m.to.Write(data)
}

func (m *meter) over() bool { return m.carried > compilerOutput }
