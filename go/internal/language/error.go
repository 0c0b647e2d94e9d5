package language

import "fmt"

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

// Location is a place in an authored file. Lines and columns start at 1, and a column of 0 is unknown.
type Location struct {
	File   string `json:"file"`
	Line   uint32 `json:"line"`
	Column uint32 `json:"column,omitempty"`
}

func (l Location) String() string {
	if l.Column == 0 {
		return fmt.Sprintf("%s:%d", l.File, l.Line)
	}
	return fmt.Sprintf("%s:%d:%d", l.File, l.Line, l.Column)
}
