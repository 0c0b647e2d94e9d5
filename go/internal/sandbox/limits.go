package sandbox

import (
	"fmt"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/wasm"
)

// The limits on one program that nobody can set.
const (
	// MaxSource is the size of the largest program, in bytes.
	MaxSource = 1 << 20
	// MaxCalls bounds a loop of operations, which the timeout cannot: their time is not the guest's.
	MaxCalls = 100_000
	// MaxTemp is the size to which a program may fill its /tmp, in bytes.
	MaxTemp = 1 << 30
)

// Limits are those that a person can.
type Limits = config.ProgramLimits

// limited completes a call of the turn's guest.
func (t *turn) limited(call wasm.Call) wasm.Call {
	limits := t.sandbox.options.Limits
	call.Timeout, call.Memory = limits.TimeoutSecs.Duration(), int64(limits.MaxMemoryBytes)
	call.Host, call.Stdout, call.Stderr = t, t.output.stdout(), t.output.stderr()
	return call
}

// limitMet tells a model which limit a fault is, if it is one.
func limitMet(kind language.FaultKind, limits Limits) string {
	switch kind {
	case language.Timeout:
		return fmt.Sprintf("Timeout: the program timed out at its limit of %s.", limits.TimeoutSecs.Duration())
	case language.OutOfMemory:
		return fmt.Sprintf("The program ran out of memory: its ceiling is %s.", humanize.IBytes(uint64(limits.MaxMemoryBytes)))
	}
	return ""
}
