package sandbox

import (
	"fmt"
	"reflect"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/config"
	"example.com/gg/internal/language"
	"example.com/gg/internal/operation"
	"example.com/gg/internal/sdk/shell"
	"example.com/gg/internal/wasm"
)

// The limits on one program that nobody can set.
const (
	// MaxSource is the size of the largest program, in bytes.
	MaxSource = 1 << 20
	// MaxCalls bounds a loop of operations, which the timeout cannot: their time is not the guest's.
	MaxCalls = 100_000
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

// callTime is what a program's calls have taken, and what its longest timeout adds to their limit.
type callTime struct{ spent, raise time.Duration }

// overdue words the refusal of a call once the program's earlier ones have had their time, or is "". A call that has begun
// is never cut short by this, since that could leave its work half done.
func (t *turn) overdue(row operation.Row) string {
	if limit := t.sandbox.options.Limits.CallTimeSecs.Duration() + t.callTime.raise; t.callTime.spent > limit && !row.Reports {
		return callsTookTooLong(limit)
	}
	return ""
}

// count adds a call that took some time, less its waits for a person.
func (c *callTime) count(row operation.Row, args []reflect.Value, took time.Duration) {
	if row.Waits {
		return
	}
	// An outside tool's timeout is its server's, so its call was within it.
	if c.spent += took; row.ID == operation.ToolCall.ID {
		c.raise = max(c.raise, took)
	}
	for i, argument := range row.Arguments {
		if argument.Name != "timeout_secs" {
			continue
		}
		if secs := args[i].Interface().(*float64); secs != nil && *secs > 0 {
			c.raise = max(c.raise, config.Seconds(min(*secs, shell.MaxTimeout.Seconds())).Duration())
		}
	}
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
