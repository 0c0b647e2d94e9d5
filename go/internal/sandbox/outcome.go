package sandbox

import (
	"time"

	"example.com/gg/internal/language"
	"example.com/gg/internal/sdk/session"
)

// Outcome is what became of one program.
type Outcome struct {
	// Failure is nil if the program ran to its end.
	Failure *Failure
	// Ending is the program's last call of a session operation, unless a failure cancelled it.
	Ending *session.Ending
	// Printed is the start and the end of what the program printed, less the stderr that a Failure quotes.
	Printed string
	// Logs are the last lines that the program printed, and LogsSuppressed counts those before them.
	Logs           []string
	LogsSuppressed int
	// Calls counts operations, refused ones too.
	Calls int
	// ModuleErrors are the modules that failed while the program imported them, without failing it.
	ModuleErrors []ModuleError
	// Notices tell the model what its program could not see, such as why plain file I/O was refused.
	Notices []string

	// CompileTime is the preparation, made up of Stages. It is zero on an arm without a checker.
	CompileTime time.Duration
	Stages      []Stage
	// EngineTime is the wait for machine code.
	EngineTime time.Duration
	RunTime    time.Duration
}

// Add counts the calls, the output and the times of a program that ran on this one's behalf.
func (o *Outcome) Add(other *Outcome) {
	o.Calls += other.Calls
	o.Printed = join("\n", o.Printed, other.Printed)
	o.Logs = append(o.Logs, other.Logs...)
	o.LogsSuppressed += other.LogsSuppressed
	o.CompileTime += other.CompileTime
	o.Stages = append(o.Stages, other.Stages...)
	o.EngineTime += other.EngineTime
	o.RunTime += other.RunTime
}

// Stage is one timed step of a preparation.
type Stage struct {
	Name string
	Took time.Duration
}

// Failure is a program's own fault.
type Failure struct {
	Type ErrorType
	// Text is what the model reads.
	Text     string
	Location *language.Location
	// ExitStatus is set with ProgramExit.
	ExitStatus int
}

// ErrorType files a failure, the same way on every arm.
type ErrorType string

// The error types of a program.
const (
	TranspileSyntax      ErrorType = "transpile_syntax"
	TranspileCompile     ErrorType = "transpile_compile"
	TranspileUnsupported ErrorType = "transpile_unsupported"
	ProgramAPIError      ErrorType = "program_api_error"
	ProgramUnknownName   ErrorType = "program_unknown_name"
	ProgramThrow         ErrorType = "program_throw"
	ProgramExit          ErrorType = "program_exit"
	SandboxTimeout       ErrorType = "sandbox_timeout"
	SandboxOutOfMemory   ErrorType = "sandbox_out_of_memory"
	SandboxTrap          ErrorType = "sandbox_trap"
)
