package wasm

// #include "bridge.h"
import "C"

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"
	"unsafe"
)

// Stop is a guest's end, other than by returning.
type Stop struct {
	// Cause is ErrTimeout, ErrTooLarge, an Exit, a *Trap, the context's error, or the error that an import returned.
	Cause error
	// Frames is the call stack at the stop, innermost first.
	Frames []Frame
}

func (s *Stop) Error() string { return s.Cause.Error() }
func (s *Stop) Unwrap() error { return s.Cause }

var (
	// ErrTimeout is the end of a guest's time.
	ErrTimeout = errors.New("the guest ran out of time")
	// ErrTooLarge is a guest that needs more memory than its ceiling before it has run at all.
	ErrTooLarge = errors.New("the guest's initial memory is over the ceiling")
)

// Exit is the status that a guest exited with.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("the guest exited with status %d", int(e)) }

// Trap is a stop by the engine.
type Trap struct {
	Words string
}

func (t *Trap) Error() string { return t.Words }

// StackOverflow reports whether the guest used up MaxStack.
func (t *Trap) StackOverflow() bool { return strings.Contains(t.Words, "call stack exhausted") }

// Frame is one call on a guest's stack.
type Frame struct {
	Module, Function string
	Offset           uint64
}

// causeNumber is what wasmtime puts before each link of an error's chain when there are several.
var causeNumber = regexp.MustCompile(`^\d+: `)

// faultAddress is the link of that chain that says where an access out of bounds went.
var faultAddress = regexp.MustCompile(`memory fault at wasm address (0x[0-9a-f]+)`)

// engineLimits rewords wasmtime's own limits, which the C API can neither read nor set.
var engineLimits = map[string]string{
	"too much data is being copied between the host and the guest: fuel allocated for hostcalls has been exhausted": "a call's arguments are too large: the limit is 128 MiB",
	"resource table has no free keys": "too many streams and other WASI resources are open: the limit is 1000000",
}

func (g *Guest) explainStop(err *C.wasmtime_error_t) *Stop {
	var trace C.wasm_frame_vec_t
	C.wasmtime_error_wasm_trace(err, &trace)
	stop := &Stop{Frames: takeFrames(&trace)}
	var status C.int
	exited := C.wasmtime_error_exit_status(err, &status)
	message := strings.TrimSpace(takeError(err).Error())
	switch cause := g.stopped(); {
	case cause != nil:
		stop.Cause = cause
	case bool(exited):
		stop.Cause = Exit(status)
	default:
		// The C API gives a component's trap no code. The root cause is the message's last line.
		root := strings.TrimSpace(message[strings.LastIndexByte(message, '\n')+1:])
		words := causeNumber.ReplaceAllString(root, "")
		words = cmp.Or(engineLimits[words], words)
		if address := faultAddress.FindStringSubmatch(message); address != nil {
			words += " at address " + address[1]
		}
		stop.Cause = &Trap{Words: words}
	}
	return stop
}

func (g *Guest) instantiationError(failure *C.wasmtime_error_t) error {
	err := takeError(failure)
	if cause := g.stopped(); cause != nil {
		return &Stop{Cause: cause}
	}
	if strings.Contains(err.Error(), "exceeds memory limits") {
		return &Stop{Cause: ErrTooLarge}
	}
	return fmt.Errorf("instantiating the guest: %w", err)
}

func takeFrames(trace *C.wasm_frame_vec_t) []Frame {
	defer C.wasm_frame_vec_delete(trace)
	if trace.size == 0 {
		return nil
	}
	frames := make([]Frame, trace.size)
	for i, frame := range unsafe.Slice(trace.data, trace.size) {
		frames[i] = Frame{
			Module:   goString(C.wasmtime_frame_module_name(frame)),
			Function: goString(C.wasmtime_frame_func_name(frame)),
			Offset:   uint64(C.wasm_frame_module_offset(frame)),
		}
	}
	return frames
}

// Frames returns the guest's call stack, for an import to call.
func (g *Guest) Frames() []Frame {
	holder := C.gg_backtrace(g.context)
	defer C.wasmtime_error_delete(holder)
	var trace C.wasm_frame_vec_t
	C.wasmtime_error_wasm_trace(holder, &trace)
	return takeFrames(&trace)
}
