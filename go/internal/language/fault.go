package language

// FaultKind is why a running program stopped. One fault has one kind on every arm.
type FaultKind int

const (
	// Throw is an uncaught exception or panic, or a check that failed, whether the language throws or traps.
	Throw FaultKind = iota
	// APIError is an uncaught failure of an operation.
	APIError
	// UnknownName is a name that does not exist, in a language that finds out only at run time.
	UnknownName
	// Exit is an exit with a status other than 0.
	Exit
	// Timeout is the end of the program's time.
	Timeout
	// OutOfMemory is an allocation past the memory ceiling.
	OutOfMemory
	// Trap is any other stop by the engine.
	Trap
)

// Fault is a run-time failure on its way from the guest to the model. The sandbox fills in what the guest reported
// or the engine saw, and Prepared.Explain may change any of it.
//
// The model then reads, in order: for Exit, Timeout and OutOfMemory a sentence of the sandbox's own with the status
// or the limit; Message; and Stderr.
type Fault struct {
	Kind FaultKind
	// Message is the language's words for the fault, and spells out Location. For a trap it starts as the engine's words.
	Message string
	// Location is the innermost authored frame.
	Location *Location
	// Status is the number of an Exit.
	Status int
	// Stderr is the start and the end of what the program wrote there.
	Stderr string

	// Reported is true if the guest reported the fault itself, and false if the engine stopped it.
	Reported bool
	// StackOverflow is true if the engine's own call stack ran out. Kind is then Throw.
	StackOverflow bool
	// Frames is the WebAssembly call stack, innermost first: at the throw that the report names, or else at the stop.
	Frames []Frame
}

// Frame is one WebAssembly call.
type Frame struct {
	// Module and Function come from the name section, and may be empty.
	Module, Function string
	// Offset is the instruction's position, as the engine reports it.
	Offset uint64
}
