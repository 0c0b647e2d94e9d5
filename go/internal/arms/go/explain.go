package golang

import (
	"strconv"
	"strings"

	"example.com/gg/internal/language"
)

const (
	stackOverflow = "fatal error: stack overflow"
	// noRoomForResult is the shell's function that traps when the result of an operation does not fit in memory.
	noRoomForResult = "runtime.ggAddChunk"
)

// runtimeAside is what the runtime writes to stderr before it declares a fatal error.
var runtimeAside = pattern(`(?m)^runtime: (?:out of memory: |goroutine stack exceeds |sp=0x).*\n`)

// explain rewrites a fault in Go's own words, at the author's line.
func explain(fault *language.Fault, component []byte, lines *lineTable) {
	var goroutines []goroutine
	if fault.Reported {
		goroutines = readReport(fault)
	} else {
		goroutines = readStop(fault, component, lines)
	}
	if len(goroutines) > 0 {
		fault.Location = &goroutines[0].frames[0].place
		fault.Message = strings.TrimLeft(fault.Message+"\n\n"+printTracebacks(goroutines), "\n")
	}
}

// readReport takes apart what the shell reported: the runtime's words, a NUL, and tracebacks.
func readReport(fault *language.Fault) []goroutine {
	end := strings.LastIndexByte(fault.Message, 0)
	if end < 0 {
		return nil
	}
	words, tracebacks := fault.Message[:end], fault.Message[end+1:]
	fault.Message = strings.TrimSpace(words)
	fault.Stderr = runtimeAside().ReplaceAllString(fault.Stderr, "")
	if digits, exited := strings.CutPrefix(words, "exit status "); exited {
		fault.Kind, fault.Message = language.Exit, ""
		fault.Status, _ = strconv.Atoi(digits)
	}
	goroutines := parseTracebacks(tracebacks)
	if fault.Message == stackOverflow && len(goroutines) > 0 && len(goroutines[0].frames) > 1 {
		// The innermost frame is the one that did not fit, and is still at its func keyword.
		goroutines[0].frames = goroutines[0].frames[1:]
	}
	return goroutines
}

// readStop explains a stop by the engine. Its frames are only those entered since the last switch of goroutines.
func readStop(fault *language.Fault, component []byte, lines *lineTable) []goroutine {
	if fault.StackOverflow {
		fault.Message = stackOverflow
	}
	var running goroutine
	for _, entered := range fault.Frames {
		switch f := lines.call(component, entered.Offset); {
		case f.authored():
			running.frames = append(running.frames, f)
		case f.function == noRoomForResult && fault.Kind == language.Trap:
			fault.Kind, fault.Message = language.OutOfMemory, "There was no room for the result of an operation."
		}
	}
	if running.frames == nil {
		return nil
	}
	return []goroutine{running}
}
