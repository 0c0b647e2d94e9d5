package page

// Calls are the operations that a program called, for the template "page/calls".
type Calls struct {
	Listed []Call
	// Unlisted counts those that Listed leaves out.
	Unlisted int
}

// Call is one operation, and what became of it.
type Call struct {
	Operation, Args string
	Ended           bool
	// Code and Message are its failure's.
	Code, Message string
	// Command is the one that it ran, if any. ExitCode is nil if that was killed.
	Command  string
	ExitCode *int32
	Took     string
}

// ExitedWell reports whether its command's exit code was 0.
func (c Call) ExitedWell() bool { return c.ExitCode != nil && *c.ExitCode == 0 }
