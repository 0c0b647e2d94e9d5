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

// The last words of LLVM, of the C++, Rust and Go runtimes and of the C library at a ceiling. The first two must open
// a line, so that source quoted in a diagnostic does not match.
var (
	outOfMemory = lazyPattern(`(?m)^(LLVM ERROR: out of memory|rustc-LLVM ERROR: out of memory|memory allocation of \d+ bytes failed|` +
		`terminate called after throwing an instance of 'std::bad_alloc'|fatal error: (runtime: )?(out of memory|cannot allocate memory))`)
	outOfStack   = lazyPattern(`(?m)^(fatal error: stack overflow|thread '.*' .*has overflowed its stack|help: you can increase rustc's stack size)`)
	fileTooLarge = lazyPattern(`(?i)file too large|file size limit exceeded`)
)

func lazyPattern(pattern string) func(string) bool {
	return func(text string) bool { return regexp.MustCompile(pattern).MatchString(text) }
}

// exhaustion is the author's error for a failed compiler that says it met a ceiling, or nil.
func (compiler Compiler) exhaustion(out Output) *Error {
	switch {
	case outOfMemory(out.Stderr):
		return compiler.exceeded(size(compilerMemory) + " of memory")
	case outOfStack(out.Stderr):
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
