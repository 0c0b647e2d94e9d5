package config

import (
	"cmp"
	"math"
	"time"

	"github.com/dustin/go-humanize"

	"example.com/gg/internal/model"
)

// The defaults of the limits that have a flag.
const (
	DefaultTimeout  = 30 * time.Second
	DefaultCallTime = 15 * time.Minute
	DefaultMemory   = 256 << 20
	DefaultMaxTurns = 100
)

// MaxMemory is all that a 32-bit guest can address.
const MaxMemory = 4 << 30

// ProgramLimits hold for each program. They travel whole, from the file and the flags to the sandbox.
type ProgramLimits struct {
	TimeoutSecs    Seconds `json:"timeoutSecs" label:"Timeout in seconds" above:"0" max:"1e9" jsonschema:"Each program's own running time."`
	CallTimeSecs   Seconds `json:"callTimeSecs" above:"0" max:"1e9" jsonschema:"The time that each program's calls may take in all, beyond the longest timeout among them."`
	MaxMemoryBytes Bytes   `json:"maxMemoryBytes" label:"Memory" min:"1" max:"4294967296" jsonschema:"Each program's memory ceiling."`
}

// DefaultProgramLimits are those of an empty file.
var DefaultProgramLimits = ProgramLimits{Seconds(DefaultTimeout.Seconds()), Seconds(DefaultCallTime.Seconds()), DefaultMemory}

// Or takes from other each limit that l leaves at zero.
func (l ProgramLimits) Or(other ProgramLimits) ProgramLimits {
	return ProgramLimits{cmp.Or(l.TimeoutSecs, other.TimeoutSecs), cmp.Or(l.CallTimeSecs, other.CallTimeSecs), cmp.Or(l.MaxMemoryBytes, other.MaxMemoryBytes)}
}

// AtLeast raises each limit to other's.
func (l ProgramLimits) AtLeast(other ProgramLimits) ProgramLimits {
	return ProgramLimits{max(l.TimeoutSecs, other.TimeoutSecs), max(l.CallTimeSecs, other.CallTimeSecs), max(l.MaxMemoryBytes, other.MaxMemoryBytes)}
}

// Limits hold for a whole run. A ceiling of 0 is off.
type Limits struct {
	MaxRuntimeSecs       Seconds `json:"maxRuntimeSecs,omitempty" label:"Time in seconds" min:"0" max:"1e9" jsonschema:"The run's wall-clock time."`
	MaxCost              float64 `json:"maxCost,omitempty" label:"Cost" min:"0" jsonschema:"The run's cost, in the currency of the model's prices."`
	ModelCallTimeoutSecs Seconds `json:"modelCallTimeoutSecs" above:"0" max:"1e9" jsonschema:"How long one model call may take."`
	ModelStreamIdleSecs  Seconds `json:"modelStreamIdleSecs" above:"0" max:"1e9" jsonschema:"How long a server may be silent before it is asked again, with twice as long to answer."`
	MaxDepth             int     `json:"maxDepth" label:"Depth of subagents" min:"0" max:"64" jsonschema:"How deep subagents may nest. The root is at 0."`
	MaxParallel          int     `json:"maxParallel" label:"Agents at once" min:"1" jsonschema:"How many agents work at once. One that waits is not counted."`
	MaxModelRetries      int     `json:"maxModelRetries" min:"0" jsonschema:"How many more attempts follow a passing failure, such as a 429 or a 5xx."`
}

// Patience is how long a provider is given.
func (l Limits) Patience() model.Patience {
	return model.Patience{Call: l.ModelCallTimeoutSecs.Duration(), StreamIdle: l.ModelStreamIdleSecs.Duration(), Retries: l.MaxModelRetries}
}

// Seconds is a duration as the file writes it.
type Seconds float64

// Duration converts s. Only zero gives zero, which means no limit.
func (s Seconds) Duration() time.Duration {
	if s == 0 {
		return 0
	}
	return max(time.Duration(math.Round(float64(s)*float64(time.Second))), time.Nanosecond)
}

// Text is s as a prompt states it.
func (s Seconds) Text() string { return humanize.Ftoa(float64(s)) + " s" }

// Bytes is a size as the file writes it.
type Bytes int64

// Text is b as a prompt states it.
func (b Bytes) Text() string { return humanize.FtoaWithDigits(float64(b)/humanize.MiByte, 2) + " MiB" }
